"""Orders against descriptions and advice, in English."""

import pytest

from tests.rules.verdicts import absolutes, each_line

QUIET = {
    "plain instruction": """
        Run the tests with pytest.
        Use four spaces.
        Make sure that the build is green.
        Ensure every handler logs its request id.
        Keep functions short and focused.
        Use a mutex to avoid races.
        Cache the result to save time and avoid a second query.
        Memoize the selector, which helps avoid renders.
    """,
    "advice": """
        Prefer composition over inheritance.
        Prefer small modules instead of one large file.
        Consider a queue rather than a cron job.
        Try to avoid long functions.
        Try not to nest ternaries.
        Functions should be short.
        You can use `just test` instead of `make test`.
        We recommend pnpm, not npm.
    """,
    "release": """
        You don't need to rebuild after editing templates.
        Don't worry about formatting.
        Don't hesitate to ask questions.
        Do not be afraid to delete code.
        No need to restart the server.
        No manual setup is required.
        No API key needed.
        Docstrings are not required for private helpers.
        Signing is not mandatory.
        You should not need to touch this folder.
        You should never have to run this by hand.
    """,
    "description": """
        The parser never returns null.
        Never returns null.
        Always returns a list.
        The cache is always on.
        Always enabled in CI.
        Always available on port 8080.
        Requires Node 20.
        Node 20 is required.
        Docker is required for the integration tests.
        Warnings are printed but don't fail the build.
        These helpers do not validate their input.
        The worker cannot reach the internet.
        The API answers 403 Forbidden.
        The router reads the header, not the cookie.
        It uses polling instead of websockets.
        This is a library, not an application.
        Build output goes to `dist/`, not `build/`.
        Test files live beside the source, not in `tests/`.
        This design avoids a second query.
        The flag is almost always wrong.
        There are no integration tests.
        No tests exist yet.
        There is no `make`, no `gulp`, no `grunt` here.
        No linter is configured.
        No build step.
        Status: read only
        The job runs on Linux only.
        Old sessions are never cleaned up.
        The server starts in watch mode and never exits.
        `GET /health` - liveness probe (no auth)
        `name` (required): the package name
        Follow DRY (Don't Repeat Yourself).
        Never-ending loops are caught by the watchdog.
        Always-on logging is set up in `log.yaml`.
        `--force`: Don't prompt for confirmation
        Pass `--dry-run` to print changes instead of applying them.
        Check that the file is present and not empty.
        Backend build only: `make server`
        Mandatory fields carry an asterisk.
        No data is stored on the server.
        Run `make` (not required on macOS).
        Forbidden: 403
        No backend: the pages are plain files.
        No rows returned
        No offline support
        No exceptions.
        No changes since the last tag.
        Route folders (not part of the address)
        Run the suite (no watcher)
        `slug` (string, required): must be unique
        Scratch files are ignored, and do not get shipped.
        ❌ export_tool (deactivated)
        Avoid clashes by using another port.
    """,
    "subordinate clause": """
        List the steps that must run in order.
        Mark the fields which should not be logged.
        Note the invariants that callers must keep.
        Explain why the lock must be held.
        If you don't have Docker, use the hosted runner.
        Look for promises that never resolve.
        Remove flags that we never use.
    """,
    "question": """
        Must every change have a test?
        Why avoid globals?
        Is a changelog entry required?
    """,
    "quoted speech": """
        The old guide said "never use tabs".
        One reviewer wrote “do not merge on Fridays”.
        The error reads 'value must not be empty'.
        The label `do not merge` blocks the queue.
        The linter says: never shadow a builtin.
        Example: Never use abbreviations.
        ~~Never use tabs.~~
    """,
}

ORDERS = {
    "ban": """
        Never shadow a builtin.
        NEVER shadow a builtin
        Do **not** shadow a builtin.
        Don’t shadow a builtin.
        Please do not reorder the imports.
        Avoid deep nesting.
        Refrain from drive-by refactors.
        Never, ever swallow an error.
        Do not, under any circumstances, edit the lock file.
        Never re-export from an index file.
        Never pass a raw dict.
        Never embed SQL in a view.
        Never `await` inside a loop.
        Don't needlessly widen a type.
        ⚠️ IMPORTANT: never rename a migration.
        **Warning** never rename a migration.
        This file is generated, so don't edit it.
        This file is generated and must not be edited.
        The schema is generated, do not edit it.
        Keep handlers thin and avoid shared state.
        Write small functions and never return tuples.
        In tests never sleep.
        For new code avoid inheritance.
        We never use default exports.
        Make sure you never block the event loop.
        Be careful not to break the public API.
        ❌ Nested ternaries
        🚫 Editing generated files
        Make sure to never edit it.
        Never feed raw output onward.
        Magic numbers should be avoided.
        Under no circumstances edit the lock file.
        Editing generated files is a no-go.
        Controllers never talk to the database.
        The agent never merges.
        The file is vendored so do not patch it.
        Keep it short and don't ramble.
        Take care not to reorder the fields.
        You're not allowed to rename tables.
        Nothing in `core/` imports from `web/`.
    """,
    "modal": """
        Handlers must return a typed result.
        You MUST run the linter before committing.
        The client shall retry three times.
        Models should not know about views.
        Comments shouldn't repeat the code.
        Errors should always carry a code.
        Views may not import models.
        The core cannot depend on adapters.
        Functions that touch the disk must be async.
        Ensure that tests do not depend on order; they must be independent.
        Controllers never query the database directly.
    """,
    "predicate": """
        Wildcard imports are forbidden.
        Global state is strictly prohibited.
        Default exports are not allowed.
        A changelog entry is mandatory.
        Type hints are required.
        Docstrings required for public functions.
        Every endpoint requires tests.
        Only named exports are allowed.
    """,
    "demand": """
        Always add a regression test.
        Always `cd` to the root first.
        Before committing, always run the formatter.
        Use only named exports.
        Only use named exports.
        Use named exports exclusively.
        Use named exports only.
        Only edit files under `src/`.
        Don't forget to update the changelog.
        DO always name the queue.
        Only the gateway may open sockets.
        Imports may only point inward.
        Mock only the network.
        Code that wraps it must close the file.
        It is essential to always rebuild.
        Fixtures always go in `data/`.
        Reply only in French.
        Always in English.
    """,
    "fragment": """
        No default exports.
        No `any`.
        No "clever" one-liners.
        Imports: no wildcards.
        Strict mode, no `any`.
        Keep it plain — no emojis.
        Named exports only.
        Use typed arguments (no loose dicts).
        Tabs, not spaces.
        Indentation: 4 spaces (no tabs)
        English only for comments.
    """,
    "contrast": """
        Use tabs, not spaces.
        Use `const` instead of `let`.
        Use early returns rather than nested branches.
        Instead of printing, use the logger.
        Use the logger (not `print`).
        Raise errors, never return codes.
        Test outcomes, not internals.
        Use "sign in" not "log in".
        Stub the clock with a fixture — not with patches.
    """,
}

CONDITIONAL = {
    "exception": """
        Never add a dependency unless it saves a week.
        Avoid mocks, except at the network's edge.
        Do not use anything other than the logger.
        Never rename a table without approval.
        Do not change the schema without a migration.
        Don't add files, and don't rename any, unless asked.
        Never use globals (except in scripts).
        Never use globals; the one exception is the registry.
        Never use globals. Exception: the plugin registry.
        Avoid casts. If you must, explain why.
        Avoid casts. If one is unavoidable, add a comment.
        Avoid casts — unless the types are wrong.
        Do not log bodies. Debug builds are exempt.
        **No globals** — state lives in the store, except for constants.
        Never cast. Do it only if no guard exists.
    """,
    "end": """
        Do not touch the parser until the rewrite lands.
        Never call the old API as long as the proxy is up.
        Do not split the service. Revisit when it has two teams.
        Never use threads. Remove this rule once the driver is safe.
    """,
    "hedge": """
        Avoid inheritance where possible.
        Generally avoid inheritance.
        Avoid inheritance if you can.
        Always reuse helpers whenever practical.
        Avoid copies — use slices where possible
    """,
    "clause": """
        When editing migrations, never reorder them.
        If the build is red, do not merge.
        Never retry if the request has a body.
        Always take the lock when writing.
        When you add a route, register it; never hard-code its path.
        If the build is red, stop. Do not push a fix on top.
        Use the helper (not `open`) when reading config.
        While a release is open, do not rebase.
        Always ask when unsure.
    """,
}

NOT_A_CONDITION = {
    "place or moment": """
        Never use relative imports in `src/`.
        Always run the linter before committing.
        For new code, never use callbacks.
    """,
    "reason": """
        Never block the loop, because it hangs when a client is slow.
        Never block the loop — it hangs if a client is slow.
        Never block the loop (it hangs when a client is slow).
        Avoid floats, since they drift when summed.
        Always close files, otherwise they leak when a test fails.
    """,
    "emphasis": """
        Never skip the linter, even if the change is small.
        Always add a test, even when it seems trivial.
        Always add a test, no exceptions.
        Always add a test, without exception.
        Avoid recursion, especially when parsing.
    """,
    "another clause's": """
        Never edit the bundle. When it is stale, rebuild it.
        Do not hold a lock across a call; use a queue if needed.
        Add comments when the logic is subtle, but don't narrate.
        Always check if the file exists.
        Avoid nested if statements.
        Never swallow errors. Exceptions are logged by the middleware.
        Never leave pending migrations.
        Never write a bare except.
        Reports must list causes and (if relevant) remedies.
    """,
}


@pytest.mark.parametrize("source", each_line(QUIET) + each_line(CONDITIONAL))
def test_quiet(source):
    assert absolutes(source) == []


@pytest.mark.parametrize("source", each_line(ORDERS) + each_line(NOT_A_CONDITION))
def test_found_once(source):
    assert len(absolutes(source)) == 1


def test_an_order_about_exceptions_is_no_exception_to_the_one_before():
    found = absolutes("Never swallow errors. Exceptions must carry a message.")
    assert [absolute.sentence for absolute in found] == ["Never swallow errors.", "Exceptions must carry a message."]
