"""JSON, TOML and YAML whose shape nobody has checked. A value of the wrong type counts as an empty one."""

import json
import re
from typing import Any

from hygiene.errors import Unreadable

Table = dict[str, Any]


def load_json(source: str) -> Table:
    """Parse a JSON object. Raises Unreadable."""
    try:
        data = json.loads(source)
    except json.JSONDecodeError as error:
        raise Unreadable(f"not JSON: {error.msg}", error.lineno) from None
    except (RecursionError, ValueError):
        raise Unreadable("nested too deeply, or holds an endless number") from None
    if not isinstance(data, dict):
        raise Unreadable("not a JSON object")
    return data


def load_toml(source: str) -> Table:
    """Parse a TOML document. Raises Unreadable."""
    import tomli  # Cargo and uv accept TOML 1.1, which the standard library's reader refuses

    try:
        return tomli.loads(source)
    except (RecursionError, ValueError) as error:
        cause, _, place = str(error).partition(" (at ")
        line = re.match(r"line (\d+)", place)
        raise Unreadable(f"not TOML: {cause}", int(line[1]) if line else 1) from None


def value_at(data: object, *keys: str) -> object:
    """The value under some nested keys, or None. With no keys it is `data` itself, here and below."""
    for key in keys:
        if not isinstance(data, dict):
            return None
        data = data.get(key)
    return data


def table(data: object, *keys: str) -> Table:
    """The mapping under some keys."""
    value = value_at(data, *keys)
    return value if isinstance(value, dict) else {}


def string(data: object, *keys: str) -> str:
    """The string under some keys."""
    value = value_at(data, *keys)
    return value if isinstance(value, str) else ""


def array(data: object, *keys: str) -> list[Any]:
    """The list under some keys."""
    value = value_at(data, *keys)
    return value if isinstance(value, list) else []


def tables(data: object, *keys: str) -> list[Table]:
    """The mappings in the list under some keys."""
    return [entry for entry in array(data, *keys) if isinstance(entry, dict)]


def strings(data: object, *keys: str) -> list[str]:
    """The strings in the list under some keys."""
    return [entry for entry in array(data, *keys) if isinstance(entry, str)]
