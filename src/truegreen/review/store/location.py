"""Which database holds the case store."""

from truegreen.core.errors import InputError
from truegreen.core.secret_variables import CASES_URL
from truegreen.history.location import NONE, Location, Purpose
from truegreen.history.project import Project

CASE_STORE = Purpose("case store", "--store", CASES_URL, "cases.sqlite", "cases query stored-versions")


def store_of(project: Project, given: str | None = None) -> Location:
    location = project.database(CASE_STORE, given, project.config.review.store)
    if location is None:
        raise InputError(f"The case store is turned off with “{NONE}”. Name one with --store.")
    return location
