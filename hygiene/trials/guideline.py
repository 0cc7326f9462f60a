"""From the step at which runs part to a short, conditional guideline. It is a hypothesis until it has been tried."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from hygiene.errors import HygieneError, suggestion
from hygiene.records.search import telling_words
from hygiene.terminal import one_line
from hygiene.trials import copies
from hygiene.trials.agent import Agent
from hygiene.trials.consistency import ArmRuns, CaseRuns
from hygiene.trials.divergence import Move, Parting
from hygiene.trials.model import Design, Run
from hygiene.trials.processes import Failure, Place, Processes
from hygiene.trials.secrets import Secrets

MAX_WORDS = 80
MAX_TAGS = 8
MAX_EXAMPLES = 3


@dataclass(frozen=True)
class Source:
    """What a guideline is drafted from."""

    arm: ArmRuns
    case: CaseRuns
    parting: Parting
    held_back: frozenset[str]

    @property
    def prompts(self) -> list[str]:
        """Its own, then those of other cases that part at the same move."""
        alike = [
            case
            for case in self.arm.flaky
            if case.id not in self.held_back and case.parting and _moves(case.parting)[0] == _moves(self.parting)[0]
        ]
        return list(dict.fromkeys(filter(None, (one_line(case.runs[0].prompt) for case in [self.case, *alike]))))


@dataclass(frozen=True)
class Guideline:
    title: str
    text: str
    tags: tuple[str, ...]


def choose(arms: Sequence[ArmRuns], design: Design, case_id: str | None) -> Source:
    """The named case, else the clearest parting; in the repository as it is, if that arm has one."""
    known = list(dict.fromkeys(case.id for arm in arms for case in arm.cases))
    if case_id and case_id not in known:
        raise HygieneError(f"no case {case_id}; {suggestion(case_id, known)}")
    if case_id in design.held_back:
        raise HygieneError(f"case {case_id} is held back, so nothing is drafted from it")
    for arm in sorted(arms, key=lambda arm: bool(arm.added_tokens)):
        found = [
            Source(arm, case, case.parting, frozenset(design.held_back))
            for case in arm.flaky
            if case.parting and case.id not in design.held_back and case_id in (None, case.id)
        ]
        if found:
            best = min(found, key=lambda source: source.parting.chance)
            # If the file holds no case back, every second of the other flaky cases is.
            others = [case.id for case in arm.flaky if case is not best.case]
            return replace(best, held_back=best.held_back or frozenset(others[::2]))
    subject = f"case {case_id} has no" if case_id else "no case has"
    raise HygieneError(f"nothing to draft from: {subject} passing and failing runs that differ in their tool calls")


def by_template(source: Source) -> Guideline:
    secrets = Secrets()  # imported logs are as the agent left them
    advice = secrets.blanked(_advice(source))
    prompts = list(map(secrets.blanked, source.prompts or [source.case.id]))
    examples = " or ".join(f'"{one_line(prompt, 140)}"' for prompt in prompts[:MAX_EXAMPLES])
    words = Counter(
        word for prompt in prompts for word in dict.fromkeys(telling_words(prompt)) if word.isalpha() and len(word) < 30
    )
    return Guideline(
        f'For tasks like "{one_line(prompts[0], 50)}", {advice.replace("`", "")}',
        f"When the task is like {examples}, {advice}, unless you are told otherwise.",
        tuple(word for word, _ in words.most_common(MAX_TAGS)),
    )


def by_model(source: Source, agent: Agent, root: Path | None, timeout: float) -> Guideline:
    """`root` is copied for an agent that is a command, whose program may lie in it."""
    passing, failing = (next(run for run in source.case.judged if run.passed is wanted) for wanted in (True, False))
    template = by_template(source)
    request = (
        "An agent was given one task several times, and passed only some of its runs.\n\n"
        f"Task: {one_line(passing.prompt, 1000)}\n\nA run that passed:\n{_steps(passing)}\n\n"
        f"A run that failed:\n{_steps(failing)}\n\nA first draft of a guideline: {template.text}\n\n"
        'Write a better one, of at most 50 words, that starts with "When" and names the kind of task. '
        "Use no tools, and answer with the guideline alone."
    )
    with Processes() as processes:
        folder = processes.folder / "repo"
        if root and agent.command:
            copies.snapshot(root, folder)
        folder.mkdir(exist_ok=True)
        agent.make_sure_of(folder)
        secrets = Secrets(agent.key_env)
        place = Place(processes, folder, copies.environment(folder), timeout)
        try:
            answer = replace(agent, max_tokens=None, tools=False).ask(secrets.blanked(request), place).answer
        except Failure as failure:
            raise HygieneError(secrets.blanked(str(failure))) from None
    text = one_line(secrets.blanked(answer))
    if len(text.split()) > MAX_WORDS or not re.search(r"\b(when|whenever|if)\b", text, re.IGNORECASE):
        raise HygieneError(f"the model's draft is not a short, conditional guideline: {one_line(text, 200)!r}")
    return Guideline(one_line(text, 100), text, template.tags)


def _moves(parting: Parting) -> tuple[Move, Move]:
    """What passing runs do, and what failing ones do."""
    return (parting.move, parting.instead) if parting.helps else (parting.instead, parting.move)


def _advice(source: Source) -> str:
    parting = source.parting
    good, bad = _moves(parting)
    after = f" after `{parting.after}`" if parting.after and parting.after != good.tool else ""
    if not good.tool or (parting.at_any_step and not parting.helps):
        return f"do without `{bad.call or bad.tool}`{after}"
    call = f"call `{good.call or good.tool}`{after}"
    # If passing runs get to the failing runs' tool as well, failing runs skipped a step; else they chose another.
    later = any(bad.tool in run.path[parting.step :] for run in source.case.runs if run.passed)
    if bad.tool and (good.tool == bad.tool or not later):
        return f"{call}, rather than `{bad.call or bad.tool}`"
    return f"{call}{after and ' and'} before {f'`{bad.tool}`' if bad.tool else 'you finish'}"


def _steps(run: Run) -> str:
    steps = [f"{step}. {call} -> {one_line(call.result, 120)}" for step, call in enumerate(run.calls[:40], 1)]
    return "\n".join([*steps, f"Answer: {one_line(run.answer, 300)}", *(miss.detail for miss in run.misses)])
