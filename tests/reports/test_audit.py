import pytest

HOSTILE = "Never use jQuery. See `<img src=x onerror=alert(1)>` `</script><script>alert(1)</script>` | @team #1"


@pytest.fixture
def aged(repo):
    old = "# Rules\n\n- Never use Gulp.\n- Never abbreviate names.\n- Never commit secrets.\n"
    repo.commit({"AGENTS.md": old}, day="2023-12-25")
    new = f"- {HOSTILE}\n- Keep Deno. <!-- hygiene: until 2026-11-01 -->\n"
    new += "- Keep Bun. <!-- hygiene: review 2027-03-01 -->\n"
    adr = "# One region\n\n- Status: accepted\n- Date: 2020-01-01\n"
    return repo.commit({"AGENTS.md": old + new, "docs/adr/0001-a.md": adr}, day="2026-10-01")


def test_ranks_by_risk_with_each_rules_own_age(aged):
    result = aged.run("audit", "--format", "json")
    assert [(item["check"], item["written"]) for item in result.json["items"]] == [
        ("rule-expired", "2026-10-01"),
        ("absolute-perishable", "2023-12-25"),
        ("absolute-perishable", "2026-10-01"),
        ("record-unreviewed", "2020-01-01"),
        ("absolute-convention", "2023-12-25"),
        ("absolute-safety", "2023-12-25"),
        (None, "2026-10-01"),
    ]
    assert result.json["repositories"][0]["tokens"] == len(aged.read("AGENTS.md")) // 4
    assert (result.code, aged.git("status", "--porcelain", "--ignored")) == (0, "")


def test_the_ten_worst_fit_on_the_first_screen(repo):
    repo.write({"AGENTS.md": "".join(f"- Never use Gulp {number}.\n" for number in range(15))})
    screen = repo.run("audit").out.splitlines()[:24]
    assert sum("absolute-perishable" in line for line in screen) == 10


def test_ages_are_unknown_when_uncommitted_or_shallow(aged, tmp_path):
    aged.git("clone", "-q", "--depth=1", aged.root.as_uri(), str(tmp_path / "shallow"))
    shallow = aged.run("audit", tmp_path / "shallow", "--format", "json").json
    assert {item["written"] for item in shallow["items"] if item["kind"] == "rule"} == {None}
    assert "shallow" in shallow["repositories"][0]["notes"][0]
    aged.write({"AGENTS.md": "Never use Bower."})
    assert aged.run("audit", "--format", "json").json["items"][0]["written"] is None


def test_many_repositories_and_a_broken_config_in_one(aged, tmp_path):
    aged.git("clone", "-q", ".", str(tmp_path / "twin"))
    aged.write({".hygiene.yaml": "levls: {}"})
    result = aged.run("audit", aged.root, tmp_path / "twin")
    assert result == aged.run("audit", tmp_path)
    assert result.code == 0
    assert all(words in result.out for words in ("2 repositories", "twin/AGENTS.md:3", "repo: .hygiene.yaml:1"))


ORIGINS = {
    "a folder": ("/srv/git/shop", None),
    "a script": ("javascript:alert(1)//example.com/a", None),
    "https with a token": ("https://bot:s3cret@github.com/acme/shop.git", "https://github.com/acme/shop/blob/{}/"),
    "ssh": ("git@gitlab.com:acme/web/shop.git", "https://gitlab.com/acme/web/shop/blob/{}/"),
    "ssh with a port": ("ssh://git@bitbucket.org:22/acme/shop", "https://bitbucket.org/acme/shop/src/{}/"),
}


@pytest.fixture
def clones(aged, tmp_path):
    """A folder with a calm repository, and one with findings, owners and an origin."""
    aged.commit({".github/CODEOWNERS": "* @acme/core\n/docs/ @ada\n"})
    aged.git("remote", "add", "origin", "git@github.com:acme/shop.git")
    aged.git("init", "-q", str(tmp_path / "calm"))
    return tmp_path


@pytest.mark.parametrize(("origin", "start"), ORIGINS.values(), ids=ORIGINS)
def test_links_to_committed_lines(repo, origin, start):
    repo.commit({"my app/AGENTS.md": "Never use Gulp."}).write({"AGENTS.md": "Never use Bower."})
    repo.git("remote", "add", "origin", origin)
    urls = {item["path"]: item["url"] for item in repo.run("audit", "--format", "json").json["items"]}
    assert urls["AGENTS.md"] is None
    if start:
        assert urls["my app/AGENTS.md"].startswith(start.format(repo.git("rev-parse", "HEAD")) + "my%20app/AGENTS.md")
    else:
        assert urls["my app/AGENTS.md"] is None


def test_several_repositories_open_with_a_row_for_each(aged, clones):
    header, first, second = (row.split() for row in aged.run("audit", clones).out.splitlines()[2:5])
    assert (header[:2], first[:2], first[-2:], second[:2]) == (
        ["repository", "ended"],
        ["repo", "1"],
        ["@acme/core,", "@ada"],
        ["calm", "0"],
    )
    markdown = aged.run("audit", clones, "--format", "markdown").out
    assert "| [repo](https://github.com/acme/shop) | 1 |" in markdown
    assert "/AGENTS.md?plain=1#L7)" in markdown
    assert "repository" not in aged.run("audit").out


def test_without_owners_a_row_names_the_main_author(aged, tmp_path):
    aged.git("init", "-q", str(tmp_path / "calm"))
    assert aged.run("audit", tmp_path).out.splitlines()[3].endswith("  Test (author)")


def test_one_file_does_not_fill_the_list_of_the_worst(repo):
    ended = "".join(f"- Never use plan {n}. <!-- hygiene: until 2026-01-01 -->\n" for n in range(12))
    repo.write({"AGENTS.md": ended, "web/AGENTS.md": "- Never use moment.js.\n"})
    worst = repo.run("audit").out.split("Most worth fixing")[1].split("What ends when")[0]
    assert (worst.count(". AGENTS.md:"), "10. web/AGENTS.md:1" in worst) == (9, True)


def test_context_is_what_is_always_loaded(repo):
    repo.write({"AGENTS.md": "x" * 40, "web/AGENTS.md": "y" * 400, ".claude/skills/ship/SKILL.md": "z" * 400})
    (found,) = repo.run("audit", "--format", "json").json["repositories"]
    assert (found["tokens"], len(found["files"])) == (10, 3)
    assert "always loaded take about 10 tokens" in repo.run("audit").out


def test_a_rule_is_shown_with_its_lead_in(repo):
    repo.write({"AGENTS.md": "**Never:**\n\n- Use `any`\n"})
    assert [item["text"] for item in repo.run("audit", "--format", "json").json["items"]] == ["Never: Use `any`"]


def test_markdown_keeps_rule_text_inert(aged):
    from markdown_it import MarkdownIt

    source = aged.run("audit", "--format", "markdown").out
    html = MarkdownIt("commonmark").enable("table").render(source)
    assert ("<img" in html, "<script" in html, "@team" in html, "&lt;img src=x" in html) == (False, False, False, True)


@pytest.mark.parametrize("form", ["text", "json", "markdown", "html"])
def test_an_empty_folder(folder, form):
    result = folder.run("audit", "--format", form)
    assert (result.code, "Nothing needs fixing" in result.out) == (0, form != "json")


@pytest.mark.browser
def test_the_page(aged, page, tmp_path):
    (tmp_path / "audit.html").write_text(aged.run("audit", "--format", "html").out)
    requests, complaints = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    page.goto((tmp_path / "audit.html").as_uri())
    assert (len(requests), complaints, page.locator("img").count()) == (1, [], 0)
    assert "<img src=x" in page.inner_text(".worst")
    assert page.locator(".timeline i").count() == 2

    rows = page.locator("#all tbody tr:visible")
    page.select_option("#check", "absolute-perishable")
    assert rows.count() == 2
    page.fill("#words", "GULP")
    assert (rows.count(), page.inner_text("#shown")) == (1, "1 of 7")

    papers = set()
    page.set_viewport_size({"width": 360, "height": 700})
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        papers.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert (len(papers), rows.count(), page.evaluate("document.documentElement.scrollWidth")) == (2, 1, 360)


@pytest.mark.browser
def test_the_page_of_several_repositories(aged, clones, page):
    (clones / "audit.html").write_text(aged.run("audit", clones, "--format", "html").out)
    page.goto((clones / "audit.html").as_uri())
    rows = page.locator("#repositories tbody tr")
    assert (rows.count(), "@acme/core, @ada" in rows.first.inner_text()) == (2, True)
    assert rows.first.bounding_box()["y"] < page.locator(".worst").bounding_box()["y"]
    assert rows.first.locator("code a").get_attribute("href").endswith("/AGENTS.md?plain=1#L7")
    page.fill("#words", "@ada")
    assert page.locator("#all tbody tr:visible").count() == 1
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
