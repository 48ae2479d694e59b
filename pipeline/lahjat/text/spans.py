"""The stretches of a line that no engine may translate."""

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

import regex


class Kind(Enum):
    LITERAL = "literal"
    """Part of its sentence, and copied exactly: an address, an identifier, a placeholder."""
    AMOUNT = "amount"
    """Part of its sentence, and written as the target language writes it: a Hijri year, a long number."""
    ELEMENT = "element"
    """Markup around a few words, which are translated on their own so that the markup stays on them."""
    EMOJI = "emoji"
    BREAK = "break"
    """Structure that no sentence runs across: other markup, a tab, a list's bullet."""


class Span(NamedTuple):
    start: int
    end: int
    kind: Kind
    inner: tuple[int, int] = (0, 0)


# Every pattern starts at a token's edge or has a bounded length, so that a search stays linear in the line.
_START = r"(?<![A-Za-z0-9_])"
_END = r"(?![A-Za-z0-9_])"
_URL_CHARACTER = r"""[^\s<>"()\[\]«»“”،؛؟\p{Extended_Pictographic}]"""
_URL_REST = rf"(?:{_URL_CHARACTER}|\({_URL_CHARACTER}{{0,200}}\))*(?<![.,;:!?'*])"
_ENDINGS = "com|org|net|edu|gov|info|io|app|pdf|docx?|xlsx?|pptx?|txt|csv|json|html?|jpe?g|png|gif|mp[34]|zip|exe|py"
_COUNTRIES = "ae|dz|eg|fr|iq|jo|kw|lb|ly|ma|me|qa|sa|sy|tn|tv|uk|be|co"
_INNER = r"(?P<inner>[^<>*\[\]\n\t]{0,200}[^<>*\[\]\s.!?؟])"
_PICTURE = (
    r"(?:[0-9#*]\ufe0f?\u20e3|(?![©®™])[\p{Extended_Pictographic}\p{Regional_Indicator}\p{Emoji_Modifier}]"
    r"[\ufe0e\ufe0f\u200d\U000e0020-\U000e007f]*)"
)
_EMOTICON = r"(?<![A-Za-z\d])(?:[:;]-?[()]+|[:;]-?[DPp]|<3+|\^_*\^|-_+-)(?![\w(])"
_OTHER_SCRIPT = r"[\p{L}--\p{Latin}--\p{scx=Arabic}--\p{Common}]\p{M}*"

_PATTERNS = {
    Kind.ELEMENT: [
        rf"<(?P<tag>(?i:a|b|i|u|s|em|strong|span|font|mark|small|sub|sup))\b[^<>]{{0,500}}>{_INNER}</(?P=tag)>",
        rf"(?P<stars>\*\*?)(?=\S){_INNER}(?P=stars)(?![\w*])",
        rf"!?\[{_INNER}\]\([^()\s]{{1,2000}}\)",
    ],
    Kind.LITERAL: [
        r"<code>[^<]{0,2000}</code>|`[^`\n]{1,2000}`",
        rf"{_START}(?:[A-Za-z]{{2,10}}://|(?i:www)\.){_URL_REST}",
        r"(?<![A-Za-z0-9_.+-])[A-Za-z0-9_.+-]{1,64}@[A-Za-z0-9-]++(?:\.[A-Za-z0-9-]++)+",
        rf"(?<![A-Za-z0-9_.-])(?:[A-Za-z0-9_-]{{1,100}}+\.){{1,6}}"
        rf"(?:(?i:{_ENDINGS}){_END}|(?:{_COUNTRIES})(?=/|$|\s+\p{{Arabic}}))(?:/{_URL_REST})?",
        rf"{_START}@\w+(?:\.[A-Za-z0-9_]+)*|{_START}#\w+",
        r"\$?\{\{[^{}\n]{0,200}\}\}|\{%[^{}\n]{0,200}%\}|[$%]?\{(?!\\)(?:[!-z|~]|[ ]){0,100}\}|\{\w{1,100}\}",
        r"(?<!\d)%(?:\d{1,2}\$|\(\w{1,100}\))?[-+0#]?\d{0,2}(?:\.\d{1,2})?l{0,2}[sdifux@](?![a-z])|\$[A-Z_]{2,}\w*",
        r"&(?:[A-Za-z]{2,10}|#\d{1,7}|#[xX][0-9A-Fa-f]{1,6});|⟦[^⟦⟧]{0,20}⟧|[⟦⟧▁]",
        r"(?<!\S)(?:[A-Za-z]:\\|~?/[A-Za-z][\w.-]{0,100}/)[!-~]*(?<![.,;:!?])",
        rf"{_START}[0-9a-fA-F]{{8}}(?:-[0-9a-fA-F]{{4}}){{3}}-[0-9a-fA-F]{{12}}",
        rf"{_START}[A-Za-z0-9]++(?:_++[A-Za-z0-9]++)+",
        # Letters with digits, but not Arabizi: that has no run of three different digits, nor 0, 1 or 4 in capitals.
        r"(?<![A-Za-z0-9_-])(?=[A-Za-z0-9-]{0,99}(?:[A-Za-z]-?(?!(?P<digit>[235-9])(?P=digit){2})[0-9]{3}"
        r"|[0-9]{3}-?[A-Za-z]+-?[0-9]|[A-Z][014][A-Z0-9]*+(?![a-z])))[A-Za-z0-9]++(?:-[A-Za-z0-9]++)*",
        r"(?<![0-9.])[vV]?[0-9]{1,3}(?:\.[0-9]{1,3}){3}(?<!000)(?![0-9]|\.[0-9])|[vV][0-9]{1,3}(?:\.[0-9]{1,3})+",
        rf"(?:{_OTHER_SCRIPT})++(?:[ ](?:{_OTHER_SCRIPT})++)*",
    ],
    Kind.AMOUNT: [
        r"(?<!\d)\d{1,4}[ ]?هـ?(?![\p{L}\p{M}])",
        r"(?<![\d.,٫٬+])(?:\+\d{1,4}(?:[ -]?\d){6,14}|0\d{1,3}(?:[ -]\d{2,4}){2,4}|\d{8,}+)(?![.,٫٬]?\d)",
        r"(?<!\d)\d++[²³¹⁰⁴-⁹]+|(?<!\d)\d*+[¼-¾⅐-⅞]",
    ],
    Kind.EMOJI: [rf"(?:{_PICTURE})+|{_EMOTICON}"],
    Kind.BREAK: [
        r"<!--.{0,2000}?-->|</?[A-Za-z][^<>\n]{0,2000}>|\{\\[^{}]{0,200}\}|\[/?(?:[biu]|url|quote)\]",
        r"\x1b\[[0-9;]{0,20}[A-Za-z]|\*\*+|[\x00-\x1f\x7f\ud800-\udfff]+|\\[nrt]|\|",
        r"^[ ]*+(?:[-–—•*>]|#{1,6}|\d{1,3}[.)-])(?=[ ])",
    ],
}
_SPAN = regex.compile(
    "|".join(f"(?P<{kind.value}>{'|'.join(patterns)})" for kind, patterns in _PATTERNS.items()), regex.VERSION1
)
_ONLY_ARABIC_PROSE = regex.compile("[\u0621-\u0652 ،؛؟.,!?]*")


def find_spans(line: str) -> Iterator[Span]:
    if _ONLY_ARABIC_PROSE.fullmatch(line):  # most lines, at a hundredth of the cost
        return
    for match in _SPAN.finditer(line):
        kind = next(kind for kind in Kind if match.start(kind.value) >= 0)
        yield Span(*match.span(), kind, match.span("inner"))
