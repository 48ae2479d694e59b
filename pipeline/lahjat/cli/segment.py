"""lahjat segment"""

import argparse
from typing import Any

from lahjat.cli import arguments
from lahjat.cli.streaming import answer_each_line


def register(commands: Any) -> None:
    parser = arguments.add_command(commands, "segment", run, "split words into morphs, with + between them")
    arguments.add_files(parser)
    arguments.add_models(parser, "segmenter")


def run(options: argparse.Namespace) -> None:
    answer_each_line(options, arguments.translator_from(options).segment_many)
