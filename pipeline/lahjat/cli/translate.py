"""lahjat translate"""

import argparse
import json
from collections.abc import Iterable, Iterator
from typing import Any

from lahjat.cli import arguments
from lahjat.cli.streaming import answer_each_line
from lahjat.varieties import target_name

EXAMPLES = """examples:
  lahjat translate comments.txt --to fr -o comments.fr.txt
  echo 'ana mesh fahem 7aga' | lahjat translate --jsonl"""


def register(commands: Any) -> None:
    summary = "translate Arabic of any variety, in Arabic or Latin letters"
    parser = arguments.add_command(commands, "translate", run, summary, f"{arguments.SYSTEMS_HELP}\n\n{EXAMPLES}")
    text = "en, fr, msa, or a dialect such as arz (default: en)"
    parser.add_argument("--to", type=arguments.checked(target_name), default="en", metavar="LANGUAGE", help=text)
    arguments.add_system(parser)
    arguments.add_dialect(parser)
    parser.add_argument("--jsonl", action="store_true", help="write a JSON object a line, with what each stage did")
    arguments.add_files(parser)
    arguments.add_models(parser)


def run(options: argparse.Namespace) -> None:
    translator = arguments.translator_from(options)

    def answer(lines: Iterable[str]) -> Iterator[str]:
        for result in translator.translate_many(lines, options.to, dialect=options.dialect):
            yield json_line(result) if options.jsonl else result.translation

    answer_each_line(options, answer)


def json_line(record: object) -> str:
    """Some readers end a line at these characters, which JSON allows unescaped."""
    text = json.dumps(record, ensure_ascii=False, default=vars)
    return text.replace("\u2028", "\\u2028").replace("\u2029", "\\u2029").replace("\x85", "\\u0085")
