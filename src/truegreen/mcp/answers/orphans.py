"""The `query_orphan_test_cases` tool: `cases query orphan-cases`, on a store that stays as it is."""

import os
from bisect import bisect_right
from typing import TYPE_CHECKING

from truegreen.core.paths import is_within
from truegreen.core.text import counted
from truegreen.core.tool_error import ToolError
from truegreen.mcp.paging import Json, fits, plain, squeezed
from truegreen.mcp.scope import Scope

if TYPE_CHECKING:
    from truegreen.bundle.folder import Bundle
    from truegreen.history.project import Project

LIMIT, MOST = 50, 200
_QUERY = "orphan-cases"


def answer(arguments: Json, scope: Scope) -> Json:
    from truegreen.history.location import OutsideProject
    from truegreen.history.project import open_project
    from truegreen.review.store.errors import QueryTimeout, SchemaRejected
    from truegreen.review.store.location import store_of
    from truegreen.review.store.querying import run_query

    scope.check_settings()
    project = open_project(scope.here, is_confined=True)
    parameters = {name: arguments[name] for name in ("project_id", "version")}
    limit = int(arguments.get("limit", LIMIT))
    try:
        return _page(plain(run_query(_skill(project), store_of(project), _QUERY, parameters, limit)), limit)
    except OutsideProject as error:
        raise ToolError("outside_project", str(error)) from error
    except SchemaRejected as error:  # by a team's own copy of the skill
        raise ToolError("schema_rejected", error.reason) from error
    except QueryTimeout as error:
        raise ToolError("timeout", str(error)) from error


def _skill(project: "Project") -> "Bundle":
    from truegreen.bundle.finding import shipped_skills
    from truegreen.review.package import NAME, open_skill

    root, configured = os.path.realpath(project.root), project.config.review.skill
    if is_within(os.path.join(root, configured), root):
        skill = open_skill(project)
        # An installed copy may be a link.
        if skill.root == shipped_skills().get(NAME) or is_within(skill.root, root):
            return skill
    raise ToolError("outside_project", f"The copy of {NAME} is outside the project. Move it inside.")


def _page(document: Json, limit: int) -> Json:
    """The tool takes no offset, so the rest is left to the command."""
    rows = document["rows"]
    command = f"`truegreen cases query {_QUERY} --limit N`"

    def page(count: int) -> Json:
        if count < len(rows):
            note = f"All after the first {counted(count, 'row')}, for size: run {command}."
        elif document["truncated"]:
            how = f"raise limit, up to {MOST}" if limit < MOST else f"run {command}"
            note = f"All after the first {counted(count, 'row')}: {how}."
        else:
            return document
        return document | {"rows": rows[:count], "truncated": True, "omitted": [note, *document["omitted"]]}

    if fits(whole := page(len(rows))):
        return whole
    count = bisect_right(range(1, len(rows)), False, key=lambda count: not fits(page(count)))
    return page(count) if count else squeezed(page(min(len(rows), 1)))
