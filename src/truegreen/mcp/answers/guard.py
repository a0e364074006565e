"""The `guard` tool. It cannot accept a change: that is for a person."""

import gc

from truegreen.core.finding_views import WORST_FIRST
from truegreen.core.tool_error import ToolError
from truegreen.mcp.paging import Json, fits, keep_first, paged, plain
from truegreen.mcp.scope import Scope

_MOST_FILES = 20


def answer(arguments: Json, scope: Scope) -> Json:
    from truegreen.guard import engine

    request = engine.Request(
        scope.here,
        arguments.get("base"),
        arguments.get("head"),
        arguments.get("staged", False),
        arguments.get("tests_only", False),
        tuple(arguments.get("justified_by", ())),
    )
    if request.head and request.staged:
        raise ToolError("bad_input", "head and staged name two different versions. Pass one.")
    if not (request.head or request.staged):
        scope.check_working_tree(scope.here)
    thresholds = gc.get_threshold()
    gc.set_threshold(1_000_000)  # following tests makes millions of objects and few cycles
    try:
        report = engine.guard(request)
    finally:
        gc.set_threshold(*thresholds)
    document = plain(report)
    keep_first(document, document["compared"], "test_files", _MOST_FILES)
    del document["accepted"]
    findings = document["findings"]

    def build(rows: slice) -> Json:
        rules = {one["rule_id"]: document["rules"][one["rule_id"]] for one in findings[rows]}
        return document | {"findings": findings[rows], "rules": rules}

    if not fits(build(slice(None))):
        # The first page then holds the reason for the verdict.
        ranks = [WORST_FIRST.index(report.effect(finding)) for finding in report.findings]
        findings = [findings[at] for at in sorted(range(len(ranks)), key=ranks.__getitem__)]
    return paged(build, len(findings), int(arguments.get("offset", 0)), "finding")
