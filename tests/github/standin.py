"""A stateful stand-in for one GitHub repository, served over HTTP on loopback."""

import json
import os
import re
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit

from tests.github.gitstore import GitStore
from tests.github.routes import ROUTES, Refusal

TOKEN = "stand-in-token-5f2c"
BOT = "github-actions[bot]"
CLOSING = re.compile(r"(?i)\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?\s+(?:#|GH-|\S+/issues/)(\d+)")


@dataclass
class Thread:
    """An issue or, if it has a head, a pull request."""

    number: int
    author: str
    title: str
    body: str = ""
    labels: list = field(default_factory=list)
    assignees: list = field(default_factory=list)
    state: str = "open"
    state_reason: str | None = None
    comments: list = field(default_factory=list)
    head: str = ""
    merged: bool = False
    last_sha: str = ""
    closed_by: str = ""


class Request(NamedTuple):
    verb: str
    path: str
    query: dict
    body: dict | None

    @property
    def repository(self):
        return "/".join(self.path.split("/")[2:4])


@dataclass
class Fault:
    request: str  # a regex for "VERB path"
    status: int | None  # None drops the connection, which is what a timeout comes to
    message: str = "Server Error"
    headers: dict = field(default_factory=dict)
    after: bool = False  # the request takes effect first
    times: int = 1
    skip: int = 0


class StandIn:
    name = "acme/shop"

    def __init__(self, git_root, prefix=""):
        self.store = GitStore(git_root)
        self.prefix = prefix
        self.lock = threading.RLock()
        self.reset()
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.server.hub = self
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        self.repo_url = f"{self.url}/repos/{self.name}"
        threading.Thread(target=self.server.serve_forever, args=(0.01,), daemon=True).start()

    def reset(self):
        self.login = BOT  # whose token it is
        self.roles = {"maya": "admin", "wren": "write", "milo": "maintain", "tess": "triage"}
        self.denied = set()  # such as "issues: write"
        self.has_issues = self.allows_pulls = True
        self.threads, self.elsewhere = {}, {}
        self.numbers = count(1)
        self.departed = {}  # by number: the thread of a transferred issue, or None for a deleted one
        self.milestones = []
        self.accounts = {}  # the login behind each commit author's address
        self.former_names = set()
        self.unlisted = set()  # numbers that a lagging listing leaves out
        self.faults, self.requests = [], []
        self.before = lambda request: None  # lets a test act between two requests

    def stop(self):
        self.server.shutdown()
        self.server.server_close()

    def add(self, author, title, body="", **fields):
        number = next(self.numbers)
        self.threads[number] = Thread(number, author, title, body, **fields)
        return self.threads[number]

    def issues(self, state="open"):
        return [thread for thread in self.threads.values() if not thread.head and state in ("all", thread.state)]

    def pulls(self, state="open"):
        return [thread for thread in self.threads.values() if thread.head and state in ("all", thread.state)]

    def writes(self):
        return [f"{request.verb} {request.path}" for request in self.requests if request.verb != "GET"]

    def remove(self, issue, transferred=False):
        """Delete an issue, or transfer it to acme/other."""
        del self.threads[issue.number]
        self.departed[issue.number] = issue if transferred else None
        if transferred:
            self.elsewhere[f"acme/other#{issue.number}"] = issue

    def fail(self, *args, **options):
        self.faults.append(Fault(*args, **options))

    def close(self, thread, login="maya"):
        thread.state, thread.state_reason, thread.closed_by = "closed", "completed", login
        thread.last_sha = thread.head and self.store.tip(thread.head)

    def merge(self, pull):
        """As the merge button does: closing keywords count in the body and in commit messages."""
        words = f"{pull.body}\n{self.store.git('log', '--format=%B', f'main..{pull.head}')}"
        self.store.move("main", self.store.merge(pull.head))
        pull.merged = True
        for number in [pull.number, *map(int, CLOSING.findall(words))]:
            self.close(self.threads[number])

    def answer(self, request, authorization):
        """(status, body, headers), or None to drop the connection."""
        self.requests.append(request)
        self.before(request)
        fault = self._fault(request)
        try:
            if not fault or fault.after:
                reply = self._route(request, authorization)
        except Refusal as refusal:
            reply = refusal.reply
        if fault:
            reply = fault.status and Refusal(fault.status, fault.message, fault.headers).reply
        if reply and (log := os.environ.get("STAND_IN_TRAFFIC")):
            template = next((route.template for route in ROUTES if route.pattern.fullmatch(request.path)), request.path)
            entry = request._asdict() | {
                "path": template,
                "status": reply[0],
                "reply": reply[1],
                "injected": bool(fault),
            }
            with open(log, "a") as file:
                print(json.dumps(entry), file=file)
        return reply

    def _fault(self, request):
        for fault in self.faults:
            if fault.times and re.search(fault.request, f"{request.verb} {request.path}"):
                fault.skip -= 1
                if fault.skip < 0:
                    fault.times -= 1
                    return fault
        return None

    def _route(self, request, authorization):
        if authorization.split()[-1:] != [TOKEN]:
            raise Refusal(401, "Bad credentials")
        for route in ROUTES:
            if route.verb == request.verb and (match := route.pattern.fullmatch(request.path)):
                if request.repository not in ("", self.name, *self.former_names) and not route.template.endswith(
                    "{issue_number}"
                ):
                    break
                if route.permission in self.denied:
                    raise Refusal(403, "Resource not accessible by integration")
                return (*route.answer(self, request, *match.groups()[2:]), {})[:3]
        raise Refusal(404, "Not Found")


class Handler(BaseHTTPRequestHandler):
    def respond(self):
        hub, url = self.server.hub, urlsplit(self.path)
        data = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        path = unquote(url.path.removeprefix(hub.prefix)) if url.path.startswith(hub.prefix) else "/elsewhere"
        request = Request(self.command, path, dict(parse_qsl(url.query)), json.loads(data) if data else None)
        with hub.lock:
            reply = hub.answer(request, self.headers.get("Authorization", ""))
        if reply:
            status, body, headers = reply
            payload = json.dumps(body).encode()
            self.send_response(status)
            for name, value in (headers | {"Content-Type": "application/json", "Content-Length": len(payload)}).items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(payload)

    do_GET = do_POST = do_PATCH = do_PUT = do_DELETE = respond

    def log_message(self, *args):
        pass
