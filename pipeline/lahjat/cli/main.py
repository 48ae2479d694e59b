"""Parse the command line, run one command, and turn errors into one line."""

import argparse
import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from typing import NoReturn

from lahjat import __version__
from lahjat.cli import (
    analyze,
    compare,
    diacritize,
    evaluate,
    identify,
    models,
    paraphrase,
    segment,
    serve,
    train,
    translate,
    transliterate,
)
from lahjat.errors import LahjatError, OptionError

COMMANDS = (
    *(translate, identify, paraphrase, segment, transliterate, diacritize, analyze),
    *(evaluate, compare, train, models, serve),
)
FAILED, MISUSED, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise OptionError(f"{message} (see '{self.prog} --help')")


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="lahjat",
        description="Translate Arabic dialects and Arabizi into English, French or Modern Standard Arabic, offline.",
        epilog="Start with: lahjat translate FILE --to en. Each command has its own --help.",
    )
    parser.add_argument("--version", action="version", version=f"lahjat {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for command in COMMANDS:
        command.register(commands)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    # As an exception, a request to stop lets a partial output file be removed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        options = build_parser().parse_args(arguments)
        options.run(options)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the flush at exit fails again
        return PIPE_CLOSED
    except KeyboardInterrupt:
        print("lahjat: interrupted", file=sys.stderr, flush=True)
        return INTERRUPTED
    except (LahjatError, OSError) as error:
        print(f"lahjat: {' '.join(str(error).splitlines())}", file=sys.stderr)
        return MISUSED if isinstance(error, OptionError) else FAILED
    return 0


def run() -> NoReturn:
    gc.set_threshold(50_000, 20, 20)  # the tables are millions of objects that never become garbage
    status = main()
    if status in (INTERRUPTED, PIPE_CLOSED):
        os._exit(status)  # nobody wants the batches that are still in the engine
    sys.exit(status)
