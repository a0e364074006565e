"""The `truegreen` command, and the one boundary where errors become exit codes."""

import gc
import sys
from typing import NoReturn

import click

from truegreen import __version__
from truegreen.cli.api import api
from truegreen.cli.app import app
from truegreen.cli.cases import cases
from truegreen.cli.demo import demo
from truegreen.cli.diagnose import diagnose
from truegreen.cli.guard import guard
from truegreen.cli.history import history_group
from truegreen.cli.init import init
from truegreen.cli.mcp import mcp
from truegreen.cli.output import tell, warn
from truegreen.cli.publish import publish
from truegreen.cli.repair import repair
from truegreen.cli.requirements import requirements
from truegreen.cli.skill import skill
from truegreen.cli.trace import trace
from truegreen.core.errors import InputError

BAD_INPUT, OWN_BUG, INTERRUPTED = 2, 3, 130


@click.group(
    commands=[
        diagnose,
        repair,
        publish,
        guard,
        history_group,
        init,
        trace,
        requirements,
        cases,
        app,
        api,
        skill,
        mcp,
        demo,
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="truegreen")
def truegreen() -> None:
    """Says why a Playwright run went red, with evidence, and gives coding agents testing skills."""


def main() -> NoReturn:
    # Loading modules and traces makes many objects and little garbage.
    gc.set_threshold(50_000)
    code = run(sys.argv[1:])
    gc.freeze()  # or the interpreter would walk them all once more as it exits
    sys.exit(code)


def run(arguments: list[str]) -> int:
    try:
        code = truegreen.main(arguments, "truegreen", standalone_mode=False)
        return code if isinstance(code, int) else 0
    except click.ClickException as error:
        error.show()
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
