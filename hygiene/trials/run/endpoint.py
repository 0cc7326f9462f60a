"""A small agent around an OpenAI-compatible endpoint.

It runs as a program in a run's copy: the request is JSON on stdin, and the conversation is printed as chat messages.
"""

import json
import os
import sys
import time
import urllib.request
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlsplit

from hygiene.repo.text import decode_output, unify_line_ends
from hygiene.terminal import one_line
from hygiene.untyped import Table

MAX_TURNS = 25
MAX_RESULT = 20_000
MAX_REPLY = 16 * 1024 * 1024
PAUSES = (1, 4, 15)  # seconds before each new try, when the endpoint is busy
_BUSY = (429, 502, 503, 529)
_TOOLS = {
    "list_files": ("List the files of the repository.", ()),
    "read_file": ("Read a file of the repository.", ("path",)),
    "write_file": ("Create or replace a file of the repository.", ("path", "content")),
}


class _NoRedirect(urllib.request.HTTPRedirectHandler):
    """Refuses redirects, since urllib would send the key on to wherever it is pointed."""

    def redirect_request(self, *_: Any, **__: Any) -> None:
        return None


def converse(request: Table) -> list[Table]:
    """Ask the model until it calls no more tools, and return the conversation with each reply's usage."""
    messages: list[Table] = [{"role": "system", "content": request["context"]}] if request["context"] else []
    messages.append({"role": "user", "content": request["prompt"]})
    body = {key: request[key] for key in ("model", "temperature", "max_tokens") if request[key] is not None}
    if request["tools"]:
        body["tools"] = [_schema(name, *tool) for name, tool in _TOOLS.items()]
    log = list(messages)
    for _ in range(MAX_TURNS):
        reply = _post(request, body | {"messages": messages})
        message = {"role": "assistant"} | reply["choices"][0]["message"]
        calls = message.get("tool_calls") or []
        results = [{"role": "tool", "tool_call_id": call.get("id"), "content": _run_tool(call)} for call in calls]
        messages += [message, *results]
        log += [message | {"usage": reply.get("usage")}, *results]
        if not calls or not request["tools"]:
            break
    return log


def _schema(name: str, description: str, arguments: tuple[str, ...]) -> Table:
    properties = {argument: {"type": "string"} for argument in arguments}
    parameters = {"type": "object", "properties": properties, "required": list(arguments)}
    return {"type": "function", "function": {"name": name, "description": description, "parameters": parameters}}


def _post(request: Table, body: Table) -> Any:
    """Ask for one completion, trying again while the endpoint is busy."""
    address = urlsplit(request["endpoint"])
    path = address.path.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
    headers = {"Content-Type": "application/json", "User-Agent": "rule-hygiene"}
    if request["key_env"]:
        headers["Authorization"] = f"Bearer {os.environ[request['key_env']].strip()}"
    local = address.hostname in ("localhost", "127.0.0.1", "::1")
    opener = urllib.request.build_opener(_NoRedirect, urllib.request.ProxyHandler({} if local else None))
    post = urllib.request.Request(address._replace(path=path).geturl(), json.dumps(body).encode(), headers)
    pauses = list(PAUSES)
    while True:
        try:
            with opener.open(post) as response:
                return json.loads(response.read(MAX_REPLY))
        except HTTPError as error:
            if error.code not in _BUSY or not pauses:
                raise
            time.sleep(pauses.pop(0))


def _run_tool(call: Table) -> str:
    """Return a tool's result. The model's mistakes go back to the model, as errors."""
    name, root = call["function"]["name"], Path.cwd().resolve()
    if name not in _TOOLS:
        return f"Error: no tool {name}"
    try:
        if name == "list_files":
            return _list_files(root)
        return _read_or_write(name, call["function"]["arguments"], root)
    except OSError as error:
        return f"Error: {error.strerror}"
    except (ValueError, LookupError, TypeError):
        return f"Error: {name} takes the strings {' and '.join(_TOOLS[name][1])}"


def _list_files(root: Path) -> str:
    paths = (path.relative_to(root) for path in root.rglob("*") if path.is_file())
    return "\n".join(sorted(path.as_posix() for path in paths if path.parts[0] != ".git"))[:MAX_RESULT]


def _read_or_write(name: str, arguments: Any, root: Path) -> str:
    if isinstance(arguments, str):
        arguments = json.loads(arguments)
    path: Path = (root / arguments["path"]).resolve()
    if not path.is_relative_to(root) or path.is_relative_to(root / ".git"):
        return "Error: that path is outside the repository"
    if name == "read_file":
        return unify_line_ends(decode_output(path.read_bytes()))[:MAX_RESULT]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(arguments["content"], "utf-8")
    return "Written."


def main() -> None:
    try:
        print(json.dumps(converse(json.load(sys.stdin))))
    except HTTPError as error:
        sys.exit(f"the endpoint answered {error.code}: {one_line(decode_output(error.read(2000)))}")
    except (OSError, HTTPException) as error:
        sys.exit(f"cannot reach the endpoint: {getattr(error, 'reason', error)}")
    except (ValueError, LookupError, TypeError, AttributeError):
        sys.exit("the endpoint's answer is not a chat completion")


if __name__ == "__main__":
    main()
