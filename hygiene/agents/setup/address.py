"""Where hygiene itself can be fetched from. It is never guessed: a guess would point at a stranger's code."""

import json
import os
import re
import sys
from importlib import metadata, util
from typing import NamedTuple
from urllib.parse import urlsplit
from urllib.request import url2pathname

from hygiene import __version__
from hygiene.errors import HygieneError
from hygiene.repo import git
from hygiene.repo.tree import WorkingTree
from hygiene.terminal import shell_word

DISTRIBUTION = "rule-hygiene"
PLACEHOLDER = f"OWNER/{DISTRIBUTION}"
RELEASE = f"v{__version__}"
_SLUG = r"[A-Za-z0-9][\w-]*/[\w-][\w.-]*"
_PAGE = re.compile(r"(/[^/]+/[^/]+)/(?:archive/(?:refs/\w+/)?(.+)\.(?:zip|tar\.gz)|tree/(.+)|releases/\w+/([^/]+).*)")


class Address(NamedTuple):
    url: str  # to clone
    ref: str
    slug: str = ""  # OWNER/REPO, if it is on GitHub, where alone a workflow can find it

    @property
    def is_local(self) -> bool:
        return self.url.startswith("file:") or "://" not in self.url


def find_address(source: str | None) -> Address | None:
    installed = _installed()
    if source is None:
        return installed
    given = _from_checkout(source) if os.path.isdir(source) else _parse(source.strip())
    if not given:
        # Not quoted, since it may hold a password.
        raise HygieneError("--source takes OWNER/REPO or a git URL, either with an optional @REF, or a git checkout")
    same = installed if installed and (installed.slug or installed.url) == (given.slug or given.url) else None
    return given._replace(ref=given.ref or (same.ref if same else RELEASE))


def mcp_install_command() -> str:
    """Into this very environment, where the name is already ours and so is looked up in no index."""
    python = shell_word(sys.executable) if " " in sys.executable else sys.executable
    installer = f"{python} -m pip install" if util.find_spec("pip") else f"uv pip install --python {python}"
    return f'{installer} "{DISTRIBUTION}[mcp]"'


def _installed() -> Address | None:
    try:
        origin = json.loads(metadata.distribution(DISTRIBUTION).read_text("direct_url.json") or "")
        url, details = str(origin["url"]), dict(origin.get("vcs_info", {}))
    except (metadata.PackageNotFoundError, ValueError, KeyError, TypeError):
        return None
    commit = str(details.get("commit_id", ""))
    if url.startswith("file:") and (upstream := _upstream_of(url2pathname(urlsplit(url).path), commit or "HEAD")):
        return upstream
    if not details:
        archive = _parse(url)
        return archive if archive and archive.slug and archive.ref else None
    # pre-commit never fetches a ref twice, so a branch would freeze; a version's tag reads better than its commit.
    asked = str(details.get("requested_revision", ""))
    ref = asked if re.fullmatch(r"v?\d+(\.\d+)+", asked) else commit
    return _at(_parse(url), ref)


def _upstream_of(folder: str, commit: str) -> Address | None:
    """A folder on this machine is no address for a team, but the remote that it was cloned from is."""
    if not WorkingTree(folder).in_git:
        return None
    remote = _parse(git.ask(folder, "config", "--get", "remote.origin.url") or "")
    pushed = git.ask(folder, "merge-base", commit, "@{upstream}") or git.ask(folder, "rev-parse", commit)
    return _at(remote, pushed or "") if remote and not remote.is_local else None


def _from_checkout(folder: str) -> Address | None:
    commit = git.ask(folder, "rev-parse", "-q", "--verify", "HEAD") if WorkingTree(folder).in_git else None
    return Address(os.path.abspath(folder), commit) if commit else None


def _at(address: Address | None, ref: str) -> Address | None:
    return address._replace(ref=ref) if address and _is_ref(ref) else None


def _parse(text: str) -> Address | None:
    """Without any user name, password, token or query."""
    text = re.sub(rf"^{DISTRIBUTION}(?:\[[\w,]*\])? ?@ ?", "", text).removeprefix("git+")
    if re.fullmatch(rf"(?:github\.com/)?{_SLUG}(?:@.+)?", text):
        text = "https://github.com/" + text.removeprefix("github.com/")
    elif short := re.fullmatch(r"(git@[\w.-]+):(?!//)(.+)", text):
        text = f"ssh://{short[1]}/{short[2]}"
    try:
        parts = urlsplit(text)
        host = f"{parts.hostname}:{parts.port}" if parts.port else parts.hostname or ""
    except ValueError:
        return None
    path, _, ref = parts.path.rstrip("/").partition("@")
    if host == "github.com" and (page := _PAGE.fullmatch(path)):
        path, ref = page[1], page[2] or page[3] or page[4]
    url = f"{parts.scheme}://{'git@' if parts.scheme == 'ssh' else ''}{host}{path}"
    if not re.fullmatch(r"(?:(?:https?|ssh|git)://[\w@.:-]+|file://)/[\w./~%+-]+", url) or (ref and not _is_ref(ref)):
        return None
    slug = path.strip("/").removesuffix(".git")
    return Address(url, ref, slug if host == "github.com" and re.fullmatch(_SLUG, slug) else "")


def _is_ref(text: str) -> bool:
    return bool(re.fullmatch(r"\w[\w./+-]*", text))
