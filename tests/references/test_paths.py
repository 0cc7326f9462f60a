import pytest

from tests.references.helper import remove, stale, underlined

KEPT = ["src/shop/cart.py", "src/shop/net/client.py", "docs/guide.md", "docs/two words.md", "lint.yaml", "web/app.ts"]
DELETED = [
    *("src/shop/tax.py", "src/shop/billing/invoice.py", "net/client.py", "tools/ship.sh", "docs/plan.md"),
    *("src/shop/utils.py", "out/report.json", "web/routes/[id]/page.tsx", "web/gen/api.ts", "docs/設計.md"),
    *("drafts/.gitkeep", "plot.js", "mirror/origin/main", "spec/fixtures/blog/config/routes.rb"),
]

QUIET = {
    "there": "See `src/shop/cart.py`, [the guide](docs/guide.md#top) and @docs/guide.md.",
    "link with a space": "Read [this](docs/two%20words.md) and [that](<docs/two words.md>).",
    "tail of a path that is there": "Requests go through `net/client.py`.",
    "never existed": "Put the handler in `src/shop/refunds.py`.",
    "ignored since": "The figures are in `out/report.json`.",
    "ignored by a nested file": "The client is `web/gen/api.ts`.",
    "folder that was only kept open": "Drafts go in `drafts/`.",
    "commonplace name": "Keep helpers in a `utils.py` beside their callers.",
    "route": "Open `/tools` in the browser.",
    "address": "Compare https://example.com/tools/ship.sh first.",
    "variable": "Run `${KIT}/tools/ship.sh` or `$KIT/tools/ship.sh` or `~/tools/ship.sh`.",
    "pattern": "Scripts are named `tools/<verb>.sh` and `tools/*.sh`.",
    "told as removed": "`tools/ship.sh` was removed last spring.",
    "told as removed on a later line": "Both `tools/ship.sh` and\n`docs/plan.md` are retired/removed.",
    "told as old": "This replaces the old `tools/ship.sh`.",
    "under a heading of history": "## Removed\n\n- `tools/ship.sh`",
    "in a dated entry": "## Changelog\n\n### 1.2.0 (2026-03-01)\n\n- Sped up `tools/ship.sh`",
    "among the latest updates": "### Recent updates\n\n- Sped up `tools/ship.sh`",
    "a fallback": "Read `docs/guide.md` (in older copies, fall back to `docs/plan.md`).",
    "a package": "Get it with `npm i -g plot.js`.\n\n```sh\npnpm add left-pad plot.js\n```",
    "a branch": "Rebase on `origin/main`.\n\n```sh\ngit merge origin/main\n```",
    "tail of a path in a fixture": "A Rails app keeps them in `config/routes.rb`.",
    "under a lead-in of history": "No longer here:\n\n- `tools/ship.sh`",
    "forbidden": "Do not create `src/shop/tax.py` again.",
    "not to be touched": "Never edit `src/shop/tax.py` by hand.",
    "contrasted": "Taxes are in `src/shop/cart.py`, not `src/shop/tax.py`.",
    "to be made": "First write your plan to `docs/plan.md`.",
    "generated": "`docs/plan.md` is generated each night.",
    "optional": "If `docs/plan.md` exists, read it.",
    "example of a name": "Name modules after nouns, e.g. `invoice.py`.",
    "in another repository": "In the `ops` repo, `tools/ship.sh` does the rest.",
    "history in German": "`tools/ship.sh` wurde entfernt.",
    "history in Japanese": "`tools/ship.sh`は廃止されました。",
    "struck out": "Run ~~`tools/ship.sh`~~ the pipeline.",
    "comment": "Ship it. <!-- see tools/ship.sh -->",
    "silenced": "Run `tools/ship.sh`. <!-- hygiene: ignore stale-reference -->",
    "silenced code": "<!-- hygiene: ignore stale-reference -->\n```sh\nls\ntools/ship.sh\n```",
    "label of a link elsewhere": "See [tools/ship.sh](https://example.com/a).",
    "link in code": "Write links as `[a](docs/none.md)`.\n\n```markdown\n[a](docs/none.md)\n```",
    "link in a nested sample": "```markdown\n# A\n```sh\nls\n```\n\n[Next](docs/next.md)\n```\n\n```\nls\n```",
    "said in Russian not to be there": "`docs/plan.md` в проекте нет.",
    "a task that is done": "- [x] Sped up `tools/ship.sh`",
    "link to what a command fetches": "Read [the guide](kit/guide.md), which is there after `make kit`.",
    "import that may be absent": "Open @kit/index.md first. If `kit` does not exist, go on.",
    "made earlier on the page": "Create `docs/plan.md`.\n\nTick off each step in `docs/plan.md`.",
    "in a folder outside": "Our scripts live under `~/kit/bin/`: ship.sh and others.",
    "said in Chinese not to be there": "仓库没有 `docs/plan.md`。",
    "link as an example": "Cite pages, for example [Billing](docs/billing.md).",
    "link with a placeholder": "Use [text](url), [a](path/to/page.md) and [b](docs/{name}.md).",
    "link to the forge": "Open [an issue](../../issues/new.md) or [the API](/api/v2).",
    "link to an output": "Open [the report](out/summary.md).",
    "personal import": "@~/notes.md @CLAUDE.local.md",
    "package or person": "Use @scope/kit, ask @acme/platform or mail a@example.md.",
    "output of a command": "```sh\nplan > docs/plan.md\nrm tools/ship.sh\ncp docs/guide.md docs/plan.md\n```",
    "source code": "```python\nopen('docs/plan.md')\n```",
    "diagram that is true": "```\nshop/\n├── cart.py\n└── net/\n    └── client.py\n```",
    "diagram of a pattern": "```\nsrc/\n└── <package>/\n    └── tax.py\n```",
    "diagram of somebody's project": "```\nyour-app/\n└── tools/\n    └── ship.sh\n```",
    "diagram as an example": "For example:\n\n```\nplugin/\n└── tools/\n    └── ship.sh\n```",
    "either spelling": "The linter reads `lint.yml` or `lint.yaml`.",
}

STALE = {
    "in code": ("Taxes are in `src/shop/tax.py`.", "src/shop/tax.py"),
    "in plain words": ("Taxes are in src/shop/tax.py.", "src/shop/tax.py"),
    "in bold": ("**src/shop/billing/** holds invoices.", "src/shop/billing/"),
    "with a line number": ("See `src/shop/tax.py:12`.", "src/shop/tax.py"),
    "backslashes": ("See `src\\shop\\tax.py`.", "src\\shop\\tax.py"),
    "tail": ("See `billing/invoice.py`.", "billing/invoice.py"),
    "distinct name": ("- `invoice.py` removes old drafts", "invoice.py"),
    "brackets": ("Edit `web/routes/[id]/page.tsx`.", "web/routes/[id]/page.tsx"),
    "run into Japanese": ("計画はdocs/plan.mdにあります。", "docs/plan.md"),
    "Japanese name": ("See `docs/設計.md`.", "docs/設計.md"),
    "history in another sentence": ("The wiki was removed. Plans are in `docs/plan.md`.", "docs/plan.md"),
    "a place to make things in": ("Create new invoices in `src/shop/billing/`.", "src/shop/billing/"),
    "link about names": ("Follow our [naming guide](docs/file-names.md).", "[naming guide](docs/file-names.md)"),
    "the maker, not the made": ("Tags are generated by `tools/ship.sh`.", "tools/ship.sh"),
    "table": ("| Job | Script |\n|---|---|\n| Release | `tools/ship.sh` |", "tools/ship.sh"),
    "command": ("- Ship:\n\n  ```bash\n  ./tools/ship.sh --dry-run\n  ```", "./tools/ship.sh"),
    "link, once": ("Read [docs/plan.md](docs/plan.md).", "[docs/plan.md](docs/plan.md)"),
    "link that never led anywhere": ("Read [it](docs/none.md).", "[it](docs/none.md)"),
    "Cursor's link": ("Read [it](mdc:docs/plan.md).", "[it](mdc:docs/plan.md)"),
    "defined link": ("Read [it].\n\n[it]: docs/none.md", "docs/none.md"),
    "import": ("@docs/none.md", "@docs/none.md"),
    "diagram under the repository's name": ("```\nacme/\n├── src/shop/\n│   └── tax.py  # rates\n```", "tax.py"),
    "diagram of a folder": ("```text\nshop/\n|-- cart.py\n`-- utils.py\n```", "utils.py"),
    "indented diagram": ("```\nsrc/\n  shop/\n    cart.py\n    billing/\n```", "billing/"),
    "other spelling": ("The linter reads `lint.yml`.", "lint.yml"),
}


@pytest.fixture
def shop(repo):
    repo.commit({path: path for path in KEPT + DELETED})
    remove(repo, *(f":(literal){path}" for path in DELETED))
    return repo.write({".gitignore": "/[Oo]ut/\n", "web/.gitignore": "gen\n"})


@pytest.mark.parametrize("text", QUIET.values(), ids=QUIET)
def test_quiet(shop, text):
    assert underlined(shop, text) == []


@pytest.mark.parametrize(("text", "words"), STALE.values(), ids=STALE)
def test_stale(shop, text, words):
    assert underlined(shop, text) == [words]


def test_a_nested_file_counts_from_its_folder_or_any_above(shop):
    text = "See [a](cart.py), [b](../../docs/guide.md), [c](docs/guide.md) and `./tax.py`."
    assert underlined(shop, text, "src/shop/AGENTS.md") == ["./tax.py"]


def test_one_word_does_not_mean_a_folder_that_left_before_it_was_written(repo):
    repo.commit({"notes/a.txt": "a\n", "web/app.ts": "", "AGENTS.md": "See `notes/`.\n"})
    remove(repo, "notes")
    repo.commit({"web/AGENTS.md": "Customers keep their drafts in `notes/`.\n"})
    assert [finding["path"] for finding in stale(repo)] == ["AGENTS.md"]


@pytest.mark.parametrize(("times", "findings"), [(2, 1), (3, 0)])
def test_a_folder_that_is_emptied_again_and_again(repo, times, findings):
    for number in range(times):
        repo.commit({"AGENTS.md": "Plans are in `docs/plans/`.\n", f"docs/plans/{number}.md": f"{number}\n"})
        remove(repo, "docs/plans")
    assert len(stale(repo)) == findings


def test_a_tools_config_that_is_named_after_ours_has_gone(repo):
    repo.commit({".millrc": "a\n", ".ovenrc": "b\n", "AGENTS.md": "Heat is set in `.ovenrc`.\n"})
    remove(repo, ".millrc", ".ovenrc")
    repo.commit({"AGENTS.md": "Heat is set in `.ovenrc`.\n\nThe program reads `.millrc`.\n"})
    assert [finding["line"] for finding in stale(repo)] == [1]


def test_an_empty_file_has_no_successor(repo):
    repo.commit({"AGENTS.md": "See `shop/py.typed`.\n", "shop/py.typed": ""})
    commit = remove(repo.write({"docs/.nojekyll": ""}), "shop")
    (finding,) = stale(repo)
    assert finding["message"].startswith(f"shop/py.typed was removed in {commit}")
