"""Vowel marks, letter by letter."""

import re
from collections.abc import Iterator

FATHA, DAMMA, KASRA, SUKUN, SHADDA = "\u064e", "\u064f", "\u0650", "\u0652", "\u0651"
FATHATAN, DAMMATAN, KASRATAN = "\u064b", "\u064c", "\u064d"
_VOWELS = ("", FATHA, DAMMA, KASRA, FATHATAN, DAMMATAN, KASRATAN)
CLASSES = (*_VOWELS, *(SHADDA + vowel for vowel in _VOWELS), SUKUN)
"""All that one letter can carry."""
LONG_VOWELS = "اآىوي"

LETTER = re.compile("([\u0621-\u063a\u0641-\u064a])([\u064b-\u0652\u0670\u0640]*)")
WORD = re.compile(f"(?:{LETTER.pattern})+")
_MARK = re.compile("[\u064b-\u0652\u0670]")
_NUMBERS = {marks: number for number, marks in enumerate(CLASSES)}


def strip_marks(text: str) -> str:
    return _MARK.sub("", text)


def class_of(marks: str) -> int:
    """In any order. Of several vowels, the first counts."""
    if marks in _NUMBERS:
        return _NUMBERS[marks]
    vowel = next((mark for mark in marks if mark in _NUMBERS and mark != SHADDA), "")
    return _NUMBERS.get(SHADDA * (SHADDA in marks) + vowel, _NUMBERS[SHADDA])


def marked_letters(word: str) -> Iterator[tuple[str, int]]:
    return ((letter, class_of(marks)) for letter, marks in LETTER.findall(word))
