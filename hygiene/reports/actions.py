"""What a step hands to a GitHub Actions runner: annotations, its summary and its outputs."""

import os
from collections.abc import Iterable, Mapping

from hygiene.terminal import inert

MAX_MESSAGE = 4000
MAX_SUMMARY_BYTES = 1000 * 1000  # the runner rejects more than 1 MiB outright


def annotation(level: str, message: str, **properties: object) -> str:
    escaped = (_escape(str(value)).replace(":", "%3A").replace(",", "%2C") for value in properties.values())
    settings = ",".join(f"{name}={value}" for name, value in zip(properties, escaped, strict=True))
    return f"::{level}{' ' if settings else ''}{settings}::{_escape(message[:MAX_MESSAGE])}"


def add_summary(lines: Iterable[str]) -> None:
    """As many lines as the runner takes. Outside Actions, nothing happens."""
    if not (path := os.environ.get("GITHUB_STEP_SUMMARY")):
        return
    with open(path, "ab") as file:
        for line in lines:
            data = f"{line}\n".encode()
            if file.tell() + len(data) > MAX_SUMMARY_BYTES:
                file.write(b"\nThe rest does not fit here; the log has it.\n")
                break
            file.write(data)


def set_outputs(outputs: Mapping[str, object]) -> None:
    """Only for numbers and words of our own, which need no delimiter."""
    if path := os.environ.get("GITHUB_OUTPUT"):
        with open(path, "a", encoding="utf-8") as file:
            file.writelines(f"{name}={value}\n" for name, value in outputs.items())


def _escape(text: str) -> str:
    return inert(text).replace("%", "%25").replace("\n", "%0A")
