"""The table of agents. Discovery, `sweep`, `init`, `doctor` and `hook` all read it, so a new agent is one more row."""

from collections.abc import Mapping
from typing import NamedTuple

from hygiene.repo.tree import Tree

SHARED_INSTRUCTIONS = "AGENTS.md"  # most agents read it, so it is the sign of none


class Loads(NamedTuple):
    """One sort of instruction file, which may stand under any folder of a repository.

    The glob names Markdown or starts with a dot. Its first part holds no wildcard, and `*` crosses folders.
    """

    glob: str
    unless: tuple[str, ...] = ()  # globs for what lies among these files and is something else
    dotfiles: bool = True  # whether a file counts whose own name starts with a dot


class ListedIn(NamedTuple):
    """A YAML file in which one key lists more instruction files."""

    name: str
    key: str


class Pointer(NamedTuple):
    """Where `init` puts the block that points an agent to the records."""

    path: str  # created if need be
    prefers: tuple[str, ...] = ()  # the first of these that exists is used instead
    front_matter: str = ""  # what makes a new file at `path` load in every conversation


class McpFile(NamedTuple):
    """The JSON or TOML file that lists an agent's MCP servers."""

    path: str
    key: str = "mcpServers"
    extra_fields: Mapping[str, str] = {}  # what a JSON entry needs besides its command


class HookFile(NamedTuple):
    """The JSON file that lists an agent's hooks, in Claude Code's format."""

    path: str
    reading_tools: str  # a matcher for the tools that can show a file
    note: str = ""  # what the user must do before new hooks run


class Agent(NamedTuple):
    """What we know of one agent. Paths count from the root."""

    name: str
    signs: tuple[str, ...]  # files and folders that show that a repository uses it
    loads: tuple[Loads, ...] = ()
    listed_in: ListedIn | None = None
    pointer: Pointer | None = None
    ignore_file: str | None = None  # in the syntax of .gitignore
    deny_list: str | None = None  # JSON settings with `permissions.deny`
    mcp: McpFile | None = None
    hooks: HookFile | None = None


class RuleGenerator(NamedTuple):
    """A tool that writes the agents' files from sources of its own."""

    name: str
    folder: str  # of its sources
    pointer: Pointer
    other_folders: tuple[str, ...] = ()  # inside that one, and holding no rules


_CLINE_EXTRAS = (".clinerules/workflows/*", ".clinerules/hooks/*", ".clinerules/skills/*")

AGENTS = (
    Agent(
        "claude",
        signs=("CLAUDE.md", "CLAUDE.local.md", ".claude"),
        loads=(Loads("CLAUDE.md"), Loads(".claude/rules/*.md")),
        pointer=Pointer(".claude/rules/hygiene.md", prefers=("CLAUDE.md", ".claude/CLAUDE.md", SHARED_INSTRUCTIONS)),
        deny_list=".claude/settings.json",
        mcp=McpFile(".mcp.json"),
        hooks=HookFile(".claude/settings.json", reading_tools="Read|Edit|Grep|Bash|PowerShell"),
    ),
    Agent(
        "codex",
        signs=(".codex", "AGENTS.override.md"),
        loads=(Loads(SHARED_INSTRUCTIONS),),
        pointer=Pointer(SHARED_INSTRUCTIONS, prefers=("AGENTS.override.md",)),
        mcp=McpFile(".codex/config.toml", key="mcp_servers"),
        hooks=HookFile(
            ".codex/hooks.json",
            reading_tools="Bash",
            note="Codex runs a project's hooks once you have trusted them, under /hooks.",
        ),
    ),
    Agent(
        "cursor",
        signs=(".cursor", ".cursorrules"),
        loads=(Loads(".cursorrules"), Loads(".cursor/rules/*.mdc")),
        pointer=Pointer(
            ".cursor/rules/hygiene.mdc",
            prefers=(SHARED_INSTRUCTIONS, ".cursorrules"),
            front_matter="description: Recorded decisions\nalwaysApply: true",
        ),
        ignore_file=".cursorignore",
        mcp=McpFile(".cursor/mcp.json"),
    ),
    Agent(
        "copilot",
        signs=(".github/copilot-instructions.md", ".github/instructions"),
        loads=(Loads(".github/copilot-instructions.md"), Loads(".github/instructions/*.instructions.md")),
        pointer=Pointer(".github/copilot-instructions.md", prefers=(SHARED_INSTRUCTIONS,)),
        mcp=McpFile(".vscode/mcp.json", key="servers", extra_fields={"type": "stdio"}),
    ),
    Agent(
        "gemini",
        signs=("GEMINI.md", ".gemini"),
        loads=(Loads("GEMINI.md"),),
        pointer=Pointer("GEMINI.md"),
        ignore_file=".geminiignore",
        mcp=McpFile(".gemini/settings.json"),
    ),
    Agent(
        "windsurf",
        signs=(".windsurf", ".windsurfrules"),
        loads=(Loads(".windsurfrules"), Loads(".windsurf/rules/*.md")),
        pointer=Pointer(".windsurf/rules/hygiene.md", prefers=(".windsurfrules",), front_matter="trigger: always_on"),
        ignore_file=".codeiumignore",
    ),
    Agent(
        "devin",
        signs=(".devin",),
        loads=(Loads(".devin/rules/*.md"),),
        pointer=Pointer(".devin/rules/hygiene.md", front_matter="trigger: always_on"),
        ignore_file=".devinignore",
        mcp=McpFile(".devin/mcp_config.json"),
    ),
    Agent(
        "cline",
        signs=(".clinerules",),
        loads=(
            Loads(".clinerules"),
            Loads(".clinerules/*.md", unless=_CLINE_EXTRAS, dotfiles=False),
            Loads(".clinerules/*.txt", unless=_CLINE_EXTRAS, dotfiles=False),
        ),
        pointer=Pointer(".clinerules/hygiene.md", prefers=(".clinerules",)),
        ignore_file=".clineignore",
    ),
    Agent(
        "roo",
        signs=(".roo", ".roorules"),
        loads=(
            Loads(".roorules"),
            Loads(".roo/rules*/*.md", dotfiles=False),
            Loads(".roo/rules*/*.txt", dotfiles=False),
        ),
        pointer=Pointer(".roo/rules/hygiene.md", prefers=(".roorules",)),
        ignore_file=".rooignore",
        mcp=McpFile(".roo/mcp.json"),
    ),
    Agent(
        "kiro",
        signs=(".kiro",),
        loads=(Loads(".kiro/steering/*.md"),),
        pointer=Pointer(".kiro/steering/hygiene.md"),
        ignore_file=".kiroignore",
        mcp=McpFile(".kiro/settings/mcp.json"),
    ),
    Agent(
        "junie",
        signs=(".junie",),
        loads=(Loads(".junie/guidelines.md"),),
        pointer=Pointer(".junie/guidelines.md", prefers=(".junie/AGENTS.md",)),
        ignore_file=".aiignore",
        mcp=McpFile(".junie/mcp/mcp.json"),
    ),
    Agent(
        "aider",
        signs=(".aider.conf.yml",),
        listed_in=ListedIn(".aider.conf.yml", key="read"),
        ignore_file=".aiderignore",
    ),
    Agent(
        "amazonq",
        signs=(".amazonq",),
        loads=(Loads(".amazonq/rules/*.md"),),
        pointer=Pointer(".amazonq/rules/hygiene.md"),
        mcp=McpFile(".amazonq/mcp.json"),
    ),
    Agent(
        "continue",
        signs=(".continue", ".continuerules"),
        loads=(Loads(".continuerules"), Loads(".continue/rules/*.md")),
        pointer=Pointer(".continue/rules/hygiene.md", prefers=(".continuerules",)),
        ignore_file=".continueignore",
        mcp=McpFile(".continue/mcpServers/hygiene.json"),
    ),
)

GENERATORS = (
    RuleGenerator(
        "apm",
        ".apm/instructions",
        Pointer(
            ".apm/instructions/hygiene.instructions.md",
            front_matter='description: Recorded decisions\napplyTo: "**"',
        ),
    ),
    RuleGenerator("ruler", ".ruler", Pointer(".ruler/hygiene.md"), other_folders=("skills", "agents")),
    RuleGenerator(
        "rulesync",
        ".rulesync/rules",
        Pointer(
            ".rulesync/rules/hygiene.md",
            front_matter='root: false\ntargets: ["*"]\ndescription: Recorded decisions',
        ),
    ),
)


def agents_in(tree: Tree) -> list[Agent]:
    """The agents that have files of their own at the root. A link such as CLAUDE.md -> AGENTS.md counts."""
    return [agent for agent in AGENTS if any(path and tree.exists(path) for path in (*agent.signs, agent.ignore_file))]
