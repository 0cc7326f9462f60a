"""Finds the cited names that the source defined while the statement stood, and that no file holds today."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from hygiene.checks.finding import Cause, Finding, Note
from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.statements import Statements
from hygiene.checks.stale.symbols.definitions import Definition, bare, is_held
from hygiene.checks.stale.symbols.ending import DefinitionTrail
from hygiene.checks.stale.symbols.search import FormerSource, held_anywhere, not_in_source
from hygiene.references.model import IN_SAMPLE
from hygiene.repo import git
from hygiene.repo.tree import Tree
from hygiene.repo.words import has_word

_PLACEHOLDER = re.compile(r"(?i:foo|bar|xxx|your|example)(?![a-z])|^_*(?:[Mm]y|MY_|[Ss]ome)(?![a-z])")
# Other programs and the language itself go on knowing these after our source has stopped naming them.
_WELL_KNOWN = re.compile(
    r"""(?x)
      (?:NODE|RAILS|RACK|MIX)_(?:ENV|OPTIONS) | (?:GITHUB|GH|NPM)_(?:TOKEN|ACTIONS|OUTPUT) | RUST_(?:LOG|BACKTRACE)
    | (?:XDG|GIT|CARGO|LC)_\w+ | AWS_(?:PROFILE|REGION) | (?:HTTPS?|NO)_PROXY | (?:NO|FORCE)_COLOR | PYTHON[A-Z]+
    | JAVA_HOME | DOCKER_HOST | CGO_ENABLED | toString | hashCode | toJSON | __\w+__"""
)
_COMMIT = re.compile(r"(?<![\w-])(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{7,12}(?![\w-])")
_WORD_BREAK = re.compile(r"[-_]+|(?<=[a-z0-9])(?=[A-Z])")


class _Defined(NamedTuple):
    """A definition, in a tree that also had the statement."""

    then: Tree
    definition: Definition


class _Explanation(NamedTuple):
    """What became of a name, in the words of a finding."""

    message: str
    remedy: str
    cause: Cause
    new_name: str = ""


def check_symbols(statements: Statements, citations: list[Citation]) -> Iterator[Finding | Note]:
    history = statements.survey.history
    if not history.tip:
        return
    citations = _of_own_programs(statements, citations)
    unfound = not_in_source(statements.today, {_name(citation) for citation in citations})
    suspects = [citation for citation in citations if _name(citation) in unfound]
    former_source = FormerSource(history)
    defined = _once_defined(statements, former_source, suspects)
    statements.unproved.update(set(suspects) - defined.keys())
    relied_on = {citation: found for citation, found in defined.items() if _is_relied_on(statements, citation, found)}
    try:
        gone = _gone(statements, relied_on)
    except git.GitError:
        yield Note("git cannot search every file: cannot tell if cited names are still in the source")
        return
    yield from _findings(statements, gone)
    if former_source.is_exhausted:
        yield Note("too much source has changed to look for every cited name in history")


def _name(citation: Citation) -> str:
    """Return the name that is cited; for a subcommand, with its program."""
    reference = citation.reference
    return f"{reference.detail} {reference.target}" if reference.kind == "subcommand" else reference.target


def _of_own_programs(statements: Statements, citations: list[Citation]) -> list[Citation]:
    """Leave out the subcommands of other people's programs. One of ours has a folder of its name."""
    if all(one.reference.kind != "subcommand" for one in citations):
        return citations
    folders = {path.rpartition("/")[0] for path in statements.today.files}
    ours = {name for folder in folders for name in folder.replace("_", "-").split("/")}
    return [one for one in citations if one.reference.kind != "subcommand" or one.reference.detail in ours]


def _is_relied_on(statements: Statements, citation: Citation, found: _Defined) -> bool:
    # Sample code is full of keys and strings that only happen to be in the source too.
    is_in_sample = citation.reference.detail == IN_SAMPLE and not _name(citation).startswith("--")
    if is_in_sample and found.definition.form != "code":
        return False
    if _PLACEHOLDER.search(_name(citation)) or _WELL_KNOWN.fullmatch(_name(citation)):
        return False
    wording = statements.wording(citation)
    # A passage that cites a commit tells what was done.
    if wording.is_example() or wording.is_banned() or _COMMIT.search(wording.passage):
        return False
    return wording.expects_a_name()


def _once_defined(statements: Statements, source: FormerSource, citations: list[Citation]) -> dict[Citation, _Defined]:
    trees = {citation: statements.trees_with(citation) for citation in citations}
    names_by_commit = defaultdict(set)
    for citation in citations:
        for tree in trees[citation]:
            names_by_commit[tree.revision].add(_name(citation))
    # Fewer files have changed since a later commit, so its answer costs less.
    latest_first = sorted(names_by_commit, key=statements.survey.history.log.age)
    definitions = source.definitions({commit: names_by_commit[commit] for commit in latest_first})
    return {
        citation: _Defined(tree, definition)
        for citation in citations
        for tree in trees[citation]
        if (definition := definitions.get((tree.revision, _name(citation))))
    }


def _gone(statements: Statements, defined: dict[Citation, _Defined]) -> dict[Citation, _Defined]:
    """Return those whose name no file holds, after a thorough search. Raises GitError."""
    spellings = {one: _spellings(_name(one), found.definition) for one, found in defined.items()}
    if not spellings:
        return {}
    instructions = [file.path for file in statements.survey.whole.files]
    held = held_anywhere(statements.today, set().union(*spellings.values()), instructions)
    # git cannot search UTF-16.
    for citation, found in defined.items():
        if is_held(_name(citation), statements.text(statements.today, found.definition.path)):
            held.add(_name(citation))
    return {citation: found for citation, found in defined.items() if held.isdisjoint(spellings[citation])}


def _spellings(name: str, definition: Definition) -> set[str]:
    """Return how the source may spell a name. Libraries derive `--dry-run` or a key `dryRun` from a field `dry_run`."""
    if name.isupper() and "_" in name.strip("_"):  # they also read `SHOP_DEBUG` from a prefix and a field
        return {name, name[: name.index("_", 1) + 1]}
    if definition.form == "code" or not bare(name)[0].islower():
        return {name}
    first, *others = _WORD_BREAK.sub(" ", bare(name)).lower().split()
    if not others:
        return {name}
    capitalised = "".join(word.capitalize() for word in others)
    return {
        name,
        "_".join([first, *others]),
        "-".join([first, *others]),
        first + capitalised,
        first.title() + capitalised,
    }


def _findings(statements: Statements, gone: dict[Citation, _Defined]) -> Iterator[Finding]:
    """Yield a finding for each name on each line, but not for both `Ledger.open` and its part `Ledger`."""
    explain = cache(lambda name, found: _explain(statements, name, found))
    first_seen: dict[str, _Defined] = {}
    reported: set[tuple[str, int, str | int]] = set()
    for citation, found in gone.items():
        name, span = _name(citation), citation.reference.span
        marks = {(citation.path, span.line, mark) for mark in (name, span.column, span.end_column)}
        if reported.isdisjoint(marks):
            explanation = explain(name, first_seen.setdefault(name, found))
            # Beside its new name it is history, as in a table of old and new.
            if not has_word(explanation.new_name, statements.wording(citation).passage):
                debug = (f"defined by: {found.definition.line.strip()}",)
                yield citation.finding(explanation.message, explanation.remedy)._replace(
                    cause=explanation.cause, debug=debug
                )
        reported |= marks


def _explain(statements: Statements, name: str, found: _Defined) -> _Explanation:
    trail = DefinitionTrail(statements, name)
    definition, ending = trail.follow(*found)
    cause = Cause(name, definition.path, bare(name))
    if new_name := trail.new_name(definition, ending):
        message = f"{name} was renamed {ending.when}, and is now {new_name} in {definition.path}"
        return _Explanation(message, f"write {new_name}", cause, new_name)
    message = f"{name} was removed from {definition.path} {ending.when}, and no source file holds it now"
    return _Explanation(message, "name what took its place, or drop the mention", cause)
