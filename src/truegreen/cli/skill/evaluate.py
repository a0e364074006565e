"""`truegreen skill eval`, and the options of every command that runs cases."""

from typing import TYPE_CHECKING, Any

import click

from truegreen.cli.output import Command, report_options, tell
from truegreen.cli.skill.options import FAILED, answer, repo_option

if TYPE_CHECKING:
    from truegreen.history.location import Project
    from truegreen.skills.evaluation.engine import Means


def running_options(command: Command) -> Command:
    options = (
        click.option(
            "--agent",
            metavar="NAME",
            help="Run agent and trigger cases: claude, codex, or the configured one.",
        ),
        click.option(
            "--repeat",
            type=click.IntRange(1, 100),
            default=3,
            metavar="N",
            help="Runs of each.  [default: 3]",
        ),
        click.option(
            "--dollars",
            type=click.FloatRange(0, min_open=True),
            default=10,
            metavar="N",
            help="The most that the agent may cost.  [default: 10]",
        ),
        click.option(
            "--allow", metavar="COMMAND", multiple=True, help="Let Claude Code run this command too."
        ),
        click.option(
            "--python", metavar="PROGRAM", help="For the skill's scripts.  [default: truegreen's own]"
        ),
        click.option("--accept", metavar="REASON", help="For a person: run a skill that the audit blocks."),
    )
    for option in reversed(options):
        command = option(command)
    return command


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


@click.command("eval")
@click.argument("name", metavar="[NAME|PATH]", default=".")
@click.option("--case", "wanted", metavar="ID", multiple=True, help="Only this id, glob or kind.")
@running_options
@click.option("--no-baseline", is_flag=True, help="Do not run agent cases without the skill as well.")
@repo_option
@report_options("text", "json")
def evaluate(
    name: str,
    wanted: tuple[str, ...],
    no_baseline: bool,
    repo: str | None,
    form: str,
    output: str | None,
    **running: Any,
) -> int:
    """Run a skill's eval cases. Those that need a model run only with --agent.

    \b
    Example:
      truegreen skill eval skills/refund-check --agent claude
    """
    from truegreen.history.location import open_project
    from truegreen.review.layers.lessons import learned_cases
    from truegreen.skills.evaluation import engine
    from truegreen.skills.listing import find_skill
    from truegreen.skills.views.evaluations import evaluation_text

    project = open_project(repo)
    bundle = find_skill(name, project)
    cases, means = (
        engine.cases_of(bundle, wanted, learned_cases(project, bundle)),
        means_for(project, **running),
    )
    engine.check_trust(bundle, means)
    evaluation = engine.evaluate(bundle, cases, means, compares=not no_baseline)
    answer(evaluation, evaluation_text, form, output)
    return FAILED if evaluation.status in ("failed", "not_run") else 0


COMMANDS = [evaluate]
