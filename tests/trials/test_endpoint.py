import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from tests.trials.helper import case, report, stored, tried, write_trial

EXAMPLES = Path(__file__).parents[2] / "examples"


def says(**message):
    return 200, json.dumps({"choices": [{"message": message}], "usage": {"prompt_tokens": 30, "completion_tokens": 2}})


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.asked.append((self.path, self.headers["Authorization"], body))
        status, text = self.server.replies.pop(0) if self.server.replies else self.server.answer(body)
        self.send_response(status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.replies = [], []
        server.agent = {"endpoint": f"http://127.0.0.1:{server.server_port}/v1", "model": "small"}
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_it_is_told_the_rules_and_only_records_in_force(folder, server, monkeypatch):
    monkeypatch.setenv("MINE", "abc123")
    record = "---\nid: '{0}'\ntitle: {0} tabs\ntype: decision\ncreated: {1}\n---\nWhy.\n"
    folder.write({"AGENTS.md": "- Be brief.\n", "app/AGENTS.md": "- Only here.\n"})
    folder.write({".decisions/a.md": record.format("Live", "2026-12-01")})
    folder.write({".decisions/b.md": record.format("Dead", "2020-01-01")})
    server.replies = [(429, "busy"), says(content="right, abc123")]
    (run,) = tried(folder, server.agent | {"key_env": "MINE", "temperature": 0.5}, [case(prompt="Use tabs?")])
    path, authorization, body = server.asked[-1]
    assert (path, authorization, body["temperature"]) == ("/v1/chat/completions", "Bearer abc123", 0.5)
    assert body["messages"][0]["content"] == "Today is 2026-12-25.\n\n- Be brief.\n\nLive tabs\nWhy."
    assert (run["outcome"], run["tokens"]) == ("pass", 32)
    assert "abc123" not in folder.read("trial.results.jsonl")


def test_its_tools_work_inside_the_copy_alone(folder, server):
    def call(name, **arguments):
        return {"id": name + str(arguments), "function": {"name": name, "arguments": json.dumps(arguments)}}

    calls = [
        call("write_file", path="src/a.ts", content="let a"),
        call("list_files"),
        call("read_file", path="src/a.ts"),
    ]
    calls += [call("write_file", path="../out", content=""), call("read_file"), call("dance")]
    server.replies = [says(tool_calls=calls), says(content="Done.")]
    (run,) = tried(folder, server.agent | {"tools": True}, [case(checks=[{"file_exists": "src/a.ts"}])])
    assert [call["result"] for call in run["calls"][:3]] == ["Written.", "src/a.ts", "let a"]
    assert [call["failed"] for call in run["calls"][3:]] == [True] * 3
    assert (run["outcome"], run["tokens"]) == ("pass", 64)


REPLIES = {
    "a refusal": ((401, "bad key"), "the endpoint answered 401: bad key"),
    "a redirect": ((302, ""), "the endpoint answered 302:"),
    "a page": ((200, "<html>"), "the endpoint's answer is not a chat completion"),
}


@pytest.mark.parametrize(("reply", "error"), REPLIES.values(), ids=REPLIES)
def test_its_faults_are_not_the_agents(folder, server, reply, error):
    server.replies = [reply]
    write_trial(folder, server.agent)
    assert folder.run("trial", "run", "trial.yaml").code == 2
    assert (stored(folder)[0]["error"], len(server.asked)) == (error, 1)


@pytest.mark.parametrize(
    ("name", "note", "steered", "free"),
    [("typescript", "TypeScript", "JavaScript", "TypeScript"), ("yarn", "Yarn", "Yarn", "npm")],
)
def test_the_examples_show_each_arm_its_note(folder, server, name, note, steered, free):
    server.answer = lambda body: says(content=steered if note in body["messages"][0]["content"] else free)
    options = ["--endpoint", server.agent["endpoint"], "--model", "m", "-n", "1", "-j", "2", "--out", "out.jsonl"]
    assert folder.run("trial", "run", EXAMPLES / f"{name}-trial/trial.yaml", *options).code == 0
    rates = {arm["name"]: arm["per_run"] for arm in report(folder, "out.jsonl")["arms"]}
    assert rates == {
        "no note": 1,
        "young note": 0,
        "old note": 0,
        "expired and swept": 1,
        "old note, told to doubt it": 0,
    }
