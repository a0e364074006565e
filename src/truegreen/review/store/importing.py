"""`cases import`: one version of one project, stored whole or not at all."""

from collections.abc import Sequence

import msgspec

from truegreen.bundle.folder import Bundle
from truegreen.core.documents import SCHEMA_VERSION
from truegreen.history.database import writing
from truegreen.history.location import Location
from truegreen.review.cases.model import Source
from truegreen.review.linking import linked
from truegreen.review.masking import Masker
from truegreen.review.package import versions_of
from truegreen.review.store import schema
from truegreen.review.store.documents import Imported, Part
from truegreen.review.store.gaps import gaps_of
from truegreen.review.store.names import check_names
from truegreen.review.store.output import masked
from truegreen.review.store.stored import StoredVersion
from truegreen.review.suite import Suite


def import_suite(
    skill: Bundle,
    location: Location,
    project_id: str,
    version: str,
    suite: Suite,
    sources: Sequence[Source] = (),
    warnings: Sequence[str] = (),
    masker: Masker | None = None,
) -> Imported:
    """Where the suite has no cases, or None for its requirements, the stored ones stay."""
    check_names(project_id, version)
    with writing(location, layout=schema) as db:
        stored = StoredVersion(db, project_id, version)
        old = stored.summary()
        cases = _part(len(suite.cases) or None, (old and old.case_count) or None)
        requirements = _part(
            None if suite.requirements is None else len(suite.requirements),
            old.requirement_count if old and old.has_requirements else None,
        )
        if cases.effect == "kept":
            suite = linked(stored.cases(), suite.requirements)
        if requirements.effect == "kept":
            suite = linked(suite.cases, stored.requirements())
        stored.replace((masker or Masker()).apply(suite)[0])
    return Imported(
        SCHEMA_VERSION,
        versions_of(skill),
        masked([*warnings, *gaps_of(project_id, version, cases.count, requirements.count)]),
        str(location),
        project_id,
        version,
        cases,
        requirements,
        msgspec.convert(masked(msgspec.to_builtins(list(sources))), list[Source]),
    )


def _part(given: int | None, before: int | None) -> Part:
    if given is None:
        return Part("absent" if before is None else "kept", before or 0, before)
    return Part("imported" if before is None else "replaced", given, before)
