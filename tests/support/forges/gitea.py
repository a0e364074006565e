"""A real Gitea on loopback, with the interface of the mocks in site.py."""

import itertools
import time
from contextlib import contextmanager

import httpx

from tests.support.forges.site import Seen
from tests.support.services import gitea_in, new_home

_PASSWORD = "Pass-0f-the-test"
_SCOPES = ("read:user", "write:issue", "write:repository")
_SETTINGS = """
[api]
MAX_RESPONSE_ITEMS = 4
[actions]
ENABLED = false
"""


class Server:
    def __init__(self, url):
        self.url, self.numbers, self.tokens = url, itertools.count(), {}

    def token(self, user, scopes):
        if (user, scopes) not in self.tokens:
            fields = {"name": f"token{next(self.numbers)}", "scopes": scopes}
            made = httpx.post(
                f"{self.url}/api/v1/users/{user}/tokens", json=fields, auth=(user, _PASSWORD), timeout=60
            )
            self.tokens[user, scopes] = made.raise_for_status().json()["sha1"]
        return self.tokens[user, scopes]


@contextmanager
def running_gitea():
    """Its pages hold four entries, so that every list is paged."""
    users = {"maintainer": (), "bot": ()}
    with new_home(refuses_root=True) as home, gitea_in(home, users, _PASSWORD, _SETTINGS) as url:
        yield Server(url)


class Gitea:
    """A new private repository of the maintainer's, to which the bot may write."""

    kind = "gitea"

    def __init__(self, server):
        self._server, self.url, self.api_url = server, server.url, f"{server.url}/api/v1"
        self.path = f"maintainer/shop{next(server.numbers)}"
        self.token, self.persons_token = server.token("bot", _SCOPES), server.token("maintainer", ("all",))
        self.remote = f"{self.url}/{self.path}.git"
        self.persons_remote = self.remote.replace("//", f"//maintainer:{self.persons_token}@")
        self.quick_actions = []
        self._http = httpx.Client(headers={"Authorization": f"Bearer {self.persons_token}"}, timeout=60)

    def __enter__(self):
        fields = {"name": self.path.partition("/")[2], "private": True, "default_branch": "main"}
        self._http.post(f"{self.api_url}/user/repos", json=fields).raise_for_status()
        self._ask("PUT", "collaborators/bot", permission="write")
        return self

    def __exit__(self, *_):
        self._http.close()

    def token_without(self, permission):
        lacking = "issue" if permission == "issues" else "repository"
        return self._server.token(
            "bot", tuple(one.replace(f"write:{lacking}", f"read:{lacking}") for one in _SCOPES)
        )

    def issues(self):
        return list(map(_seen, self._all("issues?state=all&type=issues")))

    def pulls(self):
        return list(map(_seen, self._all("pulls?state=all")))

    def comments(self, seen):
        return [one["body"] for one in self._ask("GET", f"issues/{seen.number}/comments")]

    def labels(self):
        return [one["name"] for one in self._all("labels?sort=")]

    def open_issue(self, title, body, labels=()):
        seen = _seen(self._ask("POST", "issues", title=title, body=body))
        for name in labels:
            self.label(seen, name)
        return seen

    def open_pull(self, branch, title, base="main"):
        return _seen(self._ask("POST", "pulls", title=title, head=branch, base=base, patience=True))

    def comment(self, seen, body):
        self._ask("POST", f"issues/{seen.number}/comments", body=body)

    def edit(self, seen, body):
        self._ask("PATCH", f"issues/{seen.number}", body=body)

    def label(self, seen, name):
        if name not in self.labels():
            self._ask("POST", "labels", name=name, color="#cccccc")
        self._ask("POST", f"issues/{seen.number}/labels", labels=[name])

    def unlabel(self, seen, name):
        (number,) = (one["id"] for one in self._all("labels?sort=") if one["name"] == name)
        self._ask("DELETE", f"issues/{seen.number}/labels/{number}")

    def close(self, seen, not_planned=False):
        self._ask("PATCH", f"issues/{seen.number}", state="closed")

    def merge(self, seen):
        self._ask("POST", f"pulls/{seen.number}/merge", Do="merge", patience=True)

    def picture(self, url):
        answer = self._http.get(url)
        return answer.content if answer.is_success else None

    def _all(self, path):
        pages = (self._ask("GET", f"{path}&page={page}", patience=True) for page in itertools.count(1))
        return sorted(
            (one for page in itertools.takewhile(bool, pages) for one in page), key=lambda one: one["id"]
        )

    def _ask(self, method, path, patience=False, **fields):
        """After a push, Gitea needs a moment to see that a repository is not empty, to see a branch, and to
        find it mergeable."""
        for _ in range(300 if patience else 1):
            answer = self._http.request(
                method, f"{self.api_url}/repos/{self.path}/{path}", json=fields or None
            )
            if answer.is_success:
                return answer.json() if answer.content else None
            time.sleep(0.2)
        raise AssertionError(f"{method} {path}: {answer.status_code} {answer.text}")


def _seen(item):
    branches = [item[side]["label"] if side in item else None for side in ("head", "base")]
    state = "merged" if item.get("merged") else item["state"]
    labels = [one["name"] for one in item["labels"]]
    facts = (item["title"], item["body"], state, labels, item["user"]["login"], item["html_url"])
    return Seen(item["number"], "head" in item, *facts, *branches)
