from hypothesis import given
from hypothesis import strategies as st

from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.wording import Wording
from hygiene.documents.markdown import parse
from hygiene.references.reader import find_references

PIECES = [
    *("\n", "\n\n", " ", "\t", "    ", "- ", "> ", "# ", "| ", "`", "```\n", "```sh\n", "├── ", "~~", "<!--", "-->"),
    *("a/b.md", "../", "/", "\\", ".", "[", "](", ")", "]: ", "@", "*", "%2", "設", "npm run a", "React 18", "ADR-1"),
    *("[a](b.md)", "[](<c d.md>)", "&amp;", "|---|\n"),
]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_every_reference_lies_in_the_file(text):
    document = parse(text)
    for reference in find_references(document):
        line, column, end_line, end_column = reference.span
        assert 1 <= reference.first_line <= line <= end_line <= reference.last_line <= len(document.lines)
        assert column >= 1 and (line, column) < (end_line, end_column)
        assert end_column <= len(document.lines[end_line - 1]) + 1
        citation = Citation("docs/AGENTS.md", reference)
        assert not any(place.startswith(("/", "../")) for place in citation.places())
        Wording(document.lines, citation).expects_it()
