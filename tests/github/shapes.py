"""The stand-in's objects as GitHub's REST API spells them, with every field that its description requires."""

MOMENT = "2026-12-25T12:00:00Z"
USER_LINKS = "avatar events followers following gists html organizations received_events repos starred subscriptions"
REPOSITORY_LINKS = (
    "archive assignees blobs branches clone collaborators comments commits compare contents contributors deployments "
    "downloads events forks git git_commits git_refs git_tags hooks html issue_comment issue_events issues keys labels "
    "languages merges milestones notifications pulls releases ssh stargazers statuses subscribers subscription svn "
    "tags teams trees"
)


def entity(url, links="", number=1):
    stamps = {"id": number, "node_id": f"N{number}", "url": url, "created_at": MOMENT, "updated_at": MOMENT}
    return stamps | {f"{name}_url": f"{url}/{name}" for name in links.split()}


def user(hub, login):
    kind = "Bot" if login.endswith("[bot]") else "User"
    return entity(f"{hub.url}/users/x", USER_LINKS) | {
        "login": login,
        "type": kind,
        "gravatar_id": "",
        "site_admin": False,
    }


def profile(hub, login):
    counts = dict.fromkeys(["followers", "following", "public_gists", "public_repos"], 0) | {"user_view_type": "public"}
    return (
        user(hub, login) | counts | dict.fromkeys(["bio", "blog", "company", "email", "hireable", "location", "name"])
    )


def repository(hub):
    owner, name = hub.name.split("/")
    counts = "forks forks_count open_issues open_issues_count size stargazers_count watchers watchers_count"
    flags = "fork private has_downloads has_projects has_wiki has_pages has_discussions archived disabled"
    return (
        entity(hub.repo_url, REPOSITORY_LINKS)
        | dict.fromkeys([*counts.split(), "network_count", "subscribers_count"], 0)
        | dict.fromkeys(flags.split(), False)
        | dict.fromkeys(["description", "homepage", "language", "mirror_url", "license"])
        | {"name": name, "full_name": hub.name, "owner": user(hub, owner), "default_branch": "main"}
        | {"has_issues": hub.has_issues, "pushed_at": MOMENT}
    )


def _thread(hub, issue, kind, links):
    return entity(f"{hub.repo_url}/{kind}s/{issue.number}", links, issue.number) | {
        "number": issue.number,
        "title": issue.title,
        "body": issue.body,
        "state": issue.state,
        "user": user(hub, issue.author),
        "labels": [
            entity(hub.repo_url) | {"name": n, "color": "ededed", "default": False, "description": ""}
            for n in issue.labels
        ],
        "assignee": user(hub, issue.assignees[0]) if issue.assignees else None,
        "assignees": [user(hub, login) for login in issue.assignees],
        "author_association": "NONE",
        "closed_at": MOMENT if issue.state == "closed" else None,
        "comments": len(issue.comments),
        "html_url": f"{hub.url}/{hub.name}/{'pull' if issue.head else 'issues'}/{issue.number}",
        "locked": False,
        "milestone": None,
    }


def issue(hub, item, home=None):
    shape = _thread(hub, item, "issue", "comments events labels") | {
        "state_reason": item.state_reason,
        "closed_by": user(hub, item.closed_by) if item.closed_by else None,
        "repository_url": f"{hub.url}/repos/{home or hub.name}",
    }
    if item.head:
        links = dict.fromkeys(("diff_url", "html_url", "patch_url", "url"), hub.repo_url)
        shape["pull_request"] = links | {"merged_at": MOMENT if item.merged else None}
    return shape


def pull(hub, item):
    def side(ref, sha):
        owner = hub.name.split("/")[0]
        return {"label": f"{owner}:{ref}", "ref": ref, "sha": sha, "repo": repository(hub), "user": user(hub, owner)}

    links = ["comments", "commits", "statuses", "html", "issue", "review_comments", "review_comment", "self"]
    return (
        _thread(hub, item, "pull", "comments commits diff issue patch review_comment review_comments statuses")
        | dict.fromkeys(["additions", "changed_files", "commits", "deletions", "review_comments"], 0)
        | dict.fromkeys(["merge_commit_sha", "auto_merge", "mergeable", "merged_by"])
        | {
            "head": side(item.head, item.last_sha or hub.store.tip(item.head)),
            "base": side("main", hub.store.tip("main")),
        }
        | {"merged": item.merged, "merged_at": MOMENT if item.merged else None, "mergeable_state": "unknown"}
        | {"maintainer_can_modify": False, "_links": {name: {"href": hub.repo_url} for name in links}}
    )


def comment(hub, login, body):
    return entity(f"{hub.repo_url}/issues/comments/1", "html issue") | {"user": user(hub, login), "body": body}


def milestone(hub, fields):
    counts = {"open_issues": 0, "closed_issues": 0}
    dates = {"closed_at": MOMENT, "due_on": None}
    return entity(f"{hub.repo_url}/milestones/1", "html labels") | counts | dates | {"creator": None} | fields


def commit_with_accounts(hub, sha):
    """A commit as the Commits API gives it, with the account of its author if there is one."""
    stored = commit(hub, sha)
    login = hub.accounts.get(hub.store.git("show", "-s", "--format=%ae", sha))
    return entity(f"{hub.repo_url}/commits/{sha}", "html comments") | {
        "sha": sha,
        "commit": stored | {"comment_count": 0},
        "author": user(hub, login) if login else None,
        "committer": None,
        "parents": stored["parents"],
    }


def ref(hub, branch):
    target = {"type": "commit", "sha": hub.store.tip(branch), "url": hub.repo_url}
    return entity(f"{hub.repo_url}/git/refs/heads/{branch}") | {"ref": f"refs/heads/{branch}", "object": target}


def commit(hub, sha):
    tree, parents, message = hub.store.git("show", "-s", "--format=%T%n%P%n%B", sha).split("\n", 2)
    person = {"name": "Stand-in", "email": "stand-in@example.com", "date": MOMENT}
    return (
        entity(f"{hub.repo_url}/git/commits/{sha}", "html")
        | {
            "sha": sha,
            "message": message,
            "author": person,
            "committer": person,
            "tree": {"sha": tree, "url": hub.repo_url},
        }
        | {"parents": [{"sha": parent, "url": hub.repo_url, "html_url": hub.repo_url} for parent in parents.split()]}
        | {
            "verification": {
                "verified": False,
                "reason": "unsigned",
                "signature": None,
                "payload": None,
                "verified_at": None,
            }
        }
    )
