import asyncio
import csv
from pathlib import Path

import pytest
from playwright.async_api import expect
from uikit import RosterPage

from ..support.data import COURSES, TERM

CERAMICS = COURSES["ceramics"]


async def test_roster_and_waiting_list(roster):
    await roster.open(CERAMICS["code"])
    await expect(roster.students).to_have_count(12)
    await expect(roster.waiting).to_have_text(CERAMICS["waiting"])


@pytest.mark.timeout(150)
async def test_export(roster):
    await roster.open(CERAMICS["code"])
    download = await roster.export()
    assert download.suggested_filename == f"ARTS150-{TERM}.csv"
    rows = list(csv.reader(Path(await download.path()).read_text().splitlines()))
    assert rows[0] == ["number", "name", "standing"]
    assert len(rows) == 13


async def test_more_seats_promote_the_first_in_line(registrar):
    roster = RosterPage(registrar)
    await roster.open(CERAMICS["code"])
    await roster.set_capacity(13)
    await asyncio.sleep(1.5)  # promotion is a background job
    await roster.should_have_seats(13, 13)
    await expect(roster.waiting).to_have_text(["Tom Vesely"])


async def test_lecturer_cannot_change_capacity(lecturer):
    await RosterPage(lecturer).open(CERAMICS["code"])
    await expect(lecturer.locator("#capacity")).to_be_disabled()
