"""The issue that a block links, whose closing may end it."""

import re

from hygiene.documents.blocks import Block

_ISSUE_URL = re.compile(r"https://github\.com/([\w-]+/[\w.-]+)/(?:issues|pull)/(\d{1,9})\b", re.ASCII)
_ISSUE = re.compile(r"(?<![\w/&#.-])((?:[\w-]+/[\w.-]+)?#[1-9]\d{0,5})(?![\w-])", re.ASCII)


def linked_issue(block: Block) -> str:
    """The first issue or pull request that the block links, as OWNER/REPO#N or #N; "" if it links none."""
    if "#" not in block.text and "github.com" not in block.text:
        return ""
    if url := _ISSUE_URL.search(block.text):
        return f"{url[1]}#{url[2]}"
    words = re.sub(r"`[^`]*`", "", block.inline.text)
    written = _ISSUE.search(words)
    if written is None:
        return ""
    # A bare number beside "upstream" is another repository's, and we do not know whose.
    is_someone_elses = written[1].startswith("#") and "upstream" in words.lower()
    return "" if is_someone_elses else written[1]
