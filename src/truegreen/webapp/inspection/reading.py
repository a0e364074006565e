"""Reads a settled page, with all its frames, into an outline and controls."""

import asyncio

import msgspec
from playwright.async_api import Error, Frame, Page

from truegreen.core.errors import InputError
from truegreen.core.redaction import Redactor
from truegreen.core.text import counted
from truegreen.webapp.inspection.candidates import Candidates
from truegreen.webapp.inspection.chains import INTO_FRAME, Chain
from truegreen.webapp.inspection.choosing import Choice, Chooser
from truegreen.webapp.inspection.holding import answers
from truegreen.webapp.inspection.in_page import NOTED
from truegreen.webapp.inspection.survey import ITEMS, MESSAGES, Node, Survey, survey_of

Place = tuple[Survey, int]


class Reading(msgspec.Struct):
    top: Survey
    redactor: Redactor
    choices: dict[Place, Choice] = {}  # of controls and frames
    scopes: dict[Place, Choice] = {}
    over_limit: int = 0
    lost: int = 0  # they left the page while it was read
    warnings: list[str] = []


async def read(page: Page, selector: str | None, limit: int, secrets: list[str]) -> Reading:
    top = await _with_frames(page.main_frame, selector)
    surveys = list(dict.fromkeys(survey for survey, _ in top.everything()))
    if selector and not any(survey.chosen for survey in surveys):
        raise InputError("--selector matches nothing on the page. Run without it to see what is there.")
    controls = [(survey, node) for survey, node in top.everything() if node.is_control and node.in_view]
    # A dialog comes last in the markup, and first for whoever wants to act.
    controls.sort(key=lambda one: not any("dialog" in above.role for above in one[0].above(one[1])))
    wanted = {(survey, node.id) for survey, node in controls[:limit]}
    for survey in surveys:
        named = (node for node in survey.nodes.values() if node.role not in ("", *ITEMS, *MESSAGES))
        await survey.name(node for node in named if not node.is_control or (survey, node.id) in wanted)
    redactor = Redactor([*secrets, *(one for survey in surveys for one in survey.secrets())])
    reading = Reading(top, redactor, over_limit=len(controls) - len(wanted))
    await _choose(page, top, (), wanted, reading)
    reading.lost = len(wanted - reading.choices.keys())
    if reading.over_limit:
        more = counted(reading.over_limit, "more control")
        reading.warnings.append(f"Not listed: {more}. Narrow the view with --selector, or raise --limit.")
    if reading.lost:
        reading.warnings.append(
            f"Not listed: {counted(reading.lost, 'control')} that the page replaced meanwhile."
        )
    return reading


async def _with_frames(frame: Frame, selector: str | None) -> Survey:
    survey = await survey_of(frame, selector)
    for child in frame.child_frames:
        try:
            element = await child.frame_element()
            holder = survey.nodes.get(await element.evaluate(f"(one) => {NOTED}.numbers.get(one)"))
        except Error:
            continue  # it has been removed
        if holder is None or holder.kind != "frame":
            continue
        if child.url and not child.url.startswith("chrome-error:") and await answers(child):
            survey.frames[holder.id] = await _with_frames(child, None if holder.in_view else selector)
        else:
            holder.states = ["not loaded"]
    return survey


async def _choose(page: Page, survey: Survey, entry: Chain, wanted: set[Place], reading: Reading) -> None:
    chooser = Chooser(page, survey, entry, Candidates(reading.redactor))
    nodes: list[Node] = [
        node for node in survey.nodes.values() if (survey, node.id) in wanted or node.id in survey.frames
    ]
    for node, choice in zip(nodes, await asyncio.gather(*map(chooser.choose, nodes)), strict=True):
        if choice:
            reading.choices[survey, node.id] = choice
            if node.id in survey.frames:
                await _choose(page, survey.frames[node.id], (*choice.chain, INTO_FRAME), wanted, reading)
    used = [choice.scope for (owner, _), choice in reading.choices.items() if owner is survey]
    while used:
        if (number := used.pop()) is not None and (scope := chooser.scopes[number]):
            reading.scopes[survey, number] = scope
            used.append(scope.scope)
