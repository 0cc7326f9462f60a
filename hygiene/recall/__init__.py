"""Chooses from a long conversation what the next request needs."""
