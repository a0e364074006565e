"""The `diagnose` tool: no experiment and no agent."""

from collections import Counter

from truegreen.core.tool_error import ToolError
from truegreen.mcp.paging import Json, fits, keep_first, paged, plain
from truegreen.mcp.scope import Scope

_MOST_INPUTS = 10
_GRAVEST_FIRST = ("app_regression", "unknown", "test_problem", "environment")


def answer(arguments: Json, scope: Scope) -> Json:
    from truegreen.diagnosis import engine

    paths = [scope.path(path) for path in arguments.get("paths", ())]
    scope.check_settings()
    for checkout in filter(None, (scope.here, scope.app_repo)):
        scope.check_working_tree(checkout)
    request = engine.Request(paths, scope.here, scope.app_repo, arguments.get("base"), within=scope.root)
    document = plain(engine.diagnose(request)[0])
    keep_first(document, document, "inputs", _MOST_INPUTS)
    del document["experiments"], document["agent"]
    # Of the whole run, so that no page or filter hides a regression.
    document["classifications"] = dict(Counter(one["classification"] for one in document["failures"]))
    failures = document["failures"] if fits(document) else _most_telling_first(document["failures"])
    chosen = _chosen(failures, arguments.get("test"), arguments.get("group"))
    if others := len(failures) - len(chosen):
        document["omitted"].append(f"{others:,} of the failures: leave out test and group.")

    def build(rows: slice) -> Json:
        named = {failure["group"] for failure in chosen[rows]}
        groups = [group for group in document["groups"] if group["id"] in named]
        return document | {"failures": chosen[rows], "groups": groups}

    return paged(build, len(chosen), int(arguments.get("offset", 0)), "failure", "test or group")


def _most_telling_first(failures: list[Json]) -> list[Json]:
    """One of each group before a second of any, or one outage would fill every page."""
    seen: Counter[str] = Counter()

    def rank(failure: Json) -> tuple[bool, int]:
        seen[failure["group"]] += 1
        return seen[failure["group"]] > 1, _GRAVEST_FIRST.index(failure["classification"])

    return sorted(failures, key=rank)


def _chosen(failures: list[Json], words: str | None, group: str | None) -> list[Json]:
    chosen = [
        failure
        for failure in failures
        if group in (None, failure["group"]) and (words or "").casefold() in _name(failure["test"]).casefold()
    ]
    if failures and not chosen:
        # An empty list would read as a green run.
        raise ToolError(
            "bad_input", f"No failure fits, of {len(failures):,} in this run. Leave out test and group."
        )
    return chosen


def _name(test: Json | None) -> str:
    return " › ".join((test["file"], *test["describe"], test["title"])) if test else ""
