"""Markdown links and `@path` imports. Their form says that the target is meant to be there."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from hygiene.documents.blocks import Block
from hygiene.references.model import Mention, covered_offsets
from hygiene.references.paths import has_extension, is_path, with_slashes

_IMPORT = re.compile(r"@(?<![\w@/.`\\]@)((?:\\ |[^\s`@<>()\[\]\"',;*，。、（）])+)")
_DEFINITION = re.compile(r"^\[[^\]^][^\]]{0,200}\]: +<?([^\s<>]++)>?(?: +[\"'(].*)?$", re.MULTILINE)
_NOT_LITERAL = re.compile(
    r"^(?:[A-Za-z][\w+.-]*:|//|~|www\.|[\w.-]+\.(?:com|org|net|io|dev|ai)(?:/|$))|[{}<>$*|…]|\.\.\."
)
_PLACE_IN_FILE = re.compile(r"[#?].*|:L?\d[\d:L-]*$")
_LINE = re.compile(r"(?:#L|:L?)(\d{1,6})[\d:L-]*$")
_PAGES = (".md", ".mdx", ".mdc")


def links(block: Block) -> Iterator[Mention]:
    """Yield a block's links, each from its label to its end. One that leads out of the repository has no target."""
    inline, text = block.inline, block.text
    for link in inline.links:
        start = inline.source_offset(link.start - 1)
        label_end = text.find("](", inline.source_offset(link.end - 1))
        target_start = text.find(link.target, max(label_end, start))
        end = text.find(")", target_start + len(link.target)) + 1
        yield from _link_and_place(link.target, start, max(end, start + 1))
    for definition in _DEFINITION.finditer(text):
        yield from _link_and_place(definition[1], *definition.span(1))


def written_imports(block: Block) -> Iterator[tuple[str, int, int]]:
    """Yield whatever follows an @ outside code and comments, with its start and end in the block's source."""
    inline = block.inline
    code = [(inline.source_offset(start), inline.source_offset(end - 1)) for start, end in inline.code]
    covered = covered_offsets(code + inline.comments)
    for match in _IMPORT.finditer(block.text):
        if match.start() not in covered:
            written = match[1].partition("#")[0].rstrip(".:!?")
            yield written.replace("\\ ", " ").replace("\\", "/"), match.start(), match.start(1) + len(written)


def imports(block: Block) -> Iterator[Mention]:
    """Yield the imports that name a path. One that may be something else is a mere `path`."""
    for target, start, end in written_imports(block):
        if is_path(target) and not _NOT_LITERAL.search(target):
            yield Mention("import" if _is_surely_a_file(target) else "path", target, start, end)


def _is_surely_a_file(target: str) -> bool:
    """Return whether an import names a file, unlike a package or a team (@scope/name) and an alias (@/name)."""
    if target.startswith(("./", "../")):
        return True
    return has_extension(target) and not target.endswith("js") and not target.startswith("/")


def _link_and_place(written: str, start: int, end: int) -> Iterator[Mention]:
    """Yield a link, and the line or the heading that it leads to. A heading of its own page has no target."""
    link = _link(written, start, end)
    yield link
    page, _, anchor = written.partition("#")
    if link.target and (line := _LINE.search(written)):
        yield Mention("line", link.target, start, end, line[1])
    elif anchor and (not page or link.target.endswith(_PAGES)):
        yield Mention("anchor", link.target, start, end, unquote(anchor))


def _link(written: str, start: int, end: int) -> Mention:
    """Return a link with the path that it leads to. One that may be a site's page is a mere `path`."""
    target = unquote(with_slashes(_PLACE_IN_FILE.sub("", written.removeprefix("mdc:"))))
    if _NOT_LITERAL.search(target) or not is_path(target) or not target.isprintable():
        return Mention("link", "", start, end)
    # A site serves guide.md as guide or guide.html.
    certain = target.endswith("/") or (has_extension(target) and not target.endswith(".html"))
    return Mention("link" if certain else "path", target, start, end)
