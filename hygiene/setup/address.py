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
_REF = r"\w[\w./+-]*"
_VERSION_TAG = r"v?\d+(\.\d+)+"
_CLONE_URL = r"(?:(?:https?|ssh|git)://[\w@.:-]+|file://)/[\w./~%+-]+"
_GITHUB_PAGE = r"""(?x)(?P<repository>/[^/]+/[^/]+)/(?:
      archive/(?:refs/\w+/)?(?P<archive>.+)\.(?:zip|tar\.gz)
    | tree/(?P<tree>.+)
    | releases/\w+/(?P<release>[^/]+).*
    )"""


class Address(NamedTuple):
    url: str  # to clone
    ref: str
    slug: str = ""  # OWNER/REPO, if it is on GitHub, where alone a workflow can find it

    @property
    def is_local(self) -> bool:
        return self.url.startswith("file:") or "://" not in self.url

    @property
    def repository(self) -> str:
        """What two addresses of one repository share."""
        return self.slug or self.url


def find_address(source: str | None) -> Address | None:
    """The address that `--source` gives, else the one that hygiene was installed from, if that is known."""
    installed = _installed_from()
    if source is None:
        return installed
    given = _of_checkout(source) if os.path.isdir(source) else _parse(source.strip())
    if not given:
        # Not quoted, since it may hold a password.
        raise HygieneError("--source takes OWNER/REPO or a git URL, either with an optional @REF, or a git checkout")
    if given.ref:
        return given
    if installed and installed.repository == given.repository:
        return given._replace(ref=installed.ref)
    return given._replace(ref=RELEASE)


def mcp_install_command() -> str:
    """The command that adds the `mcp` extra to this very environment, where our name is looked up in no index."""
    python = shell_word(sys.executable) if " " in sys.executable else sys.executable
    installer = f"{python} -m pip install" if util.find_spec("pip") else f"uv pip install --python {python}"
    return f'{installer} "{DISTRIBUTION}[mcp]"'


def _installed_from() -> Address | None:
    """The address that the installer noted in direct_url.json. An install from an index leaves none."""
    try:
        origin = json.loads(metadata.distribution(DISTRIBUTION).read_text("direct_url.json") or "")
        url, vcs = str(origin["url"]), dict(origin.get("vcs_info", {}))
    except (metadata.PackageNotFoundError, ValueError, KeyError, TypeError):
        return None
    commit = str(vcs.get("commit_id", ""))
    if url.startswith("file:"):
        upstream = _upstream_of(url2pathname(urlsplit(url).path), commit or "HEAD")
        if upstream:
            return upstream
    address = _parse(url)
    if not address:
        return None
    if not vcs:
        is_github_archive = address.slug and address.ref
        return address if is_github_archive else None
    # pre-commit never fetches a ref twice, so a branch would freeze; a version's tag reads better than its commit.
    requested = str(vcs.get("requested_revision", ""))
    return _pinned(address, requested if re.fullmatch(_VERSION_TAG, requested) else commit)


def _upstream_of(folder: str, commit: str) -> Address | None:
    """The remote that a folder was cloned from. The folder itself is no address for a team."""
    if not WorkingTree(folder).in_git:
        return None
    remote = _parse(git.origin_url(folder) or "")
    if not remote or remote.is_local:
        return None
    last_pushed = git.merge_base(folder, commit, "@{upstream}")
    return _pinned(remote, last_pushed or git.commit_id(folder, commit) or "")


def _of_checkout(folder: str) -> Address | None:
    commit = git.commit_id(folder) if WorkingTree(folder).in_git else None
    return Address(os.path.abspath(folder), commit) if commit else None


def _pinned(address: Address, ref: str) -> Address | None:
    return address._replace(ref=ref) if re.fullmatch(_REF, ref) else None


def _parse(text: str) -> Address | None:
    """The address in a URL, a slug or a requirement, without any user name, password, token or query."""
    try:
        parts = urlsplit(_as_url(text))
        host = f"{parts.hostname}:{parts.port}" if parts.port else parts.hostname or ""
    except ValueError:
        return None
    path, _, ref = parts.path.rstrip("/").partition("@")
    slug = ""
    if host == "github.com":
        path, ref = _without_github_page(path, ref)
        slug = path.strip("/").removesuffix(".git")
    user = "git@" if parts.scheme == "ssh" else ""
    url = f"{parts.scheme}://{user}{host}{path}"
    if not re.fullmatch(_CLONE_URL, url):
        return None
    address = Address(url, "", slug if re.fullmatch(_SLUG, slug) else "")
    return _pinned(address, ref) if ref else address


def _as_url(text: str) -> str:
    """A URL for each of the short ways in which pip, GitHub and ssh name a repository."""
    text = re.sub(rf"^{DISTRIBUTION}(?:\[[\w,]*\])? ?@ ?", "", text).removeprefix("git+")
    if re.fullmatch(rf"(?:github\.com/)?{_SLUG}(?:@.+)?", text):
        return "https://github.com/" + text.removeprefix("github.com/")
    ssh = re.fullmatch(r"(git@[\w.-]+):(?!//)(.+)", text)
    return f"ssh://{ssh[1]}/{ssh[2]}" if ssh else text


def _without_github_page(path: str, ref: str) -> tuple[str, str]:
    """The repository's path and the ref, where the path may be that of an archive, a branch's page or a release."""
    page = re.fullmatch(_GITHUB_PAGE, path)
    if not page:
        return path, ref
    return page["repository"], page["archive"] or page["tree"] or page["release"]
