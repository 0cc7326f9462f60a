"""The lock files of npm, pnpm, Yarn and Bun. All but npm's are scanned: a YAML parser needs seconds for a large one."""

import re
from collections.abc import Callable

from hygiene.manifests.data import grouped, load_json, require, table, text_at
from hygiene.manifests.model import Lock

_PNPM_SECTION = re.compile(r"\n(?=[a-z])")
_PNPM_KEY = re.compile(r"""^( +)["']?([^\s"'#][^\n"']*?)["']?:(?: +["']?([^\s"']*).*)?$""", re.MULTILINE)
# name@1.0.0(peer@2) since lockfile 6, /name/1.0.0_peer@2 before.
_PNPM_PACKAGE = re.compile(r"""\n  ["']?/?((?:@[^/\s]+/)?[^@/\s]+)[@/](\d[^\s"'(_:]*)""")
_PNPM_TABLES = ("dependencies", "devDependencies", "optionalDependencies")
_YARN_ENTRY = re.compile(r"""\n([^\s#].*):\n(?: .*\n){0,5}? +version:? ["']?([^\s"']+)""")
_BUN_PACKAGE = re.compile(r'\n +"[^"\n]+": \["(@?[^"@\n]+)@([^"\n]+)"')


def _npm(text: str) -> Lock:
    data = load_json(text)
    packages = table(data, "packages")
    if not packages:
        return _npm_before_7(data)
    pairs, placed = [], {}
    for place, entry in packages.items():
        folder, found, name = place.rpartition("node_modules/")
        version = found and (text_at(entry, "version") or text_at(packages.get(text_at(entry, "resolved")), "version"))
        if version:
            pairs.append((name.lower(), version))
            if "node_modules/" not in folder:
                placed[name.lower(), folder.rstrip("/")] = version
    return Lock(grouped(pairs), placed)


def _npm_before_7(data: object) -> Lock:
    pairs, placed, pending = [], {}, [data]
    for holder in pending:
        source, _, folder = text_at(holder, "version").partition(":")
        for name, entry in table(holder, "dependencies").items():
            pending.append(entry)
            if version := text_at(entry, "version"):
                pairs.append((name.lower(), _unaliased(version)))
                if holder is data or source == "file":
                    placed[name.lower(), folder] = _unaliased(version)
    return Lock(grouped(pairs), placed)


def _pnpm(text: str) -> Lock:
    require("^lockfileVersion:", text, "a pnpm lock")
    pairs: list[tuple[str, str]] = []
    placed: dict[tuple[str, str], str] = {}
    for section in _PNPM_SECTION.split(text):
        title = section.partition(":")[0]
        if title == "packages":
            pairs += ((name.lower(), version) for name, version in _PNPM_PACKAGE.findall(section))
        elif title == "importers":
            placed |= _pnpm_importers(section, [])
        elif title in _PNPM_TABLES:
            placed |= _pnpm_importers(section, [".", title])
    return Lock(grouped(pairs + [(name, version) for (name, _), version in placed.items()]), placed)


def _pnpm_importers(section: str, outer: list[str]) -> dict[tuple[str, str], str]:
    """Reads FOLDER > TABLE > NAME, whose version stands on its own line or one level down."""
    placed, keys = {}, list(outer)
    for indent, key, value in _PNPM_KEY.findall(section):
        keys[len(outer) + len(indent) // 2 - 1 :] = [key]
        if value and len(keys) >= 3 and keys[1] in _PNPM_TABLES and keys[3:] in ([], ["version"]):
            version = re.split(r"[(_]", value)[0]
            placed[keys[2].lower(), "" if keys[0] == "." else keys[0]] = _unaliased(version)
    return placed


def _yarn(text: str) -> Lock:
    require(r"^(?:# yarn lockfile|__metadata:| +version:? )", text, "a Yarn lock")
    pairs, resolved = [], {}
    for requests, version in _YARN_ENTRY.findall("\n" + text):
        for request in requests.replace('"', "").split(", "):
            name, at, spec = request[1:].partition("@")
            if at and not spec.startswith("patch:"):
                name = (request[0] + name).lower()
                # Yarn 2 gives every workspace the version 0.0.0-use.local.
                found = spec if spec.startswith("workspace:") else version
                resolved[name, spec] = resolved[name, spec.removeprefix("npm:")] = found
                pairs.append((name, found))
    return Lock(grouped(pairs), resolved=resolved)


def _bun(text: str) -> Lock:
    require('"lockfileVersion"', text, "a Bun lock")
    return Lock(grouped([(name.lower(), version) for name, version in _BUN_PACKAGE.findall(text)]))


def _unaliased(version: str) -> str:
    """The version of `npm:other@1.0.0` or `other@1.0.0`."""
    alias = re.fullmatch(r"(?:npm:|/)?@?[\w./-]+@(\d.*)", version)
    return alias[1] if alias else version


READERS: dict[str, Callable[[str], Lock]] = {
    "package-lock.json": _npm,
    "npm-shrinkwrap.json": _npm,
    "pnpm-lock.yaml": _pnpm,
    "yarn.lock": _yarn,
    "bun.lock": _bun,
}
