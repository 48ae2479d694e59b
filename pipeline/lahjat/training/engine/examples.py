"""Sentence pairs to learn from, varied so that the network copes with careless typing and carries slots across."""

import random
import re
from typing import NamedTuple

from lahjat.text.layout import MOST_SLOTS, slot

# A pattern, what people type for it, and how many of the careless writers do so.
_HABITS = [
    ("[أإآ]", "ا", 0.8),
    (r"ة\b", "ه", 0.45),
    (r"ى\b", "ي", 0.2),
    (r"ي\b", "ى", 0.2),
    (r"\bو(?=ال)", "و ", 0.15),
    ("ذ", "د", 0.05),
    ("ث", "ت", 0.05),
    ("ظ", "ض", 0.05),
    (r"[.,،؛؟?!](?!\d)", "", 0.4),
]
CARELESS_SHARE, SLOT_SHARE, EDGE_SLOT_SHARE = 0.35, 0.15, 0.03
_COPYABLE = re.compile(r"\d+|[A-Z][A-Za-z0-9]{2,}")


class Example(NamedTuple):
    source: str
    reference: str
    target: str
    """The reference's language, as `--to` names it."""
    weight: float = 1.0
    """How many times it is shown in an epoch, on average."""


def varied(example: Example, rng: random.Random) -> tuple[str, str]:
    source, reference = _with_slots(example.source.split(), example.reference.split(), rng)
    if rng.random() < CARELESS_SHARE:
        for pattern, typed, share in _HABITS:
            source = re.sub(pattern, typed, source) if rng.random() < share else source
    return source, reference


def _with_slots(source: list[str], reference: list[str], rng: random.Random) -> tuple[str, str]:
    """A slot takes the place of a word that both sides have once, or stands at one end of both."""
    free = [slot(number) for number in range(MOST_SLOTS)]
    if rng.random() < SLOT_SHARE:
        shared = [w for w in source if _COPYABLE.fullmatch(w) and source.count(w) == reference.count(w) == 1]
        for word in shared[: MOST_SLOTS - 1]:
            source[source.index(word)] = reference[reference.index(word)] = free.pop(0)
    if rng.random() < EDGE_SLOT_SHARE:
        first = rng.random() < 0.5
        for side in source, reference:
            side.insert(0 if first else len(side), free[0])
    return " ".join(source), " ".join(reference)
