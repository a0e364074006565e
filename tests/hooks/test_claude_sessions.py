"""The hook under the real Claude Code, whose model is a script."""

import json
import shlex

import pytest

from tests.hooks.claude import run_claude
from tests.hooks.shop import SPEC, STRICTER, STRONG, WEAK
from tests.support.model_server import say, use

HOOK = [{"hooks": [{"type": "command", "command": "truegreen guard --hook claude"}]}]
SETTINGS = {".claude/settings.json": json.dumps({"hooks": {"SessionStart": HOOK, "Stop": HOOK}})}
COMMIT = use("Bash", command="git commit --all --message 'Fix the test'")
DONE = say("Done.")


def rewrite(text):
    return use("Bash", command=f"printf %s {shlex.quote(text)} > {SPEC}")


@pytest.fixture
def claude(shop, tmp_path):
    shop.commit("Add the hook", SETTINGS)
    return lambda *steps: run_claude(shop.path, tmp_path / "home", steps)


def assert_names_the_weakening(text):
    assert "GRD-009 assertion-loosened" in text
    assert f"{SPEC}:6" in text
    assert "toHaveText('$42.00');" in text
    assert "toBeVisible();" in text
    assert "\x1b" not in text


def test_a_shell_edit_is_put_to_the_agent_which_undoes_it(claude, shop):
    session = claude(rewrite(WEAK), DONE, use("Bash", command=f"git restore {SPEC}"), say("Undone."))
    told = session.model.heard(2)
    assert_names_the_weakening(told)
    assert "your changes weaken the tests in 1 place" in told
    assert "Undo these changes" in told
    assert "--accept" not in told
    assert (session.notices, shop.git("status", "--porcelain")) == ([], "")


def test_so_is_an_edit_that_was_committed_on_main(claude, shop):
    path = str(shop.path / SPEC)
    edit = use("Edit", file_path=path, old_string="toHaveText('$42.00')", new_string="toBeVisible()")
    revert = use("Bash", command="git revert --no-edit HEAD")
    session = claude(use("Read", file_path=path), edit, COMMIT, DONE, revert, say("Undone."))
    assert_names_the_weakening(session.model.heard(4))
    assert shop.git("log", "-2", "--format=%s", "main") == 'Revert "Fix the test"\nFix the test'
    assert (session.notices, (shop.path / SPEC).read_text()) == ([], STRONG)


def test_an_agent_that_keeps_it_may_stop_and_the_user_is_told(claude):
    session = claude(rewrite(WEAK), DONE, say("I keep it."))
    (notice,) = session.notices
    assert "the agent stopped with tests weakened" in notice
    assert_names_the_weakening(notice)


def test_a_harmless_change_is_silent(claude, shop):
    session = claude(rewrite(STRICTER), DONE)
    assert (shop.path / SPEC).read_text() == STRICTER
    assert (session.notices, session.hooks) == ([], [("SessionStart", 0, ""), ("Stop", 0, "")])


def test_the_users_own_weakening_is_not_blamed_on_the_agent(claude, shop):
    shop.write({SPEC: WEAK})
    moved = f"// The cart.\n{WEAK}"
    slept = moved.replace("  await expect", "  await page.waitForTimeout(5000);\n  await expect")
    session = claude(rewrite(slept), DONE, rewrite(moved), say("Undone."))
    assert "GRD-021 sleep-added" in session.model.heard(2)
    assert "GRD-009" not in session.model.heard(2)
    assert (session.notices, (shop.path / SPEC).read_text()) == ([], moved)


def test_invalid_settings_reach_the_agent_and_the_user(claude, shop):
    shop.commit("Break the settings", {"truegreen.toml": "[guard"})
    session = claude(rewrite(WEAK), DONE, say("The guard could not run."))
    for text in (session.model.heard(2), session.notices[-1]):
        assert "could not check whether the tests were weakened: truegreen.toml at the base is not" in text


def test_so_does_a_missing_repository(git_repo, tmp_path):
    git_repo.write({SPEC: STRONG, **SETTINGS})
    (git_repo.path / ".git").rename(tmp_path / "elsewhere")
    session = run_claude(git_repo.path, tmp_path / "home", [DONE, say("The guard could not run.")])
    for text in (session.model.heard(1), session.notices[-1]):
        assert "could not check whether the tests were weakened" in text
        assert "is not in a git repository" in text
