"""Importance and support links from a local model's attention, measured once for each block and stored.

Measuring needs the `attention` extra, which is imported only then.
"""

import json
from collections.abc import Sequence
from inspect import signature

from hygiene.errors import HygieneError
from hygiene.recall.model import ArchivedBlock
from hygiene.repo.cache import Cache, digest
from hygiene.terminal import one_line

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
STRIDE = 12  # a block is read after 12 to 23 earlier ones, in a window that the next blocks share
SUPPORT = 1.5  # times the attention that is usual at that distance
_KEY = "attention 1"
# The attention that a block pays to each one before it in its window, nearest first; the sum is 1.
Row = list[float]

HEAD, TAIL = 28, 12  # the tokens of a block that are read
_ENOUGH = 600  # characters, to get that many tokens from
# Models park spare attention on the first tokens, which must therefore belong to no block.
_OPENING = "A log of a coding agent."


def measured_rows(entries: Sequence[ArchivedBlock], model: str, store: Cache | None) -> list[Row]:
    """Return each block's row of attention. The model is loaded only if the store lacks some."""
    slot = f"attention {model}"
    stored = store.get(slot, _KEY) if store else None
    known: dict[str, Row] = json.loads(stored or "{}")
    digests = [digest(entry.text) for entry in entries]
    keys = [digest(*digests[_window_start(place) : place + 1]) for place in range(len(entries))]
    pending = [first for first in range(0, len(keys), STRIDE) if not known.keys() >= set(keys[first : first + STRIDE])]
    if pending:
        from tqdm import tqdm

        reader = ReaderModel(model)
        for first in tqdm(pending, desc="attention", unit="window", disable=None, leave=False):
            _measure_window(reader, entries, keys, first, known)
            if store:  # after each window, in case of a kill
                store.put(slot, _KEY, json.dumps(known).encode())
    return [known[key] for key in keys]


def _measure_window(
    reader: "ReaderModel", entries: Sequence[ArchivedBlock], keys: list[str], first: int, known: dict[str, Row]
) -> None:
    """Add to `known` the rows that it lacks of the blocks from `first` to the end of their window."""
    end = min(first + STRIDE, len(keys))
    start = next((place for place in range(first, end) if keys[place] not in known), None)
    if start is not None:  # else an earlier window had the very same blocks
        rows = reader.rows(entries[_window_start(first) : end], end - start)
        known.update(zip(keys[start:end], rows, strict=True))


def with_attention(entries: Sequence[ArchivedBlock], rows: Sequence[Row]) -> list[ArchivedBlock]:
    """Return the blocks with the importance and the supports that their rows of attention give."""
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
    """Divide each share by what is usual at its distance, since any model attends most to what is near."""
    by_distance = [[row[at] for row in rows if at < len(row)] for at in range(max(map(len, rows), default=0))]
    # A short log says little of what is usual, so a few even rows are counted in.
    usual = [(sum(shares) + STRIDE / len(by_distance)) / (len(shares) + STRIDE) for shares in by_distance]
    # A short row shares all of its attention among fewer blocks.
    return [[share / usual[at] * sum(usual[: len(row)]) for at, share in enumerate(row)] for row in rows]


def _window_start(place: int) -> int:
    return max(place // STRIDE - 1, 0) * STRIDE


class ReaderModel:
    """A local language model that reads a window of blocks and tells where it looked."""

    def __init__(self, name: str) -> None:
        try:
            import torch
            import transformers
        except ImportError:
            raise HygieneError("attention needs torch and transformers: install rule-hygiene[attention]") from None
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        self._torch, self._new_cache = torch, transformers.DynamicCache
        try:
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
            self._model = transformers.AutoModelForCausalLM.from_pretrained(
                name, attn_implementation="eager", dtype=torch.float32, use_safetensors=True, trust_remote_code=False
            ).base_model
        except (OSError, ValueError) as error:
            raise HygieneError(f"cannot load the model {name}: {one_line(str(error), 200)}") from None
        # It was renamed in the course of transformers 5.
        self._cache_argument = "cache" if "cache" in signature(self._model.forward).parameters else "past_key_values"

    def rows(self, entries: Sequence[ArchivedBlock], wanted: int) -> list[list[float]]:
        """Return the attention of each of the last `wanted` blocks to each earlier one, nearest first.

        A token counts by the variance of the attention that it gets from the block's tokens. The mean would crown
        the tokens on which heads rest whatever they read.
        Blocks are fed one by one, so the whole square of attention is never in memory.
        """
        tokens: list[int] = self._tokenizer(_OPENING)["input_ids"]
        spans, ends = [], [len(tokens)]
        for entry in entries:
            tokens += self._tokens(f"\n{entry.kind}:")
            body = self._tokens(f" {entry.text[:_ENOUGH]}{entry.text[_ENOUGH:][-_ENOUGH:]}")
            body = body[:HEAD] + body[HEAD:][-TAIL:]
            spans.append(slice(len(tokens), len(tokens) + len(body)))
            tokens += body
            ends.append(len(tokens))
        rows, past = [], {self._cache_argument: self._new_cache()}
        with self._torch.inference_mode():
            self._model(self._torch.tensor([tokens[: ends[-wanted - 1]]]), **past)
            for at in range(len(spans) - wanted, len(spans)):
                step = self._model(
                    self._torch.tensor([tokens[ends[at] : ends[at + 1]]]), output_attentions=True, **past
                )
                by_token = self._torch.cat(step.attentions).var(dim=2, correction=0).mean(dim=(0, 1))
                pooled = [float(by_token[span].sum()) for span in reversed(spans[:at])]
                rows.append([round(share / sum(pooled), 5) for share in pooled])
        return rows

    def _tokens(self, text: str) -> list[int]:
        return list(self._tokenizer(text.encode(errors="replace").decode(), add_special_tokens=False)["input_ids"])
