"""Serves a small open model on loopback, in the form of OpenAI's chat API, for the example trials.

Usage: python benchmarks/serve_model.py MODEL [PORT]. It needs torch and transformers. A trial asks one question many
times, so each distribution of the next token is computed once; every answer is still sampled afresh.
"""

import copy
import json
import sys
from functools import cache, lru_cache
from http.server import BaseHTTPRequestHandler, HTTPServer

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

torch.set_grad_enabled(False)
torch.manual_seed(0)
TOKENIZER = AutoTokenizer.from_pretrained(sys.argv[1])
MODEL = AutoModelForCausalLM.from_pretrained(sys.argv[1], dtype=torch.float32)


@lru_cache(maxsize=16)
def read_prompt(prompt: str):
    return MODEL(**TOKENIZER(prompt, return_tensors="pt", add_special_tokens=False), logits_to_keep=1)


@cache
def next_logits(prompt: str, answer: tuple[int, ...]) -> torch.Tensor:
    state = read_prompt(prompt)
    if answer:
        state = MODEL(torch.tensor([answer]), past_key_values=copy.deepcopy(state.past_key_values), logits_to_keep=1)
    return state.logits[0, -1]


def complete(request: dict) -> str:
    prompt = TOKENIZER.apply_chat_template(request["messages"], tokenize=False, add_generation_prompt=True)
    answer: tuple[int, ...] = ()
    while len(answer) < request["max_tokens"]:
        chances = torch.softmax(next_logits(prompt, answer) / request["temperature"], dim=0)
        token = int(torch.multinomial(chances, 1))
        if token == TOKENIZER.eos_token_id:
            break
        answer += (token,)
    return TOKENIZER.decode(answer)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        reply = {"choices": [{"message": {"role": "assistant", "content": complete(request)}}]}
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())


if __name__ == "__main__":
    HTTPServer(("127.0.0.1", int(sys.argv[2]) if sys.argv[2:] else 8000), Handler).serve_forever()
