"""Keeps AI agents' rules true."""

__version__ = "0.1.0"
