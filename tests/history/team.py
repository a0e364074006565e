"""A repository whose runs are recorded day by day."""

import itertools
import os

from tests.support.commands import document, truegreen
from tests.support.databases import run_sql
from tests.support.reports import DAY, START, report
from truegreen.history.project import open_project

PAGE = "public/index.html"


class Team:
    def __init__(self, repo):
        self.repo, self.path, self._numbers = repo, repo.path, itertools.count()
        self.first = repo.commit("Start", {PAGE: '<p data-testid="total">$4.95</p>\n'})

    @property
    def location(self):
        return open_project(str(self.path)).history()

    def report(self, tests, day=0, **more):
        path = self.path.parent / f"run{next(self._numbers)}.json"
        path.write_text(report(tests, START + day * DAY, **more), encoding="utf-8")
        return path

    def run(self, *words, code=0):
        return truegreen(self.path, *words, code=code)

    def json(self, *words):
        return document(self.path, *words)

    def record(self, tests, day=0, *words, **more):
        return self.json("history", "record", self.report(tests, day, **more), *words)

    def show(self, *words):
        return self.json("history", "show", "--days=400", *words)

    def diagnose(self, tests, day, *words):
        return self.json("diagnose", self.report(tests, day), *words)

    def sql(self, statement):
        url = os.environ.get("TRUEGREEN_HISTORY_URL", f"sqlite:///{self.location.path}")
        return run_sql(url, statement)

    def rows(self):
        return {
            name: self.sql(f"SELECT * FROM truegreen_{name}")
            for name in ("runs", "tests", "results", "attempts")
        }
