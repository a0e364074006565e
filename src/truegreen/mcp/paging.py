"""Cuts a document down to one page, which says what it lacks."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from typing import Any

import msgspec

from truegreen.core.text import counted, shorten
from truegreen.core.tool_error import ToolError

Json = dict[str, Any]

PAGE_BYTES = 20_000  # of JSON; Claude Code and Codex both pass that much to the model whole
_MOST_ROWS = 400  # more never fit
_MOST_WARNINGS = 10
# The longest text and list, tried in turn on a page whose only row is too large.
_SQUEEZES = ((15_000, 50), (8_000, 50), (2_000, 20), (500, 10), (200, 5), (80, 2))


def plain(document: object) -> Json:
    result: Json = msgspec.json.decode(msgspec.json.encode(document))
    result["omitted"] = []
    keep_first(result, result, "warnings", _MOST_WARNINGS)
    return result


def keep_first(document: Json, holder: Json, name: str, most: int) -> None:
    """For a list beside the rows, which every page repeats."""
    if (more := len(holder[name]) - most) > 0:
        holder[name] = holder[name][:most]
        document["omitted"].append(f"{more:,} more of `{name}`: the command line's JSON has all.")


def fits(page: Json) -> bool:
    return len(msgspec.json.encode(page)) <= PAGE_BYTES


def with_cited_evidence(page: Json) -> Json:
    if "evidence" not in page:
        return page
    cited = set(_citations(page))
    return page | {"evidence": [item for item in page["evidence"] if item["id"] in cited]}


def paged(
    build: Callable[[slice], Json], total: int, offset: int, noun: str, how: str = "", most: int = _MOST_ROWS
) -> Json:
    """As many of `total` rows from `offset` on as fit. `how` names the filters that also reach the rest."""
    if offset and offset >= total:
        raise ToolError("bad_input", f"offset {offset} is past the end: there are {counted(total, noun)}.")

    def page(count: int) -> Json:
        end = offset + count
        built = with_cited_evidence(build(slice(offset, end)))
        if end == total:
            return built
        note = f"{counted(total - end, f'more {noun}')}: pass offset {end}{f', or {how}' if how else ''}."
        return built | {"omitted": [note, *built["omitted"]], "next_offset": end}

    left = min(total - offset, most)
    if fits(whole := page(left)):
        return whole
    count = bisect_right(range(1, left), False, key=lambda count: not fits(page(count)))
    return page(count) if count else squeezed(page(min(left, 1)))


def squeezed(page: Json) -> Json:
    """Texts are masked by now, so cutting one shows no half of a secret."""
    result = page
    for longest, most in _SQUEEZES:
        if fits(result):
            break
        note = (
            f"Texts are cut at {longest:,} characters and lists at {most}: the command line's JSON has all."
        )
        result = {name: _cut(value, longest, most) for name, value in page.items() if name != "evidence"}
        if "evidence" in page:
            result["evidence"] = [_cut(item, longest, most) for item in page["evidence"]]
        result = with_cited_evidence(result | {"omitted": [*page["omitted"], note]})
    return result


def _cut(value: Any, longest: int, most: int) -> Any:
    if isinstance(value, dict):
        return {name: _cut(item, longest, most) for name, item in value.items()}
    if isinstance(value, list):
        return [_cut(item, longest, most) for item in value[:most]]
    return shorten(value, longest) if isinstance(value, str) else value


def _citations(page: Json) -> Iterator[str]:
    for row in page.get("failures") or page.get("findings") or ():
        yield from row["evidence_ids"]
