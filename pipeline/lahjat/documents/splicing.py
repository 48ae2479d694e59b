"""New text put into a file's own characters, so that all else stays exactly as it was."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from lahjat.documents.task import Translate, translated


class Passage(NamedTuple):
    start: int
    end: int
    source: str
    render: Callable[[str], str] = str
    """From the translation to what stands in the file."""


def spliced(text: str, passages: Iterable[Passage], translate: Translate) -> str:
    """`passages` come in order and do not overlap."""
    parts, done = [], 0
    for passage, (translation,) in translated(passages, lambda passage: [passage.source], translate):
        if translation != passage.source:
            parts += [text[done : passage.start], passage.render(translation)]
            done = passage.end
    return "".join([*parts, text[done:]])
