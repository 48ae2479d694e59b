MARKUP = "</script><img src=x onerror=alert(1)>"


def test_the_report_in_a_browser(lahjat, write, rows, page, tmp_path):
    lines = [f"{row['variety']}\t{row['dialect']}\t{row['en']}" for row in rows]
    table = write("set.tsv", "variety\tdialect\ten", *lines, f"arz\tشوف ده {MARKUP}\tLook {MARKUP}")
    lahjat("compare", table, "--report", "report.html")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "report.html").as_uri())

    assert len(requests) == 1
    assert page.locator("#charts svg").count() == 4
    assert page.locator(".source .text").first.get_attribute("dir") == "rtl"
    assert page.locator("article").first.locator("mark").count() > 0
    assert "select → " in page.locator("article").first.inner_text()

    page.select_option("#dialect", "aeb")
    assert page.locator("article").count() == 6
    page.select_option("#order", "gain")
    scores = [card.locator(".output .score").all_inner_texts() for card in page.locator("article").all()]
    gains = [round(float(pivot) - float(direct), 1) for direct, pivot, _ in scores]
    assert gains == sorted(gains, reverse=True)

    page.select_option("#dialect", "")
    page.fill("#search", "onerror")
    assert MARKUP in page.locator("article").inner_text()
    assert page.locator("img").count() == 0
