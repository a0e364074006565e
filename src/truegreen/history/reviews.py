"""Reads back from the forge what people did with our proposals."""

from contextlib import suppress
from time import time

import msgspec
import sqlalchemy as sa

from truegreen.core.classes import Classification
from truegreen.core.errors import InputError
from truegreen.core.text import printable
from truegreen.forges.finding import find_forge
from truegreen.forges.marker import Marker, name_of_hunks
from truegreen.forges.model import Forge, State
from truegreen.forges.ours import Posted, our_items
from truegreen.git.remote import remotes_of
from truegreen.history.corrections import Correction, corrections_for, replace_corrections
from truegreen.history.database import reading, writing
from truegreen.history.location import Location
from truegreen.history.project import Project
from truegreen.history.queries import chunks, ids_of, runs_where, visits_in
from truegreen.history.schema import corrections, proposals, runs


class Review(msgspec.Struct, frozen=True):
    """One item of ours, and what became of it."""

    url: str
    kind: str
    classification: Classification
    title: str
    state: State
    is_edited: bool | None  # of a merged one
    red_at: float
    opened_at: float
    closed_at: float | None
    green_at: float | None


def reviews_in(db: sa.Connection) -> list[Review]:
    return sorted(
        (Review(*row) for row in db.execute(sa.select(proposals))), key=lambda one: (one.opened_at, one.url)
    )


def forge_of(project: Project) -> Forge:
    return find_forge(remotes_of(project.repo), project.config.forge)


def read_back(forge: Forge, location: Location) -> None:
    """All requests come first, so that a slow forge keeps no other writer waiting."""
    with reading(location) as db:
        known = {one.url: one for one in reviews_in(db)} if db else {}
    posted = our_items(forge)
    edited = {one.url: _is_edited(forge, one, known.get(one.url)) for one in posted}
    if not posted:
        return
    with writing(location) as db:
        _follow_renames(db, posted, known)
        corrected = {one.subject: one for one in corrections_for(db)}
        for one in posted:
            item, marker, old = one.item, one.marker, known.get(one.url)
            earlier_green = old.green_at if old and (old.green_at or 0) > marker.last_red_at else None
            green_at = (
                marker.green_at
                or earlier_green
                or (_first_green(db, marker) if marker.kind != "note" else None)
            )
            facts = (
                printable(item.title),
                item.state,
                edited[one.url],
                marker.red_at,
                item.opened_at,
                item.closed_at,
            )
            review = Review(one.url, marker.kind, marker.classification, *facts, green_at)
            if review != old:
                db.execute(sa.delete(proposals).where(proposals.c.url == one.url))
                db.execute(sa.insert(proposals).values(msgspec.structs.asdict(review)))
            stored = corrected.get(one.url)
            if one.corrected_to != (stored.classification if stored else None):
                replace_corrections(
                    db, one.url, corrections_of(one, one.corrected_to, "") if one.corrected_to else []
                )


def read_back_if_possible(project: Project, given: str | None) -> None:
    """For callers that go on to use the forge and the history, and report their faults then."""
    with suppress(InputError):
        if location := project.history(given):
            read_back(forge_of(project), location)


def corrections_of(posted: Posted, classification: Classification, reason: str) -> list[Correction]:
    marker, made_at = posted.marker, posted.item.closed_at or time()
    told = (" ".join(marker.seen), marker.cause, classification, reason, marker.commit, made_at)
    return [Correction(posted.url, key, kind, *told) for key, kind in marker.failures]


def _follow_renames(db: sa.Connection, posted: list[Posted], known: dict[str, Review]) -> None:
    """A renamed or transferred repository gives its items new addresses, and they must not count twice."""
    by_birth = {(one.opened_at, url.rpartition("/")[2]): url for url, one in known.items()}
    for one in (one for one in posted if one.url not in known):
        if old := by_birth.get((one.item.opened_at, one.url.rpartition("/")[2])):
            db.execute(sa.delete(proposals).where(proposals.c.url == old))
            db.execute(sa.update(corrections).where(corrections.c.subject == old).values(subject=one.url))


def _is_edited(forge: Forge, posted: Posted, known: Review | None) -> bool | None:
    if posted.item.state != "merged":
        return None
    if known and known.is_edited is not None:
        return known.is_edited
    return name_of_hunks(forge.changes(posted.item)) != posted.marker.patch


def _first_green(db: sa.Connection, marker: Marker) -> float | None:
    ids = ids_of(db, marker.tests).values()
    later = runs_where(
        db, runs.c.started > marker.last_red_at, runs.c.branch == marker.branch, ~runs.c.is_dirty
    )
    for some in chunks(later, 50):
        visits = [visit for many in visits_in(db, some, ids).values() for visit in many]
        red = {one.run.id for one in visits if one.result.outcome in ("failed", "flaky")}
        green = [
            one.run.finished for one in visits if one.result.outcome == "passed" and one.run.id not in red
        ]
        if green:
            return min(green)
    return None
