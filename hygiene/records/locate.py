"""Which files may be records, judged by their paths alone."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

# A folder made for records, one that may hold them among other documents, or any other.
Place = Literal["records", "design", "elsewhere"]

_SUFFIXES = (".md", ".rst", ".adoc", ".mdx", ".markdown", ".asciidoc", ".md.erb", ".MD", ".Md")
_RECORD_FOLDER = (
    r"(?:^|[\W_])(?:m?adrs?|decision[\W_]?(?:records?|logs?))(?:$|[\W_])"
    r"|(?:^|[\W_])(?:architect\w*?|design|tech\w*?)[\W_]?decisions?(?:records?|logs?)?(?:$|[\W_])"
    r"|(?:^|[\W_])(?:d[eé]cisions|decisiones|decis[oõ]es|\w*entscheidungen|kararlar[iı]?)$|^decision$"
    r"|^(?:решения|(?:架构)?决策(?:记录)?|意思決定(?:記録)?|의사결정|결정)$"
)
_DESIGN_FOLDER = r"(?:^|[\W_])(?:architecture|arch|design[\W_]authority)$"
_OTHER_FOLDER = r"^(?:assets?|images?|img|attachments|_?templates?|_?posts|blog|\.?change(?:log|set)s?(?:\.d)?)$"
_LIKELY_FOLDER = r"(?:^|[\W_])(?:rfcs?|rfds?|proposals?|design[\W_]?docs?|designs|enhancements|keps?)$"
# Some part of whatever the patterns here match, for a quick first pass.
_HINT = r"adr|dr[-_]\d|dec[-_i]|arch|design|entsch|karar|^\d{3}|/\d{3}|[^ -~]"
_ADR_NAME = r"(?i)(?:^|[-_ ])adr[-_ ]?(?:[a-z]{1,12}[-_])?\d"
# A template, or an index that is not a numbered folder's own page.
_BESIDE_RECORDS = r"(?i)(?:^|/)(?:[^/1-9]*template|[^/\d]+/(?:readme|index|toc))\.[^/]+$"
_NUMBERED_NAME = r"(?i)(?!(?:19|20)\d\d-?\d\d)(?:(?:dr|dec|decision)[-_])?\d{3,5}[-_. ]"


def candidates(paths: Sequence[str], folders: Sequence[str]) -> list[str]:
    """The paths worth reading. Whether one is a record is for the reader to say."""
    extra, hint = tuple(folders), re.compile(_HINT).search
    documents = [path for path in paths if path.endswith(_SUFFIXES)]
    return [path for path in documents if (extra or hint(path.lower())) and _may_be_record(path, extra)]


def is_expected(path: str, folders: Sequence[str]) -> bool:
    """Whether the path alone says "record", so that failing to read the file is worth a finding."""
    likely = place(path, folders) == "records" or has_adr_name(path)
    return likely and not re.search(_BESIDE_RECORDS, path)


def noticed_folders(paths: Sequence[str], folders: Sequence[str]) -> list[str]:
    """Folders of proposals and designs, which are read only once the config names them."""
    counts = Counter(path.rpartition("/")[0] for path in paths if path.endswith(_SUFFIXES))
    return sorted(
        folder
        for folder, count in counts.items()
        if count > 1
        and re.search(_LIKELY_FOLDER, folder.rpartition("/")[2].lower())
        and _place(folder, tuple(folders)) != "records"
    )


def place(path: str, folders: Sequence[str]) -> Place:
    return _place(path.rpartition("/")[0], tuple(folders)) or "elsewhere"


def has_adr_name(path: str) -> bool:
    name = path.rpartition("/")[2]
    return "adr" in name.lower() and bool(re.search(_ADR_NAME, name))


def _may_be_record(path: str, folders: tuple[str, ...]) -> bool:
    folder, _, name = path.rpartition("/")
    where = _place(folder, folders)
    if where != "elsewhere":
        return where is not None
    return has_adr_name(name) or (name[0] in "0123456789dD" and bool(re.match(_NUMBERED_NAME, name)))


@lru_cache(maxsize=4096)
def _place(folder: str, folders: tuple[str, ...]) -> Place | None:
    """None for a folder of assets, templates or posts."""
    if (folder or ".") in (given.removeprefix("./").strip("/") or "." for given in folders):
        return "records"
    if not folder:
        return "elsewhere"
    parent, _, name = folder.rpartition("/")
    name = name.lower()
    if re.search(_RECORD_FOLDER, name):
        return "records"
    # Naming the root as a folder of records does not make one of every folder.
    above = _place(parent, folders) if parent else "elsewhere"
    if above is None or re.search(_OTHER_FOLDER, name):
        return None
    return "design" if above == "elsewhere" and re.search(_DESIGN_FOLDER, name) else above
