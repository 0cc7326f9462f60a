"""The programs that a package installs, as its manifest names them."""

import posixpath

from hygiene.untyped import load_json, load_toml, string, table, tables


def programs(path: str, text: str) -> list[str]:
    """Return the names of the programs in a manifest. Raises Unreadable."""
    name = posixpath.basename(path)
    if name == "package.json" and '"bin"' in text:
        return list(table(load_json(text), "bin"))
    if name == "pyproject.toml" and "scripts" in text:
        data = load_toml(text)
        places = (("project", "scripts"), ("project", "gui-scripts"), ("tool", "poetry", "scripts"))
        return [program for keys in places for program in table(data, *keys)]
    if name == "Cargo.toml" and "[[" in text:
        data = load_toml(text)
        return [string(target, "name") for target in (*tables(data, "bin"), *tables(data, "example"))]
    return []
