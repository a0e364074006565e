"""The `truegreen` command, and the one boundary where errors become exit codes."""

import gc
import sys
from typing import NoReturn

import click

from truegreen import __version__
from truegreen.cli.api import api
from truegreen.cli.app import app
from truegreen.cli.cases import cases
from truegreen.cli.completion import completion
from truegreen.cli.demo import demo
from truegreen.cli.diagnose import diagnose
from truegreen.cli.guard import guard
from truegreen.cli.help import group
from truegreen.cli.history import history_group
from truegreen.cli.init import init
from truegreen.cli.mcp import mcp
from truegreen.cli.output import (
    tell,
    warn,
)
from truegreen.cli.publish import publish
from truegreen.cli.repair import repair
from truegreen.cli.requirements import requirements
from truegreen.cli.skill import skill
from truegreen.cli.streams import restart_in_utf8
from truegreen.cli.trace import trace
from truegreen.core.errors import InputError
from truegreen.core.text import one_line

BAD_INPUT, OWN_BUG, INTERRUPTED = 2, 3, 130


@group(
    commands=[
        demo,
        diagnose,
        trace,
        repair,
        guard,
        init,
        history_group,
        publish,
        requirements,
        cases,
        api,
        app,
        skill,
        mcp,
        completion,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@click.version_option(__version__, prog_name="truegreen")
def truegreen() -> None:
    """Say why a Playwright run went red, with evidence, and give coding agents testing skills.

    New here? Start with `truegreen demo`, which needs no project. After a red run of your own, go on with
    `truegreen diagnose`. Every command has examples in its --help.

    Examples:
      truegreen demo                  # a recorded red run
      truegreen diagnose --base main  # yours; main was green
      truegreen repair --base main    # a proven fix, or a bug report
      truegreen init                  # all of that in CI
    """


def main() -> NoReturn:
    restart_in_utf8()
    # Loading modules and traces makes many objects and little garbage.
    gc.set_threshold(50_000)
    code = run(sys.argv[1:])
    gc.freeze()  # or the interpreter would walk them all once more as it exits
    sys.exit(code)


def run(arguments: list[str]) -> int:
    try:
        code = truegreen.main(arguments, "truegreen", standalone_mode=False)
        return code if isinstance(code, int) else 0
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return BAD_INPUT
    except click.ClickException as error:
        warn(_with_next_step(error), "error")
        return BAD_INPUT
    except InputError as error:
        warn(str(error), "error")
        return BAD_INPUT
    except click.Abort:
        tell("Interrupted.")
        return INTERRUPTED
    except Exception as error:
        from truegreen.core.crash_log import log_crash

        warn(f"truegreen met a bug of its own ({type(error).__name__}). {log_crash(error)}", "error")
        return OWN_BUG


def _with_next_step(error: click.ClickException) -> str:
    context = error.ctx if isinstance(error, click.UsageError) else None
    cause = one_line(error.format_message())
    stop = "" if cause.endswith((".", "?", "?)")) else "."
    return f"{cause}{stop} See `{context.command_path if context else 'truegreen'} --help`."
