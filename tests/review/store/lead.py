"""A test lead's project, and its store."""

import os

from tests.review.store.suites import SUITE, fill, location_in, skill_with
from tests.support.commands import document, truegreen
from tests.support.databases import run_sql
from tests.support.zips import write_files
from truegreen.review.store.tables import TABLES

V1 = ("--project=shop", "--version=v1")
FILES = {
    "cases.csv": "ID,Title,Steps,Expected Result,Requirement\n"
    "TC-1,Use a coupon twice,Enter SAVE10 again,The coupon is refused,BR-01\n"
    "TC-2,Open the cart,Click Cart,The cart is shown,\n"
    "TC-3,Pay by card,Click Pay,The order is paid,BR-03\n",
    "rules.md": "# Cart\n\n- BR-01: A coupon must be used only once.\n- BR-02: A cart must not be empty.\n",
}


class Lead:
    def __init__(self, path):
        self.path = write_files(path, FILES)

    @property
    def location(self):
        return location_in(self.path)

    def fill(self, suite=SUITE, **key):
        return fill(self.path, suite, **key)

    def add_to_skill(self, files):
        return skill_with(self.path / ".claude/skills/test-case-review", files)

    def run(self, *words, code=0):
        return truegreen(self.path, "cases", *words, code=code)

    def json(self, *words):
        return document(self.path, "cases", *words)

    def query(self, name, *words):
        return self.json("query", name, *V1, *words)

    def refusal(self, *words):
        done = self.run(*words, code=2)
        assert done.stdout == ""
        return done.stderr.removeprefix("error: ")

    def sql(self, statement):
        url = os.environ.get("TRUEGREEN_CASES_URL", f"sqlite:///{self.location.path}")
        return run_sql(url, statement)

    def rows(self, tables=TABLES):
        return {table.name: self.sql(f"SELECT * FROM {table.name}") for table in tables}
