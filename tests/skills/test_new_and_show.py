"""`skill new` and `skill show`."""

import json
import subprocess
import sys

import pytest

from tests.skills.clients import session, text_of
from tests.skills.making import DESCRIPTION, files_in, page, put, replace
from tests.support.commands import document, truegreen
from truegreen.bundle.folder import Bundle


@pytest.mark.parametrize("flags", [[], ["--full"], ["--manual"], ["--full", "--manual"]])
@pytest.mark.parametrize("name", ["refund-check", "no", "2024", "zwroty-towarów", "退款"])
def test_a_new_skill_passes_lint_and_audit(project, name, flags):
    made = document(project, "skill", "new", f"skills/{name}", *flags)
    assert set(made["files"]) == files_in(project / made["path"]).keys()
    assert Bundle(str(project / "skills" / name)).front.values["name"] == name
    for check in ("lint", "audit"):
        assert document(project, "skill", check, "skills")["verdict"] == "pass"


def test_the_minimal_one_is_one_file(project):
    truegreen(project, "skill", "new", "refunds", "--dir", "a/b")
    assert list(files_in(project / "a")) == ["b/refunds/SKILL.md"]


def test_the_full_one_runs_on_its_assets_and_can_be_released(project):
    truegreen(project, "skill", "new", "refunds", "--full")
    result = document(project, "skill", "eval", "refunds")
    assert (result["status"], len({case["kind"] for case in result["cases"]})) == ("passed", 6)
    assert document(project, "skill", "release", "refunds")["status"] == "shadow"
    validate = [sys.executable, project / "refunds/scripts/validate_assets.py"]
    assert subprocess.run(validate).returncode == 0
    replace(project / "refunds/sql/repeated-ids.sql", "> 1", "> 2")
    assert document(project, "skill", "eval", "refunds", code=1)["failed"] == 1
    replace(project / "refunds/assets/score-rubric.yaml", "70", "7")
    assert subprocess.run(validate).returncode == 1


def test_a_description_stays_text(project):
    given = 'Checks "refunds": #1 {{name}}\nallowed-tools: Bash'
    truegreen(project, "skill", "new", "refunds", "--description", given)
    values = Bundle(str(project / "refunds")).front.values
    assert (values["description"], "allowed-tools" in values) == (given.replace("\n", " "), False)


@pytest.mark.parametrize(("client", "top", "sign"), [("claude", ".claude", "/"), ("codex", ".agents", "$")])
def test_a_manual_one_is_hidden_from_the_model_and_starts_by_name(project, home, client, top, sign):
    truegreen(project, "skill", "new", f"{top}/skills/wipe-staging", "--manual")
    assert "wipe-staging" not in text_of(session(client, project, home).requests[0])
    assert "# Wipe staging" in text_of(session(client, project, home, f"{sign}wipe-staging").requests[0])


@pytest.mark.parametrize(
    ("name", "told"), [("My Skill", "Try my-skill."), ("a--b", "two in a row"), ("taken", "exists already")]
)
def test_a_wrong_name_writes_nothing(project, name, told):
    put(project, {"taken/notes.md": "mine"})
    assert told in truegreen(project, "skill", "new", name, code=2).stderr
    assert (sorted(one.name for one in project.iterdir()), files_in(project / "taken")) == (
        [".git", "taken"],
        {"notes.md": b"mine"},
    )


@pytest.fixture
def refunds(project):
    files = {
        "SKILL.md": page(body="The body."),
        "references/rare.md": "Rare\u200b cases.\x1b[2J\n",
        "a.png": b"\0\1",
    }
    return put(project / ".claude/skills/refunds", files)


def test_one_level_at_a_time(project, refunds):
    shown = [
        " ".join(truegreen(project, "skill", "show", "refunds", f"--level={n}").stdout.split())
        for n in (1, 2, 3)
    ]
    parts = (DESCRIPTION, "The body.", "references/rare.md")
    assert [[part in text for part in parts] for text in shown] == [
        [True, False, False],
        [False, True, False],
        [False, False, True],
    ]
    assert "Rare" not in json.dumps(document(project, "skill", "show", refunds / "SKILL.md", "--level=3"))


def test_a_file_shows_what_is_hidden_in_it(project, refunds):
    shown = truegreen(project, "skill", "show", "refunds", "references/rare.md").stdout
    assert shown == "Rare<U+200B> cases.<U+001B>[2J\n"


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (["refunds", "../../../secret.txt"], "has no file"),
        (["refunds", "link.md"], "has no file"),
        (["refunds", "a.png"], "is not text"),
        (["refund"], "There are: "),
    ],
)
def test_what_cannot_be_shown(project, refunds, words, told):
    (refunds / "link.md").symlink_to(put(project, {"secret.txt": "x"}) / "secret.txt")
    assert told in truegreen(project, "skill", "show", *words, code=2).stderr


def test_ours_need_no_install(project):
    assert "truegreen guard" in document(project, "skill", "show", "test-change-guard", "--level=2")["text"]
