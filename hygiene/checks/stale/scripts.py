"""Scripts and make targets that no package.json or Makefile has."""

import posixpath
from collections.abc import Iterator

from hygiene.checks.finding import Finding
from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.wording import Wordings
from hygiene.manifests.scripts import Runner, Scripts
from hygiene.repo.paths import home_of
from hygiene.survey.model import Survey

# `pnpm NAME` also runs commands of its own and any installed program, so only these are taken for scripts.
_USUAL = ("build", "dev", "format", "lint", "preview", "test", "typecheck", "type-check", "e2e", "coverage", "clean")
_OWN_COMMANDS = ("bun build", "bun test", "pnpm clean", "npm run env", "npm run start", "npm run restart")
_NO_TARGETS = ("sure", "it", "the", "a", "an", "changes", "target", "command", "script", "script-name", "name", "foo")


def check_scripts(survey: Survey, citations: list[Citation], wordings: Wordings) -> Iterator[Finding]:
    scripts = Scripts(survey.tree)
    for citation in citations:
        command = citation.reference.target
        program, *_, name = command.split()
        tool = "make" if program == "make" else "npm"
        runner = _runner(scripts, tool, citation) if _names_a_script(command) else None
        # The text may say in words which package it means, so any that has the name will do.
        if not runner or runner.has(name) or any(_runs(other, command) for other in scripts.everywhere(tool)):
            continue
        if tool == "make" and _is_implicit(survey, runner, name):
            continue
        wording = wordings.of(citation)
        if wording.expects_it() and not wording.is_example():
            what = "target" if tool == "make" else "script"
            message = f"this runs `{command}`, but {runner.path} has no {what} {name}"
            yield citation.finding(message, _remedy(runner, name, what))


def _names_a_script(command: str) -> bool:
    program, *run, name = command.split()
    if command in _OWN_COMMANDS or name in _NO_TARGETS or "/" in name or "." in name:
        return False
    if program == "npm":
        return bool(run) or name == "test"
    return program == "make" or (program == "pnpm" and bool(run)) or ":" in name or name in _USUAL


def _runner(scripts: Scripts, tool: str, citation: Citation) -> Runner | None:
    if folder := citation.reference.detail:
        places = (posixpath.normpath(posixpath.join(start, folder)) for start in (home_of(citation.path), ""))
        return next(filter(None, (scripts.in_folder(tool, place) for place in places)), None)
    return scripts.nearest(tool, citation.path)


def _runs(runner: Runner, command: str) -> bool:
    program, *_, name = command.split()
    return runner.has(name) or (program != "npm" and name in runner.packages)


def _is_implicit(survey: Survey, runner: Runner, name: str) -> bool:
    """make builds hello from hello.c with no rule."""
    return any(survey.tree.exists(posixpath.join(runner.path, "..", name + end)) for end in (".c", ".cc", ".cpp"))


def _remedy(runner: Runner, name: str, what: str) -> str:
    from difflib import get_close_matches

    nearest = get_close_matches(name, sorted(runner.names), n=1)
    return f"name the {what} that took its place{f' ({nearest[0]}?)' if nearest else ''}, or drop the command"
