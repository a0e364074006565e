"""`truegreen cases import` and `truegreen cases query`."""

import click

from truegreen.cli.cases.options import reading_options, skill_option, version_option
from truegreen.cli.help import command
from truegreen.cli.options import (
    repo_option,
    report_options,
)
from truegreen.cli.output import (
    answer,
    protect_inputs,
)
from truegreen.cli.values import FILE, Amount, Count
from truegreen.core.errors import InputError

_project_option = click.option(
    "--project",
    "project_id",
    metavar="ID",
    help="The project, such as web-shop.",
    show_default="`project` under [review]",
)
_store_option = click.option(
    "--store",
    type=FILE,
    metavar="URL|FILE",
    help="The store: a PostgreSQL address, or a SQLite file.",
    show_default=".truegreen/cases.sqlite",
)


@command("import")
@click.argument("files", type=FILE, nargs=-1, metavar="[FILE]...")
@_project_option
@version_option("The project's version, such as 2.4.0.", required=True)
@reading_options
@_store_option
@skill_option
@repo_option()
@report_options("text", "json")
def import_cases(
    files: tuple[str, ...],
    project_id: str | None,
    version: str,
    requirements: tuple[str, ...],
    mapping: tuple[str, ...],
    sheets: tuple[str, ...],
    encoding: str | None,
    store: str | None,
    skill: str | None,
    repo: str | None,
    form: str,
    output: str | None,
) -> None:
    """Store a version's cases and requirements, all or nothing.

    FILE is anything that `cases review` reads. The files replace all cases of that version, and the
    documents all its requirements. What you leave out stays as it is.

    Examples:
      truegreen cases import cases.xlsx -r spec.md --project shop --version 2.4
    """
    from truegreen.history.project import open_project
    from truegreen.review.package import open_skill
    from truegreen.review.store.importing import import_suite
    from truegreen.review.store.location import store_of
    from truegreen.review.store.names import check_names
    from truegreen.review.store.views import imported_text

    if not files and not requirements:
        raise InputError("There is nothing to import. Name a file of cases, --requirements, or both.")
    project = open_project(repo)
    project_id = project_id or project.config.review.project
    if not project_id:
        raise InputError("Name the project with --project, or with `project` under [review].")
    check_names(project_id, version)
    location, bundle = store_of(project, store), open_skill(project, skill)
    _protect(output, location.path, [*files, *requirements])

    # The readers are slow to load.
    from truegreen.review.layers.files import open_layers
    from truegreen.review.loading import load_suite
    from truegreen.review.rulebook import rulebook_of

    loaded = load_suite(bundle, files, requirements, mapping, sheets, encoding)
    masker = rulebook_of(bundle, open_layers(project, project_id, version)).masker()
    imported = import_suite(
        bundle, location, project_id, version, loaded.suite, loaded.sources, loaded.warnings, masker
    )
    answer(imported, lambda one, _: imported_text(one), form, output)


@command()
@click.argument("words", nargs=-1, metavar="[NAME]")
@_project_option
@version_option("The project's version, as it was imported.")
@click.option(
    "--param", "pairs", metavar="NAME=VALUE", multiple=True, help="A further parameter of the query."
)
@click.option("--limit", type=Count(1, 100_000), metavar="N", default=200, help="The most rows to show.")
@click.option(
    "--timeout",
    type=Amount(0, 3_600, min_open=True),
    metavar="SECONDS",
    default=10,
    help="The time for the query.",
)
@_store_option
@skill_option
@repo_option()
@report_options("text", "json")
def query(
    words: tuple[str, ...],
    project_id: str | None,
    version: str | None,
    pairs: tuple[str, ...],
    limit: int,
    timeout: float,
    store: str | None,
    skill: str | None,
    repo: str | None,
    form: str,
    output: str | None,
) -> None:
    """Run one of the skill's named queries, read-only.

    With no NAME, list them.

    Examples:
      truegreen cases query
      truegreen cases query orphan-cases --project shop --version 2.4
    """
    from truegreen.history.project import open_project
    from truegreen.review.package import open_skill
    from truegreen.review.store.location import store_of
    from truegreen.review.store.querying import list_queries, run_query
    from truegreen.review.store.views import queried_text

    project = open_project(repo)
    location, bundle = store_of(project, store), open_skill(project, skill)
    _protect(output, location.path, [])
    if words:
        parameters = _parameters(pairs, project_id=project_id, version=version)
        if project.config.review.project:
            parameters.setdefault("project_id", project.config.review.project)
        # Several words are a request, which deserves its own refusal even without quotes.
        queried = run_query(bundle, location, " ".join(words), parameters, limit, timeout)
    else:
        queried = list_queries(bundle)
    answer(queried, lambda one, _: queried_text(one), form, output)


def _protect(output: str | None, store: str, inputs: list[str]) -> None:
    from os.path import realpath

    # By name too, since the first import only makes the store after this check.
    if output and store and realpath(output) == realpath(store):
        raise InputError(f"--output {output} is the case store, and would be overwritten. Choose another.")
    protect_inputs(output, [store, *inputs])


def _parameters(pairs: tuple[str, ...], **flags: str | None) -> dict[str, str]:
    from truegreen.review.store.errors import SchemaRejected

    parameters = {name: value for name, value in flags.items() if value is not None}
    for name, equals, value in (pair.partition("=") for pair in pairs):
        if not equals or name in parameters:
            raise SchemaRejected("Give each parameter once, as in --param requirement_id=BR-07.")
        parameters[name] = value
    return parameters


COMMANDS = [import_cases, query]
