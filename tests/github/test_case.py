"""The case of a rule or a record, as `hygiene show` and its issue give it."""

import shlex

import pytest

from tests.github.samples import ADR, RULES, adr, rule

LEASE = "<!-- hygiene: review 2026-12-01 id=abcd -->"


def case_of(repo, target="abcd"):
    return repo.run("show", target, "--format", "json").json["case"]


def evidence_of(repo, target="abcd"):
    return [each["text"] for each in case_of(repo, target)["evidence"]]


WORDINGS = {
    "not its neighbours": (f"- Be brief.\n- Never use Flask. {LEASE}\n- Test.\n", "- Never use Flask."),
    "all its sentences": (f"Never use Flask.\nIt leaks. {LEASE}\n\nTest.\n", "Never use Flask. It leaks."),
    "its lead-in": (f"You must not:\n\n- Shout.\n- Use Flask. {LEASE}\n", "You must not:\n\n- Use Flask."),
    "its parent and children": (
        f"- Web\n  - Use Flask {LEASE}\n    - unless async\n  - Test\n",
        "- Web\n  - Use Flask\n    - unless async",
    ),
    "the list that it announces": (
        f"Never use: {LEASE}\n\n- Flask\n- Bottle\n\nTest.\n",
        "Never use:\n\n- Flask\n- Bottle",
    ),
    "the code that it announces": (
        f"Always run: {LEASE}\n\n```sh\nmake\n```\n\nTest.\n",
        "Always run:\n\n```\nmake\n```",
    ),
}


@pytest.mark.parametrize(("text", "expected"), WORDINGS.values(), ids=WORDINGS)
def test_the_whole_rule(folder, text, expected):
    case = case_of(folder.write({"AGENTS.md": f"# Shop\n\n## Web\n\n{text}"}))
    assert (case["headings"], case["text"]) == (["Shop", "Web"], expected)


def test_a_swept_rule_keeps_its_lead_in_and_its_origin(repo):
    repo.commit({"AGENTS.md": "You must not:\n\n- Shout.\n- Use Flask on servers.\n"}, day="2025-03-01")
    repo.commit(
        {"AGENTS.md": "You must not:\n\n- Shout.\n" + rule("Use Flask on servers.", "until 2026-01-01 id=abcd")}
    )
    repo.run("sweep")
    case = case_of(repo.commit())
    assert (case["text"], case["written"]["day"]) == ("You must not:\n\n- Use Flask on servers.", "2025-03-01")


def test_the_commit_that_wrote_it_and_not_the_one_that_leased_or_moved_it(repo):
    repo.commit({"CLAUDE.md": "- Never upgrade Django.\n"}, day="2025-03-01", message="Hold Django for the theme")
    commit = repo.git("rev-parse", "HEAD")
    repo.commit({"CLAUDE.md": "Be brief.\n", "AGENTS.md": RULES})
    written = {"commit": commit, "day": "2025-03-01", "author": "Test", "subject": "Hold Django for the theme"}
    assert case_of(repo, "dj4o")["written"] == written


def test_a_shallow_clone_claims_no_origin(repo, tmp_path, monkeypatch):
    repo.commit({"AGENTS.md": RULES}).commit()
    repo.git("clone", "-q", "--depth=1", repo.root.as_uri(), str(tmp_path / "shallow"))
    monkeypatch.chdir(tmp_path / "shallow")
    assert case_of(repo, "dj4o")["written"] is None


def test_the_version_and_the_files_that_use_it(repo):
    files = {
        "web/AGENTS.md": f"- Never use lodash in new code. {LEASE}\n",
        "web/package.json": '{"dependencies": {"lodash": "^4.0.0"}}',
        "web/package-lock.json": '{"lockfileVersion": 3, "packages": {"node_modules/lodash": {"version": "4.17.0"}}}',
        "web/a.js": "import get from 'lodash/get'\n",
        "web/b.js": 'const _ = require("lodash")\n',
        "web/c.js": "import x from 'lodash-es' // not lodash\n",
        "api/d.js": "import _ from 'lodash'\n",
    }
    expected = ["`lodash` is imported by 2 files in `web/`; web/package-lock.json has lodash 4.17.0"]
    assert evidence_of(repo.commit(files)) == expected


def test_a_scoped_package_by_its_plain_name(repo):
    files = {
        "AGENTS.md": f"Widgets come from `@acme/kite`.\n\n- Always use Kite for forms. {LEASE}\n",
        "package.json": '{"dependencies": {"@acme/kite": "2.0.0"}}',
        "form.js": "import {Field} from '@acme/kite'\n",
    }
    assert evidence_of(repo.commit(files))[-1].startswith("`@acme/kite` is imported by 1 file;")


def test_which_of_the_files_that_it_names_are_there(repo):
    text = f"- `blog/` has `site.toml` for now, not `site.yaml`; read `user.id` with `moment.js`. {LEASE}\n"
    repo.commit({"AGENTS.md": text, "blog/site.toml": "", "shop/site.yaml": "", "shop/a.js": ""})
    assert [each for each in evidence_of(repo) if "blog" in each] == [
        "`blog/` has a `site.toml`",
        "`blog/` has no `site.yaml`",
    ]


def test_a_records_own_deadline(repo):
    repo.commit({ADR: adr() + "\n## Consequences\n\nRevisit by 2026-01-31, with real load.\n"})
    assert "The passage in question: Revisit by 2026-01-31, with real load." in repo.run("show", "3").out


def test_a_decision_is_quoted_by_its_items_and_without_its_table(repo):
    decision = "We run:\n\n- one cluster\n- one database\n\nSizes:\n\n| part | size |\n|-|-|\n| disk | 2 TB |\n"
    repo.commit({ADR: adr().replace("We deploy to a single region.\n", decision)})
    assert case_of(repo, "3")["text"] == "Run in one region\n\nWe run:\n- one cluster\n- one database"


LATER_WORDS = {
    "a mere citation": ("Backups follow ADR-0003.", "cites it"),
    "a denial": ("This never supersedes ADR-0003.", "cites it"),
    "a verb of another sentence": ("It replaces cron. See ADR-0003.", "cites it"),
    "a verb of another field": ("**Supersedes:** none\n**Related:** ADR-0003", "cites it"),
    "a field": ("**Amends:** [ADR-0003](0003-one-region.md)\n**Owner:** ops", 'says "Amends: ADR-0003"'),
    "a part of it": (
        "- Supersedes the choice of host in ADR-0003.",
        'says "Supersedes the choice of host in ADR-0003."',
    ),
}


@pytest.mark.parametrize(("words", "expected"), LATER_WORDS.values(), ids=LATER_WORDS)
def test_what_a_later_record_says_of_it(folder, words, expected):
    folder.write({ADR: adr(), "docs/adr/0004-second.md": adr("Add a region", day="2025-05-01") + f"\n{words}\n"})
    case = case_of(folder, "3")
    assert case["evidence"][0]["text"] == f"The later record `0004` (2025-05-01, Add a region) {expected}"
    assert ("Read `0004` first" in case["suggestion"]["caveat"]) == (expected != "cites it")


def test_the_record_that_amends_it_is_not_crowded_out_by_younger_ones(folder):
    citing = {f"docs/adr/000{n}-more.md": adr(day="2025-05-01") + "\nSee ADR-0003.\n" for n in range(5, 9)}
    folder.write({ADR: adr(), "docs/adr/0004-same-day.md": adr() + "\nThis amends ADR-0003.\n", **citing})
    assert [each.split("`")[1] for each in evidence_of(folder, "3") if "later" in each] == ["0004"]


SENTENCE = " Each one is scanned, signed and stored twice."
LONG_RULE = "- Uploads go through the gateway." + SENTENCE * 12


def test_among_several_sentences_the_one_in_question_is_named(folder):
    folder.write({"AGENTS.md": f"-{SENTENCE * 4} Skip videos for now. {LEASE}\n"})
    assert case_of(folder)["passage"] == "Skip videos for now."
    assert case_of(folder.write({"AGENTS.md": f"- Scan all. Skip videos for now. {LEASE}\n"}))["passage"] == ""


def test_a_long_rule_opens_with_the_passage_in_question_and_its_commit(hub):
    hub.push({"AGENTS.md": f"{LONG_RULE}\n"}, day="2025-01-01")
    passage = "Videos bypass it. Keep it so for now, as the scanner is slow."
    hub.push({"AGENTS.md": f"{LONG_RULE} {passage} {LEASE}\n"}, message="Let videos through").sync()
    shown, _, folded = hub.threads[1].body.partition("<details>")
    assert (f"> {passage}\n" in shown, "Uploads" in shown) == (True, False)
    assert (f"> {LONG_RULE} {passage}\n" in folded, "Let videos through" in folded) == (True, True)
    assert hub.threads[1].title.endswith(" scanned, signed and stored twice. Each one is...")


def test_a_long_rule_is_not_retired_for_the_end_of_one_passage(hub):
    hub.elsewhere["up/stream#4"] = hub.add("someone", "A bug", state="closed")
    hub.push({"AGENTS.md": f"{LONG_RULE} Pin lxml to 4.9 until up/stream#4 is fixed.\n"}).sync()
    (issue,) = hub.issues()
    assert ("**Edit it**" in issue.body, "```" in issue.body) == (True, False)
    assert f"({hub.url}/up/stream/issues/4)" in issue.body


def test_who_cites_a_record_and_what_it_names_that_is_gone(repo):
    files = {"ops/old.tf": "a\n", "ops/east.tf": "b\n", "ops/dns.tf": "c\n", "AGENTS.md": "Deploy as ADR-0003 says.\n"}
    repo.commit(files, day="2024-01-01").git("rm", "-q", "ops/old.tf")
    repo.commit({ADR: adr() + "\nWe drop `ops/old.tf`, keep `ops/east.tf` and `ops/dns.tf`.\n"}, day="2024-03-01")
    repo.git("rm", "-q", "ops/east.tf")
    commit = repo.commit().git("rev-parse", "--short=9", "HEAD")
    assert evidence_of(repo, "3") == [
        "1 of the 2 paths that it names is gone",
        f'It names `ops/east.tf`, removed in {commit} (2026-12-25): "Change files"',
        "Instructions cite it once",
    ]


SUGGESTIONS = {
    "nothing has changed": (f"- Never use Flask. {LEASE}\n", "renew"),
    "what it names has only moved": (f"- Routes go in `src/moved.py`. {LEASE}\n", "renew"),
    "one of the things that it names is gone": (f"- Routes go in `src/gone.py` or `src/kept.py`. {LEASE}\n", "renew"),
    "what it names is gone": (f"- Routes go in `src/gone.py`. {LEASE}\n", "retire"),
    "its condition is met": (rule("Never use Flask.", "review exists src/kept.py id=abcd"), "retire"),
}


@pytest.mark.parametrize(("text", "verb"), SUGGESTIONS.values(), ids=SUGGESTIONS)
def test_the_suggestion_works_as_a_comment_and_as_a_command(hub, text, verb):
    hub.push({"AGENTS.md": text, "src/gone.py": "a = 1\n", "src/moved.py": "b = 2\n", "src/kept.py": ""})
    hub.repo.git("rm", "-q", "src/gone.py")
    hub.repo.git("mv", "src/moved.py", "src/here.py")
    hub.push().sync()
    issue = hub.threads[1]
    hub.say(issue, issue.body.split("```")[1])
    assert hub.pulls()[0].title.lower().startswith(verb)
    command = shlex.split(hub.repo.run("show", "abcd").out.splitlines()[-1])
    assert (command[1], hub.repo.run(*command[1:]).code) == (verb, 0)


def test_the_issue_and_show_name_every_copy_and_the_commit(hub):
    hub.push({"AGENTS.md": RULES, "api/CLAUDE.md": RULES}, message="Hold Django for the theme").sync()
    for text in (hub.threads[1].body, hub.repo.run("show", "dj4o").out):
        assert ("api/CLAUDE.md" in text, "Hold Django for the theme" in text) == (True, True)


def test_an_issue_on_github_com_is_linked_through_its_redirect(hub, monkeypatch):
    monkeypatch.setenv("GITHUB_SERVER_URL", "https://github.com")  # only for links: requests go to the stand-in
    hub.elsewhere["up/stream#4"] = hub.add("someone", "A bug")
    hub.push({"AGENTS.md": rule("Never upgrade lxml.", "review closed up/stream#4 or 2026-12-01")}).sync()
    assert "(https://redirect.github.com/up/stream/issues/4)" in hub.issues()[-1].body


def test_list_shows_a_rule_with_its_lead_in(folder):
    assert "Never: Use Flask." in folder.write({"AGENTS.md": f"Never:\n\n- Use Flask. {LEASE}\n"}).run("list").out
