"""Agents' logs as one stream of blocks."""
