"""Keeps the environment's keys out of what is stored, wherever an agent has repeated one."""

import os
import re

SHORTEST = 6  # a shorter value is a placeholder, and would blank common words
_NAME = re.compile(r"(KEYS?|TOKEN|SECRETS?|PASSW(OR)?D|CREDENTIALS?|_PASS|_PAT)(?![A-Z])", re.IGNORECASE)
_IN_ADDRESS = re.compile(r"://[^/:@\s]*:([^/@\s]+)@")
_BLANK = "[redacted]"


class Secrets:
    """The values of the environment variables that hold keys, and the passwords in any variable's address."""

    def __init__(self, key_env: str = "") -> None:
        values = {value.strip() for name, value in os.environ.items() if name == key_env or _NAME.search(name)}
        values |= {password for value in os.environ.values() for password in _IN_ADDRESS.findall(value)}
        # The longest first, since one may hold another.
        self._values = sorted((value for value in values if len(value) >= SHORTEST), key=len, reverse=True)

    def blanked(self, text: str) -> str:
        """Return the text with a mark in place of each secret."""
        for value in self._values:
            if value[:SHORTEST] in text:
                text = text.replace(value, _BLANK)
                for cut in range(len(value), SHORTEST - 1, -1):  # a message may have been shortened inside it
                    text = text.replace(f"{value[:cut]}...", _BLANK)
        return text
