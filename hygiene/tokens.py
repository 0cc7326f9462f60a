"""The measure of context, wherever we count it."""

CHARACTERS_PER_TOKEN = 4
