"""Places in a file."""

from typing import NamedTuple


class Span(NamedTuple):
    """Lines and columns count from 1, columns in characters; `end_column` is just past the last character."""

    line: int
    column: int
    end_line: int
    end_column: int

    @classmethod
    def at(cls, line: int) -> "Span":
        """A whole line, where no narrower place is known."""
        return cls(line, 1, line, 1)

    def text_in(self, lines: list[str]) -> str:
        """The text that it covers in a file's lines."""
        covered = lines[self.line - 1 : self.end_line]
        covered[-1] = covered[-1][: self.end_column - 1]
        return "\n".join(covered)[self.column - 1 :]


class Problem(NamedTuple):
    """Something that could not be read, and why."""

    line: int
    cause: str
