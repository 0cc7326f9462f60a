"""Importance and support links from a model's attention, measured once for each block and stored."""

import json
from collections.abc import Sequence

from hygiene.recall.model import Entry
from hygiene.repo.cache import Cache, digest

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
STRIDE = 12  # a block is read after 12 to 23 earlier ones, in a window that the next blocks share
SUPPORT = 1.5  # times the attention that is usual at that distance
_KEY = "attention 1"
# The attention that a block pays to each one before it in its window, nearest first; the sum is 1.
Row = list[float]


def measured_rows(entries: Sequence[Entry], model: str, store: Cache | None) -> list[Row]:
    """The model is loaded only if some block is new. Each window is stored at once, in case of a kill."""
    slot = f"attention {model}"
    known: dict[str, Row] = json.loads((store and store.get(slot, _KEY)) or "{}")
    prints = [digest(entry.text) for entry in entries]
    keys = [digest(*prints[_window_start(place) : place + 1]) for place in range(len(entries))]
    if pending := [at for at in range(0, len(keys), STRIDE) if not known.keys() >= set(keys[at : at + STRIDE])]:
        from tqdm import tqdm

        from hygiene.recall.reader_model import ReaderModel

        reader = ReaderModel(model)
        for first in tqdm(pending, desc="attention", unit="window", disable=None, leave=False):
            end = min(first + STRIDE, len(keys))
            start = next((place for place in range(first, end) if keys[place] not in known), end)
            if start < end:  # else an earlier window had the very same blocks
                known |= zip(
                    keys[start:end], reader.rows(entries[_window_start(first) : end], end - start), strict=True
                )
            if store:
                store.put(slot, _KEY, json.dumps(known).encode())
    return [known[key] for key in keys]


def with_attention(entries: Sequence[Entry], rows: Sequence[Row]) -> list[Entry]:
    """Any model attends most to what is near, so a block is judged against what is usual at its distance."""
    lifts = _lifts(rows)
    received: list[list[float]] = [[1.0] for _ in entries]  # a block that none has read yet is ordinary
    for place, row in enumerate(lifts):
        for distance, lift in enumerate(row, 1):
            received[place - distance].append(lift)
    weighed = []
    for place, (entry, row) in enumerate(zip(entries, lifts, strict=True)):
        strongest = sorted(((lift, place - distance) for distance, lift in enumerate(row, 1)), reverse=True)[:2]
        supports = [earlier for lift, earlier in strongest if lift >= SUPPORT]
        weighed.append(entry._replace(importance=sum(received[place]) / len(received[place]), supports=supports))
    return weighed


def _lifts(rows: Sequence[Row]) -> list[Row]:
    by_distance = [[row[at] for row in rows if at < len(row)] for at in range(max(map(len, rows), default=0))]
    # A short log says little of what is usual, so a few even rows are counted in.
    usual = [(sum(shares) + STRIDE / len(by_distance)) / (len(shares) + STRIDE) for shares in by_distance]
    # A short row shares all of its attention among fewer blocks.
    return [[share / usual[at] * sum(usual[: len(row)]) for at, share in enumerate(row)] for row in rows]


def _window_start(place: int) -> int:
    return max(place // STRIDE - 1, 0) * STRIDE
