"""A local language model that reads a window of blocks and tells where it looked. Needs the `attention` extra."""

from collections.abc import Sequence
from inspect import signature

from hygiene.errors import HygieneError
from hygiene.terminal import one_line

HEAD, TAIL = 28, 12  # the tokens of a block that are read
_ENOUGH_CHARACTERS = 600
# Models park spare attention on the first tokens, which must therefore belong to no block.
_OPENING = "A log of a coding agent.\n"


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
        # transformers 5 renamed it.
        self._cache_argument = "cache" if "cache" in signature(self._model.forward).parameters else "past_key_values"

    def rows(self, texts: Sequence[str], wanted: int) -> list[list[float]]:
        """For each of the last `wanted` texts, its attention to each earlier one, nearest first.

        That is the mean over layers, heads and both texts' tokens. Texts are fed one by one, so the whole square
        of attention is never in memory.
        """
        pieces = [self._tokenizer(_OPENING)["input_ids"], *map(self._tokens, texts)]
        starts = [0]
        for piece in pieces:
            starts.append(starts[-1] + len(piece))
        first, rows = len(pieces) - wanted, []
        past = {self._cache_argument: self._new_cache()}
        with self._torch.inference_mode():
            self._model(self._torch.tensor([[token for piece in pieces[:first] for token in piece]]), **past)
            for at in range(first, len(pieces)):
                step = self._model(self._torch.tensor([pieces[at]]), output_attentions=True, **past)
                by_token = self._torch.stack([layer.mean(dim=(0, 1, 2)) for layer in step.attentions]).mean(dim=0)
                pooled = [float(by_token[starts[other] : starts[other + 1]].mean()) for other in range(at - 1, 0, -1)]
                rows.append([round(share / sum(pooled), 5) for share in pooled])
        return rows

    def _tokens(self, text: str) -> list[int]:
        if len(text) > 2 * _ENOUGH_CHARACTERS:
            text = text[:_ENOUGH_CHARACTERS] + text[-_ENOUGH_CHARACTERS:]
        text = text.encode(errors="replace").decode() + "\n"
        tokens: list[int] = self._tokenizer(text, add_special_tokens=False)["input_ids"]
        return tokens if len(tokens) <= HEAD + TAIL else tokens[:HEAD] + tokens[-TAIL:]
