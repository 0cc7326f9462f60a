import pytest
from hypothesis import given
from hypothesis import strategies as st

from hygiene.records.model import Record
from hygiene.records.search import fitting, search
from tests.agents.helpers import PAST, adr, record


def titled(*titles):
    return [Record(f"{number}.md", True, f"r{number}", title) for number, title in enumerate(titles)]


def ids(repo, *args):
    result = repo.run("search", "--format", "json", *args)
    assert (result.code, result.json["rules"]) == (0, [])
    return [found["id"] for found in result.json["records"]]


MISSES = {
    "a short word inside a longer one": ("go", "Google sign-in"),
    "another language of the C family": ("C#", "Write the parser in C++"),
    "only filler in common": ("should we use the queue", "We should use the cache"),
    "filler alone": ("we should use the", "Use the cache"),
    "only particles in common": ("認証をする", "移行をする"),
    "only an everyday verb in common": ("add kafka", "Add a cache"),
    "the name that is asked about is missing": ("use Kafka for event streaming", "Longer timeouts for streaming"),
    "punctuation alone": ("?!", "Keep the monolith"),
    "the start of a number": ("1234", "Port 12345"),
}
HITS = {
    "a name amid other words": ("should the nightly billing job keep its locks in redis", "No Redis"),
    "one of several names": ("kafka redis rabbitmq nats", "No Redis"),
    "a plain word amid others": ("split billing off into separate microservices", "No microservices"),
    "letter case": ("typescript", "No TypeScript"),
    "plural": ("queues", "One queue"),
    "verb forms": ("caching", "Responses are cached"),
    "noun from verb": ("migrate", "Squash migrations"),
    "doubled consonant": ("logging", "One log a day"),
    "start of a word": ("postgres", "Stay on PostgreSQL"),
    "part of a package's name": ("select", "Drop react-select"),
    "part of an identifier": ("refund", "Call issue_refund last"),
    "a language with signs": ("c++", "Write the parser in C++"),
    "filler alone is still a query": ("IT", "Ask IT first"),
    "accents": ("decision", "Décision sur le cache"),
    "Turkish capitals": ("izin", "İZİN modeli"),
    "Cyrillic": ("кэш", "Общий КЭШ"),
    "Chinese": ("数据库", "新服务不使用图数据库"),
    "a Chinese sentence": ("我们应该用哪个数据库", "新服务不使用图数据库"),
    "one Chinese character": ("图", "新服务不使用图数据库"),
    "Japanese": ("認証", "独自の認証基盤は作らない"),
    "half-width kana": ("ｷｬｯｼｭ", "キャッシュを共有しない"),
    "Korean with a particle": ("캐시", "캐시를 공유하지 않는다"),
    "Latin amid Chinese": ("redis", "不使用Redis做队列"),
    "full-width Latin": ("ＲＥＤＩＳ", "No Redis"),
    "Hindi": ("डेटाबेस", "नया डेटाबेस नहीं"),
}


@pytest.mark.parametrize(("query", "title"), MISSES.values(), ids=MISSES)
def test_misses(query, title):
    assert search(titled(title), query) == []


@pytest.mark.parametrize(("query", "title"), HITS.values(), ids=HITS)
def test_hits(query, title):
    assert [found.title for found in search(titled("Unrelated", title), query)] == [title]


def test_more_words_then_better_places_rank_first(folder):
    folder.write(
        record("0001", "Hosting", "Redis was too dear.")
        | record("0002", "No Redis")
        | record("0003", "Workers", "Redis is our queue.")
        | record("0004", "Logging")
    )
    assert ids(folder, "redis", "queue") == ["0003", "0002", "0001"]


def test_a_rare_word_counts_for_more():
    records = titled("Service names", "Service owners", "Service ports", "Kafka topics")
    assert search(records, "kafka service")[0].title == "Kafka topics"


def test_a_word_that_most_records_have_matches_only_in_a_title():
    records = titled("Gateway timeouts", *(f"Topic {letter}" for letter in "abcdefghijk"))
    found = search(records, "gateway", text_of=lambda record: "All traffic passes the gateway.")
    assert [record.title for record in found] == ["Gateway timeouts"]


def test_a_long_answer_is_cut_and_says_how_to_get_the_rest(folder):
    for number in range(1, 31):
        folder.write(record(f"{number:04}", f"Queue {number}", "Its owners asked for it. " * 80))
    brief = folder.run("search", "queue")
    assert 3000 < len(brief.out) <= 4000 and "--limit 30" in brief.err
    assert folder.run("search", "queue", "--limit", "30").out.count("why:") == 30


def test_only_served_records_are_found(folder):
    folder.write(
        record("0001", "Kafka live")
        | record("0002", "Kafka expiring", expires_on="2026-12-25")
        | record("0003", "Kafka expired", expires_on="2026-12-24")
        | record("0004", "Kafka retired", status="retired")
        | record("0005", "Kafka proposed", status="proposed")
        | record("0006", "Kafka invalid", expires_on="soon")
        | record("0007", "Kafka met", until="exists AGENTS.md")
        | {
            "docs/adr/0011-due.md": adr("Kafka due", more=f"Review by: {PAST}\n"),
            "docs/adr/0012-old.md": adr("Kafka unreviewed").replace("2026-10-01", "2019-10-01"),
            "docs/adr/0013-gone.md": adr("Kafka superseded", "Superseded"),
            "docs/adr/0014-over.md": adr("Kafka lapsed", more=f"Expires: {PAST}\n"),
            "AGENTS.md": "- Never use Kafka. <!-- hygiene: until 2027-06-01 -->\n",
        }
    )
    assert ids(folder, "kafka") == ids(folder) == ["0001", "0002", "0011", "0012"]
    shown = folder.run("search", "kafka")
    assert "its review is overdue" in shown.out
    assert not any(word in shown.out + shown.err for word in ("expired", "retired", "invalid", "lapsed"))


def test_an_adr_is_searched_to_its_end(folder):
    folder.write({"docs/adr/0001-a.md": adr("Storage") + "\n## Consequences\n\nBackups need Restic.\n"})
    assert ids(folder, "restic") == ["0001"]


def test_tags_and_type_narrow(folder):
    folder.write(
        record("0001", "Vue", tags="[Front-End]")
        | record("0002", "Svelte", tags="[front-end, build]", type="rejected")
        | record("0003", "Bazel", tags="[build]")
    )
    assert ids(folder, "--tags", "front-end") == ["0002", "0001"]
    assert ids(folder, "--tags", "front-end,build", "--type", "Decision") == ["0001", "0003"]
    assert ids(folder, "bazel", "--tag", "front-end") == []
    assert ids(folder, "--limit", "1") == ["0002"]


def test_a_misspelt_type_is_refused(folder):
    result = folder.run("search", "x", "--type", "rejectd")
    assert (result.code, result.out) == (2, "")
    assert "did you mean rejected?" in result.err


def test_a_record_cannot_command_the_terminal(folder):
    folder.write(record("0001", "Colours", "Red \x1b[31m and ##[error]"))
    shown = folder.run("search", "colours").out
    assert "Red" in shown and "\x1b" not in shown and "##[" not in shown


def test_a_guideline_with_a_bare_title_fits_by_much_of_its_body():
    guideline = titled("Lesson learnt")[0]._replace(reason="When a parcel is lost in transit, ask the courier.")
    assert fitting([guideline], "My parcel got lost in transit") == [guideline]
    assert fitting([guideline], "I lost the parcel of tests") == []


@given(st.text(), st.lists(st.text(), max_size=4))
def test_any_text_can_be_searched(query, titles):
    records = [record._replace(type="guideline") for record in titled(*titles)]
    assert set(fitting(records, query)) <= set(search(records, query)) <= set(records)
