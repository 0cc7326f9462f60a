"""The packages that a document itself shows to be packages, by installing, importing or versioning them."""

import re

from hygiene.documents.blocks import Document

_NAME = r"@?[a-z][\w.-]{1,60}+(?:/[\w.-]{1,60}+)?"
_EVIDENCE = (
    rf"\b(?:npm|pnpm|yarn|bun|pip3?|uv|poetry|cargo|gem|composer|brew) (?:install|add|require|i)(?: -[\w-]{{1,20}})?"
    rf" ({_NAME})"
    rf"""|(?:\bfrom |\brequire\()["']([a-z][\w.-]{{1,60}})["']"""
    r"|(?<![\w/.-])@[\w-]{1,40}/([a-z][\w-]{1,60})(?![\w/.-])"
    r"|(?<![\w.-])([a-z][\w-]{1,60}+)(?:\*\*|`)?(?: v|@|==|>=)\d"
)


def named_packages(document: Document) -> set[str]:
    text = "\n".join(document.lines).lower()
    return {name for match in re.findall(_EVIDENCE, text) for name in match if name}
