"""Forwards to `repo.checkout`."""

from hygiene.repo.checkout import left_out, submodules

__all__ = ["left_out", "submodules"]
