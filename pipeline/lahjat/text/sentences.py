"""Where a line's sentences begin and end, and where to cut one that is too long for the engine."""

import re
from collections.abc import Callable, Iterator

import sentencex

Range = tuple[int, int]

_MAY_END_SENTENCE = re.compile(r"[.!?؟…۔]")
# Initials and titles (د. أحمد, جورج و. بوش, ق.م.), and full stops inside a Latin word or a number.
_NOT_AN_END = re.compile(
    r"(?<=(?<![\w'’])[^\W\d])\.|(?<=\b(?:Mr|Dr|St|Jr|vs))\.|(?<=\b(?:Mrs|Mme|etc))\.|(?<=[A-Za-z\d])\.(?=[A-Za-z\d])"
)
_READ_AT_ONCE = 5_000
_CUTS = [re.compile(pattern) for pattern in (r"[.!?؟;؛:]\s", r"[,،]\s", r"\s(?=و|ثم\s|بس\s|لكن)", r"\s")]


def sentence_ranges(text: str, start: int, end: int) -> Iterator[Range]:
    """Consecutive ranges that cover `text[start:end]`."""
    if end - start > _READ_AT_ONCE:  # sentencex is slower than linear on a long text with many quotes
        middle = middle_cut(text, start, end)
        yield from sentence_ranges(text, start, middle)
        yield from sentence_ranges(text, middle, end)
        return
    offset = start
    if _MAY_END_SENTENCE.search(text, start, end - 1):
        for found in sentencex.get_sentence_boundaries("ar", _NOT_AN_END.sub("_", text[start:end]))[1:]:
            if start < (cut := offset + found["start_index"]) < end:
                yield start, cut
                start = cut
    yield start, end


def fitting_ranges(text: str, start: int, end: int, fits: Callable[[int, int], bool]) -> Iterator[Range]:
    """The range itself if it fits, or else its parts, cut at the most natural places."""
    if end - start < 2 or fits(start, end):
        yield start, end
        return
    middle = middle_cut(text, start, end)
    yield from fitting_ranges(text, start, middle, fits)
    yield from fitting_ranges(text, middle, end, fits)


def middle_cut(text: str, start: int, end: int) -> int:
    """The strongest kind of break in the middle half of a range, nearest its centre."""
    centre, reach = (start + end) // 2, min((end - start) // 4, 500)
    for pattern in _CUTS:
        if cuts := [match.end() for match in pattern.finditer(text, centre - reach, centre + reach)]:
            return min(cuts, key=lambda cut: abs(cut - centre))
    return centre
