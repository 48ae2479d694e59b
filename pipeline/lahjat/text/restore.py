"""A line put together again from its layout and the new text of its sentences."""

import re
from collections.abc import Callable

from lahjat.text.checks import SLOT
from lahjat.text.layout import Amount, Exact, Gap, Layout, Sentence
from lahjat.text.numbers import french_numbers, write_amount
from lahjat.text.punctuation import latin_signs
from lahjat.text.words import LATIN_TARGETS

# Arabic attaches و and ب to an address; an English word must not run into it.
_TOUCHING_SLOT = re.compile(r"(?<=[A-Za-zÀ-ÿ])(?=⟦)|(?<=⟧)(?=[A-Za-zÀ-ÿ])")


def restore(layout: Layout, target: str, text_of: Callable[[Sentence], str]) -> str:
    parts = []
    for part, previous in zip(layout, [None, *layout], strict=False):
        match part:
            case Exact(text):
                parts.append(text)
            case Amount(text):
                parts.append(write_amount(text, target))
            case Gap(text):
                parts.append(_gap(text, target))
            case Sentence():
                text = text_of(part)
                space = " " if isinstance(previous, Sentence) and text != part.written else ""
                parts.append(space + _fill_slots(text, part, target, text_of))
    return "".join(parts)


def _gap(text: str, target: str) -> str:
    if target not in LATIN_TARGETS:
        return text
    converted = latin_signs(text)
    return french_numbers(converted, converted) if target == "fr" and "٬" in text else converted


def _fill_slots(text: str, sentence: Sentence, target: str, text_of: Callable[[Sentence], str]) -> str:
    if not sentence.slots:
        return text
    text = text if text == sentence.written else _TOUCHING_SLOT.sub(" ", text)

    def as_phrase(inner: Sentence) -> str:  # words inside markup do not end the sentence around them
        return text_of(inner).removesuffix(".")

    return SLOT.sub(lambda slot: restore(sentence.slots[int(slot[1])], target, as_phrase), text)
