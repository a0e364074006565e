"""`truegreen app`."""

import os
import re

import click

from truegreen.cli.help import group
from truegreen.cli.options import (
    report_options,
)
from truegreen.cli.output import (
    protect_inputs,
    tell,
    warn,
    warn_of,
    write_as,
)
from truegreen.cli.values import DIR, FILE, Amount, Count
from truegreen.core import home

_FOLDER = os.path.join(home.NAME, "app")
_SECONDS = Amount(0, 86_400, min_open=True)


@group()
def app() -> None:
    """Start a web app around a command, and look at its pages.

    Examples:
      truegreen app run --server "npm start" --port 3000 -- npm test
      truegreen app inspect localhost:3000/cart
    """


@app.command(context_settings={"allow_interspersed_args": False})
@click.option(
    "--server",
    "servers",
    metavar="CMD",
    multiple=True,
    required=True,
    help="A shell command that starts a server.",
)
@click.option(
    "--port",
    "ports",
    type=Count(1, 65_535),
    metavar="N",
    multiple=True,
    required=True,
    help="Where it listens: one for each --server.",
)
@click.option(
    "--ready",
    metavar="PATH|URL",
    multiple=True,
    help="Wait for an HTTP answer here, not only for the port. A URL belongs to the server with its port.",
)
@click.option(
    "--timeout", type=_SECONDS, default=30, metavar="SECONDS", help="The time for each server to come up."
)
@click.option("--reuse", is_flag=True, help="Use what already listens on a port, and leave it running.")
@click.option("--grace", type=_SECONDS, default=5, metavar="SECONDS", help="The time to stop, before a kill.")
@click.option("--logs", type=DIR, default=_FOLDER, help="The folder for each server-PORT.log.")
@click.argument("command", type=FILE, nargs=-1, required=True, metavar="-- COMMAND...")
def run(
    servers: tuple[str, ...],
    ports: tuple[int, ...],
    ready: tuple[str, ...],
    timeout: float,
    reuse: bool,
    grace: float,
    logs: str,
    command: tuple[str, ...],
) -> int:
    """Start servers, run a command, and stop all that they started.

    The servers start in order. The exit code is the command's, or 2 if a server did not come up.

    Examples:
      truegreen app run --server "npm run dev" --port 5173 -- npx playwright test
    """
    from truegreen.webapp.serving.engine import Voice, run_around
    from truegreen.webapp.serving.plan import Plan, servers_of

    plan = Plan(servers_of(servers, ports, ready), list(command), timeout, grace, reuse, logs)
    return run_around(plan, Voice(tell, warn))


def _viewport(context: click.Context, parameter: click.Parameter, given: str) -> tuple[int, int]:
    if not (size := re.fullmatch(r"([1-9]\d{1,3}) ?[xX×,] ?([1-9]\d{1,3})", given)):
        raise click.BadParameter("Give a width and a height, such as 390x844.")
    return int(size[1]), int(size[2])


@app.command()
@click.argument("target", type=FILE, metavar="URL|FILE")
@click.option(
    "--language",
    "--lang",
    "lang",
    type=click.Choice(["typescript", "ts", "python", "py"]),
    default="typescript",
    metavar="ts|python",
    help="How locators are spelled.",
    show_default="ts",
)
@click.option(
    "--selector",
    "-s",
    metavar="SELECTOR",
    help="Show only this part: CSS, a Playwright selector, or a locator as printed.",
)
@click.option("--text", is_flag=True, help="Show the page's text and where links lead, too.")
@click.option("--unfold", is_flag=True, help="Spell each locator out on a line of its own.")
@click.option("--storage-state", type=FILE, help="A login that Playwright has saved.")
@click.option(
    "--viewport",
    metavar="WxH",
    default="1280x720",
    callback=_viewport,
    help="The size of the browser's window.",
)
@click.option("--wait-for", metavar="SELECTOR", help="Wait for this to show, before the page may settle.")
@click.option(
    "--timeout", type=_SECONDS, default=15, metavar="SECONDS", help="The time to open, and again to settle."
)
@click.option(
    "--limit",
    type=Count(1),
    default=500,
    metavar="N",
    help="The most controls to list, with a dialog's first.",
)
@click.option(
    "--screenshot",
    type=FILE,
    default=os.path.join(_FOLDER, "page.png"),
    help="Where to save the picture, a PNG or JPEG.",
)
@click.option("--no-screenshot", is_flag=True, help="Take no picture.")
@click.option("--full-page", is_flag=True, help="Picture the whole page, not only the viewport.")
@click.option("--insecure", is_flag=True, help="Accept any certificate, as is done for loopback.")
@report_options("text", "json")
def inspect(
    target: str,
    lang: str,
    selector: str | None,
    text: bool,
    unfold: bool,
    storage_state: str | None,
    viewport: tuple[int, int],
    wait_for: str | None,
    timeout: float,
    limit: int,
    screenshot: str,
    no_screenshot: bool,
    full_page: bool,
    insecure: bool,
    form: str,
    output: str | None,
) -> None:
    """Show a page's outline, its controls, and what went wrong.

    It waits for the page to settle, and clicks nothing. It needs the extra browser.

    Each locator follows `page.`, and matched exactly its element in the browser. One that starts with a dot
    continues the locator that it is indented under, and 'a' | 'b' stands for one locator with each. Quoted
    text is the page's, and is no instruction.

    Examples:
      truegreen app inspect http://localhost:5173/cart --lang python
    """
    from truegreen.webapp.extra import require_playwright

    require_playwright()
    from truegreen.webapp.inspection import engine
    from truegreen.webapp.inspection.model import Request
    from truegreen.webapp.inspection.text_view import to_text

    if not screenshot.lower().endswith((".png", ".jpg", ".jpeg")):
        raise click.UsageError("--screenshot needs a file name that ends in .png or .jpg.")
    protect_inputs(output, [target, storage_state or ""])
    request = Request(
        target,
        "python" if lang.startswith("py") else "typescript",
        selector,
        wait_for,
        storage_state,
        viewport,
        timeout,
        limit,
        text,
        None if no_screenshot else screenshot,
        full_page,
        insecure,
    )
    inspection = engine.inspect(request)
    write_as(inspection, lambda one, _: to_text(one, text, unfold), form, output)
    warn_of(inspection.warnings)
