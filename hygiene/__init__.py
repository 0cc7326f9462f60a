"""Keeps AI agents' rules true. What this module exports is the whole Python API; all else may change."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hygiene.api import check, list_items
    from hygiene.errors import HygieneError
    from hygiene.recall.api import recall_blocks

__version__ = "0.2.0"
__all__ = ["HygieneError", "__version__", "check", "list_items", "recall_blocks"]
_HOMES = {"HygieneError": "errors", "check": "api", "list_items": "api", "recall_blocks": "recall.api"}


def __getattr__(name: str) -> object:
    """Import an exported name on first use, so that the command line starts quickly."""
    if name not in _HOMES:
        raise AttributeError(f"module 'hygiene' has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(f"hygiene.{_HOMES[name]}"), name)
