"""`truegreen trace`."""

from typing import TYPE_CHECKING

import click

from truegreen.cli.output import protect_inputs, report_options, wants_colour, warn, write

if TYPE_CHECKING:
    from truegreen.diagnosis.trace_look import View

_VIEWS = ("steps", "network", "console", "dom", "screenshot")


class _ViewName(click.Choice[str]):
    """Evidence says `trace.zip step 4`, and that can be pasted."""

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return super().convert("steps" if value == "step" else value, param, ctx)


@click.command()
@click.argument("path")
@click.argument("view", type=_ViewName(_VIEWS), default="steps")
@click.argument("selector_after_view", required=False, metavar="[SELECTOR]")
@click.option(
    "--selector", "-s", help="For dom: CSS, XPath, a Playwright selector, or getByRole(…) and the like."
)
@click.option("--step", type=int, metavar="N", help="The step to look at.  [default: the failing step]")
@click.option("--all", "everything", is_flag=True, help="Leave nothing out.")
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
    """Look into one trace: its steps, network, console, DOM or screenshot.

    PATH is a trace.zip or a folder with one. The screenshot is saved to --output, or else to a temporary
    file, and its path is printed.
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
    for warning in look.warnings:
        warn(warning)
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
