"""What a step hands to a GitHub Actions runner: annotations, its summary and its outputs."""

import os
from collections.abc import Iterable, Mapping

from hygiene.terminal import inert

MAX_MESSAGE = 4000
MAX_SUMMARY_BYTES = 1000 * 1000  # the runner rejects more than 1 MiB outright


def annotation(level: str, message: str, **properties: object) -> str:
    """Return the workflow command that shows a message at the place that the properties name."""
    settings = ",".join(f"{name}={_escape_property(str(value))}" for name, value in properties.items())
    command = f"{level} {settings}" if settings else level
    return f"::{command}::{_escape_message(message[:MAX_MESSAGE])}"


def add_summary(lines: Iterable[str]) -> None:
    """Append lines of Markdown to the job's summary, as many as the runner takes. Outside Actions, do nothing."""
    path = os.environ.get("GITHUB_STEP_SUMMARY")
    if not path:
        return
    with open(path, "ab") as file:
        for line in lines:
            data = f"{line}\n".encode()
            if file.tell() + len(data) > MAX_SUMMARY_BYTES:
                file.write(b"\nThe rest does not fit here; the log has it.\n")
                break
            file.write(data)


def set_outputs(outputs: Mapping[str, object]) -> None:
    """Set the step's outputs. The values are not escaped, so they must be numbers or words of our own."""
    if path := os.environ.get("GITHUB_OUTPUT"):
        with open(path, "a", encoding="utf-8") as file:
            file.writelines(f"{name}={value}\n" for name, value in outputs.items())


def _escape_message(text: str) -> str:
    return inert(text).replace("%", "%25").replace("\n", "%0A")


def _escape_property(text: str) -> str:
    return _escape_message(text).replace(":", "%3A").replace(",", "%2C")
