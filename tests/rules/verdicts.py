"""What the tests of absolute rules share."""

import pytest

from hygiene.documents.markdown import parse
from hygiene.rules.absolute import find_absolutes


def absolutes(source):
    return [absolute for _, absolute in find_absolutes(parse(source))]


def kinds(source):
    return [absolute.kind for absolute in absolutes(source)]


def lines(source):
    return [absolute.span.line for absolute in absolutes(source)]


def each_line(table):
    """One case for each line of each group, named after the group and its own words."""
    return [
        pytest.param(line.strip(), id=f"{name}: {line.strip()}")
        for name, group in table.items()
        for line in group.strip().split("\n")
    ]
