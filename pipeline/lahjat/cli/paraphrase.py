"""lahjat paraphrase"""

import argparse
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from lahjat.cli import arguments
from lahjat.cli.streaming import answer_each_line

if TYPE_CHECKING:
    from lahjat.paraphrase.lattice import Paraphrase

LAYOUT = """Writes one line for each line read. Tabs separate the paraphrases of --n-best, best first.
With --explain each paraphrase is followed by a tab and its changes: dialect → MSA (rule or entry); ..."""


def register(commands: Any) -> None:
    parser = arguments.add_command(commands, "paraphrase", run, "rewrite dialect as MSA, by rules and lexicons", LAYOUT)
    parser.add_argument("--n-best", type=int, default=1, metavar="N", help="give up to N paraphrases")
    parser.add_argument("--explain", action="store_true", help="name the rule or entry behind each change")
    arguments.add_dialect(parser)
    arguments.add_files(parser)
    arguments.add_models(parser, "rules", "identifier", "segmenter", "lm")


def run(options: argparse.Namespace) -> None:
    translator, in_columns = arguments.translator_from(options), options.explain or options.n_best > 1

    def answer(lines: Iterable[str]) -> Iterator[str]:
        for best in translator.paraphrase_many(lines, n_best=options.n_best, dialect=options.dialect):
            yield "\t".join(map(_explained if options.explain else _cell, best)) if in_columns else best[0].text

    answer_each_line(options, answer)


def _cell(paraphrase: "Paraphrase") -> str:
    return paraphrase.text.replace("\t", " ")


def _explained(paraphrase: "Paraphrase") -> str:
    changes = (f"{change.dialect} → {change.msa} ({', '.join(change.reasons)})" for change in paraphrase.changes)
    return f"{_cell(paraphrase)}\t{'; '.join(changes)}"
