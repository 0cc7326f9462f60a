import pytest

from hygiene.documents.markdown import parse
from hygiene.rules.absolute import find_absolutes

NAMED = {
    "a convention has one": ("Handlers ought not to hold state.", ["en orders.bans: ought not/never"]),
    "a passing state": (
        "Handlers ought not to retry for the time being.",
        ["en orders.bans: ought not/never", "en temporary.states: for_the_time_being"],
    ),
    "safety": (
        "We ought not to store credit cards.",
        ["en orders.bans: ought not/never", "en kinds.safety: credit card/cards"],
    ),
    "a dangerous command": (
        "You ought not to pass `--no-verify`.",
        ["en orders.bans: ought not/never", "technologies dangers: --no-verify"],
    ),
    "a technology": (
        "The database must be Postgres.",
        ["en orders.demands: [must/shall] <word>", "en technologies.objects: <modal> be [<known>]"],
    ),
    "a package that the document installs": (
        "Install it with `pip install sparkle`.\n\nYou ought not to use `sparkle`.",
        ["en orders.bans: ought not/never", "the document shows it to be a package"],
    ),
    "a lead-in": ("## Musts\n- Named exports", ["en lead_ins.demands: must-do/must-dos/musts"]),
    "a mark": ("- ❌ Global state", ["a ban mark"]),
}


@pytest.mark.parametrize(("source", "expected"), NAMED.values(), ids=NAMED)
def test_an_order_names_the_phrases_that_fired(source, expected):
    [(_, absolute)] = find_absolutes(parse(source))
    assert absolute.phrase.split("\n") == expected
