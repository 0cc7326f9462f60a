"""package.json."""

from hygiene.manifests.data import load_json, strings, table, text_at
from hygiene.manifests.model import Dependency, Ecosystem, Lock, Manifest


def read_manifest(name: str, text: str) -> Manifest:
    data = load_json(text)
    specs: dict[str, object] = {}
    # A later table outranks an earlier one: a peer's range says what users may have, not what is installed.
    for key in ("engines", "peerDependencies", "devDependencies", "dependencies", "optionalDependencies"):
        specs |= table(data, key)
    manager, _, version = text_at(data, "packageManager").partition("@")
    if version:
        specs[manager] = version.partition("+")[0]
    workspaces = data.get("workspaces")
    return Manifest(
        [Dependency(package, spec) for package, spec in specs.items() if isinstance(spec, str)],
        strings(workspaces) or strings(table(workspaces).get("packages")),
        name=text_at(data, "name"),
    )


def read_lock(name: str, text: str) -> Lock:
    from hygiene.manifests.npm_locks import READERS

    return READERS[name](text)


ECOSYSTEM = Ecosystem("npm", str.lower, read_manifest, read_lock)
