"""The one place where hygiene runs a user's commands: each in a process group of its own, under a time limit."""

import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self

from hygiene.repo.text import decode_output
from hygiene.terminal import one_line
from hygiene.trials.run import janitor

MAX_OUTPUT = 64 * 1024 * 1024
NOT_FOUND = 9009 if sys.platform == "win32" else 127  # a shell's exit for a program that it cannot find
# The name that a line starts with. A path does not count, since a run may create it.
_PROGRAM = re.compile(r"\s*(\w[\w.+-]*)(?:\s*$|\s+[^\s(])")
CommandLine = str | tuple[str, ...]  # a line for the shell, or a program and its arguments


class HarnessFailure(Exception):
    """The harness let a run down. That says nothing about the agent."""


class Finished(NamedTuple):
    """A command's exit code and output."""

    code: int
    out: str
    err: str

    @property
    def last_line(self) -> str:
        """The last line of its errors, else of its output."""
        printed = self.err.strip() or self.out.strip()
        return one_line(printed.rpartition("\n")[2])

    @property
    def complaint(self) -> str:
        return self.last_line or f"exit {self.code}"

    def explain(self, problem: str) -> str:
        """Return the problem, followed by the last line if anything was printed."""
        return f"{problem}: {self.last_line}" if self.last_line else problem


class Processes:
    """A scratch folder, and all processes that run in it. Leaving the `with` ends them and removes it."""

    def __enter__(self) -> Self:
        self.folder = Path(tempfile.mkdtemp(prefix="hygiene-trial-")).resolve()
        self.stopped = threading.Event()
        self._janitor = subprocess.Popen(
            [sys.executable, "-I", "-S", janitor.__file__, str(self.folder)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            start_new_session=True,
        )
        return self

    def __exit__(self, *_: object) -> None:
        self._janitor.communicate()

    def start(self, command: CommandLine, stdin: Path, **options: Any) -> "subprocess.Popen[bytes]":
        """Start a command in a process group of its own, which the janitor knows of."""
        if sys.platform == "win32":
            with stdin.open("rb") as reader:
                process = subprocess.Popen(command, shell=isinstance(command, str), stdin=reader, **options)
            self._announce(f"+{process.pid}")
            return process
        # The process tells the janitor of itself, so there is no moment at which killing us would orphan it.
        words = ("/bin/sh", "-c", command) if isinstance(command, str) else command
        announced = ("/bin/sh", "-c", 'echo "+$$" >&0; input=$1; shift; exec "$@" < "$input"', "sh", str(stdin))
        return subprocess.Popen([*announced, *words], stdin=self._janitor.stdin, start_new_session=True, **options)

    def end(self, process: "subprocess.Popen[bytes]") -> None:
        janitor.end_group(process.pid)
        process.wait()
        self._announce(f"-{process.pid}")

    def _announce(self, line: str) -> None:
        assert self._janitor.stdin
        with suppress(OSError):  # on Windows, Ctrl-C reaches the janitor too
            self._janitor.stdin.write(f"{line}\n".encode())


@dataclass(frozen=True)
class Workspace:
    """Where one run's commands are run."""

    processes: Processes
    folder: Path
    env: dict[str, str]
    timeout: float

    def run(self, command: CommandLine, what: str, stdin: str = "") -> Finished:
        """Run a command to its end. Raises HarnessFailure, calling it `what`, if it cannot start or takes too long."""
        # Files, not pipes: a pipe stays open for as long as any child of the command lives.
        with tempfile.TemporaryDirectory(dir=self.processes.folder, ignore_cleanup_errors=True) as streams:
            given, out, err = (Path(streams, name) for name in ("in", "out", "err"))
            given.write_bytes(stdin.encode(errors="replace"))
            try:
                with out.open("wb") as writer, err.open("wb") as complainer:
                    options = {"cwd": self.folder, "env": self.env, "stdout": writer, "stderr": complainer}
                    process = self.processes.start(command, given, **options)
            except OSError as error:
                raise HarnessFailure(f"{what} cannot start: {error.strerror}") from None
            except UnicodeError:
                raise HarnessFailure(f"{what} cannot start: its words need a UTF-8 locale") from None
            try:
                return Finished(self._wait(process, what, (out, err)), read_capped(out), read_capped(err))
            finally:
                self.processes.end(process)

    def _wait(self, process: "subprocess.Popen[bytes]", what: str, outputs: tuple[Path, Path]) -> int:
        """Return the exit code. Raises HarnessFailure at the limit on time or output, or if the trial is stopped."""
        deadline = time.monotonic() + self.timeout
        while True:
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.1)
            if any(os.path.getsize(output) > MAX_OUTPUT for output in outputs):
                raise HarnessFailure(f"{what} printed more than {MAX_OUTPUT >> 20} MiB")
            if process.returncode is not None:
                return process.returncode
            if self.processes.stopped.is_set():
                raise HarnessFailure("the trial was stopped")
            if time.monotonic() > deadline:
                raise HarnessFailure(f"{what} timed out after {self.timeout:g} s")


def flaw_in(line: str, *, installed: bool) -> str:
    """Say why the shell could never run a line, without running it; empty if it could.

    Unless `installed`, programs may yet appear, so only the syntax is checked.
    """
    if sys.platform == "win32":  # cmd has no way to ask
        return ""
    parsed = _ask_shell("-n", "-c", "--", line)
    if parsed.returncode:
        return one_line(decode_output(parsed.stderr), 200)
    has_fallback = "||" in line
    program = _PROGRAM.match(line)
    if not installed or has_fallback or not program:
        return ""
    return f"{program[1]} is not found" if _ask_shell("-c", f"command -v {program[1]}").returncode else ""


def _ask_shell(*words: str) -> "subprocess.CompletedProcess[bytes]":
    command = [word.encode(errors="replace") for word in ("/bin/sh", *words)]
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)


def read_capped(path: Path) -> str:
    """Return the text of a file that a command wrote, up to the limit on output."""
    with path.open("rb") as file:
        data = file.read(min(MAX_OUTPUT, os.fstat(file.fileno()).st_size))
    return decode_output(data)
