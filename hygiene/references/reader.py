"""What an instruction file names outside itself. Whether it is still there is for a check to say."""

import re
from collections.abc import Iterator

from hygiene.documents.blocks import Block, Code, Document
from hygiene.documents.span import Span
from hygiene.references.commands import commands_in_prose, read_shell
from hygiene.references.diagrams import read_diagram
from hygiene.references.links import imports, links
from hygiene.references.model import Mention, Reference, covered_offsets
from hygiene.references.names import record_numbers, stated_versions
from hygiene.references.paths import paths_in_prose

_SHELLS = ("bash", "sh", "shell", "zsh", "fish", "console", "terminal", "powershell", "pwsh", "ps1", "cmd", "bat")
_PLAIN = ("", "text", "txt", "plain", "plaintext", "tree")
_SIGN = re.compile(r"[/.\\`0-9](?<!\.(?![\w./]))")  # most blocks have none, and cost no more than this
_DIGIT = re.compile("[0-9]")


def find_references(document: Document) -> Iterator[Reference]:
    for block in document.blocks:
        if _SIGN.search(block.text) and (found := _in_block(block)):
            lead_in = block.header or block.lead_in or block.parent
            around = (block.line, block.last_line, *_introduction(lead_in, block.heading))
            for kind, target, start, end, detail in found:
                yield Reference(kind, target, block.source_span(start, end), detail, *around)
    for code in document.code:
        yield from _in_code(code, document.lines)


def _in_block(block: Block) -> list[Mention]:
    text = block.text.replace("\xa0", " ")
    found = list(paths_in_prose(text))
    if "`" in text:
        found += commands_in_prose(text)
    if _DIGIT.search(text):
        found += (*stated_versions(text), *record_numbers(text))
    if "](" in text or "]: " in text or "@" in text:
        marked = [*links(block), *imports(block)]
        # A link's label may spell its target shorter, or name a file somewhere else.
        found = _outside(found, [(link.start, link.end) for link in marked]) + [link for link in marked if link.target]
    if found and ("<!--" in text or "~~" in text):
        inline = block.inline
        struck = [(inline.source_offset(start), inline.source_offset(end - 1) + 1) for start, end in inline.struck]
        found = _outside(found, inline.comments + struck)
    return found


def _outside(found: list[Mention], ranges: list[tuple[int, int]]) -> list[Mention]:
    covered = covered_offsets(ranges) if found else set()
    return [one for one in found if one.start not in covered]


def _in_code(code: Code, lines: list[str]) -> Iterator[Reference]:
    language = code.info.partition(" ")[0].lower()
    rows = code.text.split("\n")
    entries = read_diagram(rows) if language in _PLAIN or "├" in code.text else None
    if entries is None:
        entries = list(read_shell(rows)) if language in _PLAIN + _SHELLS else []
    for index, (kind, target, start, end, detail) in entries:
        line = code.line + index
        margin = max(len(lines[line - 1]) - len(rows[index]), -start)
        span = Span(line, margin + start + 1, line, min(margin + end, len(lines[line - 1])) + 1)
        # A comment on the line before a command describes it.
        first = line - (index > 0 and rows[index - 1].lstrip().startswith("#"))
        yield Reference(kind, target, span, detail, first, line, *_introduction(code.lead_in, code.heading))


def _introduction(lead_in: Block | None, heading: Block | None) -> tuple[int, int]:
    return lead_in.last_line if lead_in else 0, heading.line if heading else 0
