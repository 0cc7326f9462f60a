"""Names that the source defined and no longer holds."""

import subprocess

import pytest

from tests.references.helper import messages, remove, stale

# Each has the file, its text before the name went, and how an instruction cites the name.
DEFINED = {
    "Python function": ("shop/db.py", "def open_till():\n    pass\n", "`open_till()`"),
    "Python constant": ("shop/db.py", "MAX_BASKET = 9\n", "`MAX_BASKET`"),
    "class in prose": ("shop/Till.java", "public final class TillDrawer {\n}\n", "the TillDrawer class"),
    "method of a class": ("shop/till.ts", "class A {\n  countCoins(): number {\n  }\n}\n", "`Till.countCoins`"),
    "exported constant": ("shop/till.ts", "export const openTill = () => 1;\n", "`openTill`"),
    "inner function": ("shop/till.ts", "function a() {\n  const openTill = (b) => b;\n}\n", "`openTill()`"),
    "Go method": ("shop/till.go", "func (t *Till) CountCoins() int {\n}\n", "`CountCoins`"),
    "Go constant": ("shop/till.go", "const (\n\tTillOpen = iota\n\tTillShut\n)\n", "`TillShut`"),
    "Rust struct": ("shop/lib.rs", "pub(crate) struct Drawer;\n", "`Drawer`"),
    "Kotlin extension": ("shop/Till.kt", "internal fun List<Coin>.addUp(): Int = 0\n", "`addUp()`"),
    "C function": ("shop/till.c", "static int *count_coins(void) {\n}\n", "`count_coins`"),
    "Ruby namespace": ("shop/till.rb", "class Shop::Till::Drawer\nend\n", "`Shop::Till::Drawer.new`"),
    "variable of the environment": ("shop/env.js", "start(process.env.TILL_PORT);\n", "`TILL_PORT=8080`"),
    "sample environment": (".env.example", "TILL_PORT=1\n", "`TILL_PORT`"),
    "config key": ("config/shop.yaml", "till:\n  max_coins: 3\n", "`max_coins`"),
    "field": ("shop/settings.py", "class Settings:\n    max_coins: int = 3\n", "`till.max_coins`"),
    "key in a block": ("shop/a.ts", "interface A {\n  max_coins: 1\n}\n", "\n\n```yaml\nmax_coins: 3\n```\n\n"),
    "flag": ("shop/cli.py", 'parser.add_argument("--dry-till")\n', "--dry-till"),
    "subcommand": ("shop/cli.py", 'commands.add_parser(\n    "tally", help="")\n', "`shop tally`"),
    "component": ("shop/a.tsx", "export function Drawer() {}\n", "`<Drawer open />`"),
    "generic type": ("shop/a.ts", "export type Receipt<T> = T;\n", "`Receipt<T>`"),
    "plain word that is called": ("shop/db.py", "def settle(coins):\n    pass\n", "`settle(coins)`"),
    "name in bold": ("shop/db.py", "def open_till():\n    pass\n", "**open_till**"),
    "Elixir function": ("lib/a.ex", "  def count_coins(till) do\n", "`Till.count_coins/1`"),
    "PHP class": ("src/A.php", "abstract class TillAction {}\n", "`Shop\\Till\\TillAction`"),
    "member of an enum": ("shop/lib.rs", "enum Fault {\n    Jam,\n    NoCoins,\n}\n", "`NoCoins`"),
    "method of an interface": ("com/example/A.java", "interface A {\n    List<Coin> allCoins();\n}\n", "`allCoins()`"),
    "method of a Go interface": ("shop/a.go", "type A interface {\n\tShutAll(n int) error\n}\n", "`ShutAll`"),
    "C type": ("shop/a.h", "typedef struct {\n  int n;\n} till_t;\n", "`till_t`"),
    "table": ("db/shop.sql", "create table till_rolls (id int);\n", "`till_rolls`"),
    "variable in braces": ("shop/A.cs", 'Run(Environment.GetEnvironmentVariable("TILL_PORT"));\n', "`${TILL_PORT}`"),
    "variable in a command": (".env.example", "TILL_PORT=1\n", "\n\n```sh\nTILL_PORT=2 ./run\n```\n\n"),
    "key among others": ("config.json", '{"a": 1, "maxCoins": 3}\n', "`maxCoins`"),
    "flag with a short form": ("shop/cli.js", "cli.option('-d, --dry-till <n>');\n", "`--dry-till`"),
    "flag of a script": ("shop/run.sh", "case $1 in\n  --dry-till) dry=1;;\nesac\n", "`--dry-till`"),
    "Windows line ends": ("shop/till.go", "const (\r\n\tTillShut\r\n)\r\n", "`TillShut`"),
}
NOT_DEFINED = {
    "a library's function": ("shop/db.py", "from lib import open_till\nopen_till()\n", "`open_till()`"),
    "another program's flag": ("shop/run.py", 'run(["git", "--no-verify"])\n', "`--no-verify`"),
    "another program's command": ("shop/run.py", 'x.add_parser("stash")\n', "`git stash`"),
    "a value for another program": ("infra/a.tf", '  tier = "COLD"\n', "`COLD`"),
    "a local variable": ("shop/a.ts", "function a() {\n  const coinCount = 1;\n}\n", "`coinCount`"),
    "a local in Python": ("shop/a.py", "def a():\n    coin_count = 1\n", "`coin_count`"),
    "a key in sample code": ("shop/a.js", "send({\n  coinCount: 1,\n});\n", "\n\n```js\nx.coinCount\n```\n\n"),
    "a test's own name": ("shop/a.test.ts", "class FakeTill {}\n", "`FakeTill`"),
    "a name in a test class": ("spec/TillTest.cs", "public class FakeTill {}\n", "`FakeTill`"),
    "vendored": ("vendor/lib/a.go", "func CountCoins() {}\n", "`CountCoins`"),
    "generated": ("shop/api.gen.ts", "export class TillApi {}\n", "`TillApi`"),
    "a tool's setting": ("charts/values.yaml", "replicaCount: 1\n", "`replicaCount`"),
    "marked as generated": ("shop/api.go", "// Made by a tool. DO NOT EDIT.\nfunc CountCoins() {}\n", "`CountCoins`"),
    "an overridden method": ("shop/A.java", "@Override\npublic void onResume() {\n}\n", "`onResume()`"),
    "a variable that others read": ("shop/a.js", "start(process.env.NODE_ENV);\n", "`NODE_ENV`"),
    "a comment": ("shop/db.py", "# def open_till():\n", "`open_till`"),
}
QUIET = [
    "`open_till` was removed in the spring.",
    "Use `connect`, not `open_till`.",
    "Never use `open_till`.",
    "Do not add pages or tests that call `open_till`.",
    "Name functions by verb, e.g. `open_till`.",
    "| Functions | snake_case | `open_till` |",
    "`open_till` is deprecated.",
    "`open_till` must not be used.",
    "We no longer use `open_till`.",
    "Prefer `connect` to `open_till`.",
    "In the upstream repository, see `open_till`.",
    "| Before | After |\n|---|---|\n| `open_till` | `connect` |",
    "```python\n# Bad\ntill = None\nopen_till()\n```",
    "Verwende niemals `open_till`.",
    "`open_till` は使用しないこと。",
    "Sped up `open_till` (3fa9c1d).",
    "## Recent changes\n\n- `open_till`",
    "```js\nconst open_till = make();\nuse(open_till);\n```",
]
TILL = "def open_till(name):\n    return name\n"


@pytest.fixture
def shop(repo):
    return repo.commit({"AGENTS.md": "Start with `open_till()`.\n", "shop/db.py": TILL, "shop/main.py": "pass\n"})


def head(repo):
    return repo.git("rev-parse", "HEAD")[:9]


@pytest.mark.parametrize(("path", "source", "cited"), DEFINED.values(), ids=DEFINED)
def test_a_name_that_was_defined_and_is_gone(repo, path, source, cited):
    repo.commit({"AGENTS.md": f"Use {cited} here.\n", path: source, "shop/main.py": "# keep a tally of the Drawer_2\n"})
    assert messages(repo) == []
    repo.commit({path: "\n"})
    (message,) = messages(repo)
    assert f"was removed from {path} in {head(repo)}" in message


@pytest.mark.parametrize(("path", "source", "cited"), NOT_DEFINED.values(), ids=NOT_DEFINED)
def test_a_name_that_was_never_the_projects_own(repo, path, source, cited):
    repo.commit({"AGENTS.md": f"Use {cited} here.\n", path: source})
    assert messages(repo.commit({path: "\n"})) == []


@pytest.mark.parametrize("text", QUIET)
def test_history_bans_and_examples_are_quiet(repo, text):
    repo.commit({"AGENTS.md": f"{text}\n", "shop/db.py": TILL})
    assert messages(repo.commit({"shop/db.py": "\n"})) == []


def test_a_new_name_is_told_but_not_written(shop):
    shop.commit({"shop/db.py": TILL.replace("open_till", "unlock_till")})
    (message,) = messages(shop)
    assert f"renamed in {head(shop)}" in message
    assert "now unlock_till in shop/db.py" in message
    shop.run("check", "--fix")
    assert "open_till" in (shop.root / "AGENTS.md").read_text()


def test_two_candidates_give_no_new_name(shop):
    shop.commit({"shop/db.py": TILL.replace("open", "shut") + TILL.replace("open", "unlock")})
    assert "was removed" in messages(shop)[0]


def test_the_commit_that_removed_it_is_cited_and_not_one_that_moved_it(shop):
    shop.commit({"shop/db.py": "x = 1\n", "shop/till.py": TILL})
    assert messages(shop) == []
    removal = remove(shop, "shop/till.py")
    assert f"removed from shop/till.py in {removal}" in messages(shop)[0]


def test_rewording_and_a_lease_do_not_hide_an_earlier_break(shop):
    remove(shop, "shop/db.py")
    shop.commit({"AGENTS.md": "Call **`open_till()`** first. <!-- hygiene: review 2099-01-01 -->\n"})
    assert len(messages(shop)) == 1


def test_a_name_that_had_gone_before_it_was_cited_is_somebody_elses(repo):
    remove(repo.commit({"shop/db.py": TILL, "a.py": ""}), "shop/db.py")
    assert messages(repo.commit({"AGENTS.md": "Start with `open_till()`.\n"})) == []


@pytest.mark.parametrize(
    ("path", "text"),
    [("shop/bundle.js", "x;" * 2**20 + "open_till()"), ("shop/page.html", "{{ open_till }}"), ("run", "open_till")],
    ids=["huge", "a template", "no extension"],
)
def test_any_file_that_still_holds_it_keeps_it_alive(shop, path, text):
    assert messages(shop.commit({"shop/db.py": "\n", path: text})) == []


def test_prose_and_binary_files_do_not_keep_it_alive(shop):
    shop.commit({"shop/db.py": "\n", "CHANGES.md": "open_till", "shop/db.pyc": "\0open_till\0"})
    assert len(messages(shop)) == 1


def test_a_key_may_be_derived_from_a_field(repo):
    repo.commit({"AGENTS.md": "Set `max-coins`.\n", "config.yaml": "max-coins: 3\n"})
    assert messages(repo.commit({"config.yaml": "\n", "shop/a.rs": "struct A { max_coins: u8 }\n"})) == []


def test_a_sparse_checkout_hides_no_use(shop):
    shop.commit({"shop/db.py": "\n", "other/db.py": TILL})
    shop.git("sparse-checkout", "set", "shop")
    assert messages(shop) == []


def test_two_trees_suffice_for_a_staged_change(shop, tmp_path):
    shop.commit({"shop/main.py": "x = 1\n"})
    clone = tmp_path / "shallow"
    subprocess.run(["git", "clone", "-q", "--depth=1", shop.root.as_uri(), clone], check=True)
    subprocess.run(["git", "rm", "-q", "shop/db.py"], cwd=clone, check=True)
    (finding,) = stale(shop, "--staged", str(clone))
    assert "not committed yet" in finding["message"]


@pytest.mark.parametrize(
    "text",
    [
        "Never take coins without `open_till`.",
        "To create a sale, call `open_till`.",
        "| Name | Note |\n|---|---|\n| `open_till` | optional |",
        "```python\n# Bad\nforce()\n# Good\nopen_till()\n```",
    ],
)
def test_words_that_rely_on_it(repo, text):
    repo.commit({"AGENTS.md": f"{text}\n", "shop/db.py": TILL})
    assert len(messages(repo.commit({"shop/db.py": "\n"}))) == 1


def test_beside_its_new_name_it_is_history(repo):
    repo.commit({"AGENTS.md": "`open_till` → `start_till`\n", "shop/db.py": TILL})
    assert messages(repo.commit({"shop/db.py": TILL.replace("open", "start")})) == []


STILL_HELD = {
    "in UTF-16": {"shop/db.py": TILL.encode("utf-16")},
    "kept out of diffs": {"shop/db.py": "\n", "gen/db.py": TILL, ".gitattributes": "gen/* -diff\n"},
}


@pytest.mark.parametrize("files", STILL_HELD.values(), ids=STILL_HELD)
def test_a_file_that_git_takes_for_binary_still_holds_it(shop, files):
    assert messages(shop.commit(files)) == []


def test_a_variable_that_is_read_through_its_prefix(repo):
    repo.commit({"AGENTS.md": "Set `TILL_PORT`.\n", "shop/a.py": 'os.getenv("TILL_PORT")\n'})
    assert len(messages(repo.commit({"shop/a.py": "port: int\n"}))) == 1
    assert messages(repo.commit({"shop/a.py": 'env_prefix = "TILL_"\nport: int\n'})) == []
