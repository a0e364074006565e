"""The assets of a full package: checklist, rubric, schemas, queries, evals and versions."""

import re
from collections.abc import Iterator

from truegreen.bundle import assets, changelog
from truegreen.bundle.cases import read_cases
from truegreen.bundle.data import DataError
from truegreen.bundle.folder import Bundle
from truegreen.bundle.queries import query_problems
from truegreen.bundle.schemas import is_schema, validator_of
from truegreen.core.remarks import Remark, remark
from truegreen.skills.lint.catalogue import Kind
from truegreen.skills.remarks import place, place_at

# What the skill hands to its user or tests itself on is not what it runs on.
_NOT_ITS_OWN = re.compile(r"(?i)(?:^|/)(?:evals|tests?|fixtures?|examples?|samples?|migrations?)/|template")
_NO_QUERY = re.compile(r"(?i)^(?!sql/).*(?:sample|example|schema|seed|setup|init)")
_MOST_FOR_A_FILE = 20


def check_package(bundle: Bundle) -> Iterator[Remark]:
    yield from _check_assets(bundle)
    for path in bundle.own_files:
        if is_schema(path) and not _NOT_ITS_OWN.search(path):
            try:
                validator_of(bundle, path)
            except DataError as error:
                yield remark(Kind.INVALID_SCHEMA, f"{path} {error}.", place(bundle, path, error.line))
        elif path.lower().endswith(".sql") and not (_NOT_ITS_OWN.search(path) or _NO_QUERY.search(path)):
            first: dict[str, tuple[str, int]] = {}
            for reason, at in query_problems(bundle.text(path)):
                first.setdefault(reason[:8], (reason, at))
            for reason, at in first.values():
                yield remark(Kind.UNSAFE_SQL, f"{path} {reason}.", place_at(bundle, path, at))
    if "evals" in bundle.folders:
        for one in read_cases(bundle)[1][:_MOST_FOR_A_FILE]:
            yield remark(
                Kind.INVALID_EVALS, _stopped(f"{one.path} {one.reason}"), place(bundle, one.path, one.line)
            )
    yield from _check_versions(bundle)


def _stopped(sentence: str) -> str:
    return sentence if sentence.endswith("?") else f"{sentence}."


def _check_assets(bundle: Bundle) -> Iterator[Remark]:
    ids = None
    for path in [*filter(assets.is_checklist, bundle.files), *filter(assets.is_rubric, bundle.files)]:
        kind = Kind.INVALID_CHECKLIST if assets.is_checklist(path) else Kind.INVALID_RUBRIC
        try:
            asset = assets.read_asset(bundle, path)
        except DataError as error:
            yield remark(kind, f"{path} {error}.", place(bundle, path, error.line))
            continue
        if kind is Kind.INVALID_CHECKLIST:
            ids, problems = assets.ids_of(asset), assets.checklist_problems(bundle, asset)
        else:
            problems = assets.rubric_problems(asset, ids)
        for reason, word in list(problems)[:_MOST_FOR_A_FILE]:
            yield remark(
                kind, f"{path} {reason}.", place_at(bundle, path, max(bundle.text(path).find(word), 0))
            )


def _check_versions(bundle: Bundle) -> Iterator[Remark]:
    front, main = bundle.front, bundle.main
    version = front.version
    claims = [(main, "`version`", front.written("version"), version, "`metadata.version`")]
    if changelog.NAME in bundle.files and (logged := changelog.entries(bundle)):
        claims.append((changelog.NAME, "its newest entry", max(logged, key=changelog.order), version, main))
    checklist = next(filter(assets.is_checklist, bundle.files), "")
    for path in (one for one in bundle.files if one == checklist or assets.is_rubric(one)):
        claims.append(
            (path, "`skill_version`", assets.written_value(bundle, path, "skill_version"), version, main)
        )
        its_own = assets.written_value(bundle, checklist, "version")
        meant = assets.written_value(bundle, path, "checklist_version")
        claims.append((path, "`checklist_version`", meant, its_own, checklist))
    for path, what, claimed, actual, where in claims:
        if claimed and actual and changelog.order(claimed) != changelog.order(actual):
            yield remark(
                Kind.VERSION_MISMATCH,
                f"{path} gives {claimed} as {what}, and {where} says {actual}.",
                place_at(bundle, path, max(bundle.text(path).find(claimed), 0)),
            )
