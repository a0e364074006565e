"""`truegreen cases import` and `truegreen cases query`."""

import click

from truegreen.cli.cases.options import reading_options, skill_option
from truegreen.cli.output import protect_inputs, report_options, warn_of, write
from truegreen.core.errors import InputError

_project_option = click.option(
    "--project", "project_id", metavar="ID", help="Such as web-shop.  [default: `project` under [review]]"
)
_store_option = click.option(
    "--store",
    metavar="URL|PATH",
    help="A PostgreSQL address, or a SQLite file.  [default: .truegreen/cases.sqlite]",
)


@click.command("import")
@click.argument("files", nargs=-1, metavar="[FILE]...")
@_project_option
@click.option("--version", metavar="V", required=True, help="Of the project, such as 2.4.0.")
@reading_options
@_store_option
@skill_option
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
    form: str,
    output: str | None,
) -> None:
    """Store a version's cases and requirements, all or nothing.

    FILE is anything that `cases review` reads. The files replace all cases of that version, and the
    documents all its requirements. What you leave out stays as it is.

    \b
      truegreen cases import cases.xlsx -r requirements.md --project shop --version 2.4
    """
    from truegreen.core.documents import to_json
    from truegreen.history.location import open_project
    from truegreen.review.package import open_skill
    from truegreen.review.store.importing import import_suite
    from truegreen.review.store.location import store_of
    from truegreen.review.store.names import check_names
    from truegreen.review.store.views import imported_text

    if not files and not requirements:
        raise InputError("There is nothing to import. Name a file of cases, --requirements, or both.")
    project = open_project(None)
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
    warn_of(imported.warnings)
    write(to_json(imported) if form == "json" else imported_text(imported), output)


@click.command()
@click.argument("words", nargs=-1, metavar="[NAME]")
@_project_option
@click.option("--version", metavar="V", help="Of the project, as it was imported.")
@click.option("--param", "pairs", metavar="NAME=VALUE", multiple=True, help="A further parameter.")
@click.option(
    "--limit", type=click.IntRange(1, 100_000), metavar="N", default=200, show_default=True, help="Most rows."
)
@click.option(
    "--timeout",
    type=click.FloatRange(0, 3_600, min_open=True),
    metavar="S",
    default=10,
    show_default=True,
    help="Most seconds.",
)
@_store_option
@skill_option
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
    form: str,
    output: str | None,
) -> None:
    """Run one of the skill's named queries, read-only.

    With no NAME, list them.

    \b
      truegreen cases query orphan-cases --project shop --version 2.4
    """
    from math import isnan

    from truegreen.core.documents import to_json
    from truegreen.history.location import open_project
    from truegreen.review.package import open_skill
    from truegreen.review.store.location import store_of
    from truegreen.review.store.querying import list_queries, run_query
    from truegreen.review.store.views import queried_text

    if isnan(timeout):  # it is within any range, and no clock ever passes it
        raise click.BadParameter("nan is not a number.", param_hint="'--timeout'")
    project = open_project(None)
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
    warn_of(queried.warnings)
    write(to_json(queried) if form == "json" else queried_text(queried), output)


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


COMMANDS: list[click.Command] = [import_cases, query]
