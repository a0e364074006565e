"""The `trace` tool."""

import base64
import os
from contextlib import suppress
from typing import TYPE_CHECKING

from truegreen.core.errors import InputError
from truegreen.core.limits import MIB
from truegreen.core.tool_error import ToolError
from truegreen.mcp.paging import Json, paged, plain, squeezed
from truegreen.mcp.scope import Scope

if TYPE_CHECKING:
    from truegreen.diagnosis.trace_look import Look

PICTURE_BYTES = 1 * MIB
_LONGEST_SIDE = 8_000  # pixels; a model's API may refuse the whole request for a larger picture
_ROWS = {"steps": "steps", "network": "requests", "console": "messages", "dom": "elements"}


def answer(arguments: Json, scope: Scope) -> Json:
    from truegreen.diagnosis.trace_look import look_into

    view, selector = arguments.get("view", "steps"), arguments.get("selector")
    step = int(arguments["step"]) if "step" in arguments else None
    if selector is not None and view != "dom":
        raise ToolError("bad_input", "selector goes with the dom view.")
    if step is not None and view in ("network", "console"):
        raise ToolError("bad_input", "step goes with the steps, dom and screenshot views.")
    path = _confined(arguments["path"], scope)
    look, picture = look_into(path, view, selector, step, arguments.get("all", False))
    if view == "screenshot":
        return _with_picture(look, picture, path, may_fall_back=step is None)
    document, name = plain(look), _ROWS[view]
    if look.left_out:
        document["omitted"].append(f"{look.left_out:,} other rows, as `left_out` counts: pass all.")
    if view == "steps":
        # It comes late, and so may be on a later page.
        document["failing_step"] = next((row.number for row in look.steps or () if row.failing), None)
    rows, offset = document[name], int(arguments.get("offset", 0))
    how = "selector" if view == "dom" else ""
    return paged(lambda some: document | {name: rows[some]}, len(rows), offset, name[:-1], how)


def _confined(given: str, scope: Scope) -> str:
    """Evidence names a trace inside an archive as `artifact.zip!/folder/trace.zip`."""
    outer, mark, inside = given.partition("!/")
    if os.path.exists(whole := scope.path(given)) or not mark:
        return whole
    if not os.path.isfile(archive := scope.path(outer)):  # opening a pipe would stall the server
        raise ToolError("bad_input", f"{outer} is no file. Copy the path from the diagnosis.")
    path = f"{archive}!/{inside}"
    for reading in (path, path.partition("!/")[0]):  # a folder's name may end in the mark too
        scope.path(reading)
    return path


def _with_picture(look: "Look", picture: bytes, path: str, may_fall_back: bool) -> Json:
    from truegreen.diagnosis.trace_look import look_into
    from truegreen.runs.trace.pictures import picture_type

    document = plain(look)
    how = "`truegreen trace PATH screenshot` saves it."
    if _is_too_large(picture) and may_fall_back and look.step:
        with suppress(InputError):  # the trace has no film strip
            picture = look_into(path, "screenshot", None, look.step, False)[1]
        document["omitted"].append(f"The screenshot is too large, so this is the film strip's frame. {how}")
    if _is_too_large(picture):
        raise ToolError("bad_input", f"The picture is too large to send. {how}")
    if not (kind := picture_type(picture)):
        raise ToolError("bad_input", f"The picture in {look.trace} is no PNG, JPEG or WebP.")
    image = {"mime_type": f"image/{kind}", "data": base64.b64encode(picture).decode()}
    return squeezed(document) | {"screenshot": image}


def _is_too_large(picture: bytes) -> bool:
    """Only Playwright's own screenshots, which are PNG, may be of the full page."""
    sides = (picture[16:20], picture[20:24]) if picture.startswith(b"\x89PNG") else ()
    return len(picture) > PICTURE_BYTES or any(int.from_bytes(side) > _LONGEST_SIDE for side in sides)
