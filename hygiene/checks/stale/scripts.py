"""Scripts and make targets that no package.json or Makefile has."""

import posixpath
from collections.abc import Iterator

from hygiene.checks.finding import Finding
from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.wording import Wordings
from hygiene.languages.loader import ENGLISH, language
from hygiene.manifests.scripts import ScriptFile, Scripts, Tool
from hygiene.repo.paths import home_of
from hygiene.survey.model import Survey

# `pnpm NAME` also runs commands of its own and any installed program, so only these are taken for scripts.
_USUAL_SCRIPTS = (
    "build",
    "dev",
    "format",
    "lint",
    "preview",
    "test",
    "typecheck",
    "type-check",
    "e2e",
    "coverage",
    "clean",
)
_OWN_COMMANDS = ("bun build", "bun test", "pnpm clean", "npm run env", "npm run start", "npm run restart")


def check_scripts(survey: Survey, citations: list[Citation], wordings: Wordings) -> Iterator[Finding]:
    """Yield a finding for each command that is meant to be run, and whose script or target nothing defines."""
    scripts = Scripts(survey.tree)
    for citation in citations:
        file = _file_that_lacks_it(survey, scripts, citation)
        if not file:
            continue
        wording = wordings.of(citation)
        if wording.expects_it() and not wording.is_example():
            yield _finding(citation, file)


def _file_that_lacks_it(survey: Survey, scripts: Scripts, citation: Citation) -> ScriptFile | None:
    """Return the file that a cited command would read, if neither it nor any other can run the command."""
    command = citation.reference.target
    if not _names_a_script(command):
        return None
    program, *_, name = command.split()
    tool: Tool = "make" if program == "make" else "npm"
    file = _file_meant(scripts, tool, citation)
    if not file or file.defines(name):
        return None
    # The text may say in words which package it means, so any that has the name will do.
    if any(_can_run(other, program, name) for other in scripts.everywhere(tool)):
        return None
    if tool == "make" and _has_implicit_rule(survey, file, name):
        return None
    return file


def _names_a_script(command: str) -> bool:
    """Return whether a command's last word must be a script or a target of the project's."""
    program, *verb, name = command.split()
    if command in _OWN_COMMANDS or "/" in name or "." in name:
        return False
    if name in language(ENGLISH).phrases("references.not_scripts"):
        return False
    if program == "make" or (verb and program in ("npm", "pnpm")):
        return True
    if program == "npm":
        return name == "test"
    return ":" in name or name in _USUAL_SCRIPTS


def _file_meant(scripts: Scripts, tool: Tool, citation: Citation) -> ScriptFile | None:
    """Return the file that a command would read: in the folder of its `cd`, else the nearest to the citing file."""
    folder = citation.reference.detail
    if not folder:
        return scripts.nearest(tool, citation.path)
    from_own_folder = posixpath.normpath(posixpath.join(home_of(citation.path), folder))
    return scripts.in_folder(tool, from_own_folder) or scripts.in_folder(tool, posixpath.normpath(folder))


def _can_run(file: ScriptFile, program: str, name: str) -> bool:
    return file.defines(name) or (program != "npm" and name in file.packages)


def _has_implicit_rule(survey: Survey, makefile: ScriptFile, name: str) -> bool:
    """Return whether make can build a target with no rule, as it builds hello from hello.c."""
    sources = (posixpath.join(makefile.path, "..", name + extension) for extension in (".c", ".cc", ".cpp"))
    return any(map(survey.tree.exists, sources))


def _finding(citation: Citation, file: ScriptFile) -> Finding:
    from difflib import get_close_matches

    program, *_, name = citation.reference.target.split()
    noun = "target" if program == "make" else "script"
    nearest = get_close_matches(name, sorted(file.names), n=1)
    guess = f" ({nearest[0]}?)" if nearest else ""
    message = f"this runs `{citation.reference.target}`, but {file.path} has no {noun} {name}"
    return citation.finding(message, f"name the {noun} that took its place{guess}, or drop the command")
