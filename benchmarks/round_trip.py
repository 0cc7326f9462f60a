"""Sweeps blocks out of real instruction files and renews them, to see whether the files come back byte for byte.

usage: python benchmarks/round_trip.py DIR [SEED]

In each repository under DIR, random blocks get an expiry. They are swept on two days, and renewed in random order.
Nothing is written: the edits stay in drafts.
Exits 1 if any file differs by more than its leases.
"""

import random
import re
import sys
from collections import Counter
from datetime import date
from pathlib import Path

from hygiene.documents.markdown import parse
from hygiene.edits.renew import renew
from hygiene.edits.sweep import sweep
from hygiene.edits.targets import find_target
from hygiene.errors import HygieneError
from hygiene.repo.draft import Draft
from hygiene.survey.load import load, survey

BLOCKS = 8
LEASED, FIRST_SWEEP, SECOND_SWEEP = date(2030, 1, 1), date(2030, 1, 15), date(2030, 2, 15)


def swept_on(day, state):
    return sweep(load(state.tree, day, update_cache=False)).survey


def lease_blocks(state, chance):
    """Give random blocks an expiry. Half of them stand side by side, where the order is hardest to keep."""
    for path in [file.path for file in state.files]:
        lines = [block.line for block in parse(state.tree.read(path)).blocks]
        start = chance.randrange(len(lines) or 1)
        for line in {*lines[start : start + BLOCKS // 2], *chance.sample(lines, min(BLOCKS // 2, len(lines)))}:
            try:
                target = find_target(state, f"{path}:{line}")
                state = renew(state, target, days=chance.choice((5, 30)), expiry=True).survey
            except HygieneError:
                continue  # generated, or under a lease that it was just given
    return state


def without_leases(tree, path):
    return re.sub(rb"<!-- hygiene: until [^>]*>", b"<!-- lease -->", tree.read_bytes(path))


def round_trip(root, chance, tally):
    leased = lease_blocks(survey(root, LEASED), chance)
    state = swept_on(SECOND_SWEEP, swept_on(FIRST_SWEEP, leased))
    keys = sorted({item.key for item in state.record_items if item.is_swept_rule})
    tally.update(swept=len(keys), left=len({item.key for item in state.rule_items if item.state == "expired"}))
    chance.shuffle(keys)
    for key in keys:
        state = renew(state, next(item for item in state.items if item.key == key)).survey
    paths = {*Draft.continuing(leased.tree).changes, *Draft.continuing(state.tree).changes}
    for path in sorted(paths):
        same = leased.tree.exists(path) and without_leases(leased.tree, path) == without_leases(state.tree, path)
        tally.update(["same" if same else "different"])
        if not same:
            print(f"{root.name}/{path} differs")


def main(folder, seed="1"):
    tally = Counter()
    for root in sorted(Path(folder).iterdir()):
        round_trip(root, random.Random(f"{seed} {root.name}"), tally)
    print("{swept} blocks swept and {left} left; {same} files as they were, {different} not".format_map(tally))
    return 1 if tally["different"] or not tally["swept"] else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
