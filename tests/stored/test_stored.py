"""Files that a released version wrote. They are never regenerated: a new format adds a folder beside them."""

import shutil
from pathlib import Path

FORMAT_1 = Path(__file__).parent / "format-1"


def test_a_resume_file(lahjat, write, tmp_path):
    shutil.copyfile(FORMAT_1 / "resume.sqlite", tmp_path / ".out.txt.lahjat-resume")
    lahjat("translate", write("in.txt", "إنت فين؟"), "-o", "out.txt")
    assert (tmp_path / "out.txt").read_text() == "From the stored journal.\n"


def test_a_segmenter(lahjat):
    assert lahjat("segment", "--segmenter", FORMAT_1 / "segmenter", stdin="الشباك").lines == ["ال+شباك"]


def test_an_identifier(lahjat):
    lines = lahjat(
        "identify", "--identifier", FORMAT_1 / "identifier", stdin="العربية دي غالية أوي\nهذه السيارة غالية جدا"
    ).lines
    assert [line[:3] for line in lines] == ["arz", "arb"]


def test_a_selector(lahjat):
    assert lahjat("translate", "--to", "msa", "--selector", FORMAT_1 / "selector", stdin="إنت فين؟").lines == [
        "أين أنت؟"
    ]
