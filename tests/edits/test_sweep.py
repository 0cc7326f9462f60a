"""What leaves an instruction file, and what stays."""

import pytest

from hygiene.edits.sweep import sweep
from hygiene.survey.load import survey
from tests.edits.helper import BAN, ENDED, files, held_rules, record, refused, without_leases

QUIET = {
    "its last day": "- Never use Redux. <!-- hygiene: until 2026-12-25 -->",
    "a review": "- Never use Redux. <!-- hygiene: review 2020-01-01 -->",
    "a review whose condition is true": "- Never use Redux. <!-- hygiene: review exists AGENTS.md -->",
    "a deadline in prose": "- Never use Redux until March 2020.",
    "an unknown condition": "- Never use Redux. <!-- hygiene: until dependency redux >= 1 -->",
    "an unreadable lease": "- Never use Redux. <!-- hygiene: until 2020-02-30 -->",
    "an example in code": f"```\n{BAN}\n```",
}
# @ stands for an expiry that has passed.
SWEPT = {
    "the first item": ("# A\n\n- React @\n- b\n", "# A\n\n- b\n"),
    "the last item": ("- a\n- React @\n\nText.\n", "- a\n\nText.\n"),
    "a loose item": ("- a\n\n- React @\n\n- c\n", "- a\n\n- c\n"),
    "an item with all under it": ("- React @\n  - b\n\n  ```\n  c\n  ```\n- d\n", "- d\n"),
    "a sub-item": ("- a\n    - React @\n    - c\n", "- a\n    - c\n"),
    "a wrapped paragraph": ("A.\n\nNo\nReact. @\n\nC.\n", "A.\n\nC.\n"),
    "a lease on the next line": ("- React\n  @\n- b\n", "- b\n"),
    "a lease above": ("A.\n\n@\nNo React.\n\nC.\n", "A.\n\nC.\n"),
    "an ignore comment above": ("A.\n\n<!-- hygiene: ignore stale-reference -->\nReact @\n\nC.\n", "A.\n\nC.\n"),
    "a section": ("# A\n\n## React @\n\nb\n\n### C\n\nd\n\n## E\n", "# A\n\n## E\n"),
    "a section inside a tag": ("<rules>\n\n## React @\n\nb\n\n</rules>\n", "<rules>\n\n</rules>\n"),
    "a section before a tag": ("## React @\n\n<b>\n\n## B\n\n</b>\n", "<b>\n\n## B\n\n</b>\n"),
    "a section before a managed block": (
        "## React @\n\na\n\n<!-- BEGIN kit -->\n\n## B\n<!-- END kit -->\n",
        "<!-- BEGIN kit -->\n\n## B\n<!-- END kit -->\n",
    ),
    "a section before our own block": (
        "# A\n\n## React @\n\na\n\n<!-- hygiene: begin -->\n\n## B\n\nc\n\n<!-- hygiene: end -->\n",
        "# A\n\n<!-- hygiene: begin -->\n\n## B\n\nc\n\n<!-- hygiene: end -->\n",
    ),
    "a section before others' link targets": ("See [b].\n\n# React @\n\na\n\n[B]: /b\n", "See [b].\n\n[B]: /b\n"),
    "a section with its own link targets": ("A.\n\n# React @\n\nSee [b].\n\n[b]: /b\n", "A.\n"),
    "an item that goes on below its lease": ("- React @\n  It breaks.\n- b\n", "- b\n"),
    "an underlined section": ("A\n===\n\nReact @\n---\nb\n\nC\n---\n", "A\n===\n\nC\n---\n"),
    "a lead-in with its list": ("A.\n\nNever use: @\n- React\n- c\n\nD.\n", "A.\n\nD.\n"),
    "a lead-in with its example": ("A.\n\nNever write: @\n\n```js\nReact\n```\n\nD.\n", "A.\n\nD.\n"),
    "an item under a lead-in": ("Never use:\n- React @\n- c\n", "Never use:\n- c\n"),
    "the first of a numbered list": ("Steps:\n1. React @\n2. b\n", "Steps:\n\n2. b\n"),
    "between a paragraph and a break": ("A.\n- React @\n---\n", "A.\n\n---\n"),
    "a row": ("| a | b |\n|-|-|\n| React | x @ |\n| c | d |\n", "| a | b |\n|-|-|\n| c | d |\n"),
    "a table": ("A.\n\n| a | b @ |\n|-|-|\n| React | d |\n\nE.\n", "A.\n\nE.\n"),
    "in a quote": ("> A.\n>\n> React @\n>\n> C.\n", "> A.\n>\n> C.\n"),
    "the end of a quote": ("> A.\n>\n> React @\n\nC.\n", "> A.\n\nC.\n"),
    "after front matter": ("---\nglobs: *.ts\n---\n- React @\n- b\n", "---\nglobs: *.ts\n---\n- b\n"),
    "no last line end": ("- a\n- React @", "- a"),
    "the whole file": ("- React @\n", "\n"),
    "the whole file, with no line end": ("- React @", ""),
    "twice in one file": ("# A\n- React @\n- b\n# C\n- d\n- React @\n", "# A\n- b\n# C\n- d\n"),
    "among lines that repeat": ("# A\n- x\n- y\n# A\n- x\n- React @\n- y\n", "# A\n- x\n- y\n# A\n- x\n- y\n"),
    "a safety rule for a while": ("- a\n- Never commit React secrets until Q3. We audit then. @\n", "- a\n"),
    "a safety rule that was itself given an end": ("- a\n- Never commit React secrets. @\n", "- a\n"),
}
LEFT = {
    "a safety rule in the block": ("- Never use React. Never commit secrets. @\n", "safety rule, on line 1; split"),
    "a safety rule in the sentence": ("- Never use React and never commit secrets. @\n", "safety rule, on line 1"),
    "a safety rule after a semicolon": ("- Never commit secrets; never use React. @\n", "safety rule, on line 1"),
    "a safety rule with a condition": (
        "# React @\n\nNever force-push to main unless asked.\n",
        "safety rule, on line 3",
    ),
    "a mild rule in the paragraph": ("Never use React. @\nRun the tests with vitest.\n", "same paragraph, on line 2"),
    "a safety rule in the section": ("# React @\n\nNever commit secrets.\n", "safety rule, on line 3; split"),
    "a live lease inside": ("- React @\n  - b <!-- hygiene: permanent -->\n", "lease of its own, on line 2"),
    "a review inside": ("# React @\n- b <!-- hygiene: review 2020-01-01 -->\n", "lease of its own, on line 2"),
    "another rule in the paragraph": ("Never use React. @\nNever use Redux.\n", "same paragraph, on line 2"),
    "two breaks that would make front matter": ("---\n- React @\n---\n", "would read differently"),
    "a managed block inside": ("# React @\n<!-- BEGIN kit -->\nb\n<!-- END kit -->\n", "a tool manages"),
    "a managed block around": ("<!-- BEGIN kit -->\n- React @\n<!-- END kit -->\n", "at its source"),
    "a generated file": ("<!-- Generated by rulegen -->\n\n- React @\n", "at its source"),
}
SAVED_AS = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
}


@pytest.mark.parametrize("text", QUIET.values(), ids=QUIET)
def test_quiet(folder, text):
    before = files(folder.write({"AGENTS.md": text, ".claude/settings.json": "{broken"}))
    assert (folder.run("sweep")[:2], files(folder)) == ((0, "Nothing to sweep.\n"), before)


@pytest.mark.parametrize(("before", "after"), SWEPT.values(), ids=SWEPT)
def test_swept_and_put_back(folder, before, after):
    result = folder.write({"AGENTS.md": before.replace("@", ENDED)}).run("sweep")
    (path,), swept = held_rules(folder), files(folder)
    assert (result.code, folder.read("AGENTS.md")) == (0, after)
    assert [name for name, data in swept.items() if b"React" in data] == [path]
    check = folder.run("check")
    assert (check.code, "React" in check.out + result.out + result.err) == (0, False)
    assert (folder.run("sweep").out, files(folder)) == ("Nothing to sweep.\n", swept)

    assert folder.run("renew", path).code == 0
    assert list(files(folder)) == ["AGENTS.md"]
    assert without_leases(folder.read("AGENTS.md")) == before.replace("@", "<!-- lease -->")


@pytest.mark.parametrize(("text", "words"), LEFT.values(), ids=LEFT)
def test_left_while_the_rest_is_swept(folder, text, words):
    text = text.replace("@", ENDED)
    result = folder.write({"AGENTS.md": text, "web/AGENTS.md": f"- Never use MobX. {ENDED}\n"}).run("sweep")
    assert (result.code, folder.read("AGENTS.md"), folder.read("web/AGENTS.md")) == (1, text, "\n")
    assert words in result.err
    assert folder.run("sweep", "--check")[:2] == (1, "Swept nothing, and left 1 expired rule.\n")


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
@pytest.mark.parametrize("text", [f"# Règles\n\n{BAN}\n  - 理由\n- b\n", f"{BAN}\n"], ids=["among others", "alone"])
def test_a_file_keeps_its_encoding_and_line_ends(folder, text, save):
    text = text.replace("-->", "id=r -->")
    folder.write({"AGENTS.md": save(text)}).run("sweep")
    folder.run("renew", "r", "--until", "2027-06-01")
    assert files(folder) == {"AGENTS.md": save(text.replace("2026", "2027"))}


def test_check_only_tells(folder):
    before = files(folder.write({"AGENTS.md": BAN, ".decisions/0001-a.md": record()}))
    result = folder.run("sweep", "--check")
    assert (result.code, files(folder)) == (1, before)
    assert "would hide .decisions/0001-a.md" in result.out
    folder.run("sweep")
    assert folder.run("sweep", "--check").code == 0


@pytest.mark.parametrize("terms", ["2026-06-01", "exists AGENTS.md", 'exists "a b" or exists AGENTS.md or 2030-01-01'])
def test_the_record_keeps_the_rules_key_and_terms(folder, terms):
    folder.write({"AGENTS.md": f"- Never use React. <!-- hygiene: until {terms} -->"})
    (before,), (after,) = survey().items, sweep(survey()).items
    assert (after.key, after.state, after.leases[0].terms()) == (before.key, "expired", before.leases[0].terms())


def test_keys_can_be_left_out(folder):
    folder.write({"AGENTS.md": BAN, ".decisions/0001-a.md": record()})
    assert sweep(survey(), leave={item.key for item in survey().items}).draft.changes == {}


def test_copies_share_one_record_and_each_goes_back(folder):
    texts = {"AGENTS.md": f"- a\n{BAN}\n", "web/AGENTS.md": f"# Web\n\n* **NEVER** upgrade to React 19 {ENDED}\n* b\n"}
    folder.write(texts).run("sweep")
    (path,) = held_rules(folder)
    folder.run("renew", path)
    assert [without_leases(folder.read(name)) for name in texts] == [without_leases(text) for text in texts.values()]


def test_a_copy_whose_own_lease_holds_is_left_and_named(folder):
    later = BAN.replace("2026", "2028")
    result = folder.write({"AGENTS.md": BAN, "web/AGENTS.md": later}).run("sweep")
    assert (result.code, folder.read("web/AGENTS.md")) == (0, later)
    assert "web/AGENTS.md:1 says the same" in result.err


def test_a_generated_copy_is_never_edited_even_once_its_source_has_lost_the_rule(folder):
    result = folder.write({".rulesync/rules/web.md": f"- a\n{BAN}\n", "CLAUDE.md": BAN}).run("sweep")
    assert "regenerate with rulesync" in result.err
    assert (folder.run("sweep").code, folder.read("CLAUDE.md")) == (0, BAN)
    assert folder.read(".rulesync/rules/web.md") == "- a\n"
    check = folder.run("check")
    assert (check.code, "CLAUDE.md still holds rule" in check.err) == (0, True)


def test_a_link_stays_a_link(folder):
    folder.write({"AGENTS.md": f"- a\n{BAN}\n"})
    (folder.root / "CLAUDE.md").symlink_to("AGENTS.md")
    folder.run("sweep")
    assert ((folder.root / "CLAUDE.md").is_symlink(), folder.read("CLAUDE.md")) == (True, "- a\n")


def test_a_rule_whose_id_is_a_records_is_left(folder):
    folder.write({"AGENTS.md": BAN.replace("-->", "id=1 -->"), ".decisions/0001-a.md": record(created="2026-12-01")})
    assert "give the rule another id" in folder.run("sweep").err
    assert "React" in folder.read("AGENTS.md")


@pytest.mark.parametrize("hider", [{".gitignore": ".decisions/\n"}, {".hygiene.yaml": "exclude: [.decisions]\n"}])
def test_no_text_moves_to_where_it_would_not_be_read(repo, hider):
    assert ".decisions/" in refused(repo.write({"AGENTS.md": BAN, **hider}), "sweep")


ECHOES = {"contents": "- [No new React code](#no)\n\n", "front matter": "---\ndescription: no new React code\n---\n"}


@pytest.mark.parametrize("echo", ECHOES.values(), ids=ECHOES)
def test_words_that_stay_behind_are_named(folder, echo):
    result = folder.write({"AGENTS.md": f"{echo}# No new React code {ENDED}\n"}).run("sweep")
    assert ("repeats the words of rule" in result.err, "React" in result.err) == (True, False)


def test_an_unreadable_file_is_no_silent_pass(folder):
    assert "cannot be read" in folder.write({"AGENTS.md": f"é{BAN}".encode("latin-1")}).run("sweep", "--check").err


def test_the_users_empty_deny_list_comes_back(folder):
    settings = '{\n  "permissions": {\n    "allow": [],\n    "deny": []\n  }\n}\n'
    folder.write({"CLAUDE.md": BAN, ".claude/settings.json": settings}).run("sweep")
    assert "Read(" in folder.read(".claude/settings.json")
    folder.run("renew", *held_rules(folder))
    assert folder.read(".claude/settings.json") == settings


def test_an_address_from_before_the_sweep_does_not_hit_the_next_line(folder):
    folder.write({"AGENTS.md": f"{BAN}\n- Be brief.\n", "web/AGENTS.md": f"- Vue {ENDED}\n- Never use MobX.\n"})
    folder.run("sweep")
    assert "was swept from there" in refused(folder, "retire", "web/AGENTS.md:1")
    assert folder.run("renew", "AGENTS.md:1").code == 0
    assert without_leases(folder.read("AGENTS.md")) == without_leases(f"{BAN}\n- Be brief.\n")


def test_an_import_of_an_expired_record_is_named(folder):
    folder.write({"CLAUDE.md": "See @.decisions/0001-a.md\n", ".decisions/0001-a.md": record()})
    assert "CLAUDE.md imports .decisions/0001-a.md" in folder.run("sweep").err
