"""Each scenario fails in real Chromium, and gets the diagnosis that its history calls for."""

import pytest

from tests.diagnosis.scenarios import SCENARIOS
from truegreen.diagnosis.signals import SIGNALS


@pytest.fixture
def claims(monkeypatch):
    """Every claim that a signal makes, also those that lose."""
    made = []

    def watched(signal):
        return lambda scene: made.append(signal(scene)) or made[-1]

    for name, signal in SIGNALS.items():
        monkeypatch.setitem(SIGNALS, name, watched(signal))
    return made


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda scenario: scenario.name)
def test_scenario(scenario, case_of, claims):
    case = case_of(scenario)
    diagnosis = case.diagnose()

    spoke = {claim.signal for claim in claims if claim}
    told = "\n".join(f"{c.signal} {c.classification} {c.strength.name}: {c.summary}" for c in claims if c)
    # Playwright takes no screenshot of a page that is still navigating, as after a refused connection.
    warnings = [warning for warning in diagnosis.warnings if not warning.startswith("No screenshot")]
    assert len(warnings) == len(scenario.lacks.split()), warnings
    assert [group.failures for group in diagnosis.groups] == [scenario.failures], told
    classification, cause, *leading = scenario.expect.split()
    found = {(failure.classification, failure.cause, failure.signals[0]) for failure in diagnosis.failures}
    assert found == {(classification, cause, signal) for signal in leading}, told
    for failure in diagnosis.failures:
        assert next(iter(failure.suspect_commits), None) == case.culprit, told
        assert [gap.source for gap in failure.missing if gap.source != "screenshot"] == scenario.lacks.split()
        assert scenario.says in failure.summary
        assert bool(failure.would_decide) == (failure.classification == "unknown")
        cited = [item for item in diagnosis.evidence if item.id in failure.evidence_ids]
        assert "error" in [item.kind for item in cited]
        if case.culprit:
            assert case.culprit in [item.ref for item in cited if item.kind == "commit"]
            assert "hunk" in [item.kind for item in cited]
    assert not spoke & set(scenario.quiet.split()), told
    assert spoke >= set(scenario.notes.split()), told
