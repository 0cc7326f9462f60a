"""Running git, which is optional, and what we ask it about a checkout. Its past is the subject of `history`."""

import os
import re
import subprocess
from collections.abc import Iterable
from typing import NamedTuple

from hygiene.errors import HygieneError

Folder = str | os.PathLike[str]

# A repository's own config must not make us run a program, and a partial clone must not fetch behind our back.
_COMMAND = ("git", "-c", "core.fsmonitor=false", "-c", "core.quotepath=false", "-c", "log.showSignature=false")
_QUIET = {"GIT_OPTIONAL_LOCKS": "0", "GIT_TERMINAL_PROMPT": "0", "LC_ALL": "C"}
# Older releases of git do not know GIT_NO_LAZY_FETCH, but none can fetch without a protocol.
_OFFLINE = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none"}


class GitError(HygieneError):
    """git is missing, or refused."""


class TrackedFile(NamedTuple):
    mode: str
    crlf_added: bool  # git stores it with LF, and checked it out with CRLF


def run(root: Folder, *args: str, stdin: bytes = b"", env: dict[str, str] | None = None) -> bytes:
    """Run git and return what it prints. Raises GitError with git's own complaint."""
    environment = _environment(fetches=args[0] == "fetch") | (env or {})
    try:
        done = subprocess.run([*_COMMAND, *args], cwd=root, input=stdin, capture_output=True, env=environment)
    except OSError as error:
        raise GitError(f"cannot run git: {error.strerror}") from None
    if done.returncode:
        complaint = " ".join(done.stderr.decode(errors="replace").split()) or f"exit {done.returncode}"
        raise GitError(f"git {args[0]}: {complaint}")
    return done.stdout


def read(root: Folder, *args: str, stdin: Iterable[str] = ()) -> str:
    """Give git some lines, and return what it prints as text, without the last newline. Raises GitError."""
    lines = "".join(f"{line}\n" for line in stdin)
    return as_text(run(root, *args, stdin=lines.encode())).removesuffix("\n")


def ask(root: Folder, *args: str) -> str | None:
    """Return what git prints as text, or None if it is missing or refuses."""
    try:
        return read(root, *args)
    except GitError:
        return None


def start(root: Folder, *args: str) -> "subprocess.Popen[bytes]":
    """Start a git that keeps running, to be talked to through pipes."""
    pipe = subprocess.PIPE
    env = _environment()
    return subprocess.Popen([*_COMMAND, *args], cwd=root, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=env)


def _environment(*, fetches: bool = False) -> dict[str, str]:
    may_fetch = fetches or os.environ.get("GIT_NO_LAZY_FETCH") == "0"  # as the Action sets it
    return os.environ | _QUIET | ({} if may_fetch else _OFFLINE)


def as_text(output: bytes) -> str:
    """Decode git's output so that a file name in any encoding still names its file."""
    return output.decode("utf-8", "surrogateescape")


def split_rows(listing: str | None) -> list[str]:
    """Split what git prints under `-z`."""
    return listing.split("\0")[:-1] if listing else []


# The repository and its settings


def require_usable(root: Folder) -> None:
    """Raise GitError if git is missing, or distrusts the folder."""
    run(root, "rev-parse", "--git-dir")


def top_level(folder: Folder) -> str | None:
    """Return the root of the checkout that holds a folder."""
    return ask(folder, "rev-parse", "--show-toplevel")


def hook_path(root: Folder, name: str) -> str | None:
    """Return where git looks for a hook, such as "pre-commit": an absolute path, or one from the root."""
    return ask(root, "rev-parse", "--git-path", f"hooks/{name}")


def origin_url(root: Folder) -> str | None:
    return ask(root, "config", "--get", "remote.origin.url")


def excludes_file(root: Folder) -> str | None:
    """Return the ignore file that git's settings name, beside each .gitignore."""
    return ask(root, "config", "--path", "--get", "core.excludesFile")


def is_sparse(root: Folder) -> bool:
    own_folder = os.path.join(root, ".git")
    if os.path.isdir(own_folder) and not os.path.exists(os.path.join(own_folder, "info", "sparse-checkout")):
        return False  # without patterns, the setting does nothing
    return ask(root, "config", "--bool", "core.sparseCheckout") == "true"


# Commits and branches


def current_branch(root: Folder) -> str | None:
    return ask(root, "symbolic-ref", "--short", "HEAD")


def commit_id(root: Folder, revision: str = "HEAD") -> str | None:
    """Return the full id of the commit that a revision names, if the clone has it."""
    return ask(root, "rev-parse", "-q", "--verify", "--end-of-options", f"{revision}^{{commit}}")


def merge_base(root: Folder, one: str, other: str) -> str | None:
    return ask(root, "merge-base", one, other)


def parents(root: Folder, commit: str) -> list[str]:
    """Return a commit's parents, even those that a shallow clone has cut off."""
    header = (ask(root, "cat-file", "commit", commit) or "").partition("\n\n")[0]
    return re.findall(r"^parent (\w+)$", header, re.MULTILINE)


def fetch(root: Folder, commits: Iterable[str], depth: int | None = None, env: dict[str, str] | None = None) -> None:
    """Fetch commits from origin. Raises GitError."""
    limit = [f"--depth={depth}"] if depth else []
    run(root, "fetch", "-q", "--no-tags", "--no-recurse-submodules", *limit, "origin", *commits, env=env)


def init_and_commit(folder: Folder, message: str) -> None:
    """Make a folder a new repository, with all its files in one commit. Raises GitError."""
    # git takes the repository from these before any option, and inside a hook they name the user's own.
    env = {
        "GIT_DIR": ".git",
        "GIT_COMMON_DIR": ".git",
        "GIT_WORK_TREE": ".",
        "GIT_INDEX_FILE": ".git/index",
        "GIT_OBJECT_DIRECTORY": ".git/objects",
        "GIT_CONFIG_GLOBAL": os.devnull,
        "GIT_CONFIG_NOSYSTEM": "1",
    }
    settings = ("-c", "user.name=hygiene", "-c", "user.email=hygiene@example.invalid", "-c", "gc.auto=0")
    run(folder, "init", "-q", "--template=", env=env)
    run(folder, "add", "-Af", env=env)
    run(folder, *settings, "commit", "-q", "--allow-empty", "-m", message, env=env)


# Files


def listed_files(folder: Folder) -> list[str] | None:
    """Return the files under a folder that git tracks or does not ignore; None if git cannot tell."""
    listing = ask(folder, "ls-files", "-z", "-co", "--exclude-standard")
    return None if listing is None else split_rows(listing)


def untracked_entries(root: Folder) -> list[str]:
    """Return what the index lacks, ignored or not. A folder that it wholly lacks is one entry, which ends in `/`."""
    return split_rows(read(root, "ls-files", "-oz", "--directory"))


def deleted_files(root: Folder) -> list[str]:
    """Return the files that the index has and that were deleted from the disk."""
    return split_rows(ask(root, "ls-files", "-dz"))


def tracked_files(root: Folder, paths: Iterable[str]) -> dict[str, TrackedFile]:
    """Return how the index holds each of the paths. One that it lacks is left out."""
    tracked = {}
    for row in split_rows(ask(root, "--literal-pathspecs", "ls-files", "-sz", "--eol", "--", *paths)):
        entry, line_ends, path = row.split("\t", 2)
        tracked[path] = TrackedFile(entry.split()[0], line_ends.split()[:2] == ["i/lf", "w/crlf"])
    return tracked


def ignored_by(root: Folder, path: str) -> str | None:
    """Return the "file:line" of the pattern by which git ignores a path on this machine, if it does."""
    verdict = ask(root, "check-ignore", "-v", "--no-index", "--", path)
    if not verdict:
        return None
    source, _, pattern = verdict.partition("\t")[0].rpartition(":")
    return None if pattern.startswith("!") else source
