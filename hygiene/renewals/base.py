"""Finds a pull request's or a merge group's base in the checkout, fetching it into a shallow one."""

import base64
import os
import re
from typing import Any

from hygiene.errors import HygieneError
from hygiene.renewals import runner
from hygiene.repo import git

_DEPTHS = (2, 50, 1000)


def base_of(root: str, event: dict[str, Any]) -> str | None:
    """The commit to compare with, or None if the event is no proposed change."""
    base = runner.field(event, "pull_request", "base", "sha") or runner.field(event, "merge_group", "base_sha")
    if not base:
        return None
    if not re.fullmatch("[0-9a-f]{40,64}", base):
        raise HygieneError("the event's base is not a commit")
    if not (head := git.ask(root, "rev-parse", "--verify", "HEAD")):
        raise HygieneError("there is no git checkout to compare; run actions/checkout first, with git installed")
    # The event's base can be older than the one that GitHub merged into. cat-file shows parents at any depth.
    header = (git.ask(root, "cat-file", "commit", head) or "").partition("\n\n")[0]
    parents = re.findall(r"^parent (\w+)$", header, re.MULTILINE)
    if parents[1:] == [runner.field(event, "pull_request", "head", "sha")]:
        base = parents[0]

    shallow = git.ask(root, "rev-parse", "--is-shallow-repository") == "true"
    cause = f"it is more than {_DEPTHS[-1]:,} commits back" if shallow else "it shares no history with the checkout"
    for depth in ([f"--depth={depth}"] for depth in _DEPTHS) if shallow else [[]]:
        if git.ask(root, "merge-base", base, head):
            return base
        try:
            wanted = [head, base] if shallow else [base]
            git.run(
                root, "fetch", "-q", "--no-tags", "--no-recurse-submodules", *depth, "origin", *wanted, env=_login()
            )
        except git.GitError as error:
            cause = str(error)
            break
    if git.ask(root, "merge-base", base, head):
        return base
    remedy = "set `fetch-depth: 0` on actions/checkout, or give the job `contents: read`"
    raise HygieneError(f"cannot fetch the base {base[:12]}; {remedy} ({cause})")


def _login() -> dict[str, str]:
    """The token for GitHub's own host alone, and neither on a command line nor on disk."""
    if not runner.token():
        return {}
    credentials = base64.b64encode(f"x-access-token:{runner.token()}".encode()).decode()
    first = int(os.environ.get("GIT_CONFIG_COUNT") or 0)
    env = {"GIT_CONFIG_COUNT": str(first + 2)}
    # The empty value drops a header that checkout has left behind; GitHub refuses two.
    for index, value in enumerate(["", f"Authorization: Basic {credentials}"], first):
        env |= {
            f"GIT_CONFIG_KEY_{index}": f"http.{runner.server_url()}/.extraheader",
            f"GIT_CONFIG_VALUE_{index}": value,
        }
    return env
