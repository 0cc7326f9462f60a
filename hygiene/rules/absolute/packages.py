"""Whether a document itself shows a name to be a package's, by installing, importing or versioning it."""

import re
from functools import cached_property

from hygiene.documents.blocks import Document
from hygiene.languages.technologies import technology_names

_BEFORE = (
    r"(?:\b(?:npm|pnpm|yarn|bun|pip3?|uv|poetry|cargo|gem|composer|brew) (?:install|add|require|i)(?: -[\w-]+)? "
    r"""|(?:\bfrom |\brequire\()["']|(?<![\w/.-])@[\w-]+/)\Z"""
)
_VERSION = r"(?:\*\*|`)?(?: v|@|==|>=)\d|(?:\*\*|`)? \d+\.[\dx]+\.[\dx]"
_CONTEXT = 48  # characters
# Each look-up reads the whole text, so a file of nothing but names must not get them all.
_MOST_NAMES, _MOST_MENTIONS = 200, 30


class Packages:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._known: dict[str, bool] = {}

    def __contains__(self, name: str) -> bool:
        if name not in self._known and len(self._known) < _MOST_NAMES:
            # A project's own packages are called `ui` or `@acme/core`, and no rule about them goes out of date.
            may_be_outside = name not in technology_names().plain_words and not name.startswith("@")
            self._known[name] = may_be_outside and self._is_shown(name)
        return self._known.get(name, False)

    @cached_property
    def _text(self) -> str:
        return "\n".join(self._document.lines).lower()

    def _is_shown(self, name: str) -> bool:
        pieces = self._text.split(name, _MOST_MENTIONS)
        # Its one mention is the order itself.
        return len(pieces) > 2 and any(map(_is_evidence, pieces, pieces[1:]))


def _is_evidence(before: str, after: str) -> bool:
    if (
        before[-1:].isalnum()
        or before.endswith(("-", "_", "."))
        or after[:1].isalnum()
        or after.startswith(("-", "_", "/"))
    ):
        return False
    return bool(re.search(_BEFORE, before[-_CONTEXT:]) or re.match(_VERSION, after))
