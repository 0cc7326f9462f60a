"""Which files may be records, judged by their paths alone."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

# A folder made for records, one that may hold them among other documents, or any other.
FolderKind = Literal["records", "design", "elsewhere"]

_SUFFIXES = (".md", ".rst", ".adoc", ".mdx", ".markdown", ".asciidoc", ".md.erb", ".MD", ".Md")
_RECORD_FOLDER = (
    r"(?:^|[\W_])(?:m?adrs?|decision[\W_]?(?:records?|logs?))(?:$|[\W_])"
    r"|(?:^|[\W_])(?:architect\w*?|design|tech\w*?)[\W_]?decisions?(?:records?|logs?)?(?:$|[\W_])"
    r"|(?:^|[\W_])(?:d[eé]cisions|decisiones|decis[oõ]es|\w*entscheidungen|kararlar[iı]?)$|^decision$"
    r"|^(?:решения|(?:架构)?决策(?:记录)?|意思決定(?:記録)?|의사결정|결정)$"
)
_DESIGN_FOLDER = r"(?:^|[\W_])(?:architecture|arch|design[\W_]authority)$"
_SKIPPED_FOLDER = r"^(?:assets?|images?|img|attachments|_?templates?|_?posts|blog|\.?change(?:log|set)s?(?:\.d)?)$"
_PROPOSAL_FOLDER = r"(?:^|[\W_])(?:rfcs?|rfds?|proposals?|design[\W_]?docs?|designs|enhancements|keps?)$"
# Some part of whatever the patterns here match, for a quick first pass.
_HINT = r"adr|dr[-_]\d|dec[-_i]|arch|design|entsch|karar|waiver|exce|exem|devia|risk|constr|^\d{3}|/\d{3}|[^ -~]"
_ADR_NAME = r"(?i)(?:^|[-_ ])adr[-_ ]?(?:[a-z]{1,12}[-_])?\d"
_ENDS_IN_ADR = r"(?i)[-_. ]adr\.[^.]+$"
_LOG_NAME = (
    r"(?i)(?:(?:^|[\W_])(?:d[eé]cisions|decisiones|decis[oõ]es|\w*entscheidungen|kararlar|решения|决策记录)"
    r"|(?:decisions?|adr)[\W_]?(?:log|register|journal|ledger|records)|^adrs?)(?:\.[a-z]{2})?\.[a-z]+$"
)
_GUIDE_NAME = r"(?i)(?<![a-z])(?:how|mak(?:e|ing)|writing|about)(?![a-z])"
_WAIVER_NAME = (
    r"(?i)(?:^|[\W_])(?:waivers?|exceptions|exemptions|deviations|constraints|accepted[\W_]risks|risk[\W_]acceptances?)"
    r"(?:[\W_](?:log|register))?\.[a-z]+$"
)
# A template, or an index that is not a numbered folder's own page.
_BESIDE_RECORDS = r"(?i)(?:^|/)(?:[^/1-9]*template|[^/\d]+/(?:readme|index|toc))\.[^/]+$"
# Such as 0007-queue.md, but no name that opens with a date.
_NUMBERED_NAME = r"(?i)(?!(?:19|20)\d\d-?\d\d)(?:(?:dr|dec|decision)[-_])?\d{3,5}[-_. ]"


def candidates(paths: Sequence[str], folders: Sequence[str]) -> list[str]:
    """The paths worth reading, given the config's extra folders. Whether one is a record is for the reader to say."""
    documents = [path for path in paths if path.endswith(_SUFFIXES)]
    if not folders:
        hint = re.compile(_HINT)
        documents = [path for path in documents if hint.search(path.lower())]
    return [path for path in documents if _may_be_record(path, tuple(folders))]


def is_expected(path: str, folders: Sequence[str]) -> bool:
    """Whether the path alone says "record", so that failing to read the file is worth a finding."""
    is_likely = place(path, folders) == "records" or has_adr_name(path)
    return (is_likely or has_log_name(path)) and not re.search(_BESIDE_RECORDS, path)


def noticed_folders(paths: Sequence[str], folders: Sequence[str]) -> list[str]:
    """The folders of proposals and designs, which are read only once the config names them."""
    documents = Counter(path.rpartition("/")[0] for path in paths if path.endswith(_SUFFIXES))
    noticed = []
    for folder, count in documents.items():
        name = folder.rpartition("/")[2].lower()
        if count > 1 and re.search(_PROPOSAL_FOLDER, name) and _kind_of(folder, tuple(folders)) != "records":
            noticed.append(folder)
    return sorted(noticed)


def place(path: str, folders: Sequence[str]) -> FolderKind:
    """The kind of folder that a file is in."""
    return _kind_of(path.rpartition("/")[0], tuple(folders)) or "elsewhere"


def has_adr_name(path: str) -> bool:
    """Whether the file's name has "ADR" and a number, or ends in "-ADR"."""
    name = path.rpartition("/")[2]
    return bool(re.search(_ADR_NAME, name) or re.search(_ENDS_IN_ADR, name))


def has_log_name(path: str) -> bool:
    """Whether the file is named like a log of decisions. "0001-record-architecture-decisions" is one decision."""
    name = path.rpartition("/")[2]
    is_one_record = re.match(_NUMBERED_NAME, name) or has_adr_name(name)
    return bool(re.search(_LOG_NAME, name)) and not is_one_record and not re.search(_GUIDE_NAME, name)


def has_waiver_name(path: str) -> bool:
    """Whether the file is named like a list of waivers, or like a manual's page on a program's exceptions."""
    return bool(re.search(_WAIVER_NAME, path.rpartition("/")[2]))


def _may_be_record(path: str, folders: tuple[str, ...]) -> bool:
    folder, _, name = path.rpartition("/")
    kind = _kind_of(folder, folders)
    if kind == "elsewhere":
        is_one = has_adr_name(name) or bool(re.match(_NUMBERED_NAME, name))
        return is_one or has_log_name(name) or has_waiver_name(name)
    return kind is not None


@lru_cache(maxsize=4096)
def _kind_of(folder: str, folders: tuple[str, ...]) -> FolderKind | None:
    """A folder's kind, by its name or else by its parent's kind. None for one of assets, templates or posts."""
    configured = {given.removeprefix("./").strip("/") or "." for given in folders}
    if (folder or ".") in configured:
        return "records"
    parent, _, name = folder.rpartition("/")
    name = name.lower()
    if re.search(_RECORD_FOLDER, name):
        return "records"
    # Naming the root as a folder of records does not make one of every folder.
    parent_kind = _kind_of(parent, folders) if parent else "elsewhere"
    if parent_kind is None or re.search(_SKIPPED_FOLDER, name):
        return None
    if parent_kind == "elsewhere" and re.search(_DESIGN_FOLDER, name):
        return "design"
    return parent_kind
