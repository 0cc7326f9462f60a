"""Whether the words around a reference rely on it, or tell of it as gone, forbidden, made by a tool or an example."""

import re
from functools import cache

from hygiene.checks.stale.citation import Citation
from hygiene.languages import vocabulary
from hygiene.languages.folding import fold, is_spaced

# These are compiled on first use, which most runs never come to.
_STOP = r"(?<!\be\.g)(?<!\bi\.e)(?<!\betc)(?<!\bvs)[.!?][*_)]{0,3}\s|[。！？]"
# Words in code and in other paths are names. The mark that replaces them joins a list of them into one.
_NAME = r"(?a)`[^`]{0,200}`|\]\([^)]{0,300}\)|(?<![\w./-])(?:[\w/-]*+\.[a-z]{2}|[\w-]*+/[\w-]*+/)[\w./-]*"
_WORD = r"[^\W_]+|[§❌→]"
_DATED_ENTRY = r" (?:v?\d+ \d+ \d+ )?\d{4} \d\d \d\d "  # the words of a heading such as "1.2.0 (2026-03-01)"
_DONE_TASK = r"\s*[-*+] \[[xX]\] "
_NEAR_WORDS = 5
_LONGEST_LIST = 30  # words
_LONGEST_SENTENCE = 600  # characters


class Wording:
    """The words around one reference. A `key` names a list under [references] in the language files."""

    def __init__(self, lines: list[str], citation: Citation) -> None:
        reference, span = citation.reference, citation.reference.span
        before, after = _text_around(lines, citation)
        self.passage = f"{before} {after}"
        self.before = _words(_last_sentence(before))
        self.after = _words(re.split(_STOP, after[:_LONGEST_SENTENCE])[0])
        # A paragraph that ends in a full stop only happens to stand above, and its last sentence is empty.
        self.lead_in = _words(_last_sentence(_line(lines, reference.lead_in_line) + " "))
        self.heading = _words(_line(lines, reference.heading_line))
        self._is_done = bool(re.match(_DONE_TASK, before))
        self.runs_on = bool(re.match(r" [a-z]", after))  # into a plain word
        self.is_heading = lines[span.line - 1].startswith("#")
        self.is_aside_on_code = before.endswith("` (") and after.startswith(")")  # as in "`walk()` (Python 3.12+)"
        self.label = ""
        if citation.is_explicit or reference.kind == "pin":
            self.label = _words(lines[span.line - 1][span.column - 1 : span.end_column - 1])
        self._before_list = _without_list(self.before)
        self._clause = _words(re.split(r"[;,—–]| - ", _last_sentence(before))[-1])

    def in_sentence(self, key: str) -> bool:
        """Whether such a phrase is anywhere in the sentence, or in the link's label."""
        return any(_holds(text, key) for text in (self.before, self.label, self.after))

    def in_passage(self, key: str) -> bool:
        """Whether such a phrase is anywhere in the paragraph, item or row."""
        return _holds(_words(self.passage), key)

    def above(self, key: str) -> bool:
        """Whether such a phrase is in the lead-in or the heading."""
        return _holds(self.lead_in, key) or _holds(self.heading, key)

    def just_before(self, key: str) -> bool:
        """Whether such a phrase stands directly before the reference, or before the list that it is in."""
        return self._before_list.endswith(_cues(key))

    def opens_clause(self, key: str) -> bool:
        """Whether such a phrase is all that its clause has before the reference: "never use A; use B"."""
        return self._clause in _cues(key)

    def just_after(self, key: str) -> bool:
        """Whether such a phrase directly follows the reference."""
        return self.after.startswith(_cues(key))

    def shortly_before(self, key: str) -> bool:
        """Whether such a phrase is among the last few words before the reference or its list."""
        return _holds(_spaced(self._before_list.split()[-_NEAR_WORDS:]), key)

    def is_history(self) -> bool:
        """Whether it is told of as something that used to be there."""
        if self._is_done:
            return True
        if self._is_indispensable():
            return False
        if self.shortly_before("earlier") or self.just_before("denied") or self._is_subject_of("went"):
            return True
        if self.just_before("relied_on"):
            return False
        if self.above("history") or re.match(_DATED_ENTRY, self.heading):
            return True
        return self.just_after("outdated") or self.in_sentence("gone")

    def is_example(self) -> bool:
        """Whether it only shows what such a name looks like."""
        shows_a_form = not self.label and self.in_sentence("pattern")
        return shows_a_form or self.shortly_before("example") or _holds(self.lead_in, "example")

    def is_banned(self) -> bool:
        """Whether its sentence has forbidden something before it, and does not then turn to what to use."""
        return _holds(self.before, "forbidden") and not (self.just_before("relied_on") or self._is_indispensable())

    def is_optional(self) -> bool:
        """Whether the sentence allows for its absence."""
        if self.in_sentence("optional") or self.in_sentence("planned"):
            return True
        return self.in_sentence("if") and self.in_sentence("there")

    def expects_it(self) -> bool:
        """Whether the reader is to find it there, and not to make it, avoid it or look for it elsewhere."""
        if self.is_optional() or not self._counts_on_it():
            return False
        return self.just_before("relied_on") or not self._is_to_be_made()

    def expects_a_name(self) -> bool:
        """The same for a name in the source. A setting that is optional is still meant to be there."""
        if self.in_sentence("planned") or not self._counts_on_it():
            return False
        return self.just_before("relied_on") or self.opens_clause("calling") or not self._is_to_be_made()

    def _counts_on_it(self) -> bool:
        """Whether it is neither history, nor to be avoided, nor another project's."""
        if self.is_history() or self._is_shunned() or _holds(self.before, "elsewhere"):
            return False
        if self.just_before("relied_on"):
            return True
        return not (self.in_sentence("elsewhere") or self.above("elsewhere") or self.above("banned"))

    def _is_subject_of(self, key: str) -> bool:
        """Whether such a phrase follows the reference, at most one word later: "the A package was removed"."""
        next_word, _, rest = self.after[1:].partition(" ")
        return self.just_after(key) or (next_word != "§" and f" {rest}".startswith(_cues(key)))

    def _is_shunned(self) -> bool:
        is_second_best = _holds(self.before, "preferring") and self.just_before("preferred_to")
        return is_second_best or self.shortly_before("forbidden") or self.just_after("is_forbidden")

    def _is_indispensable(self) -> bool:
        """Whether the sentence forbids doing without it: "never write without A"."""
        return self.just_before("lacking") and self.before.startswith(_cues("prohibiting"))

    def _is_to_be_made(self) -> bool:
        if self.in_sentence("generated") or self.above("generated") or self.shortly_before("made"):
            return True
        return self.shortly_before("to_make") and not self.just_before("inside")


def _text_around(lines: list[str], citation: Citation) -> tuple[str, str]:
    """The text of its passage before and after the reference, or before and after the code span that holds it."""
    reference, span = citation.reference, citation.reference.span
    lines_before = [*lines[reference.first_line - 1 : span.line - 1], lines[span.line - 1][: span.column - 1]]
    lines_after = [lines[span.end_line - 1][span.end_column - 1 :], *lines[span.end_line : reference.last_line]]
    before, after = "\n".join(lines_before), "\n".join(lines_after)
    is_in_code_span = before.count("`") % 2 == 1 and reference.kind != "entry"
    if is_in_code_span:
        return before.rpartition("`")[0], after.partition("`")[2]
    return before, after


def _line(lines: list[str], number: int) -> str:
    """The line of this number; nothing for 0."""
    return lines[number - 1] if number else ""


def _last_sentence(text: str) -> str:
    return re.split(_STOP, text[-_LONGEST_SENTENCE:])[-1]


def _words(text: str) -> str:
    """The text's folded words, with a space on each side of each, and § for each name."""
    plain = fold(re.sub(_NAME, " § ", text)).replace("n't", " not")
    return _spaced(re.findall(_WORD, plain))


def _spaced(words: list[str]) -> str:
    return f" {' '.join(words)} "


def _without_list(words: str) -> str:
    """The words without the list of names that they end in."""
    in_list = "|".join(map(re.escape, ("§", *vocabulary.phrases("references.list_words"))))
    return re.sub(rf"(?: (?:{in_list})){{1,{_LONGEST_LIST}}} $", " ", words)


def _holds(words: str, key: str) -> bool:
    return _finder(key, words.isascii()).search(words) is not None


@cache
def _finder(key: str, in_ascii: bool) -> re.Pattern[str]:
    """A pattern for any of a list's phrases. Most text is in ASCII, and can hold only the phrases that are."""
    cues = [cue for cue in _cues(key) if cue.isascii() or not in_ascii]
    return re.compile("|".join(map(re.escape, cues)) or "(?!)")


@cache
def _cues(key: str) -> tuple[str, ...]:
    """A list's phrases in every language, each with the spaces that must stand around it."""
    phrases = vocabulary.phrases(f"references.{key}")
    return tuple(f" {phrase} ".replace("* ", "") if is_spaced(phrase[0]) else phrase for phrase in phrases)
