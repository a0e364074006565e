"""What a store lacks, said aloud: an empty answer must not look like a clean one."""

from collections.abc import Sequence

from truegreen.core.errors import InputError
from truegreen.core.text import listed
from truegreen.history.location import Location

_MOST_LISTED = 20


def gaps_of(project_id: str, version: str, cases: int, requirements: int) -> list[str]:
    named, gaps = f"Version {version} of {project_id}", []
    if not cases:
        gaps.append(f"{named} has no cases, so none was checked. Add them with `truegreen cases import`.")
    if not requirements:
        gaps.append(
            f"{named} has no requirements, so references and coverage cannot be checked. Add them with "
            "`truegreen cases import --requirements`."
        )
    return gaps


def no_store(location: Location) -> InputError:
    return InputError(
        f"There is no case store at {location}: nothing was imported yet. Run `truegreen cases import`."
    )


def never_imported(
    location: Location, project_id: object, version: object, held: Sequence[tuple[str, str]]
) -> InputError:
    """`held` has the newest first. The versions of the project that was asked for come before all others."""
    names = [" ".join(key) for key in sorted(held, key=lambda key: key[0] != project_id)]
    asked = f"Version {version} of {project_id}" if version else f"The project {project_id}"
    return InputError(f"{asked} was never imported into {location}. It holds: {listed(names, _MOST_LISTED)}.")
