"""Finds the orders that allow no other way and state no condition."""

from hygiene.rules.absolute.finder import find_absolutes

__all__ = ["find_absolutes"]
