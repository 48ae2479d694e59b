import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from fastapi.testclient import TestClient
from libretranslatepy import LibreTranslateAPI
from playwright.sync_api import expect

from lahjat import Translator
from lahjat.server.app import build_app

WHERE, WHERE_EN = "إنت فين؟", "Where are you?"


@pytest.fixture(scope="module")
def address():
    command = [sys.executable, "-m", "lahjat", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        found = process.stdout.readline().split()[-1]
        assert found.startswith("http://127.0.0.1:")
        yield found
        process.terminate()
        assert process.stdout.read().strip() in ("", "lahjat: interrupted"), "nothing of the requests is logged"


@pytest.fixture
def client(address):
    with httpx.Client(base_url=address, timeout=60, trust_env=False) as opened:
        yield opened


def test_a_libretranslate_client(address):
    api = LibreTranslateAPI(address)
    assert api.translate(WHERE, "ar", "en") == WHERE_EN
    assert api.translate(WHERE, "auto", "ar") == "أين أنت؟"
    assert api.detect("ana mesh fahem 7aga")[0]["language"] == "ar"
    assert {"en", "fr"} < set(next(entry for entry in api.languages() if entry["code"] == "ar")["targets"])


def test_a_list_with_alternatives(client):
    texts = ["الدراري كيلعبو فالزنقة من الصباح ومابغاوش يدخلو", "", "Hello\nthere"]
    answer = client.post("/translate", json={"q": texts, "source": "auto", "target": "en", "alternatives": 1}).json()
    assert answer["translatedText"][1:] == texts[1:]
    assert [found["dialect"] for found in answer["detectedLanguage"]] == ["ary", "und", "eng"]
    assert [len(found) for found in answer["alternatives"]] == [1, 0, 0]


def test_html(client):
    answer = client.post("/translate", data={"q": f"<p id=a>{WHERE}</p>", "target": "en", "format": "html"}).json()
    assert (answer["translatedText"], answer["detectedLanguage"]["language"]) == (f"<p id=a>{WHERE_EN}</p>", "ar")


def test_a_file(client):
    answer = client.post(
        "/translate_file", data={"target": "en"}, files={"file": ("../ملف.csv", f"text\n{WHERE}\n".encode())}
    )
    download = client.get(answer.json()["translatedFileUrl"])
    assert download.content.decode() == f"text,text_en\n{WHERE},{WHERE_EN}\n"
    assert download.headers["content-disposition"].startswith("attachment")
    refusal = client.post("/translate_file", data={"target": "en"}, files={"file": ("a.docx", b"no")})
    assert (refusal.status_code, refusal.json()["error"][:20]) == (400, "a_en.docx is damaged")


@pytest.mark.parametrize(
    ("options", "status"),
    [
        ({"json": {"target": "en"}}, 400),
        ({"json": {"q": [1], "target": "en"}}, 400),
        ({"json": {"q": WHERE}}, 400),
        ({"json": {"q": WHERE, "target": "de"}}, 400),
        ({"json": {"q": WHERE, "source": "de", "target": "en"}}, 400),
        ({"json": {"q": WHERE, "target": "en", "alternatives": -1}}, 400),
        ({"content": b"{"}, 400),
        ({"json": {"q": "a" * 200_001, "target": "en"}}, 413),
        ({"content": bytes(20_000_001)}, 413),
        ({"content": iter([bytes(10**6)] * 21)}, 413),
    ],
)
def test_errors(client, options, status):
    response = client.post("/translate", **options)
    assert (response.status_code, list(response.json())) == (status, ["error"])


def test_health_and_unknown_paths(client):
    assert client.get("/health").json() == {"status": "ok"}
    assert list(client.get("/download_file/none").json()) == list(client.get("/nothing").json()) == ["error"]


def test_requests_share_batches_and_overload_is_refused(tmp_path, monkeypatch):
    translator, release, sizes = Translator(), threading.Event(), []
    translate = translator.translate_batch
    translator.translate_batch = lambda texts, to: release.wait() and (sizes.append(len(texts)) or translate(texts, to))
    monkeypatch.setattr("lahjat.server.batcher.usable_cores", lambda: 1)
    with TestClient(build_app(translator, tmp_path, most_requests=8)) as client, ThreadPoolExecutor(10) as pool:
        posts = [pool.submit(client.post, "/translate", json={"q": str(n), "target": "en"}) for n in range(10)]
        deadline = time.monotonic() + 30
        while sum(post.done() for post in posts) < 2 and time.monotonic() < deadline:
            time.sleep(0.3)
        release.set()
        responses = [post.result() for post in posts]
    assert sorted(response.status_code for response in responses) == [200] * 8 + [429] * 2
    assert all(r.json()["translatedText"] == str(n) for n, r in enumerate(responses) if r.status_code == 200)
    assert len(sizes) < sum(sizes) == 8


def test_the_page_translates_as_you_type(address, page):
    page.goto(address)
    page.locator("#source").press_sequentially("الكتاب ده حلو أوي <img src=x>")
    expect(page.locator("#translation")).to_contain_text("<img src=x>", timeout=30_000)
    expect(page.locator("#dialect")).to_contain_text("Egyptian")
    expect(page.locator("#pivot")).to_contain_text("هذا الكتاب")
    page.select_option("#target", "fr")
    expect(page.locator("#translation")).to_contain_text("livre", timeout=30_000)
    assert page.locator("img").count() == 0
