"""No signal goes without its scenarios, and no signal or cause without its entry in docs/causes.md."""

import re
from pathlib import Path

from tests.diagnosis.scenarios import SCENARIOS
from truegreen.diagnosis.causes import NEXT_STEPS
from truegreen.diagnosis.signals import SIGNALS

PAGE = Path(__file__).parents[2] / "docs" / "causes.md"


def documented(heading):
    section = PAGE.read_text("utf-8").partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    return re.findall(r"(?m)^\| `([\w-]+)` \|", section)


def test_every_signal_leads_in_a_scenario():
    # A signal that only adds evidence never leads.
    assert {name for s in SCENARIOS for name in (s.leading_signal, *s.notes.split())} == set(SIGNALS)


def test_every_signal_has_a_near_miss():
    assert {name for scenario in SCENARIOS for name in scenario.quiet.split()} == set(SIGNALS)


def test_every_signal_is_documented_in_its_order():
    assert documented("Signals") == list(SIGNALS)


def test_every_cause_is_documented():
    assert sorted(documented("Causes")) == sorted(NEXT_STEPS)
