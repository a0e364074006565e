"""`truegreen publish`."""

from typing import TYPE_CHECKING

from truegreen.cli.help import command
from truegreen.cli.options import (
    dry_run_option,
    paths_argument,
    repo_option,
    report_options,
)
from truegreen.cli.output import (
    answer,
    protect_inputs,
)
from truegreen.core.errors import InputError

if TYPE_CHECKING:
    from truegreen.repair.model import Publication


@command()
@paths_argument
@repo_option()
@dry_run_option("Show what would be sent, and send nothing.")
@report_options("text", "json", "markdown")
def publish(paths: tuple[str, ...], repo: str | None, dry_run: bool, form: str, output: str | None) -> None:
    """Publish what repair proposed, from a job that runs no test.

    Such a job may hold a write token. PATH is the folder of `repair --handover`, or a green run's reports,
    which is then noted on the open items. With no PATH, it finishes a `repair --publish` that failed.

    Examples:
      truegreen publish proposals --dry-run
      truegreen publish results.json
    """
    from truegreen.history.project import open_project
    from truegreen.repair.publishing import engine, views

    protect_inputs(output, list(paths))
    result = engine.publish_paths(list(paths), open_project(repo), dry_run)
    answer(
        result,
        lambda one, colour: views.to_text(one.publication, colour),
        form,
        output,
        lambda one: views.to_markdown(one.publication),
    )
    fail_if_unfinished(result.publication)


def fail_if_unfinished(publication: "Publication | None") -> None:
    if publication and publication.error:
        raise InputError(publication.error)
