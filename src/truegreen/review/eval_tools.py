"""The commands of this package as tools for `skill eval`. They run on the assets of the skill under test."""

import os
from collections.abc import Callable
from contextlib import chdir
from functools import partial
from typing import Any

import msgspec

from truegreen.bundle.folder import Bundle
from truegreen.core.tool_error import ToolError, as_tool_errors, path_in_case
from truegreen.history.location import Location
from truegreen.history.project import Project
from truegreen.review.engine import outcome_of
from truegreen.review.judging import Judgement
from truegreen.review.layers.files import DEFAULT_PROJECT, Layers, open_layers
from truegreen.review.layers.lessons import TOOL
from truegreen.review.linking import linked
from truegreen.review.loading import Loaded, input_of
from truegreen.review.package import Misfit
from truegreen.review.requirements.engine import list_requirements
from truegreen.review.rulebook import rulebook_of
from truegreen.review.rules.model import Scene
from truegreen.review.store.errors import NeedsHumanReview, SchemaRejected
from truegreen.review.store.importing import import_suite
from truegreen.review.store.location import CASE_STORE
from truegreen.review.store.querying import run_query


class _Document(msgspec.Struct, forbid_unknown_fields=True):
    path: str


class _Query(msgspec.Struct, forbid_unknown_fields=True):
    query: str
    parameters: dict[str, Any] = {}
    stored: Any = None  # a review's input, which is imported first


def tools_on(project: Project, skill: Bundle) -> dict[str, Callable[[Any, str], Any]]:
    tools: dict[str, Callable[[Any, str], Any]] = {
        TOOL: partial(_review, project, skill),
        "cases-query": partial(_query, skill),
        "requirements": _rules,
    }
    return {name: partial(_as_tool, tool) for name, tool in tools.items()}


@as_tool_errors()
def _as_tool(tool: Callable[[Any, str], Any], arguments: Any, folder: str) -> Any:
    try:
        return tool(arguments, folder)
    except NeedsHumanReview as error:
        return {"status": "needs_human_review", "message": str(error)}
    except (Misfit, SchemaRejected) as error:
        raise ToolError("schema_rejected", str(error).removeprefix("schema_rejected: ")) from error


def _review(project: Project, skill: Bundle, arguments: Any, folder: str) -> Any:
    """Only a case that names a project meets that project's layers."""
    given = input_of(skill, arguments, "input")
    layers = (
        open_layers(project, given.project_id, given.version)
        if given.project_id
        else Layers(DEFAULT_PROJECT, None, [], [])
    )
    loaded = Loaded(linked(given.cases, given.requirements))
    scene = Scene(loaded.suite, rulebook_of(skill, layers))
    return outcome_of(skill, loaded, layers, scene, scene.language, Judgement(scene, skill)).review


def _query(skill: Bundle, arguments: Any, folder: str) -> Any:
    call = msgspec.convert(arguments, _Query)
    store = Location(path=os.path.join(folder, ".truegreen", "cases.sqlite"), purpose=CASE_STORE)
    if call.stored is not None:
        given = input_of(skill, call.stored, "stored")
        import_suite(
            skill, store, given.project_id or "", given.version or "", linked(given.cases, given.requirements)
        )
    return run_query(skill, store, call.query, call.parameters)


def _rules(arguments: Any, folder: str) -> Any:
    path = msgspec.convert(arguments, _Document).path
    path_in_case(folder, path)
    with chdir(folder):
        return list_requirements([path])
