"""JSON and TOML whose shape nobody has checked."""

import re
from typing import Any

from hygiene.errors import Unreadable


def load_json(text: str) -> dict[str, Any]:
    import json

    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        raise Unreadable(f"not JSON: {error.msg}", error.lineno) from None
    except (RecursionError, ValueError):
        raise Unreadable("nested too deeply, or holds an endless number") from None
    if not isinstance(data, dict):
        raise Unreadable("not a JSON object")
    return data


def load_toml(text: str) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(text)
    except (RecursionError, ValueError) as error:
        cause, _, place = str(error).partition(" (at ")
        line = re.match(r"line (\d+)", place)
        raise Unreadable(f"not TOML: {cause}", int(line[1]) if line else 1) from None


def table(data: object, *keys: str) -> dict[str, Any]:
    """The mapping under some keys; empty if anything else is there."""
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data if isinstance(data, dict) else {}


def strings(value: object) -> tuple[str, ...]:
    return tuple(part for part in value if isinstance(part, str)) if isinstance(value, list) else ()


def text_at(data: object, key: str) -> str:
    value = table(data).get(key)
    return value if isinstance(value, str) else ""


def require(sign: str, text: str, what: str) -> None:
    """A lock that is only scanned, for speed, must at least look like one."""
    if (conflict := text.find("\n<<<<<<< ")) >= 0:
        raise Unreadable("holds a merge conflict", text.count("\n", 0, conflict) + 2)
    if not re.search(sign, text, re.MULTILINE):
        raise Unreadable(f"not {what}")


def locked_packages(text: str) -> list[tuple[str, str]]:
    """The name and version of each [[package]], as uv, Poetry, PDM and Cargo write them.

    tomllib would take a second over a few megabytes of hashes.
    """
    require(r"^(?:\[\[package\]\]|\[metadata\]|version ?=)", text, "a lock file")
    field = re.compile(r"""\n(name|version) *= *["']([^"'\n]*)["']""")
    packages = []
    for entry in text.split("[[package]]")[1:]:
        fields = dict(field.findall(entry.partition("\n[")[0]))
        if len(fields) == 2:
            packages.append((fields["name"], fields["version"]))
    return packages


def grouped(pairs: list[tuple[str, str]]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for name, version in dict.fromkeys(pairs):
        groups.setdefault(name, []).append(version)
    return groups
