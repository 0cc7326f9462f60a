"""Files that fix the version of a runtime or a tool: .nvmrc and its kin, .tool-versions, mise and rust-toolchain."""

import posixpath
import re
from collections.abc import Iterator

from hygiene.manifests.model import Dependency, Ecosystem, Manifest
from hygiene.untyped import load_toml, string, table

_ONE_TOOL = {
    ".nvmrc": "node",
    ".node-version": "node",
    ".bun-version": "bun",
    ".dvmrc": "deno",
    ".python-version": "python",
    ".ruby-version": "ruby",
    ".go-version": "go",
    ".java-version": "java",
    ".php-version": "php",
    ".swift-version": "swift",
    ".terraform-version": "terraform",
    "rust-toolchain": "rust",
}
_MISE_FILES = ("mise.toml", ".mise.toml")
FILE_NAMES = (*_ONE_TOOL, *_MISE_FILES, "rust-toolchain.toml", ".tool-versions", ".sdkmanrc")
_SPELLINGS = {"nodejs": "node", "golang": "go", "dotnet-core": "dotnet"}
# A distribution may come first, as in temurin-21.0.2. `lts/iron` and `nightly-2025-01-01` give no number.
_NUMBER = re.compile(r"(?!nightly|beta)(?:[a-z]+-|v)?(\d+(?:\.\d+){0,2})(?![\d/])")


def normalise(name: str) -> str:
    """Return a tool's usual name, without the place that mise gets it from: `npm:prettier`, `aqua:owner/name`."""
    own_name = re.split(r"[:/]", name.lower())[-1]
    return _SPELLINGS.get(own_name, own_name)


def project_folder(path: str) -> str | None:
    folder, name = posixpath.split(path)
    return folder if name in FILE_NAMES else None


def read_manifest(name: str, text: str) -> Manifest:
    return Manifest(
        [Dependency(normalise(tool), _number(version), is_tool=True) for tool, version in _pins(name, text)]
    )


def _pins(name: str, text: str) -> Iterator[tuple[str, str]]:
    """Yield each tool with its version as written. A tool may have several."""
    if name in _MISE_FILES:
        yield from _mise_pins(text)
    elif name.startswith("rust-toolchain") and "[toolchain]" in text:
        yield "rust", string(load_toml(text), "toolchain", "channel")
    else:
        for line in text.split("\n"):
            words = line.partition("#")[0].replace("=", " ").split()
            if name in _ONE_TOOL:
                words = [_ONE_TOOL[name], *words]
            yield from ((words[0], version) for version in words[1:])


def _mise_pins(text: str) -> Iterator[tuple[str, str]]:
    for tool, wanted in table(load_toml(text), "tools").items():
        choices = wanted if isinstance(wanted, list) else [wanted]
        for choice in choices:
            yield tool, string(choice) or string(choice, "version")


def _number(version: str) -> str:
    match = _NUMBER.match(version)
    return match[1] if match else ""


# As in a range of npm's, 22 stands for every 22.x.
ECOSYSTEM = Ecosystem(
    "runtimes",
    "npm",
    normalise,
    ".tool-versions",
    read_manifest,
    endings=FILE_NAMES,
    project_folder=project_folder,
    pins_tools=True,
)
