"""What `diagnose` makes of the history, unasked."""

import pytest

from tests.history.team import PAGE, Team
from tests.support.reports import absent, wrong_text

WAITING, WRONG = wrong_text("Loading"), wrong_text("$59.50")


def raise_the_price(team):
    return team.repo.commit("Tidy up", {PAGE: '<p data-testid="total">$59.50</p>\n'})


def touch_the_total(team, number=0):
    return team.repo.commit(
        "Tidy the total", {"src/total.js": f"export const total = (cart) => sum(cart, {number});\n"}
    )


def flake(team, error=WAITING, days=range(6)):
    for day in days:
        team.record({"pays": [error, 500] if day % 2 else 500 + day}, day)


def only(diagnosis):
    (failure,) = diagnosis["failures"]
    return failure


def test_the_last_green_commit_is_the_default_base(team):
    team.record({"pays": 500})
    bad = raise_the_price(team)
    for number in range(12):
        team.repo.commit("Other work", {"src/other.js": f"const a = {number};\n"})
    path = team.report({"pays": WRONG}, 1)
    team.run("history", "record", path)
    diagnosis = team.json("diagnose", path)
    assert [diagnosis["comparison"][name] for name in ("source", "base", "commits")] == [
        "history",
        team.first,
        13,
    ]
    failure = only(diagnosis)
    assert (failure["classification"], failure["suspect_commits"][0]) == ("app_regression", bad)
    assert (failure["history"]["status"], failure["history"]["runs"]) == ("fresh", 1)
    assert any(
        one["kind"] == "history" and one["id"] in failure["evidence_ids"] for one in diagnosis["evidence"]
    )
    assert "It last passed on 2026-11-02" in team.run("diagnose", path).stdout
    assert team.json("diagnose", path, "--base=HEAD~")["comparison"]["source"] == "option"
    assert only(team.json("diagnose", path, "--history=none"))["history"] is None


def test_a_base_that_is_the_red_branch_gives_way_to_the_history(team):
    team.record({"pays": 500})
    bad = raise_the_price(team)
    path = team.report({"pays": WRONG}, 1)
    diagnosis = team.json("diagnose", path, "--base=main")
    assert (diagnosis["comparison"]["base"], only(diagnosis)["suspect_commits"][0]) == (team.first, bad)
    assert "--base main is the commit of this run" in diagnosis["warnings"][0]
    assert team.json("diagnose", path, f"--base={bad}")["comparison"]["base"] == bad


def test_a_link_to_another_host_is_told_with_its_host(team):
    failure = only(team.diagnose({"pays": wrong_text("https://b.test", "https://a.test")}, 1))
    assert "“https://b.test”, not “https://a.test”" in failure["summary"]


def test_no_base_is_a_run_on_another_line_a_dirty_one_or_a_later_one(team):
    team.record({"pays": 500})
    team.repo.git("checkout", "-b", "side")
    team.repo.commit("Elsewhere")
    team.record({"pays": 500}, 1)
    team.repo.git("checkout", "main")
    raise_the_price(team)
    team.repo.write({PAGE: "mended here only"})
    team.record({"pays": 500}, 2)
    team.repo.git("checkout", ".")
    team.record({"pays": 500}, 9)
    assert team.diagnose({"pays": WRONG}, 3)["comparison"]["base"] == team.first


def test_a_suite_that_is_never_all_green_still_has_a_base_for_each_test(team):
    team.record({"pays": 500, "old": 400})
    touch_the_total(team)
    team.repo.commit("Other work", {"src/other.js": "const a = 1;\n"})
    team.record({"pays": 500, "old": absent("gone")}, 1)
    green = team.repo.git("rev-parse", "HEAD")
    latest = touch_the_total(team, 2)
    diagnosis = team.diagnose({"pays": wrong_text("$7.00"), "old": absent("gone")}, 2)
    by_title = {one["test"]["title"]: one for one in diagnosis["failures"]}
    assert diagnosis["comparison"]["base"] == team.first
    assert (by_title["pays"]["history"]["last_green"], by_title["pays"]["suspect_commits"]) == (
        green,
        [latest],
    )
    assert latest not in by_title["old"]["suspect_commits"]


def test_a_long_red_test_is_not_blamed_on_todays_commit(team):
    for day in range(4):
        team.record({"pays": wrong_text("$7.00")}, day)
    latest = touch_the_total(team)
    assert (
        latest in only(team.diagnose({"pays": wrong_text("$7.00")}, 4, "--history=none"))["suspect_commits"]
    )
    failure = only(team.diagnose({"pays": wrong_text("$7.00")}, 4))
    assert (failure["history"]["status"], failure["history"]["red_since"]) == (
        "long-red",
        "2026-11-02T03:00:00Z",
    )
    assert (failure["cause"], failure["suspect_commits"]) == ("older-than-base", [])


def test_the_last_pass_is_found_beyond_two_weeks(team):
    team.record({"pays": 500})
    bad = raise_the_price(team)
    for day in (1, 20, 40):
        team.record({"pays": WRONG}, day)
    failure = only(team.diagnose({"pays": WRONG}, 41))
    assert (failure["history"]["last_green"], failure["suspect_commits"]) == (team.first, [bad])
    assert "in all 4 runs since 2026-11-03" in failure["history"]["summary"]


def test_a_long_flaky_test_is_no_fresh_regression(team):
    flake(team, wrong_text("$0.00"))
    touch_the_total(team)
    assert (
        only(team.diagnose({"pays": wrong_text("$0.00")}, 7, "--history=none"))["classification"]
        == "app_regression"
    )
    failure = only(team.diagnose({"pays": wrong_text("$0.00")}, 7))
    assert (failure["classification"], failure["cause"], failure["suspect_commits"]) == (
        "test_problem",
        "long-flaky",
        [],
    )
    assert (failure["history"]["status"], failure["history"]["outcomes"]) == ("flaky", ".~.~.~")


@pytest.mark.parametrize(
    "today",
    [
        wrong_text("$7.00"),
        wrong_text("$0.00", hook="tax"),
        absent("total"),
        [wrong_text("$0.00"), wrong_text("$7.00")],
    ],
    ids=["another value", "another element", "another symptom", "the old error and a new one"],
)
def test_flaky_in_the_past_never_excuses_a_failure_of_a_new_kind(team, today):
    flake(team, wrong_text("$0.00"))
    touch_the_total(team)
    failure, without = (
        only(team.diagnose({"pays": today}, 7, "--base=HEAD~", *more)) for more in ([], ["--history=none"])
    )
    assert (failure["history"]["status"], failure["history"]["is_new_kind"]) == ("fresh", True)
    assert (failure["classification"], failure["cause"]) == (without["classification"], without["cause"])
    assert "excuses nothing" in failure["history"]["summary"]


def test_a_hunk_that_explains_the_failure_outranks_a_flaky_past(team):
    flake(team, WRONG)
    bad = raise_the_price(team)
    failure = only(team.diagnose({"pays": WRONG}, 7))
    assert (failure["classification"], failure["suspect_commits"]) == ("app_regression", [bad])


@pytest.mark.parametrize(
    ("past", "status"),
    [
        ([[WAITING, 5], 5, 5], "fresh"),
        ([WAITING, 5, WAITING, 5], "flaky"),
        ([[WAITING, 5], [WAITING, 5], WAITING, WAITING], "fresh"),
        ([], "new"),
    ],
    ids=["one flake", "the same commit both ways", "now red every time", "never seen"],
)
def test_what_counts_as_flaky(git_repo, past, status):
    team = Team(git_repo)
    team.record({"other": 5}, -1)
    for at, attempts in enumerate(past):
        team.record({"pays": attempts}, at / 10)
    assert only(team.diagnose({"pays": WAITING}, 1))["history"]["status"] == status


def test_flakes_do_not_count_from_long_ago_from_mended_breaks_or_from_others_branches(git_repo):
    team = Team(git_repo)
    flake(team)
    for day, attempts in enumerate([WAITING, 5, WAITING, 5], 30):
        team.repo.commit("Break or mend")
        team.record({"pays": attempts}, day)
    for day, attempts in enumerate([WAITING, 5] * 3):
        team.record({"pays": attempts}, 34 + day / 10, "--branch=theirs", commit="b" * 40)
    assert only(team.diagnose({"pays": WAITING}, 36))["history"]["status"] == "fresh"


def test_a_value_that_differs_each_time_is_one_kind_of_flake(git_repo):
    team = Team(git_repo)
    for day, name in enumerate(("Ada", "Grace", "Edsger")):
        team.record({"pays": [wrong_text(name), 5]}, day)
    assert only(team.diagnose({"pays": wrong_text("Barbara")}, 4))["history"]["status"] == "flaky"


def test_a_test_that_slowed_into_its_timeout_is_told_so(team):
    for day in range(9):
        team.record({"pays": 9_000 + 2_500 * day}, day)
    failure = only(team.diagnose({"pays": "Test timeout of 30000ms exceeded."}, 9))
    assert (failure["history"]["status"], failure["cause"]) == ("slowing", "getting-slower")
    assert "from 11.5 s to 26.5 s" in failure["history"]["summary"]
    assert "Do not raise the timeout" in failure["next_step"]


def test_the_base_of_an_app_in_its_own_repository(team, tmp_path):
    app = Team(type(team.repo).create(tmp_path / "app"))
    green = app.repo.commit("Ship")
    team.record({"pays": 500}, 0, f"--app-repo={app.path}")
    bad = raise_the_price(app)
    diagnosis = team.diagnose({"pays": WRONG}, 1, f"--app-repo={app.path}")
    assert (diagnosis["comparison"]["base"], only(diagnosis)["suspect_commits"]) == (green, [bad])


def test_a_shallow_clone_that_lacks_the_green_commit_says_so(git_repo, tmp_path):
    team = Team(git_repo)
    team.record({"pays": 500})
    raise_the_price(team)
    clone = git_repo.clone(tmp_path / "shallow", depth=1)
    diagnosis = team.diagnose({"pays": WRONG}, 1, f"--repo={clone.path}", f"--history={team.location.path}")
    assert any(f"{team.first[:8]}, is not in this shallow clone" in one for one in diagnosis["warnings"])


def test_with_no_history_diagnose_creates_none(git_repo):
    team = Team(git_repo)
    assert only(team.diagnose({"pays": WRONG}, 0))["history"] is None
    assert not (team.path / ".truegreen").exists()


def test_a_merged_branchs_green_run_ends_no_red_streak_of_the_main_line(git_repo):
    team = Team(git_repo)
    team.record({"pays": 500})
    raise_the_price(team)
    team.record({"pays": WRONG}, 1)
    git_repo.git("checkout", "-b", "docs", team.first)
    git_repo.commit("Write docs", {"README.md": "Hello"})
    team.record({"pays": 500}, 4)
    git_repo.git("checkout", "main")
    git_repo.git("merge", "--no-edit", "docs")
    past = only(team.diagnose({"pays": WRONG}, 5))["history"]
    assert (past["status"], past["last_green"]) == ("long-red", team.first)
