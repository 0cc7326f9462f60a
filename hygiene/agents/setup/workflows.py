"""The GitHub Actions workflow, and the permissions that each of its jobs needs."""

import re
from collections.abc import Iterator
from importlib import resources
from typing import Any

from hygiene.agents.setup.address import DISTRIBUTION, PLACEHOLDER, RELEASE
from hygiene.agents.setup.files import mapping, mappings, read_yaml, text_of, word
from hygiene.agents.setup.model import Diagnosis, Setup, failure, ok, warning
from hygiene.errors import HygieneError
from hygiene.repo.tree import Tree
from hygiene.survey.model import Survey

_NAMES = (".github/workflows/hygiene.yml", f".github/workflows/{DISTRIBUTION}.yml")
# Our template listens for this marker, which tells it apart under any address.
_MARKER = "<!-- hygiene:"
_CALL = re.compile(r"\bhygiene (?:github )?(check|sync|command)\b")
_MODES = {
    "pull_request": "check",
    "merge_group": "check",
    "push": "check",
    "schedule": "sync",
    "workflow_dispatch": "sync",
    "issue_comment": "command",
}
_WRITES = {"check": (), "sync": ("issues",), "command": ("contents", "issues", "pull-requests")}
_WITHOUT = {
    "check": ("pull_request", "no pull request is checked"),
    "sync": ("schedule", "no renewal issue is opened by itself"),
    "command": ("issue_comment", "/renew and /retire get no answer"),
}
Mapping = dict[str, Any]


def install(setup: Setup) -> None:
    draft, address = setup.draft, setup.address
    if _calling_us(draft):
        return
    path = next((name for name in _NAMES if not draft.exists(name)), None)
    if draft.exists(".gitlab-ci.yml") and not draft.exists(".github"):
        setup.notes.append("This looks like a GitLab project; run `hygiene check --format gitlab` in .gitlab-ci.yml.")
    elif not address:
        setup.notes.append(
            "hygiene does not know its own address, so no workflow was written. "
            "Run `hygiene init --source OWNER/REPO` with the repository that you got it from."
        )
    elif not address.slug:
        setup.notes.append("No workflow was written, since an action must be on GitHub; give --source OWNER/REPO.")
    elif path:
        template = resources.files("hygiene.agents").joinpath("workflow.yml").read_text("utf-8")
        draft.write(path, template.replace(f"{PLACEHOLDER}@{RELEASE}", f"{address.slug}@{address.ref}"))
    else:
        setup.notes.append(f"No workflow was written, since {' and '.join(_NAMES)} are both taken.")


def examine(survey: Survey) -> Iterator[Diagnosis]:
    texts = _calling_us(survey.tree)
    if not texts:
        yield warning(
            "no workflow runs hygiene, so nobody is asked when a lease ends", "run `hygiene init --source OWNER/REPO`"
        )
        return
    found: list[Diagnosis] = []
    covered: set[tuple[str, str]] = set()
    for path, text in texts.items():
        workflow = mapping(read_yaml(text, path))
        for name, job in mapping(workflow.get("jobs")).items():
            events = _events(workflow, mapping(job))
            for step in [step for step in mappings(mapping(job).get("steps")) if _is_ours(step, _MARKER in text)]:
                modes = _modes(step, events)
                covered |= {(mode, event) for mode in modes for event in events}
                found += _faults(f"{path}, job {name},", workflow, job, step, modes)
    for mode, (event, loss) in _WITHOUT.items():
        if (mode, event) not in covered:
            found.append(warning(f"no job runs hygiene on `{event}`, so {loss}", f"add that trigger, and a {mode} job"))
    yield from found or [ok(f"{', '.join(texts)} has the triggers and the permissions that it needs")]


def _faults(where: str, workflow: Mapping, job: Mapping, step: Mapping, modes: set[str]) -> Iterator[Diagnosis]:
    inputs = mapping(step.get("with"))
    if word(step.get("uses")).startswith(PLACEHOLDER):
        yield failure(f"{where} still names {PLACEHOLDER}", "put hygiene's real address in its place")
    checkouts = [other for other in mappings(job["steps"]) if word(other.get("uses")).startswith("actions/checkout")]
    if not checkouts:
        yield warning(f"{where} does not check the repository out", "add a step `uses: actions/checkout@v7`")
    elif "sync" in modes and not any(mapping(other.get("with")).get("fetch-depth") == "0" for other in checkouts):
        yield warning(f"{where} has a shallow clone, without ages or renames", "give its checkout `fetch-depth: 0`")
    if not re.fullmatch(r"|.*(?:github\.token|secrets\.GITHUB_TOKEN).*", word(inputs.get("token"))):
        return  # the permissions of another token are not in the file
    writes = {scope for mode in modes for scope in _WRITES[mode]}
    writes |= set(_WRITES["command"] if "sync" in modes and word(inputs.get("sweep")).lower() == "true" else ())
    needed = {"contents": "read"} | dict.fromkeys(sorted(writes), "write")
    granted = job.get("permissions", workflow.get("permissions"))
    lacking = ", ".join(f"`{scope}: {level}`" for scope, level in needed.items() if not _grants(granted, scope, level))
    if granted is None and writes:
        yield warning(f"{where} relies on the repository's default permissions", f"give it {lacking}")
    elif granted is not None and lacking:
        yield failure(f"{where} lacks {lacking}", "add that to the job's `permissions`")


def _grants(permissions: object, scope: str, level: str) -> bool:
    given = permissions.removesuffix("-all") if isinstance(permissions, str) else mapping(permissions).get(scope)
    return given in (level, "write")


def _events(workflow: Mapping, job: Mapping) -> set[str]:
    """The workflow's, less those that the job's `if` plainly rules out."""
    on = workflow.get("on")
    events = set(map(word, on if isinstance(on, list | dict) else [on]))
    only, never = (set(re.findall(rf"event_name ?{sign} ?'(\w+)'", word(job.get("if")))) for sign in ("==", "!="))
    return (events & only if only else events) - never


def _modes(step: Mapping, events: set[str]) -> set[str]:
    stated = {word(mapping(step.get("with")).get("mode")), *_CALL.findall(word(step.get("run")))} & _WRITES.keys()
    return stated or {_MODES[event] for event in events if event in _MODES}


def _is_ours(step: Mapping, from_template: bool) -> bool:
    action = word(step.get("uses"))
    if not action:
        return bool(_CALL.search(word(step.get("run"))))
    return f"/{DISTRIBUTION}@" in action or (from_template and not action.startswith("actions/"))


def _calling_us(tree: Tree) -> dict[str, str]:
    texts = {}
    for path in tree.files:
        if re.fullmatch(r"\.github/workflows/[^/]+\.ya?ml", path):
            try:
                text = text_of(tree, path)
            except HygieneError:
                continue  # somebody else's trouble
            live = re.sub(r"(?m)^ *#.*", "", text)
            if _MARKER in live or f"/{DISTRIBUTION}@" in live or re.search(r"(?<!name: )" + _CALL.pattern, live):
                texts[path] = text
    return texts
