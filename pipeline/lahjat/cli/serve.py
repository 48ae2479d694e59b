"""lahjat serve"""

import argparse
import tempfile
from pathlib import Path
from typing import Any

from lahjat.cli import arguments
from lahjat.cli.streaming import note
from lahjat.errors import LahjatError

EXAMPLE = """example:
  curl http://127.0.0.1:5000/translate --data-urlencode 'q=ana mesh fahem' -d target=en"""


def register(commands: Any) -> None:
    summary = "answer LibreTranslate's API, and show a page to type into"
    parser = arguments.add_command(commands, "serve", arguments.needing_extra("server", run), summary, EXAMPLE)
    parser.add_argument(
        "--host", default="127.0.0.1", help="there is no login, so widen with care (default: %(default)s)"
    )
    parser.add_argument("--port", type=int, default=5000, help="0 takes a free one (default: %(default)s)")
    text = "requests at once, beyond which it answers 429 (default: %(default)s)"
    parser.add_argument("--max-requests", type=arguments.positive, default=128, metavar="N", help=text)
    arguments.add_system(parser)
    arguments.add_glossary(parser)
    arguments.add_models(parser)


def run(options: argparse.Namespace) -> None:
    import socket

    import uvicorn

    from lahjat.server.app import build_app

    translator, is_ipv6 = arguments.translator_from(options), ":" in options.host
    try:
        listener = socket.create_server(
            (options.host, options.port), family=socket.AF_INET6 if is_ipv6 else socket.AF_INET
        )
    except (OSError, OverflowError) as error:
        raise LahjatError(f"cannot listen on {options.host}, port {options.port}: {error}") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    with listener, tempfile.TemporaryDirectory(prefix="lahjat-") as scratch:
        app = build_app(translator, Path(scratch), max(int(options.max_requests), 1))
        translator.translate("", "msa")  # a broken engine is reported now, not at the first request
        note(f"Serving on http://{f'[{options.host}]' if is_ipv6 else options.host}:{listener.getsockname()[1]}")
        # No access log: an address can hold a user's text.
        uvicorn.Server(uvicorn.Config(app, log_level="warning", access_log=False)).run([listener])
