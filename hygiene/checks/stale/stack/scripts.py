"""Scripts, targets and recipes that the text runs, and that no file of their runner has."""

import posixpath
import re
from collections.abc import Iterator
from functools import cache

from hygiene.checks.finding import Cause, Finding
from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.stack.evidence import Evidence
from hygiene.checks.stale.stack.nearness import ByFolder
from hygiene.languages.loader import ENGLISH, language
from hygiene.manifests.scripts import FILE_NAMES, ScriptFile, Scripts, Tool
from hygiene.references.commands import ANY_PACKAGE
from hygiene.repo.past import Ending
from hygiene.repo.paths import home_of
from hygiene.repo.tree import Tree

# `pnpm NAME` also runs commands of its own and any installed program, so only these are taken for scripts.
_USUAL_SCRIPTS = "build clean coverage dev e2e format lint preview test type-check typecheck"
_OWN_COMMANDS = ("bun build", "bun test", "pnpm clean", "npm run env", "npm run start", "npm run restart")
# These stay commands of the package manager, whether or not a script shares their name.
_BUILT_IN = "add audit create exec init install link list outdated pack publish remove run setup update upgrade version"
_PLAIN_NAME = re.compile(r"[A-Za-z][\w:./-]*")
_NOUNS: dict[Tool, str] = {
    "npm": "script",
    "make": "target",
    "just": "recipe",
    "task": "task",
    "deno": "task",
    "mise": "task",
}


class _Command:
    """A cited command, in its parts."""

    def __init__(self, citation: Citation) -> None:
        self.citation = citation
        self.text = citation.reference.target
        self.program, *verb, self.name = self.text.split()
        self.says_run = bool(verb)
        self.tool: Tool = next((tool for tool in FILE_NAMES if tool == self.program), "npm")
        self.noun = _NOUNS[self.tool]

    def may_name_a_script(self) -> bool:
        if self.text in _OWN_COMMANDS or self.name in language(ENGLISH).phrases("references.not_scripts"):
            return False
        if self.tool != "npm" or self.says_run:
            return True
        return self.name == "test" if self.program == "npm" else self.name not in _BUILT_IN.split()

    def must_name_a_script(self) -> bool:
        """Return whether its last word can be nothing else, such as a file or an installed program."""
        if "/" in self.name or "." in self.name:
            return False
        if self.tool != "npm" or self.program == "npm" or (self.says_run and self.program == "pnpm"):
            return True
        return ":" in self.name or self.name in _USUAL_SCRIPTS.split()

    def words_for(self, script: str) -> str:
        """Return what must stand in the place of its name to run another script: `npm test`, but `npm run check`."""
        if self.tool != "npm" or self.says_run:
            return script
        is_taken = script in _BUILT_IN.split() or f"{self.program} {script}" in _OWN_COMMANDS
        return f"run {script}" if self.program == "npm" or is_taken else script


def check_scripts(evidence: Evidence, citations: list[Citation]) -> Iterator[Finding]:
    """Yield a finding for each command that is meant to be run, and whose script nothing defines."""
    checker = _Checker(evidence)
    for command in map(_Command, citations):
        if checker.is_undefined(command):
            wording = evidence.wording(command.citation)
            is_meant = wording.expects_it() and not wording.is_example()
            if is_meant and (finding := checker.removed(command) or checker.missing(command)):
                yield finding


class _Checker:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._scripts_in = cache(Scripts)
        self._today = self._scripts_in(evidence.today)
        self._runs_anywhere = cache(self._find_if_it_runs)
        self._files_ever = cache(self._find_files_ever)

    def is_undefined(self, command: _Command) -> bool:
        """Return whether no file can run a command. The text may say in words which package it means."""
        if not command.may_name_a_script():
            return False
        file = self._file_meant(command)
        if file and (file.defines(command.name) or self._has_implicit_rule(file, command)):
            return False
        return not self._runs_anywhere(command.tool, command.program, command.name)

    def removed(self, command: _Command) -> Finding | None:
        """Return a finding if history shows that a script was there, and has gone, alone or with its file."""
        citation = command.citation
        paths = self._files_ever(command.tool).near(citation)
        # With no file left for the runner, it is enough that the last one may have defined it, as by a pattern.
        is_runner_gone = not citation.reference.detail and not self._today.everywhere(command.tool)

        def defining_it(tree: Tree) -> ScriptFile | None:
            files = filter(None, map(self._scripts_in(tree).at, paths))
            if is_runner_gone and command.must_name_a_script():
                return next((file for file in files if file.defines(command.name)), None)
            return next((file for file in files if command.name in file.commands), None)

        proof = self._evidence.prove(citation, paths, lambda tree: bool(defining_it(tree)))
        file = defining_it(proof.ending.before) if proof else None
        if not proof or not file:
            return None
        if self._today.at(file.path):
            return self._lost_script(command, file, proof.ending)
        return self._lost_file(command, file, proof.ending)

    def missing(self, command: _Command) -> Finding | None:
        """Return a finding if a command's file lacks a name that can only be a script's. It needs no history."""
        from difflib import get_close_matches

        file = self._file_meant(command)
        if not file or not command.must_name_a_script():
            return None
        nearest = get_close_matches(command.name, sorted(file.commands), n=1)
        guess = f" ({nearest[0]}?)" if nearest else ""
        remedy = f"name the {command.noun} that took its place{guess}, or drop the command"
        finding = command.citation.finding(_lacks(command, file), remedy)
        return finding._replace(cause=_cause(command, file))

    def _lost_script(self, command: _Command, file: ScriptFile, ending: Ending) -> Finding:
        successor = self._new_name(command, file, ending)
        if not successor:
            message = f"{_lacks(command, file)}; it was removed {ending.when}"
            finding = command.citation.finding(
                message, f"name the {command.noun} that took its place, or drop the command"
            )
            return finding._replace(cause=_cause(command, file))
        message = f"{_lacks(command, file)}; it was renamed to {successor} {ending.when}"
        finding = command.citation.finding(message, f"run {successor} instead")
        repair = self._evidence.replacing(command.citation, command.name, command.words_for(successor))
        return finding._replace(cause=_cause(command, file), repair=repair)

    def _lost_file(self, command: _Command, file: ScriptFile, ending: Ending) -> Finding:
        message = f"this runs `{command.text}`, but {file.path} was removed {ending.when}"
        others = filter(None, (self._today.in_folder(tool, posixpath.dirname(file.path)) for tool in FILE_NAMES))
        if heir := next((other for other in others if command.name in other.commands), None):
            message += f"; {heir.path} has {command.name}"
        finding = command.citation.finding(message, "name the command that took its place, or drop it")
        return finding._replace(cause=Cause(file.path, file.path))

    def _new_name(self, command: _Command, before: ScriptFile, ending: Ending) -> str:
        """Return the one script that came as the cited one went, ran the same, and is still there; else nothing."""
        after, today = self._scripts_in(ending.after).at(before.path), self._today.at(before.path)
        runs = before.commands[command.name]
        if not (runs and after and today):
            return ""
        same = [name for name, its in after.commands.items() if its == runs and name not in before.commands]
        is_certain = len(same) == 1 and same[0] in today.commands and _PLAIN_NAME.fullmatch(same[0])
        return same[0] if is_certain else ""

    def _find_if_it_runs(self, tool: Tool, program: str, name: str) -> bool:
        """Return whether any file defines a name, or lists a package whose program `yarn NAME` would run."""
        files = self._today.everywhere(tool)
        return any(file.defines(name) or (program != "npm" and name in file.packages) for file in files)

    def _find_files_ever(self, tool: Tool) -> ByFolder:
        """Return a tool's files of today and of the past."""
        former = [path for path in self._evidence.former_files if posixpath.basename(path) in FILE_NAMES[tool]]
        ours = sorted(path for path in former if "node_modules/" not in path)
        return ByFolder([file.path for file in self._today.everywhere(tool)] + ours)

    def _file_meant(self, command: _Command) -> ScriptFile | None:
        """Return the file that a command would read: in the folder of its `cd`, else the nearest to the citing file."""
        path, folder = command.citation.path, command.citation.reference.detail
        if folder == ANY_PACKAGE:
            return None
        if not folder:
            return self._today.nearest(command.tool, posixpath.join(home_of(path), ""))
        from_own_folder = posixpath.normpath(posixpath.join(home_of(path), folder))
        from_root = posixpath.normpath(folder)
        return self._today.in_folder(command.tool, from_own_folder) or self._today.in_folder(command.tool, from_root)

    def _has_implicit_rule(self, file: ScriptFile, command: _Command) -> bool:
        """Return whether make can build a target with no rule, as it builds hello from hello.c."""
        sources = (posixpath.join(file.path, "..", command.name + ending) for ending in (".c", ".cc", ".cpp"))
        return command.tool == "make" and any(map(self._evidence.today.exists, sources))


def _lacks(command: _Command, file: ScriptFile) -> str:
    return f"this runs `{command.text}`, but {file.path} has no {command.noun} {command.name}"


def _cause(command: _Command, file: ScriptFile) -> Cause:
    return Cause(f"{command.noun} {command.name}", file.path, command.name)
