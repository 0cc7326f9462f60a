"""What the stand-in answers. Each route names its path as GitHub's OpenAPI description does."""

import base64
import re
from typing import NamedTuple
from urllib.parse import urlencode

from tests.github import shapes

REPO = "/repos/{owner}/{repo}"
FORBIDDEN_PULLS = "GitHub Actions is not permitted to create or approve pull requests."
ROUTES = []


class Route(NamedTuple):
    verb: str
    template: str
    pattern: re.Pattern
    permission: str
    answer: object


class Refusal(Exception):
    def __init__(self, status, message, headers=None, **more):
        self.reply = (
            status,
            {"message": message, "documentation_url": "https://example.com/docs", **more},
            headers or {},
        )


def invalid(field):
    return Refusal(422, "Validation Failed", errors=[{"resource": "Issue", "field": field, "code": "invalid"}])


def route(verb, template, permission=""):
    pattern = re.sub(r"{\w+}", "([^/]+)", re.sub(r"{ref}", "(.+)", template))
    return lambda answer: ROUTES.append(Route(verb, template, re.compile(pattern), permission, answer))


def found(thing):
    if not thing:
        raise Refusal(404, "Not Found")
    return thing


def paged(hub, request, items, shape):
    size, page = min(int(request.query.get("per_page", 30)), 100), int(request.query.get("page", 1))
    if request.query.get("direction") != "asc":
        items = items[::-1]
    headers = {}
    if page * size < len(items):
        query = urlencode(request.query | {"page": page + 1})
        headers["Link"] = f'<{hub.url}{hub.prefix}{request.path}?{query}>; rel="next"'
    return 200, [shape(hub, item) for item in items[(page - 1) * size : page * size]], headers


def in_state(hub, request):
    return [issue for issue in hub.threads.values() if request.query.get("state", "open") in ("all", issue.state)]


def within_limits(body):
    for field, limit in (("title", 256), ("body", 65536)):
        if len(body.get(field, "")) > limit:
            raise invalid(field)


def edit(issue, body):
    within_limits(body)
    if body.get("state", issue.state) != issue.state:
        issue.state_reason = body.get("state_reason", "completed" if body["state"] == "closed" else "reopened")
    for field in ("title", "body", "state", "labels", "assignees"):
        setattr(issue, field, body.get(field, getattr(issue, field)))


@route("GET", "/user")
def _(hub, request):
    if hub.login.endswith("[bot]"):
        raise Refusal(403, "Resource not accessible by integration")
    return 200, shapes.profile(hub, hub.login)


@route("GET", REPO)
def _(hub, request):
    return 200, shapes.repository(hub)


@route("GET", REPO + "/collaborators/{username}/permission")
def _(hub, request, login):
    role = hub.roles.get(login, "none")
    level = {"maintain": "write", "triage": "read"}.get(role, role)
    return 200, {"permission": level, "role_name": role, "user": shapes.user(hub, login) | {"role_name": role}}


@route("GET", REPO + "/issues", "issues: read")
def _(hub, request):
    label, creator = request.query.get("labels"), request.query.get("creator")
    issues = [i for i in in_state(hub, request) if label in (None, *i.labels) and creator in (None, i.author)]
    return paged(hub, request, [issue for issue in issues if issue.number not in hub.unlisted], shapes.issue)


@route("POST", REPO + "/issues", "issues: write")
def _(hub, request):
    if not hub.has_issues:
        raise Refusal(410, "Issues has been disabled in this repository.")
    within_limits(request.body)
    if any(login not in hub.roles for login in request.body.get("assignees", ())):
        raise invalid("assignees")
    return 201, shapes.issue(hub, hub.add(hub.login, **request.body))


@route("GET", REPO + "/issues/{issue_number}")
def _(hub, request, number):
    if request.repository != hub.name:
        issue = hub.elsewhere.get(f"{request.repository}#{number}")
        return 200, shapes.issue(hub, found(issue), request.repository)
    if hub.departed.get(int(number)):
        raise Refusal(301, "Moved Permanently", {"Location": f"{hub.url}/repos/acme/other/issues/{number}"})
    if int(number) in hub.departed:
        raise Refusal(410, "This issue was deleted")
    return 200, shapes.issue(hub, found(hub.threads.get(int(number))))


@route("PATCH", REPO + "/issues/{issue_number}", "issues: write")
def _(hub, request, number):
    edit(found(hub.threads.get(int(number))), request.body)
    return 200, shapes.issue(hub, hub.threads[int(number)])


@route("GET", REPO + "/issues/{issue_number}/comments", "issues: read")
def _(hub, request, number):
    comments = found(hub.threads.get(int(number))).comments
    return paged(hub, request, comments, lambda hub, text: shapes.comment(hub, hub.login, text))


@route("POST", REPO + "/issues/{issue_number}/comments", "issues: write")
def _(hub, request, number):
    within_limits(request.body)
    found(hub.threads.get(int(number))).comments.append(request.body["body"])
    return 201, shapes.comment(hub, hub.login, request.body["body"])


@route("POST", REPO + "/issues/{issue_number}/reactions", "issues: write")
def _(hub, request, number):
    return 201, shapes.entity(hub.repo_url) | {"user": shapes.user(hub, hub.login), "content": request.body["content"]}


@route("GET", REPO + "/milestones", "issues: read")
def _(hub, request):
    wanted = request.query.get("state", "open")
    return paged(hub, request, [each for each in hub.milestones if wanted in ("all", each["state"])], shapes.milestone)


@route("POST", REPO + "/milestones", "issues: write")
def _(hub, request):
    if any(each["title"] == request.body["title"] for each in hub.milestones):
        raise invalid("title")
    hub.milestones.append({"number": len(hub.milestones) + 1, "state": "open"} | request.body)
    return 201, shapes.milestone(hub, hub.milestones[-1])


@route("PATCH", REPO + "/milestones/{milestone_number}", "issues: write")
def _(hub, request, number):
    hub.milestones[int(number) - 1] |= request.body
    return 200, shapes.milestone(hub, hub.milestones[int(number) - 1])


@route("GET", REPO + "/commits/{ref}")
def _(hub, request, ref):
    sha = hub.store.ask("rev-parse", "-q", "--verify", f"{ref}^{{commit}}")
    if not sha:
        raise Refusal(422, f"No commit found for SHA: {ref}")
    return 200, shapes.commit_with_accounts(hub, sha)


@route("GET", REPO + "/git/ref/{ref}")
def _(hub, request, ref):
    found(hub.store.tip(ref.removeprefix("heads/")))
    return 200, shapes.ref(hub, ref.removeprefix("heads/"))


@route("POST", REPO + "/git/refs", "contents: write")
def _(hub, request):
    branch = request.body["ref"].removeprefix("refs/heads/")
    if hub.store.tip(branch):
        raise Refusal(422, "Reference already exists")
    if "/" in branch and hub.store.tip(branch.partition("/")[0]):
        raise Refusal(422, "Reference update failed")
    hub.store.move(branch, request.body["sha"])
    return 201, shapes.ref(hub, branch)


@route("PATCH", REPO + "/git/refs/{ref}", "contents: write")
def _(hub, request, ref):
    branch, sha = ref.removeprefix("heads/"), request.body["sha"]
    if not request.body.get("force") and hub.store.ask("merge-base", "--is-ancestor", branch, sha) is None:
        raise Refusal(422, "Update is not a fast forward")
    hub.store.move(branch, sha)
    return 200, shapes.ref(hub, branch)


@route("POST", REPO + "/git/blobs", "contents: write")
def _(hub, request):
    return 201, {"url": hub.repo_url, "sha": hub.store.blob(base64.b64decode(request.body["content"]))}


@route("POST", REPO + "/git/trees", "contents: write")
def _(hub, request):
    entries = [
        (
            entry["mode"],
            hub.store.blob(entry["content"].encode()) if "content" in entry else entry["sha"],
            entry["path"],
        )
        for entry in request.body["tree"]
    ]
    return 201, {"sha": hub.store.tree(request.body["base_tree"], entries), "tree": [], "truncated": False}


@route("GET", REPO + "/git/commits/{commit_sha}")
def _(hub, request, sha):
    return 200, shapes.commit(hub, found(hub.store.ask("rev-parse", "-q", "--verify", f"{sha}^{{commit}}")))


@route("POST", REPO + "/git/commits", "contents: write")
def _(hub, request):
    return 201, shapes.commit(hub, hub.store.commit(**request.body))


@route("GET", REPO + "/pulls", "pull-requests: read")
def _(hub, request):
    head = request.query.get("head", "").partition(":")[2]
    return paged(
        hub, request, [pull for pull in in_state(hub, request) if pull.head and head in ("", pull.head)], shapes.pull
    )


@route("POST", REPO + "/pulls", "pull-requests: write")
def _(hub, request):
    title, body, head = (request.body[field] for field in ("title", "body", "head"))
    if not hub.allows_pulls:
        raise Refusal(403, FORBIDDEN_PULLS)
    within_limits(request.body)
    if any(pull.head == head for pull in hub.pulls()) or not hub.store.tip(head) or not hub.store.changed(head):
        raise invalid("head")
    return 201, shapes.pull(hub, hub.add(hub.login, title, body, head=head))


@route("PATCH", REPO + "/pulls/{pull_number}", "pull-requests: write")
def _(hub, request, number):
    edit(found(hub.threads.get(int(number))), request.body)
    return 200, shapes.pull(hub, hub.threads[int(number)])
