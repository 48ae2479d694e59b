"""Output that appears under its name only when it is whole."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from lahjat.errors import InputError
from lahjat.files.lines import STANDARD_INPUT


@contextmanager
def open_output(path: Path | None, *, inputs: Iterable[Path] = ()) -> Iterator[TextIO]:
    """A UTF-8 text stream to `path`, or standard output. After an error, a file that was there is untouched."""
    if path is None or path == STANDARD_INPUT:
        yield sys.stdout
        sys.stdout.flush()
        return
    if path.is_file() and any(source.exists() and source.samefile(path) for source in inputs):
        raise InputError(f"{path} is also an input; choose another output file")
    if path.exists() and not path.is_file():  # a device or a named pipe cannot be replaced
        with _create(path, path) as stream:
            yield stream
        return
    final = path.resolve()
    partial = final.with_name(f".{final.name[:100]}.{os.getpid()}.partial")
    try:
        with _create(partial, path) as stream:
            if final.exists():
                shutil.copymode(final, partial)
            yield stream
        partial.replace(final)
    finally:
        partial.unlink(missing_ok=True)


def _create(path: Path, shown_as: Path) -> TextIO:
    try:
        return path.open("w", encoding="utf-8", newline="\n")
    except OSError as error:
        raise InputError(f"cannot write {shown_as}: {error.strerror}") from error
