"""Words and scripts in normalised text."""

import re

from lahjat.text.normalize import loose_spelling

ARABIC_LETTERS = "\u0621-\u063a\u0641-\u064a\u0671-\u06d3\u0750-\u077f"
LATIN_LETTERS = "A-Za-zÀ-ÖØ-öø-ɏ"

ARABIC_WORD = re.compile(f"[{ARABIC_LETTERS}]+")
# Digits are letters in Arabizi: 3andek, 7aga.
LATIN_WORD = re.compile(f"(?<![0-9])[0-9]*+[{LATIN_LETTERS}][0-9{LATIN_LETTERS}]*")
TOKEN = re.compile(rf"[{ARABIC_LETTERS}]+|⟦\d⟧|[0-9{LATIN_LETTERS}]+|\S")
_LM_FORMS = {",": "،", "?": "؟", ";": "؛"}


def mostly_arabic_script(text: str) -> bool:
    arabic = len(ARABIC_WORD.findall(text))
    return arabic > 0 and 2 * arabic >= len(LATIN_WORD.findall(text))


def lm_token(token: str) -> str:
    """The form in which language models know a token: all numbers are one word, and so is all Latin text."""
    if token.isdigit():
        return "0"
    if token[0] == "⟦" or LATIN_WORD.match(token):
        return "x"
    return _LM_FORMS.get(token, token)


def lm_tokens(text: str) -> list[str]:
    return [lm_token(token) for token in TOKEN.findall(text)]


def loose_words(text: str) -> list[str]:
    """The words of both scripts, without the differences of spelling and case that carry no meaning."""
    return ARABIC_WORD.findall(loose_spelling(text)) + LATIN_WORD.findall(text.lower())
