import pytest
from hypothesis import given
from hypothesis import strategies as st

from lahjat.text.layout import MOST_SLOTS, MOST_TOKENS, lay_out, sentences_of
from lahjat.text.normalize import strip_invisible
from lahjat.text.restore import restore

PARTS = ["مرحبا ", "وين؟ ", "ok. ", "<b>", "</b>", "{x}", "😂", " www.a.org ", "12 ", "\t", "⟦0⟧", "**", "، ", "@a "]


def texts_of(line, count_tokens=None):
    return [sentence.text for sentence in sentences_of(lay_out(line, count_tokens))]


@pytest.mark.parametrize(
    ("line", "sentences"),
    [
        ("رحت. إنت فين؟ تعال", ["رحت.", "إنت فين؟", "تعال"]),
        ("شفت د. أحمد، ورجعت", ["شفت د. أحمد، ورجعت"]),
        ("شوف www.example.org، حلو", ["شوف ⟦0⟧، حلو"]),
        ("wach 3andek 7aja", ["wach 3andek 7aja"]),
        ("أنا ❤️ مصر", ["أنا ⟦0⟧ مصر"]),
        ("هذا <b>مهم</b> كتير", ["هذا ⟦0⟧ كتير", "مهم"]),
        ("؟؟ 123", []),
    ],
)
def test_sentences(line, sentences):
    assert texts_of(line) == sentences


@given(st.text() | st.lists(st.sampled_from(PARTS)).map("".join))
def test_a_layout_loses_nothing(line):
    assert restore(lay_out(line), "msa", lambda sentence: sentence.written) == strip_invisible(line)


@given(st.lists(st.sampled_from(PARTS), min_size=50, max_size=200).map("".join))
def test_every_sentence_fits_the_engine(line):
    for sentence in sentences_of(lay_out(line, len)):
        assert len(sentence.text) <= MOST_TOKENS + 2 * MOST_SLOTS
        assert len(sentence.slots) <= MOST_SLOTS
