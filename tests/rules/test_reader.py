import pytest
from hypothesis import given

from hygiene.rules.reader import read_instructions
from tests.strategies import markdown

KEEP = "<!-- hygiene: permanent -->"
UNCOVERED = {
    "same line": (f"- Never use Gulp. {KEEP}\n- Never use Bower.", [2]),
    "sub-items": (f"- Tools {KEEP}\n  - Never use Gulp.\n- Never use Bower.", [3]),
    "section": (f"# A {KEEP}\n## B\nNever use Gulp.\n# C\nNever use Bower.", [5]),
    "below a heading": (f"# A\n\n{KEEP}\n\nNever use Gulp.", []),
    "next line": (f"- Never use Gulp.\n  {KEEP}\n- Never use Bower.", [3]),
    "line above": (f"Text.\n\n{KEEP}\nNever use Gulp.", []),
    "lead-in": (f"Never use: {KEEP}\n\n- Gulp\n- Grunt\n\nNever use Bower.", [6]),
    "row": (f"| Rule |\n|---|\n| Never use Gulp. {KEEP} |\n| Never use Bower. |", [4]),
    "in a code span": (f"Never use Gulp. `{KEEP}`", [1]),
}
PROBLEMS = {
    "<!-- hygiene: until 2026-01-01 id=k3f9\n\nMore. <!-- note -->": "never closed",
    "<!-- hygiene: permanent ->": "never closed",
    "<!-- hygiene: untill 2027-01-01 -->": "did you mean until",
    "<!-- hygeine: until 2027-13-01 -->": "2027-13-01",
    "<!-- hygiene: ignore absolute-perishible -->": "did you mean absolute-perishable",
    "<!-- hygiene: ignore -->": "needs the name",
    f"\n\n{KEEP}\n\nMore.": "stands apart",
}


def read(text):
    return read_instructions("AGENTS.md", text)


@pytest.mark.parametrize(("text", "lines"), UNCOVERED.values(), ids=UNCOVERED)
def test_what_a_lease_covers(text, lines):
    file = read(text)
    assert ([rule.span.line for rule in file.rules if not rule.covered], file.problems) == (lines, ())


@pytest.mark.parametrize("comment", PROBLEMS)
def test_a_comment_that_cannot_be_read_is_a_problem(comment):
    (problem,) = read(f"Keep the parser. {comment}").problems
    assert PROBLEMS[comment] in problem.cause


def test_other_comments_are_left_alone():
    assert read("<!-- hygiene: begin -->\nA. <!-- hygiene matters -->\n<!-- hygiene: end -->").problems == ()


def test_identity_survives_wrapping_emphasis_and_a_lease():
    (plain,) = read("Never use moment.js.").rules
    (dressed,) = read(f"- **NEVER** use\n  `moment.js` {KEEP}").rules
    # Baselines and issue markers hold this very value.
    assert plain.key == dressed.key == "88bw96c8"


def test_imports_are_inert_in_code_and_addresses():
    text = "See @docs/a.md, @my\\ notes.md and @docs\\b.md.\n\n`@c.md` me@example.com\n\n```\n@d.md\n```"
    assert read(text).imports == ("docs/a.md", "my notes.md", "docs/b.md")


def test_knows_another_tools_block():
    rules = read("<!-- BEGIN:tool -->\nNever use Gulp.\n<!-- END:tool -->\n\nNever use Bower.").rules
    assert [rule.managed_by for rule in rules] == ["BEGIN:tool", ""]


@given(markdown)
def test_positions_lie_inside_the_file(text):
    lines, file = text.split("\n"), read(text)
    spans = [span for rule in file.rules for span in (rule.span, *rule.lease_spans, *(a.span for a in rule.absolutes))]
    for span in spans + [reference.span for reference in file.references]:
        assert 1 <= span.line <= span.end_line <= len(lines)
        assert 1 <= span.column <= len(lines[span.line - 1]) + 1
        assert span.end_column <= len(lines[span.end_line - 1]) + 1
    assert all(1 <= problem.line <= len(lines) for problem in file.problems)


SHOWN = {
    "no lead-in": ("- Use `any`", "Use `any`"),
    "a heading that names a topic": ("## Types\n- Use `any`", "Use `any`"),
    "a paragraph that ends by itself": ("These are our habits.\n\n- Use `any`", "Use `any`"),
    "a bold line": ("**Never:**\n\n- Use `any`", "Never: Use `any`"),
    "a heading that bans": ("## Things to avoid\n- Use `any`", "Things to avoid: Use `any`"),
    "a heading, past a remark": ("## Don'ts\n\nWe learnt it slowly.\n\n- Use `any`", "Don'ts: Use `any`"),
    "only the last sentence": ("Types matter. You must not:\n- Use `any`", "You must not: Use `any`"),
    "a colon without force": ("In old tests it is rude to:\n- Use `any`", "In old tests it is rude to: Use `any`"),
    "lists in lists": ("Never:\n- In tests:\n  - Use `any`", "Never: In tests: Use `any`"),
    "a tag": ("<never_do>\n\n- Use `any`\n\n</never_do>", "never do: Use `any`"),
    "another language": ("禁止：\n- 使用 `any`", "禁止: 使用 `any`"),
}


@pytest.mark.parametrize(("text", "shown"), SHOWN.values(), ids=SHOWN)
def test_a_rule_is_shown_with_its_lead_in_and_known_without_it(text, shown):
    rule = read(text.replace("`any`", f"`any` {KEEP}")).rules[-1]
    (alone,) = read(f"{rule.text} {KEEP}").rules
    assert (rule.with_lead_in, rule.key) == (shown, alone.key)
