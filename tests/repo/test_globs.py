import pytest

from hygiene.repo.globs import matches, matches_in_codeowners, matching


@pytest.mark.parametrize(
    ("pattern", "path", "expected"),
    [
        ("docs", "a/docs/b.md", True),
        ("docs/", "docs-old/b.md", False),
        ("/docs", "a/docs/b.md", False),
        ("docs/*.md", "docs/a/b.md", False),
        ("docs/**/*.md", "docs/b.md", True),
        ("**/SKILL.md", ".claude/skills/x/SKILL.md", True),
        ("*.md", "a/b.mdc", False),
        ("a?c/[x].md", "abc/[x].md", True),
        ("*a" * 40 + "b", "a" * 200, False),
    ],
)
def test_globs(pattern, path, expected):
    assert matches([pattern], path) is expected


def test_a_bare_name_can_count_from_the_root_and_in_any_case():
    paths = ["docs/a.md", "Docs/b.md", "web/docs/c.md"]
    assert list(matching("docs", paths)) == ["docs/a.md", "web/docs/c.md"]
    assert list(matching("docs", paths, from_root=True)) == ["docs/a.md"]
    assert list(matching("docs", paths, from_root=True, any_case=True)) == ["docs/a.md", "Docs/b.md"]


@pytest.mark.parametrize(
    ("pattern", "path", "expected"),
    [
        ("docs/", "docs", False),
        ("docs/*", "docs/api/a.md", False),
        ("docs/", "web/docs/api/a.md", True),
        ("docs/*", "docs/a.md", True),
        ("*", "docs/api/a.md", True),
    ],
)
def test_globs_in_codeowners(pattern, path, expected):
    assert matches_in_codeowners(pattern, path) is expected
