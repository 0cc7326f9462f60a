"""Skills, subagents and commands that are called for by name, and whose files the repository has deleted."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator

from hygiene.checks.finding import Cause, Finding
from hygiene.checks.stale.citation import Citation
from hygiene.checks.stale.statements import Statements
from hygiene.documents.frontmatter import read_front_matter
from hygiene.errors import Unreadable
from hygiene.repo import git
from hygiene.repo.discovery import kind_of
from hygiene.repo.grep import lines_with
from hygiene.repo.past import Ending

# A project that drops its own command of such a name gets its agent's.
_BUILT_IN = frozenset({"clear", "compact", "help", "init", "plan", "review", "security-review", "simplify", "status"})


def check_skills(statements: Statements, citations: list[Citation]) -> Iterator[Finding]:
    former = defaultdict(list)
    for path in sorted(statements.former_files):
        if path.endswith(".md") and _is_callable(path) and _name_of(path) not in _BUILT_IN:
            former[_name_of(path)].append(path)
    suspects = [citation for citation in citations if citation.reference.target in former]
    present = _names_of_today(statements) if suspects else set()
    for citation in suspects:
        name = citation.reference.target
        if name not in present and (finding := _finding(statements, citation, former[name])):
            yield finding


def _is_callable(path: str) -> bool:
    """Return whether a page is called for by name. A SKILL.md beside a package's code describes that package."""
    kind = kind_of(path)
    return "skills/" in path if kind == "skill" else kind != "rules"


def _name_of(path: str) -> str:
    """Return the name by which a page is called for: a skill's folder, else the file's stem."""
    folder, name = posixpath.split(path)
    return posixpath.basename(folder) if name == "SKILL.md" else name.partition(".")[0]


def _names_of_today(statements: Statements) -> set[str]:
    """Return every name that may still be called for, also those in plugins, behind links and in front matter."""
    tree = statements.today
    callable_files = [
        path for path in tree.files if kind_of(path) != "rules" or _is_in_plugin(path) if tree.exists(path)
    ]
    names = {_name_of(path) for path in callable_files}
    for file in statements.survey.whole.files:
        try:
            names.add(read_front_matter(statements.lines(file.path)).text("name"))
        except Unreadable:
            continue
    return names


def _is_in_plugin(path: str) -> bool:
    return posixpath.basename(posixpath.dirname(path)) in ("skills", "agents", "commands", "prompts")


def _is_the_products_own(statements: Statements, name: str) -> bool:
    """Return whether a plain word after a slash is also a route or a command of the project's own program."""
    if "-" in name:
        return False
    try:
        return bool(
            lines_with(statements.today, [f"{quote}/{name}" for quote in "'\"`"], ["*.md", "*.mdc", ".*"], "-w")
        )
    except git.GitError:
        return True


def _was_handed_over(statements: Statements, citation: Citation, ending: Ending) -> bool:
    """Return whether the change that deleted a skill also wrote a call for it, as when it moves to a shared pack."""
    path, name = citation.path, citation.reference.target
    before, after = (statements.text(tree, path).split("\n") for tree in (ending.before, ending.after))
    written = set(after).difference(before)
    references = (one for file in statements.survey.files if file.path == path for one in file.references)
    calls = [one for one in references if one.kind == "skill" and one.target == name]
    new_calls = [call for call in calls if statements.lines(path)[call.span.line - 1] in written]
    return any(statements.wording(Citation(path, call)).expects_it() for call in new_calls)


def _finding(statements: Statements, citation: Citation, files: list[str]) -> Finding | None:
    wording = statements.wording(citation)
    if not wording.expects_it() or wording.is_example() or wording.shortly_before("installed"):
        return None
    proof = statements.prove_gone(citation, files)
    if not proof or _is_the_products_own(statements, citation.reference.target):
        return None
    if _was_handed_over(statements, citation, proof.ending):
        return None
    name, file = citation.reference.target, next(filter(proof.ending.before.exists, files))
    new_file = statements.survey.history.renamed_to(file)
    what = f"the {kind_of(file)} {name}"
    if new_file and _is_callable(new_file):
        new_name = _name_of(new_file)
        finding = citation.finding(
            f"{what} was renamed {proof.ending.when}, and is now {new_name}", f"write {new_name}"
        )
    else:
        message = f"{what} was removed with {file} {proof.ending.when}"
        finding = citation.finding(message, "name what took its place, or drop the mention")
    return finding._replace(cause=Cause(what, file))
