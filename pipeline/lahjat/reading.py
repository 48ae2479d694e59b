"""The first steps for any line: lay it out in sentences and identify each."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from lahjat.errors import InputError
from lahjat.identify.identifier import Identification, Identifier
from lahjat.identify.routing import Source, route
from lahjat.parallel import windows
from lahjat.text.layout import Layout, Sentence, lay_out, sentences_of
from lahjat.text.limits import MAX_LINE_CHARACTERS

WINDOW_CHARACTERS = 24_000
LEAST_LINE_WEIGHT = 30


class Line(NamedTuple):
    text: str
    layout: Layout
    variety: Identification
    sources: dict[Sentence, Source]


def read_batch(
    texts: Sequence[str], identifier: Identifier, stated: str | None, count_tokens: Callable[[str], int] | None = None
) -> list[Line]:
    """`count_tokens` is given when the sentences must fit an engine."""
    layouts = [lay_out(text, count_tokens) for text in texts]
    sentences = [list(sentences_of(layout)) for layout in layouts]
    routed = route(identifier, [[sentence.text for sentence in line] for line in sentences], stated)
    return [
        Line(text, layout, variety, dict(zip(line, sources, strict=True)))
        for text, layout, line, (variety, sources) in zip(texts, layouts, sentences, routed, strict=True)
    ]


def batches_of(texts: Iterable[str]) -> Iterator[list[str]]:
    """Batches that depend on the input alone, so that two runs give the engine the same work."""
    if isinstance(texts, str):
        raise TypeError("expected many texts, such as a list of lines, and got one string")
    return windows(map(checked_text, texts), WINDOW_CHARACTERS, lambda text: max(len(text), LEAST_LINE_WEIGHT))


def checked_text(text: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"expected text, and got {type(text).__name__}")
    if len(text) > MAX_LINE_CHARACTERS:
        raise InputError(f"a line has {len(text):,} characters; the limit is {MAX_LINE_CHARACTERS:,}")
    return text
