import pytest
from hypothesis import given
from hypothesis import strategies as st

from lahjat.text.normalize import normalize


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("\ufeb3\ufefc\ufee1 ﷼ 20 م²", "سلام ريال 20 م²"),
        ("حلـــو  كتيـــر", "حلو كتير"),
        ("ممممتاز", "ممتاز"),
        ("اللللله", "الله"),
        ("١٢٬٥٠٠٫٧٥", "12,500.75"),
        ("1445هـ", "1445هـ"),
        ("3½", "3½"),
    ],
)
def test_spellings(written, plain):
    assert normalize(written) == plain


@given(st.text(st.sampled_from("ابتلهويـًَُ ٣3a\u200f\t")))
def test_marks_and_eastern_digits_never_remain(text):
    assert not set(normalize(text)) & set("ًَُ٣\u200f\t")
