"""`truegreen skill eval`, and the options of every command that runs cases."""

from typing import TYPE_CHECKING, Any

import click

from truegreen.cli.help import command
from truegreen.cli.options import (
    accept_option,
    agent_option,
    repo_option,
    report_options,
    together,
)
from truegreen.cli.output import (
    FAILED,
    answer,
    protect_inputs,
    tell,
)
from truegreen.cli.values import DIR, FILE, Amount, Count

if TYPE_CHECKING:
    from truegreen.history.project import Project
    from truegreen.skills.evaluation.engine import Means


running_options = together(
    agent_option("Who runs agent and trigger cases"),
    click.option(
        "--repeat",
        type=Count(1, 100),
        default=3,
        metavar="N",
        help="The runs of each such case.",
    ),
    click.option(
        "--dollars",
        type=Amount(0, min_open=True),
        default=10,
        metavar="N",
        help="The most that the agent may cost.",
    ),
    click.option("--allow", metavar="COMMAND", multiple=True, help="Let Claude Code run this command too."),
    click.option(
        "--python",
        type=FILE,
        metavar="PROGRAM",
        help="The interpreter of the skill's scripts.",
        show_default="truegreen's own",
    ),
    accept_option("run a skill that the audit blocks"),
)


def means_for(
    project: "Project",
    agent: str | None,
    repeat: int,
    dollars: float,
    allow: tuple[str, ...],
    python: str | None,
    accept: str | None,
) -> "Means":
    import os

    from msgspec.structs import replace

    from truegreen.agents.registry import agent_named
    from truegreen.api.eval_tools import TOOLS as API_TOOLS
    from truegreen.diagnosis import demo
    from truegreen.mcp.tools import TOOLS
    from truegreen.review.eval_tools import tools_on
    from truegreen.skills.evaluation.engine import Means
    from truegreen.skills.evaluation.trials import Trials
    from truegreen.webapp.eval_tools import TOOLS as WEBAPP_TOOLS

    # The agent starts in a case's folder, where a path from the project would lead nowhere.
    paths = {word: os.path.join(project.root, word) for word in project.config.agent.command}
    command = tuple(
        paths[word] if os.path.isfile(paths[word]) else word for word in project.config.agent.command
    )
    settings, trials = replace(project.config.agent, command=command), None
    if agent and agent != "none":
        trials = Trials(agent, agent_named(agent, settings), settings.seconds, dollars, allow)
    served = {name: tool.call for name, tool in TOOLS.items()} | API_TOOLS | WEBAPP_TOOLS
    reason = (accept or "").strip() or None
    return Means(
        project.root,
        lambda skill: served | tools_on(project, skill),
        {"demo": demo.unpack},
        trials,
        repeat,
        python,
        reason,
        tell,
    )


@command("eval")
@click.argument("name", type=DIR, metavar="[NAME|PATH]", default=".")
@click.option("--case", "wanted", metavar="ID", multiple=True, help="Only this id, glob or kind.")
@click.option(
    "--cases",
    "files",
    type=FILE,
    multiple=True,
    help="Also run this file's cases, written as in evals/cases.jsonl.",
)
@running_options
@click.option("--no-baseline", is_flag=True, help="Do not run agent cases without the skill as well.")
@repo_option()
@report_options("text", "json")
def evaluate(
    name: str,
    wanted: tuple[str, ...],
    files: tuple[str, ...],
    no_baseline: bool,
    repo: str | None,
    form: str,
    output: str | None,
    **running: Any,
) -> int:
    """Run a skill's eval cases.

    The skill is by default this folder. Cases that need a model run only with --agent.

    Examples:
      truegreen skill eval skills/refund-check
      truegreen skill eval skills/refund-check --agent claude
      truegreen skill eval skills/refund-check --cases ~/private/refunds.jsonl
    """
    from truegreen.cli.skill.further_cases import further_cases
    from truegreen.history.project import open_project
    from truegreen.review.layers.lessons import learned_cases
    from truegreen.skills.evaluation import engine
    from truegreen.skills.listing import find_skill
    from truegreen.skills.views.evaluations import evaluation_text

    protect_inputs(output, list(files))
    project = open_project(repo)
    bundle = find_skill(name, project)
    learned = learned_cases(project, bundle)
    cases = engine.cases_of(bundle, wanted, [*learned, *further_cases(files, bundle, learned)])
    means = means_for(project, **running)
    engine.check_trust(bundle, means)
    evaluation = engine.evaluate(bundle, cases, means, compares=not no_baseline)
    answer(evaluation, evaluation_text, form, output)
    return FAILED if evaluation.status in ("failed", "not_run") else 0


COMMANDS = [evaluate]
