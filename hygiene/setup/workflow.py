"""The GitHub Actions workflow, and the permissions that each of its jobs needs."""

import re
from collections.abc import Iterator
from importlib import resources
from typing import NamedTuple

from hygiene.errors import HygieneError
from hygiene.repo.tree import Tree
from hygiene.setup.address import DISTRIBUTION, PLACEHOLDER, RELEASE
from hygiene.setup.files import text_of, yaml_table
from hygiene.setup.model import Diagnosis, Setup, failure, ok, warning
from hygiene.survey.model import Survey
from hygiene.untyped import Table, string, table, tables

_FILE_NAMES = (".github/workflows/hygiene.yml", f".github/workflows/{DISTRIBUTION}.yml")
# Our template listens for this marker, which tells it apart under any address.
_MARKER = "<!-- hygiene:"
_CALL = r"\bhygiene (?:github )?(check|sync|command)\b"


class _Mode(NamedTuple):
    """One of the Action's modes."""

    events: tuple[str, ...]  # those that choose it; a whole set-up runs it on the first
    writes: tuple[str, ...]  # the scopes that its token must write to
    loss: str  # what a repository goes without, if it is never run


_MODES = {
    "check": _Mode(("pull_request", "merge_group", "push"), (), "no pull request is checked"),
    "sync": _Mode(("schedule", "workflow_dispatch"), ("issues",), "no renewal issue is opened by itself"),
    "command": _Mode(("issue_comment",), ("contents", "issues", "pull-requests"), "/renew and /retire get no answer"),
}


class _HygieneStep(NamedTuple):
    """A step that runs hygiene, with what its job and its workflow give it."""

    place: str  # for the start of a message
    action: str  # empty if it runs a command
    inputs: Table
    events: set[str]
    modes: set[str]
    checkouts: list[Table]  # the job's steps that check the repository out
    permissions: object  # None if neither the job nor the workflow states any


def install(setup: Setup) -> None:
    draft, address = setup.draft, setup.address
    if _our_workflows(draft):
        return
    free_names = [name for name in _FILE_NAMES if not draft.exists(name)]
    if draft.exists(".gitlab-ci.yml") and not draft.exists(".github"):
        setup.notes.append("This looks like a GitLab project; run `hygiene check --format gitlab` in .gitlab-ci.yml.")
    elif not address:
        setup.notes.append(
            "No workflow was written, since hygiene cannot tell which repository it was installed from. "
            "Run `hygiene init --source OWNER/REPO` with the repository that you got it from."
        )
    elif not address.slug:
        setup.notes.append("No workflow was written, since an action must be on GitHub; give --source OWNER/REPO.")
    elif not free_names:
        setup.notes.append(f"No workflow was written, since {' and '.join(_FILE_NAMES)} are both taken.")
    else:
        template = resources.files("hygiene.setup").joinpath("workflow.yml").read_text("utf-8")
        draft.write(free_names[0], template.replace(f"{PLACEHOLDER}@{RELEASE}", f"{address.slug}@{address.ref}"))


def examine(survey: Survey) -> Iterator[Diagnosis]:
    texts = _our_workflows(survey.tree)
    if not texts:
        remedy = "run `hygiene init --source OWNER/REPO`"
        yield warning("no workflow runs hygiene, so nobody is asked when a lease ends", remedy)
        return
    steps = [step for path, text in texts.items() for step in _our_steps(path, text)]
    faults = [fault for step in steps for fault in _faults_of(step)]
    faults += _missing_modes(steps)
    yield from faults or [ok(f"{', '.join(texts)} has the triggers and the permissions that it needs")]


def _our_workflows(tree: Tree) -> dict[str, str]:
    """The text of each workflow that seems to run hygiene, by its path."""
    texts = {}
    for path in tree.files:
        if not re.fullmatch(r"\.github/workflows/[^/]+\.ya?ml", path):
            continue
        try:
            text = text_of(tree, path)
        except HygieneError:
            continue  # somebody else's trouble
        code = re.sub(r"(?m)^ *#.*", "", text)
        if _MARKER in code or f"/{DISTRIBUTION}@" in code or re.search(f"(?<!name: ){_CALL}", code):
            texts[path] = text
    return texts


def _our_steps(path: str, text: str) -> Iterator[_HygieneStep]:
    workflow = yaml_table(text, path)
    for name, value in table(workflow, "jobs").items():
        job = table(value)
        steps = tables(job, "steps")
        events = _events(workflow, job)
        for step in steps:
            if _runs_hygiene(step, from_template=_MARKER in text):
                yield _HygieneStep(
                    place=f"{path}, job {name},",
                    action=string(step, "uses"),
                    inputs=table(step, "with"),
                    events=events,
                    modes=_modes(step, events),
                    checkouts=[other for other in steps if string(other, "uses").startswith("actions/checkout")],
                    permissions=job.get("permissions", workflow.get("permissions")),
                )


def _runs_hygiene(step: Table, *, from_template: bool) -> bool:
    action = string(step, "uses")
    if not action:
        return bool(re.search(_CALL, string(step, "run")))
    return f"/{DISTRIBUTION}@" in action or (from_template and not action.startswith("actions/"))


def _events(workflow: Table, job: Table) -> set[str]:
    """The events that start a job: the workflow's, less those that the job's `if` plainly rules out."""
    triggers = workflow.get("on")
    events = set(map(string, triggers if isinstance(triggers, list | dict) else [triggers]))
    condition = string(job, "if")
    if only := re.findall(r"event_name ?== ?'(\w+)'", condition):
        events.intersection_update(only)
    return events.difference(re.findall(r"event_name ?!= ?'(\w+)'", condition))


def _modes(step: Table, events: set[str]) -> set[str]:
    """The modes that a step names, else those that its events choose."""
    named = {string(step, "with", "mode"), *re.findall(_CALL, string(step, "run"))}
    return named.intersection(_MODES) or {name for name, mode in _MODES.items() if events.intersection(mode.events)}


def _missing_modes(steps: list[_HygieneStep]) -> Iterator[Diagnosis]:
    for name, mode in _MODES.items():
        event = mode.events[0]
        if not any(name in step.modes and event in step.events for step in steps):
            yield warning(f"no job runs hygiene on `{event}`, so {mode.loss}", f"add that trigger, and a {name} job")


def _faults_of(step: _HygieneStep) -> Iterator[Diagnosis]:
    if step.action.startswith(PLACEHOLDER):
        yield failure(f"{step.place} still names {PLACEHOLDER}", "put hygiene's real address in its place")
    has_history = any(string(checkout, "with", "fetch-depth") == "0" for checkout in step.checkouts)
    if not step.checkouts:
        yield warning(f"{step.place} does not check the repository out", "add a step `uses: actions/checkout@v7`")
    elif "sync" in step.modes and not has_history:
        remedy = "give its checkout `fetch-depth: 0`"
        yield warning(f"{step.place} has a shallow clone, without ages or renames", remedy)
    token = string(step.inputs, "token")
    # The permissions of any other token are not in the file.
    if not token or "github.token" in token or "secrets.GITHUB_TOKEN" in token:
        yield from _missing_permissions(step)


def _missing_permissions(step: _HygieneStep) -> Iterator[Diagnosis]:
    needed = _needed_permissions(step)
    lacking = ", ".join(
        f"`{scope}: {level}`" for scope, level in needed.items() if not _grants(step.permissions, scope, level)
    )
    if step.permissions is None:
        if "write" in needed.values():
            yield warning(f"{step.place} relies on the repository's default permissions", f"give it {lacking}")
    elif lacking:
        yield failure(f"{step.place} lacks {lacking}", "add that to the job's `permissions`")


def _needed_permissions(step: _HygieneStep) -> dict[str, str]:
    writes = {scope for name in step.modes for scope in _MODES[name].writes}
    if "sync" in step.modes and string(step.inputs, "sweep").lower() == "true":
        writes.update(_MODES["command"].writes)  # a sweep opens a pull request, as a command does
    return {"contents": "read"} | dict.fromkeys(sorted(writes), "write")


def _grants(permissions: object, scope: str, level: str) -> bool:
    """Whether `permissions`, a mapping or a word such as read-all, gives at least that level."""
    given = permissions.removesuffix("-all") if isinstance(permissions, str) else string(permissions, scope)
    return given in (level, "write")
