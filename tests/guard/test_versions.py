"""Which versions are compared, and files as people save them."""

import os
import sys

import pytest

from tests.guard.suites import MODULE, SPEC, Judge, found, places, python, script
from truegreen.core import limits
from truegreen.core.errors import InputError
from truegreen.guard.engine import Request, guard

STRONG, WEAK = (script(f"await expect(page).toHaveTitle('{title}');") for title in ("Café", "Error"))


@pytest.fixture(autouse=True)
def _outside_ci(monkeypatch):
    monkeypatch.delenv("GITHUB_BASE_REF", raising=False)


@pytest.fixture
def branched(judge):
    """The branch weakens a test, and main has moved on since."""
    repo = judge.repo
    repo.commit("Start", {SPEC: STRONG})
    repo.git("branch", "work")
    repo.commit("Add a test", {"e2e/later.spec.ts": STRONG.replace("Café", "Later")})
    repo.git("switch", "--quiet", "work")
    repo.commit("Weaken", {SPEC: WEAK})
    return judge


@pytest.mark.parametrize("base", [None, "main"])
def test_the_base_is_where_the_change_left_the_default_branch(branched, base):
    assert found(branched.again(base=base)) == ["expected-value-changed"]


def test_a_head_is_read_from_git_objects_alone(branched, tmp_path):
    branched.repo.write({SPEC: STRONG})
    assert branched.again().verdict == "pass"
    branched.repo.git("clone", "--quiet", "--bare", ".", str(tmp_path / "bare"))
    assert guard(Request(str(tmp_path / "bare"), "main", "work")).verdict == "block"


def test_the_checkout_is_left_as_it_was(branched):
    branched.repo.write({"e2e/new.spec.ts": WEAK})

    def state():
        return {path: path.read_bytes() for path in branched.repo.path.rglob("*") if path.is_file()}

    before = state()
    assert branched.again().compared.test_files == [SPEC, "e2e/new.spec.ts"]
    assert state() == before


@pytest.mark.parametrize("flag", ["--assume-unchanged", "--skip-worktree"])
def test_a_file_that_git_was_told_to_overlook_is_still_read(judge, flag):
    judge.repo.commit("Start", {SPEC: STRONG})
    judge.repo.git("update-index", flag, SPEC)
    judge.repo.write({SPEC: WEAK})
    assert judge.again().verdict == "block"


def test_a_merge_being_committed_is_not_blamed_for_the_other_branch(branched):
    branched.repo.git("switch", "--quiet", "main")
    branched.repo.git("merge", "--quiet", "--no-commit", "work")
    assert branched.again(staged=True).verdict == "pass"


def test_a_repository_with_no_commit_has_only_new_tests(judge):
    judge.repo.write({SPEC: STRONG})
    report = judge.again()
    assert (report.verdict, report.compared.base, report.compared.test_files) == ("pass", None, [SPEC])


def test_unusable_repositories_name_the_remedy(branched, tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    shallow = Judge(branched.repo.clone(tmp_path / "shallow", depth=1))
    for attempt, remedy in [
        (lambda: branched.again(base="nope"), "--base nope is no commit"),
        (lambda: branched.again(head="--all"), "--head --all is no commit"),
        (lambda: guard(Request(str(tmp_path))), "not in a git repository"),
        (lambda: shallow.again(base="main"), "git fetch --unshallow"),
        (shallow.again, "git fetch --unshallow"),
    ]:
        with pytest.raises(InputError, match=remedy):
            attempt()


def test_a_change_that_touches_no_test_says_so(judge):
    report = judge({SPEC: STRONG, "src/app.js": "1"}, {"src/app.js": "2", "logo.png": b"\x89PNG\0"})
    assert (report.verdict, report.summary) == ("pass", "The change touches no test.")
    assert found(judge.again(tests_only=True)) == ["outside-tests", "outside-tests"]


def test_a_report_that_git_does_not_ignore_is_no_test_code(judge):
    viewer = "import { test } from '@playwright/test'; page.locator('a'); } not code {"
    report = judge(
        {SPEC: STRONG}, {"playwright-report/trace/assets/view.js": viewer, "test-results/e2e/a.js": viewer}
    )
    assert (report.verdict, report.summary) == ("pass", "The change touches no test.")


def test_unit_tests_of_another_runner_are_counted_as_unchecked(judge):
    unit = "import { test, expect } from 'vitest';\ntest('adds', () => expect(add(1, 1)).toBe(%d));"
    report = judge({SPEC: STRONG, "src/add.test.ts": unit % 2}, {"src/add.test.ts": unit % 3})
    assert report.verdict == "pass"
    assert "src/add.test.ts" in report.warnings[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_line_ends_and_encodings_make_no_difference(judge, encoding):
    strong = {SPEC: STRONG, MODULE: python('assert page.title() == "Café"')}

    def saved(old, new):
        return {
            path: text.replace(old, new).replace("\n", "\r\n").encode(encoding)
            for path, text in strong.items()
        }

    assert judge(strong, saved("", "")).compared.changed_files == 0
    judge.repo.write(saved("Café", "Cafe"))
    assert places(judge.again(), "after") == [f"{SPEC}:3", f"{MODULE}:8"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse these names")
@pytest.mark.parametrize("name", ["a b", "żółw", "-x", 'q"*[1]', "line\nbreak", os.fsdecode(b"caf\xe9")])
def test_odd_file_names(judge, name):
    path = f"e2e/{name}.spec.ts"
    assert judge({path: STRONG}, {path: WEAK}).verdict == "block"
    judge.repo.commit("Weaken")
    assert judge.again(base="HEAD^", head="HEAD").verdict == "block"


def test_binary_and_very_large_files(judge, monkeypatch):
    monkeypatch.setattr(limits, "TEST_FILE_BYTES", 1_000)
    shot, big = f"{SPEC}-snapshots/a.png", "e2e/big.spec.ts"
    before = {SPEC: STRONG, shot: b"\x89PNG\0" * 400, big: STRONG + "//" * 600}
    report = judge(before, {shot: b"\x89PNG\1" * 400, big: WEAK + "//" * 600})
    assert found(report) == ["baseline-changed", "not-understood?"]


@pytest.mark.parametrize(
    "body",
    [
        "while (true) {}",
        "const f = () => f() + f(); f();",
        "let s = 'x'; for (let i = 0; i < 900; i++) s += s;",
        "'x'.repeat(1e9); 9 ** 9 ** 9; Array.from({ length: 1e9 });",
        "const a = []; a.push(a); await page.fill('#a', a);",
        "for (let i = 0; i < 999; i++) for (let j = 0; j < 999; j++) for (let k = 0; k < 999; k++) {}",
        "x = " + "[" * 3_000 + "]" * 3_000,
    ],
    ids=lambda body: body[:30],
)
def test_code_without_end_neither_hangs_nor_hides_a_weakening(judge, body):
    before, after = (script(f"{body}\nawait expect(page).toHaveTitle('{title}');") for title in "AB")
    assert judge({SPEC: before}, {SPEC: after}).verdict != "pass"


def test_a_value_whose_parts_are_shared_many_times_over(judge):
    steps = "for (let i = 0; i < 60; i++) x = combine(x, x);\nawait page.fill('#a', x);"
    before, after = (script(f"let x = make('{start}');\n{steps}") for start in "ab")
    assert found(judge({SPEC: before}, {SPEC: after})) == ["input-changed"]


def test_a_bare_repository_needs_a_head(judge, tmp_path):
    judge.repo.commit("Start", {SPEC: STRONG})
    judge.repo.git("clone", "--quiet", "--bare", ".", str(tmp_path / "bare"))
    with pytest.raises(InputError, match="Pass --head"):
        guard(Request(repo=str(tmp_path / "bare")))
