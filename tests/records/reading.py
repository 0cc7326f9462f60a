"""Reading a record from a string."""

from hygiene.config import DEFAULT_LIFETIMES
from hygiene.records.reader import read_records

PATH = "docs/adr/0007-queue.md"
BODY = "\n\n## Context\n\nJobs pile up at night.\n\n## Decision\n\nWe put them in a queue.\n"


def read(text, path=PATH, **options):
    """The one record in a text, or None."""
    (record,) = read_all(text, path, **options).records or (None,)
    return record


def read_all(text, path=PATH, **options):
    return read_records(path, text, DEFAULT_LIFETIMES, **options)


def adr(head, tail=""):
    """A small ADR with these lines below its title, or above it if they are front matter."""
    return (f"{head}\n\n# 7. Queue" if head.startswith(("---", "+++")) else f"# 7. Queue\n\n{head}") + BODY + tail


def leases(record):
    return [f"{lease.kind} {lease.terms()}".strip() for lease in record.leases]
