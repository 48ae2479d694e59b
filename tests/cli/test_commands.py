import json
import os
import subprocess
import sys

import pytest

from lahjat import __version__

COMMAND = [sys.executable, "-m", "lahjat"]


def test_version():
    assert subprocess.check_output([*COMMAND, "--version"], text=True) == f"lahjat {__version__}\n"


def test_an_ascii_locale_and_an_empty_home(tmp_path):
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "HOME": str(tmp_path)}
    source = "إنت فين؟\r\nتاني\u2028سطر".encode("utf-16")
    finished = subprocess.run(
        [*COMMAND, "translate", "--to", "msa"], input=source, env=environment, capture_output=True
    )
    lines = finished.stdout.decode().split("\n")
    assert (lines[0], len(lines), finished.stderr) == ("أين أنت؟", 3, b"")
    assert not list(tmp_path.iterdir())


def test_a_closed_pipe_is_quiet(write):
    path = write("a.txt", *["مرحبا"] * 100_000)
    with subprocess.Popen([*COMMAND, "identify", path], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_jsonl_shows_each_stage(lahjat):
    record = json.loads(lahjat("translate", "--jsonl", "--system", "pivot", stdin="إنت فين؟").out)
    expected = {"source": "إنت فين؟", "translation": "Where are you?", "dialect": "arz", "system": "pivot"}
    assert record.items() >= (expected | {"warnings": []}).items()
    assert "أين" in record["msa"]


@pytest.mark.parametrize(
    ("arguments", "start"),
    [
        (["identify"], "arz\tnile\t0."),
        (["identify", "--words"], "الكتاب/"),
        (["paraphrase", "--explain"], "هذا الكتاب\tالكتاب ده → هذا الكتاب ("),
        (["paraphrase", "--n-best", "2"], "هذا الكتاب\t"),
        (["segment"], "ال+كتاب ده"),
        (["transliterate"], "الكتاب ده"),
        (["translate", "--system", "pivot", "--paraphrases", "3"], "This book"),
    ],
)
def test_one_line_out_for_each_line_in(lahjat, arguments, start):
    lines = lahjat(*arguments, stdin="الكتاب ده\n\n-\n").lines
    assert len(lines) == 3
    assert lines[0].startswith(start)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.txt"], "missing.txt"),
        (["binary.txt"], "binary.txt is not"),
        (["good.txt", "--to", "german"], "unknown target language"),
        (["good.txt", "--system", "magic"], "unknown system"),
        (["good.txt", "--engine", "none"], "unknown engine"),
        (["good.txt", "--selector", "."], "not a Lahjat selector"),
    ],
)
def test_bad_input_gets_one_line_and_no_output_file(lahjat, write, tmp_path, arguments, message):
    write("good.txt", "مرحبا")
    (tmp_path / "binary.txt").write_bytes(bytes(range(256)))
    error = lahjat("translate", *arguments, "-o", "out.txt", fails=True).err
    assert message in error and error.count("\n") == 1
    assert sorted(path.name for path in tmp_path.iterdir()) == ["binary.txt", "good.txt"]


def test_an_input_is_never_overwritten(lahjat, write):
    path = write("a.txt", "مرحبا")
    assert "also an input" in lahjat("translate", path, "-o", "a.txt", fails=True).err
    assert path.read_text(encoding="utf-8") == "مرحبا\n"
