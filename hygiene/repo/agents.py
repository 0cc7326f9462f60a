"""The table of agents. Discovery, `sweep`, `init`, `doctor` and `hook` all read it, so a new agent is one more row."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from hygiene.repo.tree import Tree

SHARED_INSTRUCTIONS = "AGENTS.md"  # most agents read it, so it is the sign of none

# Rules are loaded unasked. The others wait until a person or the agent calls for them.
FileKind = Literal["rules", "skill", "subagent", "command"]


class Loads(NamedTuple):
    """One sort of instruction file, which may stand under any folder of a repository.

    The glob names Markdown or starts with a dot. `*` crosses folders, and never stands in the first folder.
    """

    glob: str
    kind: FileKind = "rules"
    unless: tuple[str, ...] = ()  # globs for what lies among these files and is something else
    dotfiles: bool = True  # whether a file counts whose own name starts with a dot
    nested: bool = True  # whether a plain name counts below the root, where it may be a page of a manual


class ListedIn(NamedTuple):
    """A settings file, in YAML, JSON or TOML, in which one key lists more instruction files."""

    path: str  # under any folder of a repository
    key: str  # with dots between nested keys
    by_name: bool = False  # the entries are file names, looked for in every folder; else they are paths or globs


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


class SizeLimit(NamedTuple):
    """How much of the files from the root down to its working directory an agent loads, taking one in each folder."""

    bytes: int
    settings: str  # the file in which a repository can change it
    key: str


class Agent(NamedTuple):
    """What we know of one agent. Paths count from the root."""

    name: str
    signs: tuple[str, ...] = ()  # files and folders that show that a repository uses it
    loads: tuple[Loads, ...] = ()
    listed_in: tuple[ListedIn, ...] = ()
    first_of: tuple[tuple[str, ...], ...] = ()  # of each list it loads only the first file or folder that is there
    limit: SizeLimit | None = None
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


def _skills(folder: str) -> Loads:
    return Loads(f"{folder}/skills/*/SKILL.md", "skill")


def _pages(folder: str, kind: FileKind) -> Loads:
    """The Markdown files in a folder of subagents or commands, but for the folder's own README."""
    return Loads(f"{folder}/*.md", kind, unless=("*/README.md",))


_CLAUDE_FILES = ("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md")
_COPILOT_FILE = ".github/copilot-instructions.md"
_COPILOT_SIGNS = (_COPILOT_FILE, ".github/instructions")
_CLINE_EXTRAS = (".clinerules/workflows/*", ".clinerules/hooks/*", ".clinerules/skills/*")

AGENTS = (
    Agent(
        "claude",
        signs=("CLAUDE.md", "CLAUDE.local.md", ".claude"),
        loads=(
            Loads("CLAUDE.md"),
            Loads(".claude/rules/*.md"),
            _skills(".claude"),
            _pages(".claude/agents", "subagent"),
            _pages(".claude/commands", "command"),
        ),
        first_of=((*_CLAUDE_FILES, SHARED_INSTRUCTIONS),),
        pointer=Pointer(".claude/rules/hygiene.md", prefers=("CLAUDE.md", ".claude/CLAUDE.md", SHARED_INSTRUCTIONS)),
        deny_list=".claude/settings.json",
        mcp=McpFile(".mcp.json"),
        hooks=HookFile(".claude/settings.json", reading_tools="Read|Edit|Grep|Bash|PowerShell"),
    ),
    Agent(
        "codex",
        signs=(".codex", "AGENTS.override.md"),
        loads=(Loads(SHARED_INSTRUCTIONS), _skills(".agents"), _skills(".codex"), _pages(".codex/prompts", "command")),
        listed_in=(ListedIn(".codex/config.toml", "project_doc_fallback_filenames", by_name=True),),
        first_of=(("AGENTS.override.md", SHARED_INSTRUCTIONS),),
        limit=SizeLimit(32 * 1024, ".codex/config.toml", "project_doc_max_bytes"),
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
        loads=(
            Loads(".cursorrules"),
            Loads(".cursor/rules/*.mdc"),
            Loads(".cursor/rules/*/RULE.md"),
            _skills(".cursor"),
            _pages(".cursor/agents", "subagent"),
            _pages(".cursor/commands", "command"),
        ),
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
        signs=_COPILOT_SIGNS,
        loads=(
            Loads(_COPILOT_FILE),
            Loads(".github/instructions/*.instructions.md"),
            _skills(".github"),
            _pages(".github/agents", "subagent"),
            Loads(".github/chatmodes/*.chatmode.md", "subagent"),
            Loads(".github/prompts/*.prompt.md", "command"),
        ),
        pointer=Pointer(_COPILOT_FILE, prefers=(SHARED_INSTRUCTIONS,)),
        mcp=McpFile(".vscode/mcp.json", key="servers", extra_fields={"type": "stdio"}),
    ),
    Agent("copilot-cli", signs=_COPILOT_SIGNS, mcp=McpFile(".mcp.json")),
    Agent(
        "gemini",
        signs=("GEMINI.md", ".gemini"),
        loads=(Loads("GEMINI.md"), _skills(".gemini"), _pages(".gemini/agents", "subagent")),
        listed_in=(ListedIn(".gemini/settings.json", "context.fileName", by_name=True),),
        pointer=Pointer("GEMINI.md"),
        ignore_file=".geminiignore",
        mcp=McpFile(".gemini/settings.json"),
    ),
    Agent(
        "windsurf",
        signs=(".windsurf", ".windsurfrules"),
        loads=(
            Loads(".windsurfrules"),
            Loads(".windsurf/rules/*.md"),
            _skills(".windsurf"),
            _pages(".windsurf/workflows", "command"),
        ),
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
        signs=(".clinerules", ".cline"),
        loads=(
            Loads(".clinerules"),
            Loads(".clinerules/*.md", unless=_CLINE_EXTRAS, dotfiles=False),
            Loads(".clinerules/*.txt", unless=_CLINE_EXTRAS, dotfiles=False),
            Loads(".cline/rules/*.md"),
            _skills(".clinerules"),
            _skills(".cline"),
            _pages(".clinerules/workflows", "command"),
        ),
        pointer=Pointer(".clinerules/hygiene.md", prefers=(".clinerules",)),
        ignore_file=".clineignore",
    ),
    Agent(
        "roo",
        signs=(".roo", ".roorules"),
        loads=(
            Loads(".roorules"),
            Loads(".roorules-*"),
            Loads(".roo/rules*/*", dotfiles=False),
            _skills(".roo"),
            _pages(".roo/commands", "command"),
        ),
        first_of=((".roo/rules", ".roorules", ".clinerules"), (SHARED_INSTRUCTIONS, "AGENT.md")),
        pointer=Pointer(".roo/rules/hygiene.md", prefers=(".roorules",)),
        ignore_file=".rooignore",
        mcp=McpFile(".roo/mcp.json"),
    ),
    Agent(
        "kiro",
        signs=(".kiro",),
        loads=(Loads(".kiro/steering/*.md"), _skills(".kiro")),
        pointer=Pointer(".kiro/steering/hygiene.md"),
        ignore_file=".kiroignore",
        mcp=McpFile(".kiro/settings/mcp.json"),
    ),
    Agent(
        "junie",
        signs=(".junie",),
        loads=(
            Loads(".junie/guidelines.md"),
            Loads(".junie/guidelines/*.md"),
            Loads(".junie/rules/*.md"),
            Loads(".junie/playbook.md"),
        ),
        first_of=((".junie/AGENTS.md", SHARED_INSTRUCTIONS, ".junie/guidelines.md", ".junie/guidelines"),),
        pointer=Pointer(".junie/guidelines.md", prefers=(".junie/AGENTS.md", SHARED_INSTRUCTIONS)),
        ignore_file=".aiignore",
        mcp=McpFile(".junie/mcp/mcp.json"),
    ),
    Agent(
        "aider",
        signs=(".aider.conf.yml",),
        listed_in=(ListedIn(".aider.conf.yml", "read"),),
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
    # We read these agents' files and keep their ignore files, and `init` sets up nothing for them.
    Agent("amp", loads=(Loads("AGENT.md"),), first_of=((SHARED_INSTRUCTIONS, "AGENT.md", "CLAUDE.md"),)),
    Agent(
        "zed",
        loads=(Loads(".rules"),),
        first_of=(
            (
                *(".rules", ".cursorrules", ".windsurfrules", ".clinerules", _COPILOT_FILE),
                *("AGENT.md", SHARED_INSTRUCTIONS, "CLAUDE.md", "GEMINI.md"),
            ),
        ),
    ),
    Agent(
        "opencode",
        loads=(
            _skills(".opencode"),
            _pages(".opencode/agent*", "subagent"),
            _pages(".opencode/command*", "command"),
        ),
        listed_in=(ListedIn("opencode.json", "instructions"), ListedIn("opencode.jsonc", "instructions")),
        first_of=((SHARED_INSTRUCTIONS, "CLAUDE.md"),),
    ),
    Agent(
        "antigravity",
        loads=(
            Loads(".agent/rules/*.md"),
            Loads(".agents/rules/*.md"),
            _skills(".agent"),
            _pages(".agent/workflows", "command"),
            _pages(".agents/workflows", "command"),
        ),
    ),
    Agent(
        "augment",
        signs=(".augment", ".augment-guidelines"),
        loads=(Loads(".augment/rules/*.md"), Loads(".augment-guidelines")),
        ignore_file=".augmentignore",
    ),
    Agent(
        "kilo",
        signs=(".kilo", ".kilocode"),
        loads=(Loads(".kilo/rules/*.md"), Loads(".kilocode/rules/*.md")),
        ignore_file=".kilocodeignore",
    ),
    Agent(
        "qwen",
        signs=("QWEN.md", ".qwen"),
        loads=(Loads("QWEN.md", nested=False), Loads(".qwen/rules/*.md")),
        ignore_file=".qwenignore",
    ),
    Agent("warp", signs=("WARP.md",), loads=(Loads("WARP.md", nested=False),), ignore_file=".warpindexingignore"),
    Agent("crush", loads=(Loads("CRUSH.md", nested=False),)),
    Agent("replit", loads=(Loads("replit.md", nested=False),)),
    Agent("goose", loads=(Loads(".goosehints"),)),
    Agent("trae", loads=(Loads(".trae/rules/*.md"),)),
    Agent("jetbrains", loads=(Loads(".aiassistant/rules/*.md"),)),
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
