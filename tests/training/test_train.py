import shutil

import pytest


@pytest.fixture
def text(write, rows):
    return lambda column: write(f"{column}.txt", *(row[column] for row in rows))


def test_identifier(lahjat, write, rows):
    labelled = [f"{row['variety']}\t{row['dialect']}" for row in rows] + [f"msa\t{row['msa']}" for row in rows]
    lahjat("train", "identifier", write("a.tsv", "variety\ttext", *labelled), "-o", "mine")
    answers = lahjat("identify", "--identifier", "mine", stdin=f"{rows[0]['dialect']}\n{rows[0]['msa']}").lines
    assert [answer.split("\t")[0] for answer in answers] == ["arz", "arb"]


def test_segmenter_with_and_without_annotations(lahjat, write, text):
    table = write("a.tsv", "word\tsegments", "البيت\tال+بيت", "السوق\tال+سوق", "بيت\tبيت")
    lahjat("train", "segmenter", text("dialect"), "--annotated", table, "-o", "guided")
    assert lahjat("segment", "--segmenter", "guided", stdin="الشباك").lines == ["ال+شباك"]
    lahjat("train", "segmenter", text("dialect"), "--alpha", "0.3", "-o", "free")
    assert "+" in lahjat("segment", "--segmenter", "free", text("dialect")).out


def test_lexicon(lahjat, write, rows):
    pairs = [f"{row['dialect']} زقزوق\t{row['msa']} عصفور" for row in rows] * 3 + ["زقزوق\tعصفور"] * 20
    lahjat("train", "lexicon", write("a.tsv", "dialect\tmsa", *pairs), "--dialect", "arz", "-o", "mine")
    assert "عصفور" in lahjat("paraphrase", "--rules", "mine", stdin="عايز زقزوق دلوقتي").out


@pytest.mark.skipif(not shutil.which("lmplz"), reason="KenLM's programs are not built")
def test_language_model(lahjat, text):
    lahjat("train", "lm", text("msa"), "-o", "mine")
    assert "أريد" in lahjat("paraphrase", "--lm", "mine", stdin="أنا مش عايز أروح الشغل").out


def test_a_missing_lmplz_is_explained(lahjat, text, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert "lm/README.md" in lahjat("train", "lm", text("msa"), "-o", "mine", fails=True).err


def test_selector(lahjat, sentences):
    trained = lahjat("train", "selector", sentences, "--systems", "direct,segmented@embedded", "-o", "mine")
    assert "trained without that line" in trained.out
    options = "translate", "--selector", "mine", "--preset", "best", "--jsonl"
    assert "segmented@embedded" in lahjat(*options, stdin="أنا مش عايز أروح").out
    assert "trained for --to en" in lahjat(*options, "--to", "fr", stdin="أنا مش عايز أروح", fails=True).err
