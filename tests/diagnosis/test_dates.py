from datetime import date

import pytest

from truegreen.diagnosis.dates import dates_in

TODAY = date(2026, 6, 15)


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("Due 2025-03-09", ["2025-03-09"]),
        ("2025-03-09T10:00:00Z", ["2025-03-09"]),
        ("03/04/2025", ["2025-03-04", "2025-04-03"]),
        ("24.12.2025", ["2025-12-24"]),
        ("March 9th, 2025", ["2025-03-09"]),
        ("9 Sept 2025", ["2025-09-09"]),
        ("Mar 9", ["2026-03-09"]),
        ("© 2024 Bike hire", ["2024-06-15"]),
        ("2025-02-30", []),
        ("$2024.50", []),
        ("Order #2024", []),
        ("3 markers", []),
        ("Market 12", []),
        ("12 decks", []),
        ("no date", []),
    ],
)
def test_dates_in(text, days):
    assert sorted(map(str, dates_in(text, TODAY))) == days


def test_a_bare_year_can_be_left_out():
    assert dates_in("2024", TODAY, years=False) == set()
