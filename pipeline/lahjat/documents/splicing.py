"""New text put into a file's own characters, so that all else stays exactly as it was."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from lahjat.documents.task import Task


class Passage(NamedTuple):
    start: int
    end: int
    source: str
    render: Callable[[str], str] = str
    """From the translation to what stands in the file."""


def splice(task: Task, text: str, passages: Iterable[Passage]) -> None:
    """`passages` come in order and do not overlap."""
    done = 0
    for passage, (translation,) in task.translated(passages, lambda passage: [passage.source]):
        if translation != passage.source:
            task.output.write(text[done : passage.start] + passage.render(translation))
            done = passage.end
    task.output.write(text[done:])
