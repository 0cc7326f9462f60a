import json
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hygiene.recall.redaction import MARK, ExpiredText, Redactor
from tests.recall.conversations import recall, why, write_log
from tests.transcripts.logs import agent, call, edit, read, shell, user

REASON = "Nobody on the team has shipped Elixir, and the hiring plan will not change that before spring."
TEMPLATE = "This record follows the usual template of the platform group."
RULE = "Never import **leftpad** in the [billing code](docs/billing.md)."
AGENTS = f"""# Rules

- Run the linter before each commit.
- {RULE} <!-- hygiene: until 2026-11-01 id=k3f9 -->
  - Its maintainer vanished last winter.
  - Prefer handrolled.
- Avoid zeppelins. <!-- hygiene: until 2026-11-01 -->
- Always tag releases by hand. <!-- hygiene: review 2026-11-01 -->
"""


def record(number, title, body, expires):
    head = f'id: "{number}"\ntitle: {title}\ntype: decision\nstatus: live\ncreated: 2026-06-01\nexpires_on: {expires}'
    return f"---\n{head}\nrevisit_when: staff changes\n---\n{textwrap.fill(body, 50)}\n\n{TEMPLATE}\n"


EXPIRED = record("0001", "No Elixir services", REASON, "2026-11-01") + "\n```\nimport gardening_tools as tools\n```\n"
LIVE = record("0002", "Queues run on Postgres", "One database is enough for the load that we have.", "2027-06-01")
PATH = ".decisions/0001-first.md"
GONE = ("elixir", "hiring", "spring", "leftpad", "vanished", "handrolled", "zeppelins")


@pytest.fixture
def shop(repo):
    return repo.commit({"AGENTS.md": AGENTS, PATH: EXPIRED, ".decisions/0002-second.md": LIVE})


def returned(result):
    return " ".join(block["text"] + block["why"] for block in result.json["blocks"]).lower()


KEPT = {
    "a live record": read(".decisions/0002-second.md", LIVE),
    "the template's words": agent(TEMPLATE),
    "a rule that is only due for review": user("Always tag releases by hand."),
    "the same subject in other words": user("Shall we try Elixir? The hiring plan has changed."),
    "code that a record quotes": read("app.py", "import gardening_tools as tools"),
    "a short rule's words inside a sentence": agent("Pilots avoid zeppelins in storms."),
}


@pytest.mark.parametrize("step", KEPT.values(), ids=KEPT)
def test_kept(shop, step):
    result = recall(shop, [step])
    assert MARK not in result.json["blocks"][0]["text"]
    assert result.json["expired"] == []


GREP = "\n".join(f"{PATH}:{n}:{line}" for n, line in enumerate(EXPIRED.split("\n"), 1))
ROUTES = {
    "a read of the record": read(f"/srv/shop/{PATH}", EXPIRED),
    "a read of an earlier wording": read(PATH, "Elixir is out."),
    "the edit that wrote it": edit(PATH, "draft", "Elixir is out."),
    "a read of the rules": read("AGENTS.md", AGENTS),
    "the last edit of the rules": edit("AGENTS.md", "# Rules", AGENTS),
    "cat of a glob": shell("cat .decisions/*", LIVE + EXPIRED),
    "cat -n": shell("cat -n *", "\n".join(f"{n:6}\t{line}" for n, line in enumerate(EXPIRED.split("\n"), 1))),
    "grep of all lines": shell("grep -rn . .", GREP),
    "grep of a short line": shell("grep -r before", f"{PATH}:spring."),
    "grep of a short sub-item": shell("grep -n Prefer AGENTS.md", "6:  - Prefer handrolled."),
    "grep in colour": shell("grep -n left *", "AGENTS.md:4:- " + RULE.replace("left", "\x1b[01;31mleft\x1b[m")),
    "a quotation wrapped anew": agent("It says:\n" + textwrap.indent(textwrap.fill(REASON, 22), "> ")),
    "a quotation without markup": user('You wrote "never import leftpad in the billing code", so mind it'),
    "a short rule in quotes": agent('The file says "avoid zeppelins".'),
    "a title": agent("See 0001 (No Elixir services)."),
    "JSON from a tool": call("mcp__records__show", json.dumps({"body": EXPIRED})),
    "Codex's injected rules": user(f"<user_instructions>\n{AGENTS}</user_instructions>"),
}


@pytest.mark.parametrize("strategy", ["graph", "recent", "full"])
@pytest.mark.parametrize("step", ROUTES.values(), ids=ROUTES)
def test_left_out_by_any_route(shop, step, strategy):
    result = recall(shop, [step, user("Next")], "Go on", 2000, "--strategy", strategy)
    assert [word for word in GONE if word in returned(result)] == []
    assert "left out expired text of" in result.err


def test_the_rest_of_a_block_stays_and_says_so(shop):
    result = recall(shop, [read("AGENTS.md", AGENTS)])
    assert why(result, "Run the linter").endswith("expired text left out")
    assert why(result, "Always tag releases")


def test_the_page_holds_none_of_it(shop):
    html = shop.run("recall", write_log(shop, ROUTES.values()), "--budget", 300, "--format", "html").out.lower()
    assert [word for word in GONE if word in html] == []


def test_it_is_there_until_the_last_day(shop):
    assert why(recall(shop, [agent(REASON)], "x", 99, "--today", "2026-11-01"), "Elixir")


def test_swept_it_stays_out_and_renewed_it_comes_back(shop):
    steps = [read("AGENTS.md", AGENTS), read(PATH, EXPIRED)]
    assert shop.run("sweep").code == 0
    assert "leftpad" not in shop.read("AGENTS.md")
    assert [word for word in GONE if word in returned(recall(shop, steps))] == []
    assert [word for word in GONE if word in returned(recall(shop, ROUTES.values(), "x", 9999))] == []
    assert (shop.run("renew", "k3f9").code, shop.run("renew", "0001").code) == (0, 0)
    assert [word for word in GONE if word not in returned(recall(shop, steps))] == ["zeppelins"]


def test_retiring_does_not_bring_it_back(shop):
    shop.write({PATH: EXPIRED.replace("status: live", "status: retired")})
    assert "elixir" not in returned(recall(shop, [agent(REASON), user("Next")]))


SHELTERS = {
    "a live section": "# Rules <!-- hygiene: review 2027-06-01 -->\n\n- Lint the code before each commit.\n",
    "a permanent list item": "- Lint the code before each commit. <!-- hygiene: permanent -->\n  ",
}


@pytest.mark.parametrize("above", SHELTERS.values(), ids=SHELTERS)
def test_a_live_lease_above_an_expired_rule_does_not_shelter_it(folder, above):
    rules = f"{above}- {RULE} <!-- hygiene: until 2026-11-01 -->\n"
    said = returned(recall(folder.write({"AGENTS.md": rules}), [shell("cat *.md", rules)]))
    assert "lint the code" in said
    assert "leftpad" not in said


def test_backslashes_beside_expired_text_are_unchanged(shop):
    code = r'print("a\nb", r"C:\temp\root")'
    assert why(recall(shop, [shell("cat *", f"{REASON}\n{code}")]), f"{MARK}.\n{code}")


def test_from_outside_any_project_the_one_that_holds_the_log_counts(shop, monkeypatch, tmp_path_factory):
    log = write_log(shop, [agent(REASON), user("Next")]).rename(shop.root / "session.jsonl")
    monkeypatch.chdir(tmp_path_factory.mktemp("elsewhere"))
    assert "Elixir" not in shop.run("recall", log).out


@pytest.mark.parametrize("in_git", [True, False])
def test_the_logs_own_checkout_counts_from_anywhere(shop, monkeypatch, tmp_path_factory, in_git):
    if not in_git:
        (shop.root / ".git").rename(tmp_path_factory.mktemp("away") / "git")
    log = write_log(shop, [agent(REASON), user("Next")])
    log.write_text(log.read_text().replace('"/srv/shop"', json.dumps(str(shop.root))))
    monkeypatch.chdir(tmp_path_factory.mktemp("elsewhere"))
    assert "Elixir" not in shop.run("recall", log).out


def test_a_script_without_spaces():
    redactor = Redactor([ExpiredText("AGENTS.md:1", "- 新しいサービスでは使わないこと。")])
    assert redactor.clean_text("規則は「新しいサービスでは\n使わないこと」です") == f"規則は「{MARK}」です"


@given(st.integers(12, 90), st.sampled_from(["", "> ", "  12→", "7\t", "a/b.md:3:", "a.md-3-"]), st.text("xyz \n."))
def test_any_wrapping_is_found_and_its_surroundings_are_unchanged(width, prefix, around):
    quoted = textwrap.indent(textwrap.fill(REASON, width), prefix)
    cleaned = Redactor([ExpiredText("a", REASON)]).clean_text(f"{around}\n{quoted}\n{around}")
    assert cleaned.startswith(f"{around}\n")
    assert cleaned.endswith(f"\n{around}")
    assert cleaned[len(around) : len(cleaned) - len(around)].strip().removeprefix(prefix.strip()).strip(" .\t") == MARK
