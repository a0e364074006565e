"""The `history` tool: `history show`, on a database that stays as it is."""

from truegreen.core.tool_error import ToolError
from truegreen.mcp.paging import Json, paged, plain
from truegreen.mcp.scope import Scope

DAYS = 14
_LISTS = ("tests", "flakiest", "longest_red", "slowing")
_MOST_TESTS = 10  # in each list
_MOST_RUNS = 5
_POINTS_OF_MANY, _POINTS_OF_ONE = 3, 30


def answer(arguments: Json, scope: Scope) -> Json:
    from truegreen.history import showing
    from truegreen.history.location import OutsideProject
    from truegreen.history.project import open_project

    scope.check_settings()
    try:
        location = open_project(scope.here, is_confined=True).needed_history(None)
    except OutsideProject as error:
        raise ToolError("outside_project", str(error)) from error
    offset, days = int(arguments.get("offset", 0)), int(arguments.get("days", DAYS))
    shown = showing.show(location, arguments.get("test"), arguments.get("branch"), days, offset + _MOST_TESTS)
    document = plain(shown)
    if (older := len(shown.runs) - _MOST_RUNS) > 0:
        document["runs"] = document["runs"][older:]
        document["omitted"].append(f"{older:,} older of `runs`: the command line's JSON has all.")
    return _timeline(document, offset) if shown.totals.get("tests") == 1 else _lists(document, offset)


def _timeline(document: Json, offset: int) -> Json:
    """Its pages go back in time, and each reads from old to new."""
    (test,) = document["tests"]
    newest_first = test["timeline"][::-1]

    def build(rows: slice) -> Json:
        return document | {"tests": [test | {"timeline": newest_first[rows][::-1]}]}

    return paged(build, len(newest_first), offset, "earlier result", most=_POINTS_OF_ONE)


def _lists(document: Json, offset: int) -> Json:
    tests = [test for name in _LISTS for test in document[name]]
    if any(len(test["timeline"]) > _POINTS_OF_MANY for test in tests):
        document["omitted"].append(f"Each `timeline` but its latest {_POINTS_OF_MANY}: pass one test.")
    for test in tests:
        test["timeline"] = test["timeline"][-_POINTS_OF_MANY:]

    def build(rows: slice) -> Json:
        return document | {name: document[name][rows] for name in _LISTS}

    longest = max(document["totals"].values(), default=0)
    return paged(build, longest, offset, "test", "test", _MOST_TESTS)
