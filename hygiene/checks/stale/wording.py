"""Whether the words around a reference rely on it, or tell of it as gone, forbidden, made by a tool or an example."""

import re
from functools import cache

from hygiene.checks.stale.citation import Citation
from hygiene.languages import vocabulary
from hygiene.languages.folding import fold, is_spaced
from hygiene.repo.tree import Tree

# These are compiled on first use, which most runs never come to.
_STOP = r"(?<!\be\.g)(?<!\bi\.e)(?<!\betc)(?<!\bvs)[.!?][*_)]{0,3}\s|[。！？]"
# Words in code and in other paths are names. The mark that replaces them joins a list of them into one.
_NAME = r"(?a)`[^`]{0,200}`|\]\([^)]{0,300}\)|(?<![\w./-])(?:[\w/-]*+\.[a-z]{2}|[\w-]*+/[\w-]*+/)[\w./-]*"
_LIST_TAIL = r"(?: (?:§|and|or|the|a|an)){1,30} $"
_WORD = r"[^\W_]+|[§❌→]"
_NEAR_WORDS = 5
_MAX_SENTENCE = 600


class Wording:
    """Only what turns out to be missing comes here, so its lines are read again rather than stored."""

    def __init__(self, lines: list[str], citation: Citation) -> None:
        reference, span = citation.reference, citation.reference.span
        before = "\n".join([*lines[reference.first_line - 1 : span.line - 1], lines[span.line - 1][: span.column - 1]])
        after = "\n".join(
            [lines[span.end_line - 1][span.end_column - 1 :], *lines[span.end_line : reference.last_line]]
        )
        if before.count("`") % 2 and reference.kind != "entry":
            before, after = before.rpartition("`")[0], after.partition("`")[2]
        self.passage = f"{before} {after}"
        self.before = _words(re.split(_STOP, before[-_MAX_SENTENCE:])[-1])
        self.after = _words(re.split(_STOP, after[:_MAX_SENTENCE])[0])
        lead_in = lines[reference.lead_in_line - 1] if reference.lead_in_line else ""
        # A paragraph that ends in a full stop only happens to stand above.
        self.lead_in = _words(re.split(_STOP, lead_in[-_MAX_SENTENCE:] + " ")[-1])
        self.heading = _words(lines[reference.heading_line - 1] if reference.heading_line else "")
        self.label = _words(lines[span.line - 1][span.column - 1 : span.end_column - 1]) if citation.is_explicit else ""
        self._leading = re.sub(_LIST_TAIL, " ", self.before)

    def in_sentence(self, key: str) -> bool:
        return any(_holds(text, key) for text in (self.before, self.label, self.after))

    def above(self, key: str) -> bool:
        return _holds(self.lead_in, key) or _holds(self.heading, key)

    def just_before(self, key: str) -> bool:
        return self._leading.endswith(_cues(key))

    def shortly_before(self, key: str) -> bool:
        return _holds(f" {' '.join(self._leading.split()[-_NEAR_WORDS:])} ", key)

    def is_history(self) -> bool:
        if self.shortly_before("earlier") or self.just_before("denied"):
            return True
        return not self.just_before("relied_on") and (self.in_sentence("gone") or self.above("history"))

    def is_example(self) -> bool:
        shows_a_form = not self.label and self.in_sentence("pattern")
        return shows_a_form or self.shortly_before("example") or _holds(self.lead_in, "example")

    def is_optional(self) -> bool:
        return self.in_sentence("optional") or (self.in_sentence("if") and self.in_sentence("there"))

    def expects_it(self) -> bool:
        """Whether the reader is to find it there, and not to make it, avoid it or look for it elsewhere."""
        if self.is_history() or self.is_optional() or self.shortly_before("forbidden"):
            return False
        if self.just_before("relied_on"):
            return True
        made = self.in_sentence("generated") or self.above("generated") or self.shortly_before("made")
        made = made or (self.shortly_before("to_make") and not self.just_before("inside"))
        elsewhere = self.in_sentence("elsewhere") or self.above("elsewhere")
        return not (made or elsewhere or self.above("banned"))


class Wordings:
    def __init__(self, tree: Tree) -> None:
        self._lines = cache(lambda path: tree.read(path).split("\n"))

    def of(self, citation: Citation) -> Wording:
        return Wording(self._lines(citation.path), citation)


def _words(text: str) -> str:
    plain = fold(re.sub(_NAME, " § ", text)).replace("n't", " not")
    return f" {' '.join(re.findall(_WORD, plain))} "


def _holds(text: str, key: str) -> bool:
    return any(map(text.__contains__, _cues(key)))


@cache
def _cues(name: str) -> tuple[str, ...]:
    """A list under [references] in every language, each phrase with the spaces that must stand around it."""
    phrases = vocabulary.phrases(f"references.{name}")
    return tuple(f" {phrase} ".replace("* ", "") if is_spaced(phrase[0]) else phrase for phrase in phrases)
