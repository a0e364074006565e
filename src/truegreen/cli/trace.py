"""`truegreen trace`."""

from typing import TYPE_CHECKING

import click

from truegreen.cli.help import command
from truegreen.cli.options import (
    report_options,
)
from truegreen.cli.output import (
    protect_inputs,
    wants_colour,
    warn_of,
    write,
)
from truegreen.cli.values import FILE

if TYPE_CHECKING:
    from truegreen.diagnosis.trace_look import View

_VIEWS = ("steps", "network", "console", "dom", "screenshot")


class _ViewName(click.Choice[str]):
    """Evidence says `trace.zip step 4`, and that can be pasted."""

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return super().convert("steps" if value == "step" else value, param, ctx)


@command()
@click.argument("path", type=FILE)
@click.argument("view", type=_ViewName(_VIEWS), default="steps")
@click.argument("selector_after_view", required=False, metavar="[SELECTOR]")
@click.option(
    "--selector",
    "-s",
    metavar="SELECTOR",
    help="For dom: CSS, XPath, a Playwright selector, or a locator such as getByRole(...).",
)
@click.option("--step", type=int, metavar="N", help="The step to look at.", show_default="the failing step")
@click.option(
    "--all", "everything", is_flag=True, help="Leave nothing out. Without it, a list stops at 40 rows."
)
@report_options("text", "json")
def trace(
    path: str,
    view: "View",
    selector_after_view: str | None,
    selector: str | None,
    step: int | None,
    everything: bool,
    form: str,
    output: str | None,
) -> None:
    """Look into one trace: steps, network, console, DOM or screenshot.

    PATH is a trace.zip, a folder with one, or a path as evidence gives it. The view is steps by default. The
    screenshot is saved to --output, or else to a temporary file, and its path is printed.

    Examples:
      truegreen trace test-results/cart-chromium
      truegreen trace trace.zip dom "getByRole('button', { name: 'Pay' })"
      truegreen trace trace.zip screenshot --step 4 --output page.png
    """
    from truegreen.diagnosis.trace_look import look_into

    if view == "steps" and selector_after_view and selector_after_view.isdigit():
        step = int(selector_after_view)
    else:
        selector = selector or selector_after_view
    if selector is not None and view != "dom":
        raise click.UsageError("A selector goes with the dom view.")
    if step is not None and view in ("network", "console"):
        raise click.UsageError("--step goes with the steps, dom and screenshot views.")
    look, picture = look_into(path, view, selector, step, everything)
    protect_inputs(output, [path, look.trace])
    warn_of(look.warnings)
    if picture:
        look.screenshot = output or _temporary_name(picture)
        write(picture, look.screenshot)
        if output == "-":
            return
        output = None
    if form == "json":
        from truegreen.core.documents import to_json

        write(to_json(look), output)
    else:
        from truegreen.diagnosis.views.trace_text import to_text

        write(to_text(look, wants_colour(output)), output)


def _temporary_name(picture: bytes) -> str:
    import tempfile

    from truegreen.runs.trace.pictures import picture_type

    with tempfile.NamedTemporaryFile(
        prefix="truegreen-", suffix=f".{picture_type(picture) or 'png'}", delete=False
    ) as file:
        return file.name
