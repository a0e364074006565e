"""Which changes to the app bear on an exchange: by the route that they stand in, its status or its fields."""

import re
from http import HTTPStatus
from typing import cast

from truegreen.diagnosis.api.exchange import Exchange
from truegreen.diagnosis.blame import named_in, runs_on_the_server, suspects
from truegreen.diagnosis.changes.change import Change
from truegreen.diagnosis.changes.ranking import Suspect
from truegreen.diagnosis.changes.words import occurrences
from truegreen.diagnosis.scene import Scene
from truegreen.testcode.roles import PROSE, STYLES

_VERBS = "get|post|put|patch|delete"
_ROUTE = (
    rf"""(?i)(?:\.|@)({_VERBS})(?:mapping)?\(\s*["'`]((?:/[^"'`\n]*)?)["'`]"""
    rf"""|["'`]({_VERBS}) (/[^"'`\n]*)["'`]"""
)
_PARAMETER = r"\{[^}]*\}|:\w+|<[^>]*>"
_SIGNING_IN = "auth authorization token jwt bearer password credential session secret permission role scope"
_NOT_RUN = (*PROSE, *STYLES, ".html", ".svg", ".png")


def can_answer(change: Change) -> bool:
    return runs_on_the_server(change) and not change.path.endswith(_NOT_RUN)


def stands_in(change: Change, exchange: Exchange) -> bool | None:
    """Is it in the exchange's route? None where it is in no route, and so may serve any."""
    lines = change.hunk.lines
    first = next((at for at, line in enumerate(lines) if line[0] != " "), 0)
    above = "\n".join((*change.hunk.above, *(line[1:] for line in lines[:first])))
    around = [found for found in re.finditer(_ROUTE, above) if _opens(found, above, change)][-1:]
    declared = [*around, *re.finditer(_ROUTE, f"{change.old_text}\n{change.new_text}")]
    if not declared or not exchange.path:
        return None
    return any(_serves(one, exchange) for one in declared)


def _opens(found: re.Match[str], above: str, change: Change) -> bool:
    start = above.rfind("\n", 0, found.start()) + 1
    return above[start:].partition("\n")[0].strip() in change.scopes


def _serves(route: re.Match[str], exchange: Exchange) -> bool:
    """A router may put a prefix before its paths."""
    method, declared = route[1] or route[3], route[2] or route[4] or ""
    wanted, path = ([one for one in text.split("/") if one] for text in (declared, exchange.path))
    pairs = zip(reversed(wanted), reversed(path), strict=False)
    fits = len(wanted) <= len(path) and all(a == b or re.search(_PARAMETER, a) for a, b in pairs)
    return fits and exchange.method in ("", method.upper())


def statuses_in(text: str) -> set[int]:
    numbers = map(int, re.findall(r"(?<![\d.])[1-5]\d\d(?![\d.])", text))
    names = re.findall(r"(?:HTTPStatus|HttpStatus|StatusCodes|codes)\.(\w+)", text)
    return {*numbers, *(HTTPStatus[one].value for one in names if one in HTTPStatus.__members__)}


def swaps_status(change: Change, old: list[int], new: list[int]) -> tuple[bool, bool]:
    """Whether it takes one of the old away, and whether it brings one of the new in."""
    was, now = statuses_in(change.old_text), statuses_in(change.new_text)
    return bool((was - now).intersection(old)), bool((now - was).intersection(new))


def explains(change: Change, exchange: Exchange) -> bool:
    """The very status, path or field that the test misses is what it changed."""
    place = stands_in(change, exchange)
    if not can_answer(change) or place is False:
        return False
    if exchange.wrong == "status":
        takes, brings = swaps_status(change, exchange.wanted, [exchange.status or 0])
        return (
            (takes and brings) or (place is True and (takes or brings)) or takes_the_route(change, exchange)
        )
    for flaw in (flaw for flaw in exchange.flaws if flaw.field):
        was, now = (occurrences(flaw.field, text) for text in (change.old_text, change.new_text))
        if was > now or flaw.field in change.dropped_names if flaw.kind == "lost" else now:
            return True
    return False


def takes_the_route(change: Change, exchange: Exchange) -> bool:
    def declares(text: str) -> bool:
        found = re.finditer(_ROUTE, text)
        return any(_serves(one, exchange) for one in found)

    return exchange.status in (404, 405) and declares(change.old_text) and not declares(change.new_text)


def ranked_for(scene: Scene, exchange: Exchange) -> list[Suspect]:
    """A scene has one exchange, so its signals share one ranking."""
    if "ranked" not in scene.derived:
        scene.derived["ranked"] = _ranked(scene, exchange)
    return list(cast(list[Suspect], scene.derived["ranked"]))


def _ranked(scene: Scene, exchange: Exchange) -> list[Suspect]:
    body = exchange.body[:400] if (exchange.status or 0) >= 400 else ""
    is_named = named_in(f"{body} {' '.join(frame.file for frame in scene.stack[:1] if exchange.raised)}")
    is_refusal = bool({401, 403} & {exchange.status, *exchange.wanted})
    fields = " ".join((exchange.field, *(flaw.field for flaw in exchange.flaws)))

    def factor(change: Change) -> float:
        if not can_answer(change):
            return 0.05
        place = {True: 3, False: 0.3, None: 1}[stands_in(change, exchange)]
        return place * is_named(change) * (4 if explains(change, exchange) else 1)

    # What fails in a helper would have failed any test, whatever its title says.
    in_the_test = bool(scene.result and scene.stack and scene.result.test.file.endswith(_file_name(scene)))
    clue = f"{exchange.route} {fields} {body}"
    ranked = suspects(scene, clue, factor, 0.7 if in_the_test else 0.1)
    if is_refusal:
        ranked += suspects(scene, _SIGNING_IN, factor, 0)
    best = {one.change: one for one in sorted(ranked, key=lambda one: one.score)}
    return sorted(best.values(), key=lambda one: (-one.score, -one.change.order))


def _file_name(scene: Scene) -> str:
    return re.split(r"[/\\]", scene.stack[0].file)[-1]
