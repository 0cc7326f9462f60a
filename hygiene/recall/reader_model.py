"""A local language model that reads a window of blocks and tells where it looked. Needs the `attention` extra."""

from collections.abc import Sequence
from inspect import signature

from hygiene.errors import HygieneError
from hygiene.recall.model import Entry
from hygiene.terminal import one_line

HEAD, TAIL = 28, 12  # the tokens of a block that are read
_ENOUGH = 600  # characters, to get that many tokens from
# Models park spare attention on the first tokens, which must therefore belong to no block.
_OPENING = "A log of a coding agent."


class ReaderModel:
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

    def rows(self, entries: Sequence[Entry], wanted: int) -> list[list[float]]:
        """For each of the last `wanted` blocks, its attention to each earlier one, nearest first.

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
