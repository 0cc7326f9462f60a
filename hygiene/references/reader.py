"""Finds every reference in a document, and gives each its place and the lines that explain it."""

import re
from collections.abc import Iterator

from hygiene.documents.blocks import Block, Code, Document
from hygiene.documents.span import Span
from hygiene.references.commands import commands_in_prose, read_shell
from hygiene.references.counts import counts
from hygiene.references.diagrams import read_diagram
from hygiene.references.links import imports, links
from hygiene.references.model import Mention, Reference, covered_offsets
from hygiene.references.names import record_numbers, skill_names
from hygiene.references.paths import cited_anchors, cited_lines, paths_in_prose
from hygiene.references.scopes import scope_globs
from hygiene.references.symbols import symbols_in_code, symbols_in_prose
from hygiene.references.technologies import stack_names
from hygiene.references.versions import stated_versions

_SHELLS = ("bash", "sh", "shell", "zsh", "fish", "console", "terminal", "powershell", "pwsh", "ps1", "cmd", "bat")
_PLAIN = ("", "text", "txt", "plain", "plaintext", "tree")
_DIGIT = re.compile("[0-9]")


def find_references(document: Document) -> Iterator[Reference]:
    """Yield the references in a document's front matter, then in its prose, and then in its code blocks."""
    if document.body_line > 1:
        yield from scope_globs(document.lines)
    for block in document.blocks:
        yield from _references_in_block(block)
    for code in document.code:
        yield from _references_in_code(code, document.lines)


def _references_in_block(block: Block) -> Iterator[Reference]:
    lead_in = block.header or block.lead_in or block.parent
    for mention in _mentions_in_block(block):
        span = block.source_span(mention.start, mention.end)
        yield _place(mention, span, (block.line, block.last_line), lead_in, block.heading)


def _mentions_in_block(block: Block) -> list[Mention]:
    text = block.text.replace("\xa0", " ")
    paths = list(paths_in_prose(text))
    mentions = [*paths, *symbols_in_prose(text), *cited_anchors(text, paths), *counts(text, paths)]
    mentions += skill_names(text, block.heading.text if block.heading else "")
    mentions += stack_names(text)
    mentions += commands_in_prose(text)
    if _DIGIT.search(text):
        mentions += stated_versions(text)
        mentions += record_numbers(text)
        mentions += cited_lines(text, paths)
    if "](" in text or "]: " in text or "@" in text:
        explicit = [*links(block), *imports(block)]
        # A link's label may spell its target shorter, or name a file somewhere else.
        labels = [(link.start, link.end) for link in explicit]
        mentions = _outside(mentions, labels) + _versions_inside(mentions, labels)
        mentions += [link for link in explicit if link.target or link.detail]
    if mentions and ("<!--" in text or "~~" in text):
        mentions = _outside(mentions, _withdrawn_ranges(block))
    return mentions


def _withdrawn_ranges(block: Block) -> list[tuple[int, int]]:
    """Return the parts of a block's source that are commented out or struck through."""
    inline = block.inline
    struck = [(inline.source_offset(start), inline.source_offset(end - 1) + 1) for start, end in inline.struck]
    return inline.comments + struck


def _versions_inside(mentions: list[Mention], labels: list[tuple[int, int]]) -> list[Mention]:
    """Return the versions in links' labels, as numbers that only history can fault: a link may lead to any release."""
    versions = [mention for mention in mentions if mention.kind in ("version", "number")]
    covered = covered_offsets(labels) if versions else set()
    return [version._replace(kind="number") for version in versions if version.start in covered]


def _outside(mentions: list[Mention], ranges: list[tuple[int, int]]) -> list[Mention]:
    covered = covered_offsets(ranges) if mentions else set()
    return [mention for mention in mentions if mention.start not in covered]


def _references_in_code(code: Code, lines: list[str]) -> Iterator[Reference]:
    rows = code.text.split("\n")
    for index, mention in (*_mentions_in_code(code, rows), *symbols_in_code(rows, code.info)):
        line = code.line + index
        width = len(lines[line - 1])
        # In a list or a quote, a row of code lacks the start of its line.
        margin = max(width - len(rows[index]), -mention.start)
        span = Span(line, margin + mention.start + 1, line, min(margin + mention.end, width) + 1)
        # A comment on the line before a command describes it.
        follows_comment = index > 0 and rows[index - 1].lstrip().startswith("#")
        first_line = line - 1 if follows_comment else line
        yield _place(mention, span, (first_line, line), code.lead_in, code.heading)


def _mentions_in_code(code: Code, rows: list[str]) -> list[tuple[int, Mention]]:
    """Return the mentions in a diagram of folders or in shell commands, each with the index of its row."""
    language = code.info.partition(" ")[0].lower()
    if language in _PLAIN or "├" in code.text:
        entries = read_diagram(rows)
        if entries is not None:
            return entries + [(index, count) for index, entry in entries for count in counts(rows[index], [entry])]
    if language in _PLAIN or language in _SHELLS:
        return list(read_shell(rows))
    return []


def _place(
    mention: Mention, span: Span, passage: tuple[int, int], lead_in: Block | None, heading: Block | None
) -> Reference:
    first_line, last_line = passage
    lead_in_line = lead_in.last_line if lead_in else 0
    heading_line = heading.line if heading else 0
    return Reference(
        mention.kind, mention.target, span, mention.detail, first_line, last_line, lead_in_line, heading_line
    )
