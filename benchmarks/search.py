"""How often `hygiene search` finds the right record, and how often an unrelated query finds nothing.

Usage: python benchmarks/search.py CLONE, where CLONE is a checkout of the repository that search_queries.toml names.
"""

import sys
import tomllib
from pathlib import Path

from hygiene.agents.serving import find
from hygiene.survey.load import survey

QUERIES = tomllib.loads(Path(__file__).with_name("search_queries.toml").read_text("utf-8"))


def report(name: str, passed: list[bool]) -> None:
    tuned, unseen = passed[::2], passed[1::2]
    print(f"{name}: {sum(passed)} of {len(passed)} ({sum(tuned)} among those tuned on, {sum(unseen)} among the others)")


def main(clone: str) -> None:
    repository = survey(clone)
    in_first_three = [
        any(item.id in answers for item in find(repository, query)[:3])
        for query, answers in QUERIES["answered"].items()
    ]
    report("the right record is in the first three", in_first_three)
    report("an unrelated query finds nothing", [not find(repository, query) for query in QUERIES["unrelated"]])


if __name__ == "__main__":
    main(sys.argv[1])
