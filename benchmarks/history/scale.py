"""Recording a run and looking up its failures, on a year of history and on a tenth of it, side by side."""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter

import sqlalchemy as sa

from truegreen.core.times import DAY
from truegreen.history import recall, recording, schema, showing
from truegreen.history.database import reading, writing
from truegreen.history.entry import entry_of
from truegreen.history.location import Location
from truegreen.history.origin import Origin
from truegreen.history.project import open_project
from truegreen.runs.load import load_run

TESTS, RUNS_A_DAY, YEAR = 2_000, 20, 7_300
ALWAYS_RED, FLAKY, FRESH = range(5), range(5, 45), range(45, 55)
START = datetime(2026, 1, 1, tzinfo=UTC).timestamp()
APART = DAY / RUNS_A_DAY
ROUNDS = 9


def write_report(path: Path, number: int, has_fresh_failures: bool) -> None:
    chance = random.Random(number)

    def attempts(test: int) -> list[dict[str, object]]:
        error = (
            "TimeoutError: locator.click: Timeout 5000ms exceeded.\nCall log:\n  - waiting for "
            f"locator('#b{test}')"
        )
        failed: dict[str, object] = {"status": "failed", "duration": 5_000, "errors": [{"message": error}]}
        if test in ALWAYS_RED or (has_fresh_failures and test in FRESH):
            return [failed, failed]
        flakes = test in FLAKY and chance.random() < 0.1
        return [*[failed] * flakes, {"status": "passed", "duration": chance.randint(900, 1_500)}]

    specs = [
        {"title": f"test {test}", "tests": [{"projectName": "chromium", "results": attempts(test)}]}
        for test in range(TESTS)
    ]
    stats = {
        "startTime": datetime.fromtimestamp(START + number * APART, UTC).isoformat(),
        "duration": 600_000,
    }
    path.write_text(
        json.dumps(
            {
                "config": {"rootDir": "/e2e"},
                "suites": [{"file": "shop.spec.ts", "specs": specs}],
                "stats": stats,
            }
        )
    )


def fill(location: Location, size: int, folder: Path) -> None:
    """Ten runs are recorded as usual. SQL then copies them forward in time, which is far quicker."""
    for number in range(10):
        write_report(folder / "run.json", number, False)
        recording.record_paths(
            [str(folder / "run.json")], open_project(str(folder)), location, None, None, "main"
        )
    with writing(location) as db:
        models = [dict(row) for row in db.execute(sa.select(schema.runs).order_by("id")).mappings()]
        for number in range(10, size):
            model = models[number % 10]
            times = {name: model[name] + (number - number % 10) * APART for name in ("started", "finished")}
            values = {name: value for name, value in model.items() if name != "id"} | times
            made = db.execute(
                sa.insert(schema.runs).values(values | {"digest": str(number)}).returning(schema.runs.c.id)
            ).scalar_one()
            for table in (schema.results, schema.attempts):
                copied = sa.select(sa.literal(made), *list(table.c)[1:]).where(table.c.run_id == model["id"])
                db.execute(sa.insert(table).from_select(list(table.c), copied))
        if location.url:
            db.exec_driver_sql("ANALYZE")  # as autovacuum would have by now


def look_up(location: Location, path: Path) -> None:
    entry = entry_of(load_run([str(path)], str(path.parent)), Origin(branch="main"), reads_traces=False)
    with reading(location) as db:
        assert db is not None
        red = [key for key, one in entry.results.items() if one.outcome != "passed"]
        found = recall.recall(db, entry, red, lambda run: True)
    assert len(found.pasts) == len(red) >= len(ALWAYS_RED) + len(FRESH)


def command(folder: Path, location: Location, *words: str) -> None:
    given = [sys.executable, "-m", "truegreen", *words, f"--history={location.url or location.path}"]
    subprocess.run(given, cwd=folder, check=True, capture_output=True)


@contextmanager
def database(server: str | None, folder: Path, name: str) -> Iterator[Location]:
    if server is None:
        yield Location(str(folder / f"{name}.sqlite"))
        return
    url = sa.make_url(server).set(drivername="postgresql+psycopg")
    with sa.create_engine(url, isolation_level="AUTOCOMMIT").connect() as admin:
        admin.exec_driver_sql(f"CREATE DATABASE {name}")
        try:
            yield Location(url=url.set(database=name).render_as_string(hide_password=False))
        finally:
            admin.exec_driver_sql(f"DROP DATABASE {name}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--postgres", metavar="URL", help="a server where two databases may be made and dropped"
    )
    server = parser.parse_args().postgres
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        places = {
            size: stack.enter_context(database(server, folder, f"truegreen_scale_{size}"))
            for size in (YEAR // 10, YEAR)
        }
        for size, location in places.items():
            fill(location, size, folder)
        times: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
        first, second, project = folder / "first.json", folder / "second.json", open_project(str(folder))
        for turn in range(ROUNDS):
            for size, location in places.items():
                write_report(first, size + 2 * turn, True)
                write_report(second, size + 2 * turn + 1, True)
                work: dict[str, Callable[[], object]] = {
                    "record, in process": partial(
                        recording.record_paths, [str(first)], project, location, None, None, "main"
                    ),
                    "look up, in process": partial(look_up, location, first),
                    "`history record`": partial(
                        command, folder, location, "history", "record", str(second), "--branch=main"
                    ),
                    "`diagnose`": partial(command, folder, location, "diagnose", str(second)),
                    "overview, in process": partial(showing.show, location, None, None, 14, 10),
                }
                for name, job in list(work.items())[: None if turn < 3 else -1]:
                    start = perf_counter()
                    job()
                    times[name][size].append(perf_counter() - start)
        for name, by_size in times.items():
            small, large = map(median, by_size.values())
            print(f"| {name} | {small * 1_000:.0f} ms | {large * 1_000:.0f} ms | {large / small:.2f} |")
        if server is None:
            print("Sizes:", ", ".join(f"{os.path.getsize(one.path) / 1e6:.0f} MB" for one in places.values()))


if __name__ == "__main__":
    main()
