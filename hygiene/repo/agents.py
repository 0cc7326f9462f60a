"""The agents that we know: what shows that a repository uses one, and where it is told to leave a file alone."""

from typing import NamedTuple

from hygiene.repo.tree import Tree

CLAUDE_SETTINGS = ".claude/settings.json"


class Agent(NamedTuple):
    name: str
    title: str
    signs: tuple[str, ...]  # files and folders at the root
    ignore_files: tuple[str, ...] = ()  # in the syntax of .gitignore


# AGENTS.md is read by most of them, so it is the sign of none.
AGENTS = (
    Agent("claude", "Claude Code", ("CLAUDE.md", "CLAUDE.local.md", ".claude")),
    Agent("codex", "Codex", (".codex", "AGENTS.override.md")),
    Agent("cursor", "Cursor", (".cursor", ".cursorrules"), (".cursorignore",)),
    Agent("copilot", "GitHub Copilot", (".github/copilot-instructions.md", ".github/instructions")),
    Agent("gemini", "Gemini CLI", ("GEMINI.md", ".gemini"), (".geminiignore",)),
    Agent("windsurf", "Windsurf", (".windsurf", ".windsurfrules"), (".codeiumignore",)),
    Agent("devin", "Devin", (".devin",), (".devinignore",)),
    Agent("cline", "Cline", (".clinerules",), (".clineignore",)),
    Agent("roo", "Roo Code", (".roo", ".roorules"), (".rooignore",)),
    Agent("kiro", "Kiro", (".kiro",), (".kiroignore",)),
    Agent("junie", "Junie", (".junie",), (".aiignore",)),
    Agent("aider", "Aider", (".aider.conf.yml",), (".aiderignore",)),
    Agent("amazonq", "Amazon Q", (".amazonq",)),
    Agent("continue", "Continue", (".continue", ".continuerules"), (".continueignore",)),
)


def agents_in(tree: Tree) -> list[Agent]:
    """Those with files of their own at the root. A link such as CLAUDE.md -> AGENTS.md counts."""
    return [agent for agent in AGENTS if any(map(tree.exists, agent.signs + agent.ignore_files))]
