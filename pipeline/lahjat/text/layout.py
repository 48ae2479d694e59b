"""A line taken apart into sentences to translate and everything between and inside them that must stay."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from lahjat.text.normalize import normalize, strip_invisible
from lahjat.text.sentences import Range, fitting_ranges, sentence_ranges
from lahjat.text.spans import Kind, Span, find_spans
from lahjat.text.words import ARABIC_WORD, LATIN_WORD

MOST_SLOTS = 8
MOST_TOKENS = 90
"""The engine was trained on 128 tokens a side, and French runs longer than its source."""
_SURELY_TOO_LONG = 20 * MOST_TOKENS
# While sentences are found, one character stands for each span.
_IN_SENTENCE, _BREAK = "\ue000", "\n"
_RUN = re.compile(f"[^{_BREAK}]+")
_LEADING_SIGNS = re.compile(r"(?:[\s.,،؛:!?؟]*\s)?")

# For players that lay text out left to right, subtitlers type a sentence's last mark first.
_MARK_TYPED_FIRST = re.compile(r"(?:^|(?<=[>}\n])|(?<=- ))([!?؟]{1,3}|\.)([ء-ي][ء-ْ ،]{0,200})(?<![ ،])(?=$|[<\n])")


class Exact(NamedTuple):
    text: str


class Amount(NamedTuple):
    text: str


class Gap(NamedTuple):
    """Spaces, signs and numbers outside any sentence."""

    text: str


@dataclass(frozen=True, eq=False)
class Sentence:
    written: str
    """As the user wrote it, with ⟦0⟧, ⟦1⟧… for its protected spans."""
    text: str
    """The same, normalised."""
    slots: tuple["Layout", ...]


Layout = list[Exact | Amount | Gap | Sentence]


def slot(number: int) -> str:
    return f"⟦{number}⟧"


def has_words(text: str) -> bool:
    return bool(ARABIC_WORD.search(text) or LATIN_WORD.search(text))


def sentences_of(layout: Layout) -> Iterator[Sentence]:
    for part in layout:
        if isinstance(part, Sentence):
            yield part
            for inner in part.slots:
                yield from sentences_of(inner)


def lay_out(line: str, count_tokens: Callable[[str], int] | None = None) -> Layout:
    """With `count_tokens`, a sentence that is too long for an engine is cut into pieces that fit."""
    return _Line(_MARK_TYPED_FIRST.sub(r"\2\1", strip_invisible(line)), count_tokens).layout()


class _Line:
    def __init__(self, line: str, count_tokens: Callable[[str], int] | None) -> None:
        self._count_tokens = count_tokens
        self._spans: dict[int, Layout] = {}
        spans, parts, done, length = list(find_spans(line)), [], 0, 0
        for span, following in zip(spans, [*(span.start for span in spans), len(line)][1:], strict=True):
            before, after = line[done : span.start], line[span.end : following]
            # An emoji ends a clause, unless it stands for a word, as in أنا ❤️ مصر.
            as_word = span.kind is Kind.EMOJI and all(
                len(side.split()) == 1 and has_words(side) for side in (before, after)
            )
            parts += [before, _BREAK if span.kind in (Kind.BREAK, Kind.EMOJI) and not as_word else _IN_SENTENCE]
            self._spans[length + len(before)] = self._span_layout(line, span)
            done, length = span.end, length + len(before) + 1
        self._text = "".join([*parts, line[done:]])

    def layout(self) -> Layout:
        layout: Layout = []
        done = 0
        for start, end in self._ranges():
            sentence = self._sentence(start, end)
            if has_words(sentence.text):
                layout += [*self._between(done, start), sentence]
                done = end
        return layout + self._between(done, len(self._text))

    def _ranges(self) -> Iterator[Range]:
        for run in _RUN.finditer(self._text):
            for sentence in sentence_ranges(self._text, *run.span()):
                for start, end in fitting_ranges(self._text, *sentence, self._fits):
                    signs = _LEADING_SIGNS.match(self._text, start, end)
                    start = signs.end() if signs else start
                    yield start, start + len(self._text[start:end].rstrip())

    def _fits(self, start: int, end: int) -> bool:
        if end - start > _SURELY_TOO_LONG:
            return False
        text = self._text[start:end]
        if text.count(_IN_SENTENCE) > MOST_SLOTS:
            return False
        return self._count_tokens is None or self._count_tokens(normalize(text)) <= MOST_TOKENS

    def _pieces(self, start: int, end: int) -> Iterator[str | Layout]:
        """The plain text and the spans of a range, in order."""
        if self._spans:
            for place in filter(self._spans.__contains__, range(start, end)):
                yield self._text[start:place]
                yield self._spans[place]
                start = place + 1
        yield self._text[start:end]

    def _sentence(self, start: int, end: int) -> Sentence:
        written, slots = "", list[Layout]()
        for piece in self._pieces(start, end):
            written += piece if isinstance(piece, str) else slot(len(slots))
            slots += [] if isinstance(piece, str) else [piece]
        return Sentence(written, normalize(written), tuple(slots))

    def _between(self, start: int, end: int) -> Layout:
        pieces = filter(None, self._pieces(start, end))
        return [part for piece in pieces for part in ([Gap(piece)] if isinstance(piece, str) else piece)]

    def _span_layout(self, line: str, span: Span) -> Layout:
        if span.kind is Kind.ELEMENT:
            inner_start, inner_end = span.inner
            inner = lay_out(line[inner_start:inner_end], self._count_tokens)
            return [Exact(line[span.start : inner_start]), *inner, Exact(line[inner_end : span.end])]
        text = line[span.start : span.end]
        return [Amount(text) if span.kind is Kind.AMOUNT else Exact(text)]
