import pytest

from tests.constants import HEADCOUNT
from tests.helpers import json_body, load_csv

pytestmark = pytest.mark.api


@pytest.mark.money
@pytest.mark.parametrize("row", load_csv("tax_cases.csv"), ids=lambda row: row["case"])
def test_tax_is_calculated(api, row):
    body = json_body(api.post("/api/calculate", data={"gross": row["gross"]}))
    assert body["tax"] == float(row["tax"])
    assert body["net"] == float(row["net"])


def test_negative_pay_is_rejected(api):
    body = json_body(api.post("/api/calculate", data={"gross": -1}), status=422)
    assert body == {"error": "gross must not be negative"}


def test_employee_list_hides_bank_details(api):
    people = json_body(api.get("/api/employees"))
    assert len(people) == HEADCOUNT
    for person in people:
        assert "account" not in person


def test_summary_reports_the_average_salary(api):
    summary = json_body(api.get("/api/summary"))
    assert summary["currency"]
    assert 3999 <= summary["average_salary"] <= 4001
