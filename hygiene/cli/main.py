"""Picks the command, and turns every failure into one line and an exit code."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from importlib import import_module
from typing import NoReturn

from hygiene import __version__
from hygiene.errors import HygieneError, suggestion
from hygiene.terminal import inert, one_line

# Each is a module of this package with configure(parser) and run(args); only the chosen one is imported.
COMMANDS = {
    "check": "find unconditional rules, ended leases and stale references",
    "audit": "rank the rules and records of one or many repositories by risk",
    "explain": "show a check's page",
    "init": "set up the config, baseline, hook, workflow and agents",
    "baseline": "accept today's findings, so that only new ones fail",
    "doctor": "test the set-up",
    "add": "record a decision",
    "list": "list records and leased rules",
    "show": "show one record or leased rule",
    "search": "search the records that are in force",
    "renew": "give a record or a rule a new lease",
    "retire": "end a record or a rule",
    "sweep": "hide expired rules and records from agents",
    "github": "annotate pull requests, open renewal issues and answer their comments",
    "mcp": "serve records to agents over MCP",
    "hook": "answer an agent's hook",
    "trial": "measure whether a rule changes what an agent does",
    "recall": "bring back what a long conversation dropped",
}
INTERRUPTED = 130
CLOSED_PIPE = 141


class Parser(argparse.ArgumentParser):
    """A parser whose complaints are errors of one line, like all others."""

    def error(self, message: str) -> NoReturn:
        raise HygieneError(f"{message} (see {self.prog} --help)")


def console() -> int:
    """Run `main` in a process of its own, which has few cycles to collect and need collect none as it exits."""
    gc.set_threshold(50_000)
    code = main()
    gc.freeze()
    return code


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command line, and return its exit code."""
    config, arguments = _take_config(list(sys.argv[1:] if argv is None else argv))
    name, *rest = _command_first(arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # On Windows a pipe would get the local code page.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    failure = _failure_code(name, rest)
    try:
        code = _dispatch(name, rest, config)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _fail("interrupted", INTERRUPTED)
    except BrokenPipeError:
        _drop_output()
        return CLOSED_PIPE
    except HygieneError as error:
        return _fail(str(error), failure)
    except OSError as error:
        _drop_output()
        return _fail(f"{error.filename or 'cannot finish'}: {error.strerror or error}", failure)
    except Exception as error:
        if os.environ.get("HYGIENE_DEBUG"):
            raise
        return _fail(f"internal error, please report it (HYGIENE_DEBUG=1 shows where): {error!r}", failure)
    return code


def _take_config(arguments: list[str]) -> tuple[str | None, list[str]]:
    """The file of `--config`, which any command takes at any place before `--`, and the other arguments."""
    config, others = None, []
    remaining = iter(arguments)
    for argument in remaining:
        if argument == "--":
            others += [argument, *remaining]
        elif argument == "--config":
            config = next(remaining, "")
        elif argument.startswith("--config="):
            config = argument.removeprefix("--config=")
        else:
            others.append(argument)
    return config, others


def _command_first(arguments: list[str]) -> list[str]:
    """The arguments with the command first, as `--today` may stand before it. With no command, ask for help."""
    today: list[str] = []
    if arguments and arguments[0] == "--today":
        today = arguments[:2]
    elif arguments and arguments[0].startswith("--today="):
        today = arguments[:1]
    command = arguments[len(today) :] or ["--help"]
    return command + today


def _failure_code(name: str, rest: list[str]) -> int:
    """The exit code for an error. An agent takes 2 from a hook as an order to block the user's work."""
    is_hook = name == "hook" or (name.startswith("-") and "hook" in rest)
    return 1 if is_hook else 2


def _dispatch(name: str, rest: list[str], config: str | None) -> int:
    if name in ("-h", "--help", "help"):
        print(_overview())
        return 0
    if name in ("-V", "--version"):
        print(f"hygiene {__version__}")
        return 0
    if name not in COMMANDS:
        raise HygieneError(f"no command {name}; {suggestion(name, list(COMMANDS))}")
    command = import_module(f"hygiene.cli.{name}")
    parser = Parser(prog=f"hygiene {name}", description=command.__doc__, allow_abbrev=False)
    command.configure(parser)
    parser.add_argument("--config", metavar="FILE", help="read this config instead of .hygiene.yaml")  # for --help
    args = parser.parse_args(rest)
    with _config_in_force(config):
        code: int = command.run(args)
    return code


def _config_in_force(config: str | None) -> AbstractContextManager[None]:
    if config is None:
        return nullcontext()
    from hygiene.survey.config_files import chosen_config

    return chosen_config(config)


def _overview() -> str:
    rows = "\n".join(f"  {name:9} {summary}" for name, summary in COMMANDS.items())
    return f"usage: hygiene COMMAND [--help]\n       hygiene --version\n\nKeeps AI agents' rules true.\n\n{rows}"


def _fail(message: str, code: int) -> int:
    print(f"hygiene: {inert(one_line(message))}", file=sys.stderr)
    return code


def _drop_output() -> None:
    """Discard output that cannot be written. Python would try again at exit, and print a traceback."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
