"""Long conversations, and the command run on them."""

from tests.transcripts.logs import agent, claude, jsonl, shell, user


def chatter(turns, first=0):
    """Work that has nothing to do with any test's request: about 400 tokens a turn."""
    for turn in range(first, first + turns):
        yield user(f"Measure batch {turn}")
        yield shell(f"measure {turn}", "\n".join(f"batch {turn} sample {n} lies within tolerance" for n in range(40)))
        yield agent(f"Batch {turn} looks fine.")


def write_log(folder, steps, writer=claude):
    path = folder.root.parent / "session.jsonl"
    path.write_text(jsonl(writer(list(steps))))
    return path


def recall(folder, steps, request="Carry on", budget=1000, *options, writer=claude):
    log = write_log(folder, steps, writer)
    result = folder.run("recall", log, "--request", request, "--budget", budget, "--format", "json", *options)
    assert result.code == 0, result.err
    return result


def why(result, words):
    """The reason for the block that holds the words, or None if none does."""
    return next((block["why"] for block in result.json["blocks"] if words in block["text"]), None)
