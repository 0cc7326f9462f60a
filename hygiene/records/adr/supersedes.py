"""The records that an ADR says it replaces.

They will be treated as retired, so a claim on a part of one, such as "ADR-3 (storage only)", counts for nothing.
"""

import re
from collections.abc import Iterator

from hygiene.languages import vocabulary
from hygiene.languages.folding import fold
from hygiene.records.adr.fields import Field
from hygiene.records.adr.outline import Outline
from hygiene.records.adr.values import LINK, LONGEST_VALUE, without_remark
from hygiene.records.model import Claim
from hygiene.records.succession import plain_id

_MOST_MENTIONS = 100
_ID = re.compile(
    r"[\w./%-]{1,200}\.(?:md|rst|adoc)\b(?:#[\w-]+)?"
    r"|(?:(?i:adr|decision) ?#?|#|(?:[A-Za-z]+\d?-){1,3}|[A-Z]{1,4})?\d+(?:-\d+)*(?!\w|\.\d)"
)
_BETWEEN_NAMES = re.compile(r"(?:\s*\((?P<remark>[^()]{0,200})\))?\s*(?:,? (?:and|&|\+) |[,、，])\s*")
_SENTENCE_END = re.compile(r"\.(?:\s|$)|。")
# A title follows a name after one of these; other words, as in "ADR-3 decision 2" or "ADR-3's cache", narrow it.
_OPENS_REMARK = re.compile(r"""\s*(?:$|[(（:;"“—–-])""")


def read_claims(outline: Outline, fields: list[Field]) -> tuple[Claim, ...]:
    """Each record that this one supersedes, unless some mention of it says "in part"."""
    claims = [claim for text in _mentions(outline, fields) for claim in _claims_in(text)]
    narrowed = {plain_id(claim.name) for claim in claims if _is_narrowed(claim.remark)}
    return tuple(dict.fromkeys(claim for claim in claims if plain_id(claim.name) not in narrowed))


def _mentions(outline: Outline, fields: list[Field]) -> Iterator[str]:
    """The texts that follow "Supersedes", where this record is what supersedes."""
    for field in fields:
        if field.meaning == "supersedes" and field.zone != "body" and field.form != "line":
            yield field.value
    for index in outline.lines_with(vocabulary.stems("labels.supersedes"))[:_MOST_MENTIONS]:
        line = (outline.lines[index] + outline.continuation(index))[:LONGEST_VALUE].replace("**", "")
        phrase = vocabulary.pattern("labels.supersedes").search(fold(LINK.sub(_masked, line)))
        if phrase and not outline.continues_sentence(index) and _is_subject(line[: phrase.start()], outline, index):
            yield line[phrase.end() :].lstrip(":： -–—")


def _masked(link: re.Match[str]) -> str:
    return "x" * len(link[0])


def _is_subject(before: str, outline: Outline, index: int) -> bool:
    """Whether the words before "supersedes" are "this ADR"; or, outside the argument, none at all."""
    clause = fold(re.split(r"[.;,(|—–·](?:\s|$)|\(", before)[-1]).strip(" >*-+_:")
    if clause:
        return bool(vocabulary.pattern("records.this").fullmatch(clause))
    return outline.zones[index] != "body" or (":" in outline.lines[index] and not before.strip(" >*-+_"))


def _claims_in(text: str) -> Iterator[Claim]:
    """The records that a text opens by listing, each with the words that follow its name."""
    rest = re.split(r"<br\b", without_remark(text))[0].rstrip().lstrip("_\"' ")
    if not LINK.match(rest):
        rest = rest.lstrip("`")
    while opening := LINK.match(rest) or _ID.match(rest):
        name = opening[0]
        if opening.re is LINK:
            name = opening["target"] or opening["rst_target"] or opening["label"]
        rest = rest[opening.end() :].lstrip('`_"')
        between = _BETWEEN_NAMES.match(rest)
        following = rest[between.end() :] if between else ""
        if between and (LINK.match(following) or _ID.match(following)):
            yield Claim(name, f"({between['remark']})" if between["remark"] else "")
            rest = following
        else:
            yield Claim(name, "" if rest.startswith(")") else _SENTENCE_END.split(rest)[0].strip(" |"))
            return


def _is_narrowed(remark: str) -> bool:
    if not _OPENS_REMARK.match(remark):
        return True
    return any(vocabulary.pattern(key).search(fold(remark)) for key in ("records.partly", "records.scope"))
