"""Links to a checkout's lines on its code host."""

import re
from urllib.parse import quote

from hygiene.repo import git
from hygiene.repo.tree import Tree

# A user name or a token before the host is dropped, and so is the port of ssh.
_REMOTES = (
    r"https?://(?:[^/]*@)?(?P<host>[\w.-]+(?::\d+)?)/(?P<path>[\w.~/-]+)",
    r"(?:ssh|git)://(?:[^/]*@)?(?P<host>[\w.-]+)(?::\d+)?/(?P<path>[\w.~/-]+)",
    r"[\w.-]+@(?P<host>[\w.-]+):/?(?P<path>[\w.~/-]+)",
)
_LINE_PAGE = "{home}/blob/{commit}/{path}?plain=1#L{line}"  # GitHub and GitLab
_LINE_PAGE_BY_HOST = {
    "bitbucket.org": "{home}/src/{commit}/{path}#lines-{line}",
    "codeberg.org": "{home}/src/commit/{commit}/{path}?display=source#L{line}",
}


class Links:
    """The pages of the commit that is checked out. Without an `origin` on the web, every link is empty."""

    def __init__(self, tree: Tree) -> None:
        remote = (git.origin_url(tree.root) or "") if tree.in_git else ""
        address = next(filter(None, (re.fullmatch(pattern, remote) for pattern in _REMOTES)), None)
        self.home = ""
        self._commit = git.commit_id(tree.root) if address else None
        if address and self._commit:
            self.home = f"https://{address['host']}/{address['path'].rstrip('/').removesuffix('.git')}"
            self._page = _LINE_PAGE_BY_HOST.get(address["host"], _LINE_PAGE)
            self._uncommitted = _uncommitted(tree.root)

    def to_line(self, path: str, line: int) -> str:
        """Return the address of a line; empty if the file differs from the commit, where its lines may too."""
        if not self.home or path in self._uncommitted:
            return ""
        quoted = quote(path, errors="surrogateescape")
        return self._page.format(home=self.home, commit=self._commit, path=quoted, line=line)


def _uncommitted(root: str) -> set[str]:
    staged = git.ask(root, "diff-index", "--cached", "--name-only", "-z", "HEAD", "--")
    on_disk = git.ask(root, "ls-files", "-zmo", "--exclude-standard")
    return {*git.split_rows(staged), *git.split_rows(on_disk)}
