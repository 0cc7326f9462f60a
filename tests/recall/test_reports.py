import pytest

from tests.recall.conversations import chatter, recall, write_log
from tests.transcripts.logs import agent, edit, shell, user

MARKUP = '</pre><img src=x onerror="document.title=1">'
STEPS = [user("Why?"), shell("make", f"lost {MARKUP}", True), agent("So link_order is wrong."), edit(MARKUP, "a", "b")]


def test_json_has_the_contracts_keys(folder):
    assert recall(folder, [user("Hello")]).json["blocks"][0].items() >= {
        ("id", "b1"),
        ("text", "Hello"),
        ("tokens", 2),
        ("why", "protected: the user's own words"),
    }


def test_text_gives_lines_and_reasons_and_is_inert(folder):
    log = write_log(folder, [shell("ls", "\x1b]0;title\x07\n::error::x")])
    log.write_text(log.read_text() + '{"type": "novel"}\n{"torn')
    result = folder.run("recall", log)
    assert result.out.startswith("--- b1 tool, log lines 1, 2: recent\nBash command=ls\n")
    assert "\x1b" not in result.out
    assert "\n::" not in result.out
    assert "passed over 1 unknown record, 1 unreadable line" in result.err


BAD = {
    "no log": (["notes.md"], "notes.md: not a log of"),
    "no file": (["gone.jsonl"], "cannot read gone.jsonl"),
    "a negative budget": (["notes.md", "--budget=-5"], "whole number of tokens"),
    "a budget in words": (["notes.md", "--budget", "lots"], "whole number of tokens"),
}


@pytest.mark.parametrize(("arguments", "message"), BAD.values(), ids=BAD)
def test_bad_input(folder, arguments, message):
    result = folder.write({"notes.md": "# Notes\n"}).run("recall", *arguments)
    assert (result.code, result.out, result.err.count("\n")) == (2, "", 1)
    assert message in result.err


def html_of(folder):
    log = write_log(folder, [*STEPS, *chatter(5)])
    return folder.run("recall", log, "--request", f"link_order {MARKUP}", "--budget", 300, "--format", "html").out


def test_html_draws_links_and_keeps_text_as_text(folder):
    html = html_of(folder)
    assert 'class="link"' in html
    assert "<img" not in html


@pytest.mark.browser
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_page_fits_a_phone_and_its_nodes_meet_their_labels(folder, page, scheme):
    folder.write({"recall.html": html_of(folder)})
    page.set_viewport_size({"width": 360, "height": 700})
    page.emulate_media(color_scheme=scheme)
    page.goto((folder.root / "recall.html").as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    node, label = (page.locator(selector).last.bounding_box() for selector in (".graph circle", ".graph nav a"))
    assert label["y"] <= node["y"] <= label["y"] + label["height"]
    page.locator(".graph nav a").nth(1).click()
    assert MARKUP in page.locator("article:target pre").inner_text()
