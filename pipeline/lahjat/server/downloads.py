"""Translated files, kept for a while under names that cannot be guessed."""

import secrets
import shutil
import threading
from pathlib import Path

KEPT_SECONDS = 1_800


class Downloads:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._files: dict[str, Path] = {}

    def add(self, name: str) -> tuple[str, Path]:
        """A key, and the path to write."""
        key = secrets.token_urlsafe(24)
        (self._root / key).mkdir()
        self._files[key] = self._root / key / name
        expiry = threading.Timer(KEPT_SECONDS, self.discard, [key])
        expiry.daemon = True
        expiry.start()
        return key, self._files[key]

    def find(self, key: str) -> Path | None:
        return self._files.get(key)

    def discard(self, key: str) -> None:
        if path := self._files.pop(key, None):
            shutil.rmtree(path.parent, ignore_errors=True)
