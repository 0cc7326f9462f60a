"""The failures that a user can mend, as opposed to faults of ours."""

from collections.abc import Sequence


class HygieneError(Exception):
    """The job cannot be done. The message is one line for the user, and the command exits 2."""


class Unreadable(HygieneError):
    """A piece of text cannot be read. Whoever knows the file adds its name."""

    def __init__(self, cause: str, line: int = 1) -> None:
        super().__init__(cause)
        self.cause = cause
        self.line = line

    def within(self, path: object) -> HygieneError:
        """The same error, with the name of its file."""
        return HygieneError(f"{path}:{self.line}: {self.cause}")


def suggestion(word: str, choices: Sequence[str]) -> str:
    """The tail of a message about a misspelt word: the nearest choice, else all of them."""
    from difflib import get_close_matches

    if nearest := get_close_matches(word.lower(), choices, n=1):
        return f"did you mean {nearest[0]}?"
    return f"expected one of {', '.join(choices)}"
