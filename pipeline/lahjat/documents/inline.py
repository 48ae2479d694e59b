"""A sentence with markup inside it, as one text whose stand-in tags the translator protects."""

import re
from collections.abc import Iterator
from typing import Generic, TypeVar

Mark = TypeVar("Mark")

_STAND_IN = re.compile(r"<span (\d+)>|<code>(\d+)</code>|<br (\d+)>|</span>")


class Inline(Generic[Mark]):
    def __init__(self) -> None:
        self._parts: list[str] = []
        self._marks: list[tuple[Mark | str, Mark | str]] = []

    @property
    def source(self) -> str:
        return "".join(self._parts)

    def add_text(self, text: str) -> None:
        for part in re.split("(<)", text):
            if part == "<":  # so that no text can pass for a stand-in
                self._add("<code>{}</code>", part)
            else:
                self._parts.append(part)

    def add_object(self, mark: Mark) -> None:
        """Something that stands in the sentence like a word, and moves with it."""
        self._add("<code>{}</code>", mark)

    def add_break(self, mark: Mark) -> None:
        self._add("<br {}>", mark)

    def open(self, opening: Mark, closing: Mark) -> None:
        self._add("<span {}>", opening, closing)

    def close(self) -> None:
        self._parts.append("</span>")

    def pieces(self, translation: str) -> Iterator[Mark | str]:
        """Text and marks, in the translation's order."""
        done, closings = 0, []
        for tag in _STAND_IN.finditer(translation):
            yield translation[done : tag.start()]
            if tag.lastindex:
                opening, closing = self._marks[int(tag[tag.lastindex])]
                closings += [closing] if tag[1] else []
                yield opening
            else:
                yield closings.pop()
            done = tag.end()
        yield translation[done:]

    def _add(self, stand_in: str, opening: Mark | str, closing: Mark | str = "") -> None:
        self._parts.append(stand_in.format(len(self._marks)))
        self._marks.append((opening, closing))
