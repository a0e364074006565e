"""Small and large suites, and copies of the skill with queries of a team's own."""

import shutil

from tests.support.zips import write_files
from truegreen.bundle.finding import shipped_skills
from truegreen.bundle.folder import Bundle
from truegreen.history.project import open_project
from truegreen.review.cases.model import Case, Step
from truegreen.review.linking import linked
from truegreen.review.package import NAME
from truegreen.review.requirements.model import Requirement
from truegreen.review.store.importing import import_suite
from truegreen.review.store.location import store_of

REQUIREMENTS = [
    Requirement("BR-01", "A coupon must be used only once.", "Cart", 3, under=["2.1", "Coupons"]),
    Requirement("BR-02", "订单金额不得超过上限。", "Cart", 4, to_confirm=["上限"], conflicts_with=["BR-01"]),
    Requirement("BR-03", "Hasło musi mieć 8 znaków.", "Konto", 9, context="Zasady:", page=2, sheet="S"),
    Requirement("BR-03", "The same id again.", "Konto", 10, has_own_id=False),
]
STEPS = (Step("Enter the coupon", "The total is 90", "SAVE10", 2), Step("Pay", row=3))
CASES = [
    Case("TC-1", "Coupon", STEPS, references=("BR-01",), tags=("smoke", "cart"), path="a.csv", row=2),
    Case("TC-2", "No reference", others={"Owner": "Ola"}, priority="P1", path="a.csv", row=4),
    Case("TC-2", "Half known", references=("BR-98", "BR-01", "BR-99"), path="a.csv", row=5),
    Case("TC-2", "Another file", can_refer=False, kind="gherkin", path="b.xlsx", sheet="登录", row=2),
    Case("row 6", "Names BR-03 in its title", has_own_id=False, path="a.csv", row=6),
    Case("row 6", "Twice", references=("BR-01", "br 1"), has_own_id=False, path="a.csv", row=6),
]
SUITE = linked(CASES, REQUIREMENTS)
ORPHANS = [
    (1, "no_reference", None),
    (2, "unknown_reference", "BR-98"),
    (2, "unknown_reference", "BR-99"),
    (3, "no_reference_column", None),
]
KEY = {"project_id": "shop", "version": "v1"}
ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)"


def large_suite(count):
    """Every tenth case is an orphan, and every other requirement has no case."""
    requirements = [Requirement(f"BR-{n}", f"Rule {n} must hold.") for n in range(count // 5)]
    cases = [
        Case(f"TC-{n // 2}", f"Case {n}", STEPS, references=(f"BR-{n // 10 * 2}",) * bool(n % 10), row=n)
        for n in range(count)
    ]
    return linked(cases, requirements)


def shipped():
    return Bundle(shipped_skills()[NAME])


def skill_with(folder, files):
    shutil.copytree(shipped().root, folder)
    return Bundle(str(write_files(folder, files)))


def location_in(folder):
    return store_of(open_project(str(folder)))


def fill(folder, suite=SUITE, project_id="shop", version="v1"):
    return import_suite(shipped(), location_in(folder), project_id, version, suite)


def picked(rows, *columns):
    return [tuple(row[name] for name in columns) for row in rows]
