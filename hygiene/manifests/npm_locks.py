"""The lock files of npm, pnpm, Yarn and Bun."""

import re

from hygiene.manifests.locks import require_format, versions_by_name
from hygiene.manifests.model import Lock
from hygiene.untyped import Table, load_json, string, table

_PNPM_SECTION = re.compile(r"\n(?=[a-z])")
_PNPM_KEY = re.compile(r"""^( +)["']?([^\s"'#][^\n"']*?)["']?:(?: +["']?([^\s"']*).*)?$""", re.MULTILINE)
# name@1.0.0(peer@2) since lockfile 6, /name/1.0.0_peer@2 before.
_PNPM_PACKAGE = re.compile(r"""\n  ["']?/?((?:@[^/\s]+/)?[^@/\s]+)[@/](\d[^\s"'(_:]*)""")
_PNPM_TABLES = ("dependencies", "devDependencies", "optionalDependencies")
_YARN_ENTRY = re.compile(r"""\n([^\s#].*): *\n(?: .*\n){0,5}? +version:? ["']?([^\s"']+)""")
_BUN_PACKAGE = re.compile(r'\n +"([^"\n]+)": \["@?[^"@\n]+@([^"\n]+)"')
_NAME_IN_BUN_KEY = re.compile(r"(?:@[^/]+/)?[^/]+")


def read_npm_lock(text: str) -> Lock:
    data = load_json(text)
    entries = table(data, "packages")
    if not entries:
        return _read_lock_before_npm_7(data)
    packages, placed = [], {}
    for place, entry in entries.items():
        if "node_modules/" not in place:
            continue
        folder, _, name = place.rpartition("node_modules/")
        # A link to a member of the workspace has its version in that member's entry.
        version = string(entry, "version") or string(entries, string(entry, "resolved"), "version")
        if not version:
            continue
        packages.append((name.lower(), version))
        if "node_modules/" not in folder:
            placed[name.lower(), folder.rstrip("/")] = version
    return Lock(versions_by_name(packages), placed)


def _read_lock_before_npm_7(data: Table) -> Lock:
    packages, placed = [], {}
    parents = [data]  # grows as it is walked
    for parent in parents:
        source, _, folder = string(parent, "version").partition(":")
        for name, entry in table(parent, "dependencies").items():
            parents.append(entry)
            version = _unaliased(string(entry, "version"))
            if not version:
                continue
            packages.append((name.lower(), version))
            if parent is data or source == "file":
                placed[name.lower(), folder] = version
    return Lock(versions_by_name(packages), placed)


def read_pnpm_lock(text: str) -> Lock:
    require_format(text, "^lockfileVersion:", "a pnpm lock")
    packages: list[tuple[str, str]] = []
    placed: dict[tuple[str, str], str] = {}
    for section in _PNPM_SECTION.split(text):
        title = section.partition(":")[0]
        if title == "packages":
            packages += [(name.lower(), version) for name, version in _PNPM_PACKAGE.findall(section)]
        elif title == "importers":
            placed |= _pnpm_importers(section, [])
        elif title in _PNPM_TABLES:
            placed |= _pnpm_importers(section, [".", title])
    packages += [(name, version) for (name, _), version in placed.items()]
    return Lock(versions_by_name(packages), placed)


def _pnpm_importers(section: str, outer_keys: list[str]) -> dict[tuple[str, str], str]:
    """Return versions by name and folder, from keys nested as FOLDER > TABLE > NAME, or as that and > version."""
    placed = {}
    keys = list(outer_keys)
    for indent, key, value in _PNPM_KEY.findall(section):
        depth = len(outer_keys) + len(indent) // 2 - 1
        keys[depth:] = [key]
        if not value or len(keys) < 3:
            continue
        folder, group, name, *inner_keys = keys
        if group in _PNPM_TABLES and inner_keys in ([], ["version"]):
            without_peers = re.split(r"[(_]", value)[0]
            placed[name.lower(), "" if folder == "." else folder] = _unaliased(without_peers)
    return placed


def read_yarn_lock(text: str) -> Lock:
    require_format(text, r"^(?:# yarn lockfile|__metadata:| +version:? )", "a Yarn lock")
    packages, resolved = [], {}
    for requests, locked in _YARN_ENTRY.findall("\n" + text):
        for request in requests.replace('"', "").split(", "):
            at = request.find("@", 1)  # one at the start belongs to a scope
            name, spec = request[:at].lower(), request[at + 1 :]
            if at < 0 or spec.startswith("patch:"):
                continue
            # Yarn 2 gives every workspace the version 0.0.0-use.local.
            version = spec if spec.startswith("workspace:") else locked
            resolved[name, spec] = resolved[name, spec.removeprefix("npm:")] = version
            packages.append((name, version))
    return Lock(versions_by_name(packages), resolved=resolved)


def read_bun_lock(text: str) -> Lock:
    """Read bun.lock, whose keys say where a copy sits: `ms` at the top, and `debug/ms` under a package or a member."""
    require_format(text, '"lockfileVersion"', "a Bun lock")
    entries = _BUN_PACKAGE.findall(text)
    members = {key: version.removeprefix("workspace:") for key, version in entries if version.startswith("workspace:")}
    packages, placed = [], {}
    for key, version in entries:
        *parents, name = _NAME_IN_BUN_KEY.findall(key) or [key]
        packages.append((name.lower(), version))
        parent = "/".join(parents)
        if not parent:
            placed[name.lower(), ""] = version
        elif parent in members:
            placed[name.lower(), members[parent]] = version
    return Lock(versions_by_name(packages), placed)


def _unaliased(version: str) -> str:
    """Return the version alone, from `npm:other@1.0.0` or `other@1.0.0`."""
    alias = re.fullmatch(r"(?:npm:|/)?@?[\w./-]+@(\d.*)", version)
    return alias[1] if alias else version


LOCK_READERS = {
    "package-lock.json": read_npm_lock,
    "npm-shrinkwrap.json": read_npm_lock,
    "pnpm-lock.yaml": read_pnpm_lock,
    "yarn.lock": read_yarn_lock,
    "bun.lock": read_bun_lock,
}
