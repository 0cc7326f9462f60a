"""Our entry in `.pre-commit-config.yaml`."""

import json
import os
import re
from collections.abc import Iterator
from textwrap import indent
from typing import Any

import yaml

from hygiene.agents.setup import program
from hygiene.agents.setup.address import DISTRIBUTION, PLACEHOLDER, Address
from hygiene.agents.setup.files import mapping, mappings, read_yaml, text_of, word
from hygiene.agents.setup.model import Diagnosis, Setup, failure, ok, warning
from hygiene.errors import HygieneError
from hygiene.repo import git
from hygiene.survey.model import Survey

FILE_NAME = ".pre-commit-config.yaml"
_OTHER_MANAGERS = (".husky/pre-commit", "lefthook.yml", ".lefthook.yml", "prek.toml")
_LOCAL = """\
- repo: local
  hooks:
    - id: hygiene
      name: hygiene
      entry: hygiene check --discovered-only
      language: system
      types: []
      types_or: [file, symlink]
      require_serial: true
      stages: [pre-commit, pre-merge-commit, manual]
"""


def install(setup: Setup) -> None:
    text = text_of(setup.draft, FILE_NAME)
    if _ours(text) or _other_manager(setup.survey):
        return
    setup.draft.write(FILE_NAME, with_entry(text, _entry(setup.address)))
    if not setup.address:
        setup.notes.append("With no address for hygiene (--source), the pre-commit hook runs the one on PATH.")
    elif setup.address.is_local:
        setup.notes.append(f"{FILE_NAME} names {setup.address.url}, which other machines may not have.")
    if setup.survey.tree.in_git and not _git_hook(setup.survey):
        setup.notes.append("Run `pre-commit install` in each clone, so that git calls the hook.")


def examine(survey: Survey) -> Iterator[Diagnosis]:
    entry = _ours(text_of(survey.tree, FILE_NAME))
    if not entry:
        other = _other_manager(survey)
        yield (
            ok(f"{other} runs hygiene") if other else warning(f"{FILE_NAME} has no hygiene hook", "run `hygiene init`")
        )
        return
    source = word(entry.get("repo"))
    if PLACEHOLDER in source:
        yield failure(f"{FILE_NAME} still names {PLACEHOLDER}", "put hygiene's real address in its place")
    elif source != "local" and not entry.get("rev"):
        yield failure(f"our entry in {FILE_NAME} has no rev", "give it a tag or a commit")
    elif source == "local" and not program.locate():
        yield program.MISSING
    else:
        yield ok(f"{FILE_NAME} has the hook")
    if survey.tree.in_git and not _git_hook(survey):
        yield warning("git does not call pre-commit in this clone", "run `pre-commit install`")


def with_entry(text: str, entry: str) -> str:
    """One more item at the end of `repos`; in a list in brackets, at its start. Every other line stays."""
    before = read_yaml(text, FILE_NAME)
    text += "" if not text or text.endswith("\n") else "\n"
    root = yaml.compose(text, yaml.BaseLoader)
    pairs = root.value if isinstance(root, yaml.MappingNode) else []
    key, repos = next(((key, node) for key, node in reversed(pairs) if key.value == "repos"), (None, None))
    if not (key and repos):
        merged = f"{text}repos:\n{indent(entry, '  ')}"
    elif not repos.value or repos.value in ("~", "null"):
        rest = text.index("\n", repos.end_mark.index) + 1
        head = text[: repos.start_mark.index].rstrip(" ") + text[repos.end_mark.index : rest]
        merged = head + indent(entry, " " * (key.start_mark.column + 2)) + text[rest:]
    elif getattr(repos, "flow_style", False):
        at = text.index("[", repos.start_mark.index) + 1 if isinstance(repos, yaml.SequenceNode) else 0
        merged = f"{text[:at]}{json.dumps(yaml.safe_load(entry)[0])}, {text[at:]}"
    else:
        lines = text[: repos.end_mark.index].rstrip(" ").split("\n")
        # The comments just before the next key are about that key.
        while re.fullmatch(r"(?:#.*)?", lines[-1]):
            lines.pop()
        at = len("\n".join(lines)) + 1
        dash = re.search(r"(?m)^( *)-(?:\s|$)", text[key.end_mark.index :])
        merged = text[:at] + indent(entry, dash[1] if dash else "") + text[at:]
    if not _has_one_more(before, merged):
        line = key.start_mark.line + 1 if key else 1
        raise HygieneError(f"{FILE_NAME}:{line}: expected a list under `repos:` that an entry can be added to")
    return merged


def _has_one_more(before: Any, merged: str) -> bool:
    try:
        after = mapping(read_yaml(merged, FILE_NAME))
    except HygieneError:
        return False
    old = mapping(before)
    grown = len(mappings(after.get("repos"))) == len(mappings(old.get("repos"))) + 1
    return grown and after.keys() == old.keys() | {"repos"}


def _entry(address: Address | None) -> str:
    """With no address, the hook runs the hygiene that is installed."""
    if not address:
        return _LOCAL
    url, ref = (yaml.safe_dump([value], width=10_000)[2:].strip() for value in (address.url, address.ref))
    return f"- repo: {url}\n  rev: {ref}\n  hooks:\n    - id: hygiene\n"


def _ours(text: str) -> dict[str, Any] | None:
    for entry in mappings(mapping(read_yaml(text, FILE_NAME)).get("repos")):
        for hook in mappings(entry.get("hooks")):
            named = hook.get("id") == "hygiene" and entry.get("repo") != "local"
            if named or DISTRIBUTION in word(entry.get("repo")) or "hygiene check" in word(hook.get("entry")):
                return entry
    return None


def _other_manager(survey: Survey) -> str | None:
    texts = ((path, text_of(survey.tree, path)) for path in _OTHER_MANAGERS)
    return next((path for path, text in texts if "hygiene check" in text or DISTRIBUTION in text), None)


def _git_hook(survey: Survey) -> bool:
    path = git.ask(survey.tree.root, "rev-parse", "--git-path", "hooks/pre-commit")
    try:
        with open(os.path.join(survey.tree.root, path or ""), "rb") as script:
            return bool(re.search(rb"pre[-_]commit|prek", script.read(10_000)))
    except OSError:
        return False
