"""`history record` and `history prune`: the writes to runs."""

from typing import Literal

import msgspec
import sqlalchemy as sa

from truegreen.core.redaction import Redactor
from truegreen.history import schema
from truegreen.history.database import shrink, writing
from truegreen.history.documents import Recorded, heading, summary_of
from truegreen.history.entry import Entry, entry_of
from truegreen.history.identity import Stored, home_of, is_among
from truegreen.history.location import Location
from truegreen.history.model import OUTCOMES, THE_RUNS_KEY, PastRun, Result, Try
from truegreen.history.origin import origin_of
from truegreen.history.project import Project
from truegreen.history.queries import chunks, ids_for, ids_of, runs_where
from truegreen.history.schema import runs
from truegreen.runs.load import load_run
from truegreen.runs.place import close_containers

Effect = Literal["recorded", "joined", "known"]


def record_paths(
    paths: list[str],
    project: Project,
    location: Location,
    app_repo: str | None,
    commit: str | None,
    branch: str | None,
) -> Recorded:
    try:
        run = load_run(paths, project.folder, project.root)
        entry = entry_of(run, origin_of(run, project.repo, app_repo, commit, branch))
    finally:
        close_containers()
    with writing(location) as db:
        effect, stored = store(db, entry)
    warnings = list(map(Redactor(run.secrets).mask_name, run.warnings))
    if stored.lacks_shards:
        warnings.append("Until its other shards are recorded, this run does not count as green.")
    if stored.commit is None:
        warnings.append("The run's commit is not known, so it cannot become a base. Pass --commit.")
    if not (stored.passed or stored.failed or stored.flaky or stored.is_broken):
        warnings.append("No test is known to have run, so this run does not count as green.")
    return Recorded(*heading(warnings), effect, summary_of(stored))


def store(db: sa.Connection, entry: Entry) -> tuple[Effect, PastRun]:
    ids = ids_for(db, entry.names, entry.form)
    run, stored = home_of(db, entry, ids) or (None, {})
    is_twin = run is not None and entry.shards <= set(run.shards.split())
    joined = {key: _joined(result, stored.get(key), is_twin) for key, result in entry.results.items()}
    news = {key: result for key, result in joined.items() if result != stored.get(key)}
    if run and is_twin and not news:
        return "known", run
    if unknown := [key for key in news if key not in ids]:
        rows = [{"key": key, **msgspec.structs.asdict(entry.names[key])} for key in unknown]
        db.execute(sa.insert(schema.tests), rows)
        ids |= ids_of(db, unknown)
    run_id = _widened(db, run, entry) if run else _opened(db, entry)
    _write_results(
        db, run_id, {ids[key]: one for key, one in news.items()}, [ids[key] for key in news if key in stored]
    )
    db.execute(sa.update(runs).where(runs.c.id == run_id).values(_counts(run, stored, news)))
    return "joined" if run else "recorded", runs_where(db, runs.c.id == run_id)[0]


def _joined(result: Result, stored: Result | None, has_its_shard: bool) -> Result:
    """The more telling of the two. A pass in a shard that was run again is one more attempt."""
    if stored is None:
        return result
    if has_its_shard and stored.outcome == "failed" and result.has_passed:
        tries = stored.attempts + (result.attempts or (Try("passed", result.duration),))
        return Result("flaky", (stored.duration or 0) + (result.duration or 0) or None, tries)
    says_more = OUTCOMES.index(result.outcome) > OUTCOMES.index(stored.outcome)
    return result if says_more and not is_among(result, stored) else stored


def _opened(db: sa.Connection, entry: Entry) -> int:
    origin = {name: value for name, value in msgspec.structs.asdict(entry.origin).items() if name in runs.c}
    values = {
        "started": entry.started,
        "finished": entry.finished,
        "form": entry.form,
        "digest": entry.digest,
    }
    values |= {"shards": _listed(entry.shards), "passed": 0, "failed": 0, "flaky": 0, "is_broken": False}
    added = db.execute(sa.insert(runs).values(origin | values)).inserted_primary_key
    assert added is not None
    return int(added[0])


def _widened(db: sa.Connection, run: PastRun, entry: Entry) -> int:
    db.execute(
        sa.update(runs)
        .where(runs.c.id == run.id)
        .values(
            started=min(run.started, entry.started),
            finished=max(run.finished, entry.finished) if entry.is_timed else run.finished,
            shards=_listed(entry.shards | set(run.shards.split())),
        )
    )
    return run.id


def _listed(shards: frozenset[str]) -> str:
    return " ".join(sorted(shards, key=lambda shard: (len(shard), shard)))


def _write_results(db: sa.Connection, run_id: int, results: dict[int, Result], replaced: list[int]) -> None:
    for table in (schema.results, schema.attempts):
        for some in chunks(replaced):
            db.execute(sa.delete(table).where(table.c.run_id == run_id, table.c.test_id.in_(some)))
    rows = [
        {"run_id": run_id, "test_id": at, "outcome": OUTCOMES.index(one.outcome), "duration": one.duration}
        for at, one in sorted(results.items())
    ]
    tries = [
        {"run_id": run_id, "test_id": at, "number": number, "status": one.status, "duration": one.duration}
        | {f"error_{name}": getattr(one.error, name, None) for name in ("kind", "exact", "text")}
        for at, result in results.items()
        for number, one in enumerate(result.attempts)
    ]
    for table, values in ((schema.results, rows), (schema.attempts, tries)):
        if values:
            db.execute(sa.insert(table), values)


def _counts(run: PastRun | None, stored: Stored, news: Stored) -> dict[str, int]:
    counts = {name: getattr(run, name, 0) for name in ("passed", "failed", "flaky")}
    for key in news.keys() - {THE_RUNS_KEY}:
        for result, step in ((news[key], 1), (stored.get(key), -1)):
            if result and result.outcome in counts:
                counts[result.outcome] += step
    own = news.get(THE_RUNS_KEY)
    return counts | ({"is_broken": own.outcome == "failed"} if own else {})


def prune(location: Location, before: float) -> tuple[int, int]:
    """How many runs went, and how many are left. Proposals and corrections stay."""
    if not location.may_exist():
        return 0, 0
    with writing(location, checks_all=True) as db:
        old = sa.select(runs.c.id).where(runs.c.started < before)
        for table in (schema.attempts, schema.results):
            db.execute(sa.delete(table).where(table.c.run_id.in_(old)))
        gone = db.execute(sa.delete(runs).where(runs.c.started < before)).rowcount
        if gone:
            used = set(db.execute(sa.select(schema.results.c.test_id).distinct()).scalars())
            for some in chunks(set(db.execute(sa.select(schema.tests.c.id)).scalars()) - used):
                db.execute(sa.delete(schema.tests).where(schema.tests.c.id.in_(some)))
        left = db.execute(sa.select(sa.func.count()).select_from(runs)).scalar_one()
    shrink(location)
    return gone, left
