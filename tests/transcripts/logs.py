"""One conversation, written as each agent would log it."""

import json
from itertools import count


def jsonl(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def user(text):
    return ("user", text)


def agent(text):
    return ("assistant", text)


def call(name, result="ok", failed=False, **arguments):
    return ("tool", name, arguments, result, failed)


def read(path, text):
    return call("Read", "\n".join(f"{n:6}→{line}" for n, line in enumerate(text.split("\n"), 1)), file_path=path)


def edit(path, old, new, failed=False):
    return call("Edit", failed=failed, file_path=path, old_string=old, new_string=new)


def shell(command, output="", failed=False):
    return call("Bash", output, failed, command=command)


COMPACTION = ("compaction", "They were working on the shop.")


def claude(steps, cwd="/srv/shop"):
    records, numbers = [], count()

    def add(role, content, **more):
        message = {"role": role, "content": content}
        records.append({"type": role, "uuid": f"u{next(numbers)}", "cwd": cwd, "message": message, **more})

    for number, step in enumerate(steps):
        match step:
            case ("tool", name, arguments, result, failed):
                add("assistant", [{"type": "tool_use", "id": f"t{number}", "name": name, "input": arguments}])
                add(
                    "user",
                    [{"type": "tool_result", "tool_use_id": f"t{number}", "content": result, "is_error": failed}],
                )
            case ("compaction", summary):
                records.append({"type": "system", "subtype": "compact_boundary"})
                add("user", summary, isCompactSummary=True)
            case (role, text):
                add(role, text if role == "user" else [{"type": "text", "text": text}])
    return records


def codex(steps, cwd="/srv/shop"):
    records = [{"type": "session_meta", "payload": {"cwd": cwd}}]

    def add(kind, **fields):
        records.append({"type": "response_item", "payload": {"type": kind, **fields}})

    for number, step in enumerate(steps):
        match step:
            case ("tool", name, arguments, result, failed):
                add("function_call", call_id=f"t{number}", name=name, arguments=json.dumps(arguments))
                output = json.dumps({"output": result, "metadata": {"exit_code": int(failed)}})
                add("function_call_output", call_id=f"t{number}", output=output)
            case ("compaction", summary):
                records.append({"type": "compacted", "payload": {"message": summary}})
            case (role, text):
                add("message", role=role, content=[{"type": "input_text", "text": text}])
                records.append({"type": "event_msg", "payload": {"type": f"{role}_message", "message": text}})
    return records


def pi(steps, cwd="/srv/shop"):
    records = [{"type": "session", "cwd": cwd}]

    def add(role, part, **fields):
        records.append({"type": "message", "message": {"role": role, "content": [part], **fields}})

    for number, step in enumerate(steps):
        match step:
            case ("tool", name, arguments, result, failed):
                add("assistant", {"type": "toolCall", "id": f"t{number}", "name": name, "arguments": arguments})
                add("toolResult", {"type": "text", "text": result}, toolCallId=f"t{number}", isError=failed)
            case ("compaction", summary):
                records.append({"type": "compaction", "summary": summary})
            case (role, text):
                add(role, {"type": "text", "text": text})
    return records


def chat(steps):
    messages = []
    for number, step in enumerate(steps):
        match step:
            case ("tool", name, arguments, result, _):
                function = {"name": name, "arguments": json.dumps(arguments)}
                calls = [{"id": f"t{number}", "type": "function", "function": function}]
                messages.append({"role": "assistant", "content": None, "tool_calls": calls})
                messages.append({"role": "tool", "tool_call_id": f"t{number}", "content": result})
            case (role, text):
                messages.append({"role": role, "content": text})
    return messages


WRITERS = {"claude": claude, "codex": codex, "pi": pi, "chat": chat}
