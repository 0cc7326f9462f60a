"""Drafts a short, conditional guideline from the step at which runs split. It is a hypothesis until it is tried."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from hygiene.errors import HygieneError, suggestion
from hygiene.records.search_terms import telling_words
from hygiene.terminal import one_line
from hygiene.transcripts.secrets import Secrets
from hygiene.trials.analyse.consistency import ArmRuns, CaseRuns
from hygiene.trials.analyse.divergence import Split
from hygiene.trials.guidelines.advice import advice_on, good_move
from hygiene.trials.model import Design, Run
from hygiene.trials.run import copies
from hygiene.trials.run.agent import TrialAgent
from hygiene.trials.run.processes import HarnessFailure, Processes, Workspace

MAX_WORDS = 80
MAX_TAGS = 8
MAX_EXAMPLES = 3


@dataclass(frozen=True)
class GuidelineBasis:
    """What a guideline is drafted from."""

    arm: ArmRuns
    case: CaseRuns
    split: Split
    held_back: frozenset[str]

    @property
    def prompts(self) -> list[str]:
        """The case's own prompt, then those of other cases in which the same move leads to a pass."""
        alike = [
            case
            for case in self.arm.flaky
            if case.id not in self.held_back and case.split and good_move(case.split) == good_move(self.split)
        ]
        prompts = [one_line(case.runs[0].prompt) for case in [self.case, *alike]]
        return list(dict.fromkeys(filter(None, prompts)))


@dataclass(frozen=True)
class Guideline:
    title: str
    text: str
    tags: tuple[str, ...]


def choose_basis(
    arms: Sequence[ArmRuns], design: Design, case_id: str | None, *, for_drafting: bool = True
) -> GuidelineBasis:
    """Choose the named case, else the one with the clearest split. An arm that adds no text is preferred.

    Raises HygieneError if there is no split, or `for_drafting` none that a guideline could mend.
    """
    known = list(dict.fromkeys(case.id for arm in arms for case in arm.cases))
    if case_id and case_id not in known:
        raise HygieneError(f"no case {case_id}; {suggestion(case_id, known)}")
    if case_id in design.held_back:
        raise HygieneError(f"case {case_id} is held back, so nothing is drafted from it")
    by_size = sorted(arms, key=lambda arm: bool(arm.added_tokens))
    bases = [basis for arm in by_size for basis in _bases_in(arm, frozenset(design.held_back), case_id)]
    if not bases:
        subject = f"case {case_id} has no" if case_id else "no case has"
        raise HygieneError(f"nothing to draft from: {subject} passing and failing runs that differ in their tool calls")
    for basis in bases:
        if not for_drafting or not _objection(basis):
            return basis
    raise HygieneError(f"nothing to draft from: in case {one_line(bases[0].case.id, 60)}, {_objection(bases[0])}")


def _bases_in(arm: ArmRuns, held_back: frozenset[str], case_id: str | None) -> list[GuidelineBasis]:
    """Return a basis for each of an arm's cases that splits, the clearest first."""
    bases = []
    for case in arm.flaky:
        if case.split and case.id not in held_back and case_id in (None, case.id):
            # If the file holds no case back, every second of the other flaky cases is.
            others = [other.id for other in arm.flaky if other is not case]
            bases.append(GuidelineBasis(arm, case, case.split, held_back or frozenset(others[::2])))
    return sorted(bases, key=lambda basis: basis.split.chance)


def _objection(basis: GuidelineBasis) -> str:
    """Say why no guideline should be drafted from a split; empty if one may be."""
    if not basis.split.is_telling:
        return f"chance alone gives as clear a split {basis.split.chance:.0%} of the time; make more runs"
    advice = advice_on(basis.case, basis.split)
    failing = [run for run in basis.case.judged if not run.passed]
    obeying = [run for run in failing if advice.is_obeyed_by(run)]
    if len(obeying) > len(failing) / 2:
        return f"the advice would be to {advice.text}, but {len(obeying)} of the {len(failing)} failing runs do that"
    return ""


def by_template(basis: GuidelineBasis) -> Guideline:
    """Word a guideline from the moves and the prompts alone."""
    secrets = Secrets()  # imported logs are as the agent left them
    advice = secrets.blanked(advice_on(basis.case, basis.split).text)
    prompts = list(map(secrets.blanked, basis.prompts or [basis.case.id]))
    examples = " or ".join(f'"{one_line(prompt, 140)}"' for prompt in prompts[:MAX_EXAMPLES])
    words = Counter(
        word for prompt in prompts for word in dict.fromkeys(telling_words(prompt)) if word.isalpha() and len(word) < 30
    )
    return Guideline(
        f'For tasks like "{one_line(prompts[0], 50)}", {advice.replace("`", "")}',
        f"When the task is like {examples}, {advice}, unless you are told otherwise.",
        tuple(word for word, _ in words.most_common(MAX_TAGS)),
    )


def by_model(basis: GuidelineBasis, agent: TrialAgent, root: Path | None, timeout: float) -> Guideline:
    """Have the agent word a guideline. `root` is copied for an agent that is a command, whose program may lie in it."""
    template = by_template(basis)
    text = one_line(_ask(agent, _request(basis.case, template), root, timeout))
    if len(text.split()) > MAX_WORDS or not re.search(r"\b(when|whenever|if)\b", text, re.IGNORECASE):
        raise HygieneError(f"the model's draft is not a short, conditional guideline: {one_line(text, 200)!r}")
    return Guideline(one_line(text, 100), text, template.tags)


def _request(case: CaseRuns, template: Guideline) -> str:
    passing = next(run for run in case.judged if run.passed)
    failing = next(run for run in case.judged if not run.passed)
    return (
        "An agent was given one task several times, and passed only some of its runs.\n\n"
        f"Task: {one_line(passing.prompt, 1000)}\n\nA run that passed:\n{_steps(passing)}\n\n"
        f"A run that failed:\n{_steps(failing)}\n\nA first draft of a guideline: {template.text}\n\n"
        'Write a better one, of at most 50 words, that starts with "When" and names the kind of task. '
        "Use no tools, and answer with the guideline alone."
    )


def _ask(agent: TrialAgent, request: str, root: Path | None, timeout: float) -> str:
    """Return the agent's answer, given in a scratch folder. Secrets are blanked on the way in and out."""
    secrets = Secrets(agent.key_env)
    with Processes() as processes:
        folder = processes.folder / "repo"
        if root and agent.command:
            copies.snapshot(root, folder)
        folder.mkdir(exist_ok=True)
        agent.require_runnable(folder)
        workspace = Workspace(processes, folder, copies.environment(folder), timeout)
        try:
            transcript = replace(agent, max_tokens=None, tools=False).ask(secrets.blanked(request), workspace)
        except HarnessFailure as failure:
            raise HygieneError(secrets.blanked(str(failure))) from None
    return secrets.blanked(transcript.answer)


def _steps(run: Run) -> str:
    steps = [f"{step}. {call} -> {one_line(call.result, 120)}" for step, call in enumerate(run.calls[:40], 1)]
    return "\n".join([*steps, f"Answer: {one_line(run.answer, 300)}", *(miss.detail for miss in run.misses)])
