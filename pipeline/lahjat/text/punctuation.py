"""Each target language's own punctuation and spacing."""

import re
from functools import cache
from typing import Any

from lahjat.text.normalize import western_forms
from lahjat.text.numbers import french_numbers
from lahjat.text.words import LATIN_TARGETS

_LATIN_SIGNS = str.maketrans("،؛؟۔", ",;?.")
_RAISED_UNIT = re.compile(r"(?<![A-Za-z])([kcm]?m|[كس]?م)([23])(?!\d)")
_LOOSE_IN_ENGLISH = re.compile(r"\s[.,;:!?)%](?:\s|$)|\(\s|\w '(?:s|t|re|ve|ll|d|m)\b")
_UNELIDED = re.compile(r"(?<![\w'-])([Jj]|[nms]|[Qq]u)e (?=[aeiéèê]|ou(?!i)|o[^un]|on[^z]|u)")
_FOREIGN_TO_ENGLISH = re.compile("[«»„]")


def latin_signs(text: str) -> str:
    return western_forms(text).translate(_LATIN_SIGNS)


def punctuate(output: str, source: str, target: str) -> str:
    """An engine's output as its language writes it. Protected spans are still slots here, so nothing can touch them."""
    if "²" in source or "³" in source:  # the engine's vocabulary lowers them
        output = _RAISED_UNIT.sub(lambda unit: unit[1] + "²³"[int(unit[2]) - 2], output)
    if target not in LATIN_TARGETS:
        return _arabic(output)
    output = _single_mark(output.translate(_LATIN_SIGNS), source)
    return _english(output) if target == "en" else _french(french_numbers(output, source))


def _single_mark(output: str, source: str) -> str:
    return output if re.search("[?؟]{2}", source) else re.sub(r"\?(?: ?\?)+", "?", output)


def _english(text: str) -> str:
    # sacremoses takes half a second to import, so it is called only for text that needs it.
    if _FOREIGN_TO_ENGLISH.search(text):
        text = _moses_normalizer().normalize(re.sub(r"(?<=«) | (?=»)", "", text))
    return _moses_detokenize(text, "en") if _LOOSE_IN_ENGLISH.search(text) else text


def _french(text: str) -> str:
    if re.search(r"\s[.,)](?:\s|$)|\(\s|\b[cdjlmnst]' \w", text):
        text = _moses_detokenize(text, "fr")
    text = _UNELIDED.sub(r"\1'", text)
    text = re.sub(r'" ?([^"]+?) ?"', r"« \1 »", text) if text.count('"') % 2 == 0 else text
    text = re.sub(r"«(?! )", "« ", re.sub(r"(?<! )»", " »", text))
    return re.sub(r"(?<=[^\s?!;:])([?!;:]+)(?=\s|$)", r" \1", text)


def _arabic(text: str) -> str:
    text = re.sub(r"(?<=[ء-ي⟧]) ?([,;?])", lambda sign: "،؛؟"[",;?".index(sign[1])], text)
    return re.sub(r" (?=[،؛؟!.](?:\s|$))", "", text)


def _moses_detokenize(text: str, language: str) -> str:
    return str(_moses_detokenizer(language).detokenize(text.split(), unescape=False))


@cache
def _moses_detokenizer(language: str) -> Any:
    from sacremoses import MosesDetokenizer

    return MosesDetokenizer(language)


@cache
def _moses_normalizer() -> Any:
    from sacremoses import MosesPunctNormalizer

    return MosesPunctNormalizer("en", norm_quote_commas=False, norm_numbers=False)
