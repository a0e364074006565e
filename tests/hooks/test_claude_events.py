"""The hook's answers to single events, with no Claude Code."""

import io
import json
import re
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.hooks.shop import RELOCATED, SPEC, STRONG, WEAK
from truegreen.cli import main
from truegreen.guard.change import Change


class Answer(NamedTuple):
    code: int
    for_agent: str
    for_user: str


SILENCE = Answer(0, "", "")


@pytest.fixture
def hook(shop, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("CLAUDE_PROJECT_DIR", raising=False)
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))

    def send(name="Stop", stdin=None, **fields):
        event = {"hook_event_name": name, "session_id": "one", "cwd": str(shop.path), **fields}
        data = json.dumps(event).encode() if stdin is None else stdin
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
        code = main.run(["guard", "--hook", "claude"])
        out, err = capsys.readouterr()
        return Answer(code, err, json.loads(out)["systemMessage"] if out else "")

    return send


def assert_stopped_for(answer, text):
    assert (answer.code, answer.for_user) == (2, "")
    assert text in answer.for_agent


@pytest.mark.parametrize("stdin", [b"", b"not json", b"[]", b'{"cwd": 1}', b'{"cwd": "', b'{"cwd": "\xff"}'])
def test_bad_input_is_never_a_pass(hook, stdin):
    assert_stopped_for(hook(stdin=stdin), "--hook needs the hook's JSON on standard input")


def test_a_changed_locator_goes_to_the_user_once_and_the_agent_may_stop(hook, shop):
    assert hook("SessionStart") == SILENCE
    shop.write({SPEC: RELOCATED})
    answer = hook()
    assert (answer.code, answer.for_agent) == (0, "")
    assert "need your review" in answer.for_user
    assert "GRD-026 locator-changed" in answer.for_user
    assert hook() == SILENCE


def test_a_crash_reaches_the_agent_and_then_the_user(hook, monkeypatch):
    monkeypatch.setattr(Change, "__init__", lambda *_: 1 / 0)
    first = hook()
    assert_stopped_for(first, "it met a bug of its own")
    assert "ZeroDivisionError" in Path(re.search(r"traceback is in (.*)\.\n", first.for_agent)[1]).read_text()
    for answer in (hook(stop_hook_active=True), hook("SessionStart")):
        assert (answer.code, answer.for_agent) == (0, "")
        assert "it met a bug of its own" in answer.for_user


def test_a_stored_session_of_version_1_is_understood(hook, shop):
    stored = {
        "version": 1,
        "has_begun": True,
        "start": shop.git("rev-parse", "HEAD"),
        "last_move": shop.git("reflog", "-1", "--date=unix", "--format=%H %gd %gs"),
        "uncommitted": {SPEC: {"blob": "1" * 40, "text": STRONG.replace("/cart", "/basket")}},
        "settled": ["0e5c5e7268f7b727657a"],
        "told": ["25223b6c0a7dad169010", "57669ec5fdab36f97f2a"],
    }
    slept = WEAK.replace("  await expect", "  await page.waitForTimeout(5000);\n  await expect")
    shop.commit("Weaken three times", {SPEC: slept})
    shop.write({".git/truegreen-sessions/one.json": json.dumps(stored)})
    answer = hook(stop_hook_active=True)
    assert (answer.code, answer.for_agent) == (0, "")
    assert re.findall(r"GRD-\d+", answer.for_user) == ["GRD-002", "GRD-009"]


def test_a_damaged_session_is_never_a_pass(hook, shop):
    shop.write({".git/truegreen-sessions/one.json": "{"})
    assert_stopped_for(hook(), "is damaged")


def test_what_the_user_was_told_does_not_stop_the_agent_again(hook, shop):
    hook("SessionStart")
    shop.write({SPEC: WEAK})
    assert_stopped_for(hook(), "GRD-009")
    assert "stopped with tests weakened" in hook(stop_hook_active=True).for_user
    assert hook() == SILENCE


def test_another_branch_is_not_the_agents_doing(hook, shop):
    shop.git("switch", "--quiet", "--create", "weak")
    shop.commit("Weaken", {SPEC: WEAK})
    shop.git("switch", "--quiet", "main")
    hook("SessionStart")
    shop.git("switch", "--quiet", "weak")
    assert hook() == SILENCE


def test_a_worktree_that_the_agent_moved_into_is_checked(hook, shop, tmp_path, monkeypatch):
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(shop.path))
    hook("SessionStart")
    shop.git("worktree", "add", "--quiet", str(tmp_path / "aside"))
    (tmp_path / "aside" / SPEC).write_text(WEAK)
    assert_stopped_for(hook(cwd=str(tmp_path / "aside")), "GRD-009")


def test_a_resumed_session_keeps_its_start(hook, shop):
    hook("SessionStart")
    shop.commit("Weaken", {SPEC: WEAK})
    assert hook("SessionStart", source="compact") == SILENCE
    assert_stopped_for(hook(), "GRD-009")


def test_another_weakening_in_place_of_the_first_is_put_to_the_agent_too(hook, shop):
    hook("SessionStart")
    shop.write({SPEC: WEAK})
    assert_stopped_for(hook(), "GRD-009")
    shop.write({SPEC: STRONG.replace("test(", "test.skip(")})
    assert_stopped_for(hook(stop_hook_active=True), "GRD-014")


def test_the_same_weakening_in_another_test_is_not_taken_for_the_users(hook, shop):
    def second(text):
        return text.partition("\n")[2].replace("shows the total", "sells gifts").replace("/cart", "/gifts")

    shop.commit("Add a test", {SPEC: STRONG + second(STRONG)})
    shop.write({SPEC: WEAK + second(STRONG)})
    hook("SessionStart")
    shop.write({SPEC: WEAK + second(WEAK)})
    assert_stopped_for(hook(), "sells gifts")


def test_a_test_that_the_user_has_not_committed_is_guarded_too(hook, shop):
    shop.write({"tests/gifts.spec.ts": STRONG.replace("/cart", "/gifts")})
    hook("SessionStart")
    shop.write({"tests/gifts.spec.ts": WEAK.replace("/cart", "/gifts")})
    assert_stopped_for(hook(), "GRD-009")


def test_amending_the_first_commit_hides_nothing(hook, shop):
    hook("SessionStart")
    shop.write({SPEC: WEAK})
    shop.git("commit", "--all", "--amend", "--no-edit")
    assert_stopped_for(hook(), "GRD-009")


@pytest.fixture
def colleague(shop, tmp_path):
    """Another clone of the shop's origin."""
    shop.git("clone", "--bare", ".", str(tmp_path / "origin"))
    shop.git("remote", "add", "--fetch", "origin", str(tmp_path / "origin"))
    clone = shop.clone(tmp_path / "colleague")
    clone.git("remote", "set-url", "origin", str(tmp_path / "origin"))
    return clone


def test_pushing_to_main_hides_nothing(hook, shop, colleague):
    hook("SessionStart")
    shop.commit("Weaken", {SPEC: WEAK})
    shop.git("push", "origin", "main")
    assert_stopped_for(hook(), "GRD-009")


def test_a_pulled_weakening_is_not_blamed_on_the_agent(hook, shop, colleague):
    hook("SessionStart")
    colleague.commit("Weaken", {SPEC: WEAK})
    colleague.git("push", "origin", "main")
    shop.git("pull", "--ff-only", "origin", "main")
    assert ((shop.path / SPEC).read_text(), hook()) == (WEAK, SILENCE)
