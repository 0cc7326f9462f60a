"""Turns a transcript into a run."""

from dataclasses import replace
from typing import Any

from hygiene.transcripts.model import Transcript
from hygiene.trials.model import MAX_COUNT, Call, Run

MAX_DEPTH = 30  # of a call's arguments


def run_of(transcript: Transcript, run: Run, folder: str = "") -> Run:
    """Return the run with what the transcript says that it did. `folder` is the path of its copy."""
    calls = tuple(
        Call(block.tool, _tidied(dict(block.arguments), folder), block.text, block.failed) for block in transcript.calls
    )
    usage = transcript.usage
    tokens = sum(usage) if usage and max(map(abs, usage)) < MAX_COUNT // 2 else None
    prompt = run.prompt or next((block.text for block in transcript.blocks if block.kind == "user"), "")
    return replace(run, prompt=prompt, answer=transcript.answer, calls=calls, tokens=tokens)


def _tidied(value: Any, folder: str, depth: int = MAX_DEPTH) -> Any:
    """Return arguments with `.` for the copy's path, which would make one call look different in every run."""
    if not depth and isinstance(value, dict | list):
        return "..."
    if isinstance(value, dict):
        return {key: _tidied(item, folder, depth - 1) for key, item in value.items()}
    if isinstance(value, list):
        return [_tidied(item, folder, depth - 1) for item in value]
    return value.replace(folder, ".") if folder and isinstance(value, str) else value
