"""Arabic sources made by an engine for real sentences in the target language (Sennrich et al. 2016)."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle

from lahjat.engines.base import Engine, Request
from lahjat.parallel import windows
from lahjat.text.checks import find_faults
from lahjat.text.layout import has_words
from lahjat.text.normalize import normalize
from lahjat.training.engine.examples import Example

WEIGHT = 0.5
SENTENCES_AT_ONCE = 5_000


def back_translated(
    engine: Engine, sentences: Iterable[str], target: str, varieties: Sequence[str]
) -> Iterator[Example]:
    """`varieties` are the engine's targets to write the sources in, taken in turn."""
    texts = filter(has_words, map(normalize, sentences))
    for requests in windows(map(Request, texts, cycle(varieties)), SENTENCES_AT_ONCE):
        for request, (made, *_) in zip(requests, engine.translate(requests), strict=True):
            if made.text != request.text and not find_faults(
                request.text, made.text, request.target, finished=made.finished
            ):
                yield Example(made.text, request.text, target, WEIGHT)
