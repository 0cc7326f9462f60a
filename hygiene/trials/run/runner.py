"""Runs what a trial still lacks, in parallel, and records each run as it finishes."""

import sys
import tempfile
import time
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from hygiene.errors import HygieneError
from hygiene.terminal import counted, inert, one_line
from hygiene.trials import store
from hygiene.trials.from_log import run_of
from hygiene.trials.model import Design, Run
from hygiene.trials.run import copies, janitor
from hygiene.trials.run.judging import ON_CALLS, judge
from hygiene.trials.run.options import RunOptions
from hygiene.trials.run.processes import HarnessFailure, Processes, Workspace
from hygiene.trials.run.stage import Stage, StagedArm, set_stage
from hygiene.trials.run.trialfile import Trial, TrialCase
from hygiene.trials.sources import read_text

# So many errors, with not one run finished, mean a fault in the set-up that more runs would only pay for again.
HOPELESS = 5


class Job(NamedTuple):
    """One run that is still to be made."""

    arm: StagedArm
    case: TrialCase
    number: int

    @property
    def key(self) -> tuple[str, str, int]:
        return self.arm.arm.name, self.case.id, self.number


class Shard(NamedTuple):
    """One of several equal shares of a trial's runs."""

    number: int = 1
    of: int = 1

    def __str__(self) -> str:
        return f"{self.number}-of-{self.of}" if self.of > 1 else ""


def run_trial(trial: Trial, options: RunOptions, results_file: Callable[[Design], Path], shard: Shard) -> Path:
    """Make the runs of a shard that its results file lacks, and return that file's path."""
    today = options.day_of(trial)
    with Processes() as processes:
        stage = set_stage(trial, processes.folder, today)
        out = results_file(stage.design)
        jobs, done = _jobs(stage, shard), _done(stage, out)
        left = [job for job in jobs if job.key not in done]
        print(inert(_describe_plan(trial, shard, out, len(jobs), len(left))), file=sys.stderr)
        warnings = [f"Warning: {warning}" for warning in stage.design.warnings]
        for line in [*stage.preview, *warnings] if options.dry_run else warnings:
            print(inert(line), file=sys.stderr)
        if not options.dry_run:
            _execute(stage, left, processes, out, options.jobs)
    return out


def _jobs(stage: Stage, shard: Shard) -> list[Job]:
    """Return a shard's runs in order.

    Arms take turns, so that a model that drifts, a slow machine or an early stop treats them alike.
    """
    trial, arms = stage.trial, list(stage.arms.values())
    rounds = [(number, case) for number in range(1, trial.runs + 1) for case in trial.cases]
    every = [
        Job(arms[(turn + offset) % len(arms)], case, number)
        for turn, (number, case) in enumerate(rounds)
        for offset in range(len(arms))
    ]
    # Dealt in runs of one job for each arm, unless there are more shards than those.
    width = len(arms) if len(rounds) >= shard.of else 1
    return [job for index, job in enumerate(every) if index // width % shard.of == shard.number - 1]


def _describe_plan(trial: Trial, shard: Shard, out: Path, in_shard: int, left: int) -> str:
    cases, arms = len(trial.cases), len(trial.arms)
    product = f"{counted(cases, 'case')} x {counted(arms, 'arm')} x {trial.runs}"
    notes = [f"{product} = {counted(cases * arms * trial.runs, 'run')}"]
    if shard.of > 1:
        notes.append(f"{in_shard:,} in shard {shard.number} of {shard.of}")
    if left < in_shard:
        notes.append(f"{in_shard - left:,} already in {out}, {left:,} to do")
    return f"{trial.name}: {'; '.join(notes)}"


def _done(stage: Stage, out: Path) -> set[tuple[str, str, int]]:
    """Return the keys of the runs that have a result in the file. An error is no result."""
    text = read_text(out) if out.exists() else ""
    if not text.strip():
        return set()
    if not store.is_results(text):
        raise HygieneError(f"{out} is not a results file, and is left alone; name another with --out")
    results = store.read_results([(out, text)])
    if results.design.fingerprint != stage.design.fingerprint:
        raise HygieneError(
            f"{out} holds runs of other cases, arms, instructions or another agent; move it, or name another with --out"
        )
    return {run.key for run in results.runs if run.judged}


def _execute(stage: Stage, jobs: list[Job], processes: Processes, out: Path, parallel: int) -> None:
    """Make the runs and record each. Raises HygieneError if some were tried and the trial has no finished run."""
    journal = store.Journal(out, stage.trial.agent.key_env)
    if jobs or not out.exists():
        journal.begin(stage.design, stage.trial.path)
    errors: list[str] = []
    finished = 0
    bar = tqdm(total=len(jobs), unit="run", file=sys.stderr, leave=False, disable=None)
    with bar, closing(_in_parallel(stage, jobs, processes, parallel)) as runs:
        for run in map(journal.add, runs):
            bar.update()
            if run.judged:
                finished += 1
            else:
                errors.append(run.error)
            if bar.disable or not run.judged:  # a log gets a line for each run, in place of the bar
                line = f"[{finished + len(errors)}/{len(jobs)}] {run.arm}, {run.case}, run {run.number}: {run.outcome}"
                bar.write(inert(one_line(f"{line} {run.error}", 300)), sys.stderr)
            # Runs that failed before are tried again in a row, and say nothing of those that were never tried.
            if not finished and len(errors) >= HOPELESS and not _done(stage, out):
                break
    if errors and not _done(stage, out):
        raise HygieneError(f"no run finished in {counted(len(errors), 'attempt')}: {one_line(errors[-1], 300)}")


def _in_parallel(stage: Stage, jobs: list[Job], processes: Processes, parallel: int) -> Generator[Run, None, None]:
    pool = ThreadPoolExecutor(parallel)
    try:
        for future in as_completed(pool.submit(_attempt, stage, job, processes) for job in jobs):
            yield future.result()
    finally:
        processes.stopped.set()
        pool.shutdown(cancel_futures=True)


def _attempt(stage: Stage, job: Job, processes: Processes) -> Run:
    """Make one run in a fresh copy. If the harness fails, its outcome is an error."""
    run = Run(*job.key, "error", job.case.prompt)
    started = time.monotonic()
    parent = Path(tempfile.mkdtemp(prefix="run-", dir=processes.folder))
    try:
        run = _perform(stage, job, run, processes, parent / (stage.trial.root.name or "repo"))
    except (HarnessFailure, OSError) as error:
        run = replace(run, error=str(error))
    finally:
        janitor.remove_folder(parent)
    return replace(run, seconds=round(time.monotonic() - started, 2))


def _perform(stage: Stage, job: Job, run: Run, processes: Processes, folder: Path) -> Run:
    """Copy the arm's template, run the set-up and the agent there, and judge the run."""
    trial = stage.trial
    copies.clone(job.arm.template, folder)
    prompt = "\n\n".join(filter(None, [job.case.prompt, job.arm.arm.context]))
    facts = {
        "HYGIENE_TODAY": stage.design.day,
        "HYGIENE_TRIAL_CASE": job.case.id,
        "HYGIENE_TRIAL_RUN": str(job.number),
        "HYGIENE_TRIAL_FOLDER": str(trial.path.resolve().parent),
    }
    workspace = Workspace(processes, folder, copies.environment(folder) | facts, trial.timeout)
    if trial.setup:
        done = workspace.run(trial.setup, "the set-up")
        if done.code:
            raise HarnessFailure(done.explain(f"the set-up exited {done.code}"))
    context = job.arm.context(job.case.prompt) if trial.agent.endpoint else ""
    transcript = trial.agent.ask(prompt, workspace, context)
    if transcript.format == "text" and any(check.kind in ON_CALLS for check in job.case.checks):
        raise HarnessFailure("a check is about tool calls, but the agent printed plain text and no log of them")
    return judge(run_of(transcript, run, str(folder)), job.case.checks, workspace)
