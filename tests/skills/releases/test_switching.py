"""`skill shadow`, `promote` and `rollback`."""

import json
import shutil
import zipfile

import pytest

from tests.skills.making import files_in, lines, put, replace
from tests.skills.releases.common import add_cases, raise_to, release, states
from tests.support.commands import document, truegreen
from tests.support.repos import GitRepo

COPIES = [".claude/skills/refunds", ".agents/skills/refunds"]


@pytest.fixture
def first(skill):
    return files_in(skill)


@pytest.fixture
def second(project, skill, first):
    """0.2.0 is in shadow. It also flags the word “soon”, and has one more file."""
    raise_to(skill, "0.2.0")
    replace(skill / "assets/checklist.yaml", "TBD, TODO", "TBD, TODO, soon")
    put(skill, {"schemas/extra.schema.json": "{}"})
    release(project, skill)
    return files_in(skill)


def installed(project):
    one, other = (files_in(project / copy) for copy in COPIES)
    assert (one, document(project, "skill", "verify")["is_intact"]) == (other, True)
    return one


def item(title):
    return {"input": {"items": [{"id": "A", "title": title, "owner": "me"}]}}


def test_the_shadow_runs_beside_the_stable_one(project, first, second):
    same = document(project, "skill", "shadow", "refunds")
    assert (same["compared"], same["differences"]) == (6, [])
    put(
        project,
        {"week.jsonl": "\ufeff" + lines(item("Ships today"), item("Ships soon")["input"], {"request": "Hi"})},
    )
    result = document(project, "skill", "shadow", "refunds", "--cases=week.jsonl")
    assert [(one["id"], one["changes"]) for one in result["differences"]] == [
        ("line-2", ["status: pass → review", "findings: none → CHK-003"])
    ]
    assert (result["compared"], result["not_run"], installed(project)) == (2, ["line-3"], first)


def test_a_new_case_brings_its_fixture_to_both(project, skill):
    raise_to(skill, "0.2.0")
    add_cases(
        put(skill, {"evals/new.txt": "x"}),
        item("x") | {"id": "new", "files": ["new.txt"], "expected": {"status": "pass"}},
    )
    release(project, skill)
    assert "differs from 0.1.0 on 0 of 7 inputs" in truegreen(project, "skill", "shadow", "refunds").stdout


def test_a_shadow_that_compares_nothing_fails(project, second):
    put(project, {"week.jsonl": lines({"request": "Hi"}, {"tool": "none.py", "input": {}})})
    assert (
        "nothing was compared"
        in truegreen(project, "skill", "shadow", "refunds", "--cases=week.jsonl", code=1).stdout
    )


def test_promote_switches_and_rollback_restores_the_whole_set(project, skill, first, second):
    truegreen(project, "skill", "promote", "refunds")
    assert (installed(project), states(project)) == (second, {"0.1.0": "earlier", "0.2.0": "stable"})
    assert document(project, "skill", "rollback", "refunds")["kept"] == []
    assert (installed(project), states(project)) == (first, {"0.1.0": "stable", "0.2.0": "withdrawn"})
    assert files_in(skill) == second
    assert "no earlier release" in truegreen(project, "skill", "rollback", "refunds", code=2).stderr
    truegreen(project, "skill", "rollback", "refunds", "--to=0.2.0")
    assert (installed(project), states(project)) == (second, {"0.1.0": "earlier", "0.2.0": "stable"})


def test_a_path_goes_back_one_step_at_a_time(project, skill, first, second):
    (skill / "sql/repeated-ids.sql").unlink()
    (skill / "scripts/check.py").chmod(0o644)
    mine = files_in(put(skill, {"SKILL.md": "broken", "notes/idea.md": "mine"}))
    (kept,) = document(project, "skill", "rollback", skill)["kept"]
    assert (files_in(skill), files_in(project / kept), states(project)["0.2.0"]) == (second, mine, "shadow")
    assert (skill / "scripts/check.py").stat().st_mode & 0o100
    assert "withdrawn from shadow" in truegreen(project, "skill", "rollback", skill).stdout
    assert (files_in(skill), installed(project), states(project)["0.2.0"]) == (first, first, "withdrawn")


def test_a_name_points_to_the_folder_that_has_edits(project, skill):
    put(skill, {"SKILL.md": "broken"})
    assert (
        "rollback skills/refunds` undoes" in truegreen(project, "skill", "rollback", "refunds", code=2).stderr
    )


def test_a_folder_that_was_left_behind_catches_up_first(project, skill, first, second):
    for command in ("promote", "rollback"):
        truegreen(project, "skill", command, "refunds")
    truegreen(project, "skill", "rollback", skill)
    assert (files_in(skill), states(project)["0.1.0"]) == (first, "stable")
    (skill / "SKILL.md").unlink()
    truegreen(project, "skill", "rollback", skill)
    assert files_in(skill) == first


def test_a_linked_repository_keeps_its_history(project, skill, first, second, tmp_path):
    truegreen(project, "skill", "promote", "refunds")
    repo = GitRepo.create((project / COPIES[0]).rename(tmp_path / "own"))
    repo.commit("Mine", {})
    (project / COPIES[0]).symlink_to(repo.path)
    truegreen(project, "skill", "rollback", "refunds")
    assert (repo.git("log", "--format=%s"), files_in(repo.path)["SKILL.md"]) == ("Mine", first["SKILL.md"])


def test_the_lock_restores_a_promoted_release(project, first):
    shutil.rmtree(project / ".claude")
    truegreen(project, "skill", "add", "--locked")
    assert (installed(project), truegreen(project, "skill", "update").stdout[:9]) == (first, "Unchanged")


def test_a_first_release_can_be_withdrawn(project):
    truegreen(project, "skill", "new", "refunds", "--full")
    release(project, "refunds")
    truegreen(project, "skill", "rollback", "refunds")
    assert states(project) == {"0.1.0": "withdrawn"}


def test_promote_warns_of_a_personal_copy(project, skill, second):
    truegreen(project, "skill", "add", skill, "--scope=user")
    assert "takes your own" in truegreen(project, "skill", "promote", "refunds").stderr


def test_an_edit_of_an_installed_copy_is_never_lost(project, first, second):
    mine = files_in(put(project / COPIES[1], {"SKILL.md": "mine"}))
    assert document(project, "skill", "promote", "refunds", code=1)["status"] == "refused"
    assert (states(project)["0.2.0"], files_in(project / COPIES[0])) == ("shadow", first)
    (kept,) = document(project, "skill", "promote", "refunds", "--force")["kept"]
    assert files_in(project / kept) == mine
    put(project / COPIES[1], {"SKILL.md": "mine again"})
    (kept,) = document(project, "skill", "rollback", "refunds")["kept"]
    assert (files_in(project / kept)["SKILL.md"], installed(project)) == (b"mine again", first)


def test_rollback_names_the_tool_that_does_not_fit(project, skill):
    package = "node_modules/@playwright/test/package.json"
    for version, wanted, here in (("0.2.0", ">=1.50,<1.60", "1.55.0"), ("0.3.0", ">=1.60", "1.66.1")):
        put(project, {package: json.dumps({"version": here})})
        raise_to(skill, version)
        text = (skill / "SKILL.md").read_text().splitlines(keepends=True)
        put(skill, {"SKILL.md": "".join(row for row in text if "requires:" not in row)})
        replace(
            skill / "SKILL.md", "  tool:", f'  requires: "git>=2, @playwright/test{wanted}, pyyaml"\n  tool:'
        )
        assert release(project, skill)["release"]["versions"]["@playwright/test"] == here
        truegreen(project, "skill", "promote", "refunds")
    before = installed(project)
    summary = document(project, "skill", "rollback", "refunds", code=1)["summary"]
    assert summary.startswith(
        "0.2.0 needs @playwright/test>=1.50,<1.60, and @playwright/test is 1.66.1 here."
    )
    assert (installed(project), states(project)["0.3.0"]) == (before, "stable")
    assert document(project, "skill", "rollback", "refunds", "--to=0.1.0")["stable"] == "0.1.0"


def test_a_skill_that_states_nothing_needs_the_major_version_of_its_truegreen(project, second, monkeypatch):
    monkeypatch.setattr("truegreen.skills.releases.requirements.__version__", "7.0.0")
    assert "truegreen is 7.0.0 here" in document(project, "skill", "promote", "refunds", code=1)["summary"]


@pytest.mark.parametrize("damage", ["edited", "cut short"])
def test_a_release_that_was_changed_is_not_used(project, first, second, damage):
    truegreen(project, "skill", "promote", "refunds")
    stored = project / ".truegreen/releases/refunds/0.1.0/skill.zip"
    if damage == "edited":
        with zipfile.ZipFile(stored, "a") as archive:
            archive.writestr("scripts/more.py", "")
    else:
        stored.write_bytes(stored.read_bytes()[:100])
    assert "skill.zip cannot be used" in truegreen(project, "skill", "rollback", "refunds", code=2).stderr
    assert installed(project) == second


def test_a_skill_that_is_written_in_a_clients_folder_stays_its_authors(project):
    skill = project / COPIES[0]
    truegreen(project, "skill", "new", skill, "--full")
    first = files_in(skill)
    for version in ("0.1.0", "0.2.0"):
        if version != "0.1.0":
            raise_to(skill, version)
        release(project, "refunds")
        truegreen(project, "skill", "promote", "refunds")
    raise_to(skill, "0.3.0")
    release(project, "refunds")
    truegreen(project, "skill", "rollback", "refunds")
    assert b'"0.2.0"' in installed(project)["SKILL.md"]
    truegreen(project, "skill", "rollback", "refunds")
    assert installed(project) == first
    truegreen(project, "skill", "remove", "refunds")
    assert files_in(skill) == first


def test_a_skill_that_is_a_repository_keeps_its_history(tmp_path):
    truegreen(tmp_path, "skill", "new", "refunds", "--full")
    repo = GitRepo.create(tmp_path / "refunds")
    repo.commit("Start", {})
    release(repo.path, ".")
    assert "itself a skill" in truegreen(repo.path, "skill", "promote", ".").stderr
    shutil.rmtree(repo.path / "sql")
    truegreen(put(repo.path, {"SKILL.md": "broken"}), "skill", "rollback", ".")
    assert (repo.git("status", "--porcelain"), states(repo.path)) == ("", {"0.1.0": "stable"})


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (["promote", "refunds"], "no release in shadow"),
        (["shadow", "refunds"], "no release in shadow"),
        (["promote", "returns"], "returns has no release"),
        (["rollback", "../x"], "is no skill's folder"),
        (["rollback", "refunds", "--to=../0.1.0"], "It has 0.1.0"),
    ],
)
def test_bad_input(project, skill, words, told):
    assert told in truegreen(project, "skill", *words, code=2).stderr
