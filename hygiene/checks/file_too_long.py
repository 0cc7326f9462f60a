"""Instructions that are longer than an agent will load.

Codex reads one `AGENTS.md` from each folder between the root and its working
directory, and stops at 32 KiB in all. It silently drops the rest, so it never
sees the rules at the end, or those nearest to the code. The finding is on the
line where the limit is reached.

Shorten the files, move what only some tasks need into skills, or raise
`project_doc_max_bytes` in `.codex/config.toml`.
"""

import posixpath
from collections.abc import Iterator

from hygiene.checks.finding import Finding
from hygiene.documents.span import Span
from hygiene.errors import Unreadable
from hygiene.repo import discovery
from hygiene.repo.agents import AGENTS, Agent, SizeLimit
from hygiene.repo.paths import folders_above
from hygiene.repo.tree import Tree
from hygiene.survey.model import Survey


def check(survey: Survey) -> Iterator[Finding]:
    checked = {file.path for file in survey.files}
    for agent in AGENTS:
        if agent.limit and checked:
            # Links can lead several chains to one file.
            by_path = {finding.path: finding for finding in _cut_files(survey, agent, agent.limit)}
            yield from (finding for path, finding in by_path.items() if path in checked)


def _cut_files(survey: Survey, agent: Agent, limit: SizeLimit) -> Iterator[Finding]:
    """A finding for each file within which the limit falls. The files below it are lost for the same reason."""
    tree = survey.tree
    by_folder = _loaded_by_folder(survey, agent)
    contents = {folder: _content(tree, path) for folder, path in by_folder.items()}
    allowed = _allowed_bytes(tree, limit)
    for folder, path in by_folder.items():
        above = [parent for parent in folders_above(path)[1:] if parent in by_folder]
        room = allowed - sum(len(contents[parent]) for parent in above)
        if room < 0 or not contents[folder][room:].strip():
            continue
        line = contents[folder].count(b"\n", 0, room) + 1
        counting = f", counting {' and '.join(by_folder[parent] for parent in reversed(above))}" if above else ""
        yield Finding(
            "file-too-long",
            tree.resolve(path) or path,
            Span.at(line),
            f"{agent.name.title()} stops reading here, after {allowed:,} bytes{counting}; "
            f"it misses the last {len(contents[folder]) - room:,} bytes of this file",
            agent.name,
            ("shorten it, or move what only some tasks need into skills", f"or raise {limit.key} in {limit.settings}"),
        )


def _loaded_by_folder(survey: Survey, agent: Agent) -> dict[str, str]:
    """The one file that the agent takes from each folder."""
    tree = survey.tree
    names = [name for names in agent.first_of for name in names]
    names += [name for listed_in in agent.listed_in for name in discovery.listed_entries(tree, listed_in)]
    by_folder = {}
    for folder in dict.fromkeys(["", *(posixpath.dirname(file.path) for file in survey.whole.files)]):
        paths = (posixpath.join(folder, name) for name in names)
        if first := next((path for path in paths if path in tree.file_set), None):
            by_folder[folder] = first
    return by_folder


def _allowed_bytes(tree: Tree, limit: SizeLimit) -> int:
    configured = discovery.read_agent_setting(tree, limit.settings, limit.key)
    return configured if isinstance(configured, int) and configured > 0 else limit.bytes


def _content(tree: Tree, path: str) -> bytes:
    try:
        return tree.read_bytes(path)
    except Unreadable:  # `invalid` reports it
        return b""
