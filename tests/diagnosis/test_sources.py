"""Where the diff comes from, and what a diagnosis says when a source of evidence is missing."""

import pytest

from tests.diagnosis.scenarios.locators import NEW_ID
from tests.diagnosis.scenarios.network import FLAKY
from tests.diagnosis.scenarios.suite import SPLIT
from tests.diagnosis.scenarios.values import DRIFT
from truegreen.core.errors import InputError


def on(scenario):
    """As a parameter, so that the scenario is recorded along with all others."""
    return pytest.mark.parametrize("scenario", [scenario], ids=["recorded"])


@pytest.fixture
def case(case_of, scenario):
    return case_of(scenario)


def outcome(diagnosis):
    [failure] = diagnosis.failures
    return failure.classification, failure.confidence, failure.suspect_commits[:1]


def with_metadata(**metadata):
    return lambda report: report["config"]["metadata"].update(metadata)


def without_attachments(report):
    for result in report["suites"][0]["specs"][0]["tests"][0]["results"]:
        result["attachments"] = []


@on(DRIFT)
class TestTheBase:
    def test_from_the_option(self, case):
        diagnosis = case.diagnose()
        comparison = diagnosis.comparison
        assert (comparison.source, comparison.base, comparison.commits) == ("option", case.base, 3)
        assert outcome(diagnosis) == ("app_regression", "high", [case.culprit])

    def test_a_name_that_is_no_commit_is_refused(self, case):
        with pytest.raises(InputError, match="--base greenest is no commit"):
            case.diagnose(base="greenest")

    def test_from_the_reports_metadata(self, case):
        red = case.repo.git("rev-parse", "HEAD")
        case.change_report(with_metadata(ci={"commitHash": red, "prBaseHash": case.base}))
        case.repo.commit("Work on, after the run", {"later.js": "later();\n"})
        diagnosis = case.diagnose(base=None)
        comparison = diagnosis.comparison
        assert (comparison.source, comparison.base, comparison.head) == ("report", case.base, red)
        assert outcome(diagnosis) == ("app_regression", "high", [case.culprit])

    def test_from_the_merge_base(self, case):
        case.repo.git("switch", "--create", "topic")
        case.repo.git("branch", "--force", "main", case.base)
        diagnosis = case.diagnose(base=None)
        assert (diagnosis.comparison.source, diagnosis.comparison.base) == ("merge-base", case.base)
        assert outcome(diagnosis) == ("app_regression", "high", [case.culprit])

    def test_on_the_default_branch_recent_commits_stand_in(self, case):
        diagnosis = case.diagnose(base=None)
        assert diagnosis.comparison.source == "recent-commits"
        assert outcome(diagnosis) == ("app_regression", "medium", [case.culprit])
        assert "Pass --base with the last green commit" in diagnosis.warnings[0]

    def test_an_uncommitted_edit_has_no_message_to_show_its_intent(self, case):
        case.repo.git("reset", "--soft", case.base)
        diagnosis = case.diagnose()
        assert diagnosis.comparison.uncommitted
        assert outcome(diagnosis) == ("unknown", "low", [])
        assert diagnosis.failures[0].cause == "value-changed"

    def test_a_shallow_clone_says_how_to_deepen_it(self, case):
        diagnosis = case.diagnose(repo=str(case.repo.clone(case.folder / "shallow", depth=1).path))
        assert diagnosis.comparison.source == "none"
        assert outcome(diagnosis) == ("unknown", "low", [])
        assert "git fetch --unshallow" in diagnosis.failures[0].next_step

    def test_a_shallow_clone_gives_what_it_has(self, case):
        diagnosis = case.diagnose(repo=str(case.repo.clone(case.folder / "shallow", depth=3).path))
        assert outcome(diagnosis) == ("app_regression", "medium", [case.culprit])
        assert "is not in this shallow clone" in diagnosis.warnings[0]

    def test_without_git_the_reports_own_diff_is_read(self, case):
        case.change_report(with_metadata(gitDiff=case.repo.git("diff", case.base)))
        diagnosis = case.diagnose(repo=str(case.folder), base=None)
        assert diagnosis.comparison.source == "report-diff"
        assert [item.path for item in diagnosis.evidence if item.kind == "hunk"] == ["public/prices.js"]

    def test_from_the_apps_own_repository(self, case):
        app, base, culprit = case.build("app", lambda path: not path.startswith("e2e/"))
        tests, _, _ = case.build("tests", lambda path: path.startswith("e2e/"))
        diagnosis = case.diagnose(repo=str(tests.path), app_repo=str(app.path), base=base)
        assert outcome(diagnosis) == ("app_regression", "high", [culprit])

    def test_an_app_folder_without_git_is_refused(self, case):
        with pytest.raises(InputError, match="is not a git repository"):
            case.diagnose(app_repo=str(case.folder))


@on(DRIFT)
def test_no_trace_lowers_the_confidence_and_names_the_setting(case):
    case.change_report(without_attachments)
    diagnosis = case.diagnose()
    assert outcome(diagnosis) == ("app_regression", "medium", [case.culprit])
    remedies = {gap.source: gap.remedy for gap in diagnosis.failures[0].missing}
    assert "use.trace" in remedies["trace"]
    assert "use.screenshot" in remedies["screenshot"]


@on(FLAKY)
def test_no_git_lowers_the_confidence_and_names_the_option(case):
    assert outcome(case.diagnose()) == ("environment", "high", [])
    diagnosis = case.diagnose(repo=str(case.folder), base=None)
    assert outcome(diagnosis) == ("environment", "medium", [])
    [gap] = diagnosis.failures[0].missing
    assert gap.source == "diff"
    assert "--app-repo" in gap.remedy


@on(NEW_ID)
def test_without_a_diff_a_similar_element_proves_no_rename(case):
    assert outcome(case.diagnose(repo=str(case.folder), base=None)) == ("unknown", "low", [])


@on(FLAKY)
def test_a_flaky_test_is_diagnosed_by_its_failed_attempt(case):
    diagnosis = case.diagnose()
    [failure] = diagnosis.failures
    assert (failure.flaky, failure.attempts, failure.cause) == (True, ["failed", "passed"], "gateway-error")
    assert (diagnosis.totals.flaky, diagnosis.totals.failed) == (1, 0)


@on(SPLIT)
def test_split_evidence_says_what_would_decide(case):
    [failure] = case.diagnose().failures
    assert "For the environment" in failure.summary
    assert "For the app" in failure.summary
    assert failure.next_step == failure.would_decide[0]
    assert failure.next_step.startswith("Run the test at the last green commit")
