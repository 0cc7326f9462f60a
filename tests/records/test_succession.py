from datetime import date

import pytest

from hygiene.records.succession import RecordNames, find_successors
from hygiene.records.writing import retire, supersede
from tests.records.layouts import LAYOUTS
from tests.records.logs import BULLETS
from tests.records.reading import PATH, adr, read, read_all

TODAY = date(2026, 12, 25)
OLD = "# 3. Send mail inline\n\nStatus: accepted\n"
OLD_PATH = "docs/adr/0003-send-mail-inline.md"

STANDS = {
    "a proposal": "Status: proposed\nSupersedes: ADR-3",
    "a rejected record": "Status: rejected\nSupersedes: ADR-3",
    "in part": "Status: accepted\nSupersedes: ADR-3 in part",
    "partly": "Status: accepted\n\nPartly supersedes ADR-3.",
    "one aspect": "Status: accepted\nSupersedes: ADR-3 (retries)",
    "one of its points": "Status: accepted\nSupersedes: ADR-3 point 2",
    "something in it": "Status: accepted\nSupersedes: the retry count of ADR-3",
    "narrowed elsewhere": "Status: accepted\nSupersedes: ADR-3\n\nSupersedes ADR-3 for alerts only.",
    "another record's doing": "Status: accepted\n\nADR-5 supersedes ADR-3.",
    "nothing": "Status: accepted\nSupersedes: none",
}
FALLS = {
    "a label": "Status: accepted\nSupersedes: ADR-0003",
    "a link": "Status: accepted\n\nSupersedes [3. Send mail inline](./0003-send-mail-inline.md)",
    "in the status": "Status: Accepted (supersedes ADR 3)",
    "a list": "Status: accepted\n**Supersedes:** ADR-1, ADR-2 and ADR-3",
    "with its title": "Status: accepted\nReplaces: ADR-3 (Send mail inline)",
    "a sentence": "Status: accepted\n\n## Outcome\n\nThis ADR supersedes ADR-3. Mail waits.",
    "a key": "---\nstatus: accepted\nsupersedes: [0003-send-mail-inline.md]\n---",
    "a row": "| Status | accepted |\n|---|---|\n| Supersedes | 0003 |",
}


def superseded(head, old=OLD, old_path=OLD_PATH):
    return list(find_successors([read(old, old_path), read(adr(head))]))


@pytest.mark.parametrize("head", STANDS.values(), ids=STANDS)
def test_the_older_record_stands(head):
    assert superseded(head) == []


@pytest.mark.parametrize("head", FALLS.values(), ids=FALLS)
def test_the_older_record_is_superseded(head):
    assert superseded(head) == [OLD_PATH]


def test_doubts_leave_it_standing():
    claim = FALLS["a label"]
    assert superseded(claim, old_path="billing/adr/0003-a.md") == []
    assert superseded(claim, OLD.replace("accepted", "partly superseded by ADR-7")) == []
    assert superseded(claim, f"{OLD}Supersedes: ADR-7\n") == []


OURS = "---\nid: '0009'\ntitle: Mail\ntype: decision\ncreated: 2026-12-01\n---\n"
OTHERS = {
    "an ADR": read(OLD, OLD_PATH),
    "a dated name in another folder": read(OLD.replace("3. ", ""), "adr/2026-01-05 mail.md"),
    "one of ours": read(OURS, ".decisions/0009-mail.md"),
    "an entry": read_all(BULLETS, "DECISIONS.md").records[1],
}
WRITERS = {name: (path, text) for name, (path, text, *_) in LAYOUTS.items()} | {"ours": (".decisions/1-a.md", OURS)}


@pytest.mark.parametrize("other", OTHERS.values(), ids=OTHERS)
def test_both_records_can_say_so_in_every_layout(other):
    for layout, (path, text) in WRITERS.items():
        record, names = read(text, path), RecordNames([other])
        retired = read(retire(record, text, today=TODAY, reason="for now", successor=other), path)
        assert (retired.status, names.meant_by(retired, retired.superseded_by)) == ("retired", other), layout
        newer = supersede(record, text, other)
        assert names.meant_by(record, read(newer, path).supersedes[-1].name) == other, layout
        assert supersede(record, newer, other) == newer, layout


def test_the_words_that_are_written():
    text, other = adr("- Status: Accepted"), OTHERS["an ADR"]
    link = "[ADR-0003](0003-send-mail-inline.md)"
    assert retire(read(text), text, today=TODAY, successor=other) == text.replace("Accepted", f"Superseded by {link}")
    assert supersede(read(text, PATH), text, other) == text.replace("Accepted", f"Accepted\n- Supersedes: {link}")
