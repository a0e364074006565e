"""Each rule's patch, from real traces. All cases of a language share three runs: green, red and patched."""

from contextlib import ExitStack

import pytest

from tests.repair.patch_cases import PYTHON, SCRIPTS
from tests.repair.till import HEADER, Till
from truegreen.diagnosis.examine import open_scene
from truegreen.git import trees
from truegreen.repair.patches import locators
from truegreen.repair.patches.model import Spot
from truegreen.repair.proof import prove
from truegreen.repair.sources import Sources
from truegreen.runs.trace.alignment import aligned


def source(number, case, is_python):
    if is_python:
        body = f'def test_it(page):\n    page.goto("/{number}.html")\n    {case.code}\n'
        return f"tests/test_{number}.py", f"from playwright.sync_api import expect\n\n{case.top}\n\n\n{body}"
    steps = f"await page.goto('/{number}.html');\n{case.code}"
    body = f"test('case {number}', async ({{ page }}) => {{\n{steps}\n}});\n"
    return f"e2e/{number}.spec.ts", f"{HEADER}{case.top}\n{body}"


def outcomes(folder, cases, is_python):
    """For each case: its source before and after, whether it then passed, and the flaws in its proofs."""
    tests = dict(source(number, case, is_python) for number, case in enumerate(cases))
    till = Till(
        folder, tests | {f"public/{at}.html": case.before for at, case in enumerate(cases)}, is_python
    )
    till.repo.commit("Change the pages", {f"public/{at}.html": case.after for at, case in enumerate(cases)})
    assert not till.run_tests()
    with ExitStack() as stack:
        patch = stack.enter_context(pytest.MonkeyPatch.context())
        for name, value in till.env.items():
            patch.setenv(name, value)
        lab = stack.enter_context(till.lab())
        sources = Sources(trees.of_commit(stack.enter_context(trees.Blobs(lab.worktree.repo)), lab.red))
        failed = {lab.select(one.test): one for one in lab.inquiry.failed}
        selection = tuple(failed)

        def scene(trial, selected):
            return stack.enter_context(open_scene(lab.context_of(trial), trial.result_of(selected)))

        green, files = next(lab.trials(till.base, selection, "")), {}
        for selected, result in failed.items():
            red = stack.enter_context(open_scene(lab.inquiry.context, result))
            spot = Spot(red, scene(green, selected), sources, selected, lab.locate)
            candidate = next(cases[list(tests).index(selected.path)].patcher.candidates(spot), None)
            files |= sources.edited(candidate.edits).files if candidate else {}
        patched = next(lab.trials(lab.worktree.git.commit_files(lab.red, files, "Patch"), selection, ""))
        found = {}
        for selected in selection:
            was, now = scene(green, selected), scene(patched, selected)
            pairs = [
                (old, new)
                for new, old in aligned(now.steps, was.steps).items()
                if old.selector != new.selector
            ]
            flaws = [prove(was, old, [now], new).flaw for old, new in pairs]
            after = files.get(selected.path, b"").decode() or None
            found[selected.path] = tests[selected.path], after, patched.result_of(selected).outcome, flaws
        return {case.name: found.get(path) for case, path in zip(cases, tests, strict=True)}


@pytest.fixture(scope="module")
def in_scripts(tmp_path_factory):
    return outcomes(tmp_path_factory.mktemp("scripts"), SCRIPTS, is_python=False)


@pytest.fixture(scope="module")
def in_python(tmp_path_factory):
    return outcomes(tmp_path_factory.mktemp("python"), PYTHON, is_python=True)


def check(case, found):
    assert found, "The test was not red."
    before, after, outcome, flaws = found
    assert after == (before.replace(*case.edit) if case.edit else None)
    assert outcome == ("passed" if case.edit else "failed")
    if case.edit and case.patcher is locators:
        (flaw,) = flaws
        assert case.flaw in flaw if case.flaw else not flaw


@pytest.mark.parametrize("case", SCRIPTS, ids=lambda case: case.name)
def test_typescript(in_scripts, case):
    check(case, in_scripts[case.name])


@pytest.mark.parametrize("case", PYTHON, ids=lambda case: case.name)
def test_python(in_python, case):
    check(case, in_python[case.name])
