"""Word-level identification, from how much commoner a word is in dialect than in standard text."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lahjat.identify.features import HashedTexts
from lahjat.text.normalize import unaccented
from lahjat.text.words import ARABIC_WORD

WORDS_FILE = "words.npy"
WORD_RECORD = np.dtype([("hash", "<u4"), ("leaning", "i1")])
LEANING_UNIT = 0.04
DIALECT_LEANING, STANDARD_LEANING = 1.0, -0.5


class WordClass(StrEnum):
    MSA = "msa"
    DIALECT = "dialect"
    BOTH = "both"
    FOREIGN = "foreign"
    UNKNOWN = "unknown"


class WordIdentifier:
    """A word's leaning is the base-10 log of its frequency in dialect over that in MSA, or in English and French."""

    def __init__(self, records: NDArray[np.void]) -> None:
        self._hashes = np.ascontiguousarray(records["hash"])
        self._leanings = np.ascontiguousarray(records["leaning"])

    @classmethod
    def load(cls, folder: Path) -> "WordIdentifier":
        return cls(np.load(folder / WORDS_FILE))

    def classify(self, words: Sequence[str]) -> list[WordClass]:
        """The class of each normalised word."""
        return [_word_class(word, leaning) for word, leaning in zip(words, self._of_words(words), strict=True)]

    def leanings(self, words: Sequence[str]) -> list[float]:
        """Zero for an unknown word."""
        return [leaning or 0.0 for leaning in self._of_words(words)]

    def _of_words(self, words: Sequence[str]) -> Iterator[float | None]:
        if words:
            hashed = HashedTexts([unaccented(word.lower()) for word in words])
            leanings, known = self._look_up(hashed.words[hashed.word_starts])
            yield from (leaning if found else None for leaning, found in zip(leanings.tolist(), known, strict=True))

    def summarize(self, hashed: HashedTexts) -> NDArray[np.float32]:
        """A row of figures for each text. One strong dialect word makes a sentence dialect, however long it is."""
        leanings, known = self._look_up(hashed.words)
        is_word, starts = hashed.words != 0, hashed.word_starts
        count = np.maximum(np.add.reduceat(is_word, starts), 1)
        columns = [
            np.maximum.reduceat(leanings, starts),
            np.minimum.reduceat(leanings, starts),
            np.add.reduceat(leanings, starts) / np.sqrt(count),
            np.log1p(np.add.reduceat(np.maximum(leanings - 0.5, 0), starts)),
            np.log1p(np.add.reduceat(np.maximum(leanings - 1.5, 0), starts)),
            np.add.reduceat(is_word & ~known, starts) / count,
            np.log(count),
        ]
        return np.stack(columns, axis=1).astype(np.float32)

    def _look_up(self, hashes: NDArray[np.uint32]) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
        places = np.minimum(np.searchsorted(self._hashes, hashes), len(self._hashes) - 1)
        known = self._hashes[places] == hashes
        return self._leanings[places] * LEANING_UNIT * known, known


def _word_class(word: str, leaning: float | None) -> WordClass:
    if leaning is None:
        return WordClass.UNKNOWN
    if leaning >= DIALECT_LEANING:
        return WordClass.DIALECT
    if not ARABIC_WORD.match(word):
        return WordClass.FOREIGN
    return WordClass.MSA if leaning <= STANDARD_LEANING else WordClass.BOTH
