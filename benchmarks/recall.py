"""How much of what an agent went on to use was in the selection?

At each request with 8,000 tokens of history or more, each strategy selects from that history alone.
- blocks: of the files that the answer touches, the share whose latest earlier block is selected whole.
- lines: of the lines of 25 characters or more that the answer replaces and the history shows, the share selected.
What an answer needs is worked out here, from its calls' arguments, and not by the code that is being measured.
"""

import argparse
import posixpath
import re
import sys
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import mean
from typing import NamedTuple

from hygiene.recall.api import open_archive, select
from hygiene.recall.archive import Archive
from hygiene.recall.attention import DEFAULT_MODEL, measured_rows, with_attention
from hygiene.recall.index import cache_of
from hygiene.recall.model import block_id, tokens_in
from hygiene.recall.redaction import Redactor
from hygiene.transcripts.model import LogBlock
from hygiene.transcripts.read import log_bytes, parse_log

SHARES = (0.10, 0.25)
COLUMNS = [(measure, share) for measure in ("blocks", "lines") for share in SHARES]
FLOORS = (0.85, 0.93, 0.60, 0.80)
Scores = dict[tuple[str, float], list[tuple[int, int]]]  # hits and needs, for each request


class Case(NamedTuple):
    history: Archive
    request: str
    blocks: list[int]
    lines: set[str]


def files_of(block: LogBlock, cwd: str) -> set[str]:
    named = [block.arguments.get(key) for key in ("file_path", "path")]
    named += re.findall(r"^\*\*\* \w+ File: (.+)", str(block.arguments.get("input")), re.M)
    return {posixpath.join(cwd, path) for path in named if isinstance(path, str) and posixpath.splitext(path)[1]}


def replaced_by(block: LogBlock) -> set[str]:
    edits = [block.arguments, *(edit for edit in block.arguments.get("edits", ()) if isinstance(edit, dict))]
    lines = [line for edit in edits for line in str(edit.get("old_string") or edit.get("oldText")).split("\n")]
    lines += re.findall(r"^-(.*)", str(block.arguments.get("input")), re.M)
    return {line.strip() for line in lines if len(line.strip()) >= 25}


def cases_in(log: str) -> Iterator[Case]:
    """Yield each request with enough history. The archive grows turn by turn, so it holds nothing of the answer."""
    transcript, archive = parse_log(log_bytes(log), log), Archive()
    blocks, cwd = transcript.blocks, transcript.cwd
    requests = [place for place, block in enumerate(blocks) if block.kind == "user"]
    for start, end in zip(requests, [*requests[1:], len(blocks)], strict=False):
        archive.extend(transcript._replace(blocks=blocks[len(archive.entries) : start]))
        history = "\n".join(entry.text for entry in archive.entries)
        if tokens_in(history) >= 8000:
            answer = blocks[start:end]
            lines = {line for block in answer for line in replaced_by(block) if line in history}
            yield Case(archive, blocks[start].text, blocks_needed(blocks[:start], answer, cwd), lines)


def blocks_needed(history: Sequence[LogBlock], answer: Sequence[LogBlock], cwd: str) -> list[int]:
    """Return the place of the latest earlier block of each file that the answer touches."""
    latest = {path: place for place, block in enumerate(history) for path in files_of(block, cwd)}
    touched = {path for block in answer for path in files_of(block, cwd)}
    return [latest[path] for path in touched if path in latest]


def score(case: Case, strategy: str, scores: Scores) -> None:
    entries = case.history.entries
    for share in SHARES:
        budget = int(share * sum(tokens_in(entry.text) for entry in entries))
        chosen = select(case.history, case.request, budget, strategy, Redactor())
        assert strategy == "full" or chosen.tokens <= budget
        texts = {block.id: block.text for block in chosen.blocks}
        if case.blocks:
            whole = sum(texts.get(block_id(place)) == entries[place].text for place in case.blocks)
            scores["blocks", share].append((whole, len(case.blocks)))
        if case.lines:
            selection = "\n".join(texts.values())
            scores["lines", share].append((sum(line in selection for line in case.lines), len(case.lines)))


def by_request(scores: Scores) -> list[float]:
    return [mean(hits / needs for hits, needs in scores[column]) for column in COLUMNS]


def pooled(scores: Scores) -> list[float]:
    return [sum(hits for hits, _ in scores[column]) / sum(needs for _, needs in scores[column]) for column in COLUMNS]


def measure(logs: Sequence[str], model: str | None) -> dict[str, Scores]:
    results: dict[str, Scores] = defaultdict(lambda: defaultdict(list))
    for log in logs:
        rows = []
        if model:
            started = time.process_time()
            rows = measured_rows(open_archive(log).entries, model, cache_of(log))
            print(f"attention for {len(rows)} blocks of {log}: {time.process_time() - started:.0f} s of CPU")
        for case in cases_in(log):
            for strategy in ("full", "recent", "graph"):
                score(case, strategy, results[strategy])
            if model:  # a block's row depends on earlier blocks only
                weighed = with_attention(case.history.entries, rows[: len(case.history.entries)])
                score(case._replace(history=replace(case.history, entries=weighed)), "graph", results["attention"])
    return results


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("logs", nargs="+")
    parser.add_argument("--attention", nargs="?", const=DEFAULT_MODEL, metavar="MODEL")
    parser.add_argument("--check", action="store_true", help="fail unless graph is ahead of recent and of its floors")
    args = parser.parse_args()
    results = measure(args.logs, args.attention)
    if not all(results["graph"][column] for column in COLUMNS):
        parser.error("no request in these logs has enough history and an answer that edits a file")
    print(*(f"{len(results['graph'][name, SHARES[0]])} requests need {name}." for name in ("blocks", "lines")))
    for average in (by_request, pooled):
        print(f"\n{average.__name__:12}", *(f"{name:>7} {share:.0%}" for name, share in COLUMNS))
        for strategy, scores in results.items():
            print(f"{strategy:12}", *(f"{value:11.3f}" for value in average(scores)))
    figures = zip(by_request(results["graph"]), by_request(results["recent"]), FLOORS, strict=True)
    if args.check and not all(graph > recent and graph >= floor for graph, recent, floor in figures):
        sys.exit(f"graph must be ahead of recent, and reach {FLOORS}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
