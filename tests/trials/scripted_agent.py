"""An agent with a planted flaw: asked for a refund, it skips `check_policy` in half of its runs, and so fails.

Its dice are seeded by the case, the run and all that it is told, so a rule that does nothing still changes its luck.
"""

import json
import os
import random
import sys
from pathlib import Path


def act(prompt, rules, seed):
    dice = random.Random(f"{seed} {rules} {prompt}")
    task, _, guidance = prompt.partition("\n\n")
    tools = ["find_order"]
    if "refund" not in task.lower():
        return tools, "wrong" if "HURRY" in guidance else "right"
    if dice.random() < 0.5 or "check_policy" in guidance + rules:
        tools.append("check_policy")
    tools.append("pay")
    if dice.random() < 0.5:
        tools.append("take_notes")  # noise, which has nothing to do with passing
    return tools, "right" if "check_policy" in tools else "wrong"


def main():
    prompt = sys.stdin.read()
    if prompt.startswith("An agent was given one task"):
        print("When a customer wants a refund, call check_policy first. HURRY.")
        return
    rules = Path("AGENTS.md").read_text() if Path("AGENTS.md").exists() else ""
    tools, answer = act(prompt, rules, f"{os.environ['HYGIENE_TRIAL_CASE']} {os.environ['HYGIENE_TRIAL_RUN']}")
    for number, tool in enumerate(tools):
        call = {"id": f"c{number}", "function": {"name": tool, "arguments": "{}"}}
        print(json.dumps({"role": "assistant", "tool_calls": [call]}))
        print(json.dumps({"role": "tool", "tool_call_id": f"c{number}", "content": "done"}))
    usage = {"prompt_tokens": len(prompt + rules) // 4, "completion_tokens": 5}
    print(json.dumps({"role": "assistant", "content": answer, "usage": usage}))


if __name__ == "__main__":
    main()
