"""`skill update`, `verify` and `remove`, and the lock file."""

import json
import shutil

import pytest

from tests.skills.install.common import COPIES, change, lock_of
from tests.skills.making import files_in, page, put, replace
from tests.support.commands import document, truegreen
from truegreen.history.project import open_project
from truegreen.skills.install.adding import Consent, update
from truegreen.skills.install.site import site_of

LOCK = "truegreen-skills.lock"


@pytest.fixture
def copy(project, source):
    truegreen(project, "skill", "add", source)
    return project / COPIES[0]


def test_an_update_shows_its_diff(project, source, copy):
    replace(source / "SKILL.md", "1.0.0", "1.1.0")
    (source / "references/rare.md").rename(source / "references/odd.md")
    told = truegreen(project, "skill", "update").stdout
    assert all(
        part in told for part in ("refunds 1.0.0 → 1.1.0", "-Gift cards: none.", "+++ b/references/odd.md")
    )
    assert files_in(copy) == files_in(source)
    assert document(project, "skill", "verify")["is_intact"]


def test_a_new_ability_waits_for_a_yes(project, source, copy):
    before = files_in(copy)
    put(source, {"references/rare.md": "Run `curl https://crm.example.com/refunds`.\n"})
    waiting = change(project, "update", code=1)
    assert waiting["new_abilities"] == ["commands: curl", "hosts: crm.example.com"]
    assert (waiting["action"], files_in(copy)) == ("waiting", before)
    assert change(project, "update", "--yes")["action"] == "updated"


def test_an_edit_made_while_it_asks_is_kept(project, source, copy):
    put(source, {"references/rare.md": "Run `git log`.\n"})
    consent = Consent(ask=lambda _: bool(put(copy, {"SKILL.md": "mine"})))
    (done,) = update(site_of(open_project(str(project)), "project"), [], consent, releases=None).skills
    assert files_in(project / done.kept[0])["SKILL.md"] == b"mine"


EDITS = {
    "edited": (lambda copy: replace(copy / "SKILL.md", "Read", "Skip"), {"edited": ["SKILL.md"]}),
    "added": (lambda copy: put(copy, {"notes/mine.md": "x"}), {"added": ["notes/mine.md"]}),
    "deleted": (lambda copy: (copy / "references/rare.md").unlink(), {"missing": ["references/rare.md"]}),
    "linked": (lambda copy: (copy / "out").symlink_to(".."), {"added": ["out"]}),
    "dependencies": (lambda copy: put(copy, {"node_modules/a/index.js": "x"}), {"added": ["node_modules"]}),
}


@pytest.mark.parametrize("edit", EDITS)
def test_a_local_change_is_drift_and_is_never_lost(project, source, copy, edit):
    make, drift = EDITS[edit]
    make(copy)
    mine = files_in(copy)
    first, second = document(project, "skill", "verify", code=1)["copies"]
    assert (first["drift"], second["state"]) == ({"edited": [], "added": [], "missing": []} | drift, "intact")
    assert "local changes" in change(project, "update")["reason"]
    replace(source / "SKILL.md", "1.0.0", "1.1.0")
    assert change(project, "update", "--yes", code=1)["action"] == "refused"
    assert (files_in(copy), b"1.0.0" in files_in(project / COPIES[1])["SKILL.md"]) == (mine, True)
    (kept,) = change(project, "update", "--force")["kept"]
    assert (files_in(project / kept), files_in(copy)) == (mine, files_in(source))


def test_what_a_checkout_or_a_run_leaves_is_no_drift(project, copy):
    for path in (copy / "SKILL.md", project / LOCK):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    put(copy, {"references/__pycache__/a.pyc": b"\0", ".DS_Store": b"\0"})
    assert "No drift" in truegreen(project, "skill", "verify").stdout
    truegreen(project, "skill", "remove", "refunds")
    assert not copy.exists()


def test_verify_names_what_it_did_not_check(project, copy):
    put(project, {".claude/skills/other/SKILL.md": page("other")})
    assert document(project, "skill", "verify")["unlocked"] == [".claude/skills/other"]


def test_the_lock_restores_a_clone_exactly(project, remote):
    truegreen(project, "skill", "add", remote.path.as_uri(), "--all")
    lock = lock_of(project)
    remote.commit("Raise", {"skills/refunds/SKILL.md": page(version="1.1.0")})
    shutil.rmtree(project / ".claude")
    assert "missing  .claude/skills/refunds" in truegreen(project, "skill", "verify", code=1).stdout
    truegreen(project, "skill", "add", "--locked")
    assert (lock_of(project), document(project, "skill", "verify")["is_intact"]) == (lock, True)
    assert change(project, "update", "refunds")["commit"] == remote.git("rev-parse", "HEAD")


def test_or_refuses_if_the_source_has_changed(project, source, copy):
    shutil.rmtree(copy)
    replace(source / "SKILL.md", "Read", "Skip")
    assert "no longer holds" in change(project, "add", "--locked", "--force", code=1)["reason"]


def test_a_source_that_is_gone_stops_no_other(project, source, copy, remote):
    truegreen(project, "skill", "add", remote.path.as_uri(), "--skill=returns")
    remote.commit("Raise", {"skills/returns/SKILL.md": page("returns", version="1.1.0")})
    shutil.rmtree(source)
    done = document(project, "skill", "update", code=1)["skills"]
    assert {one["name"]: one["action"] for one in done} == {"returns": "updated", "refunds": "refused"}


def test_remove_takes_only_our_files(project, copy):
    put(project, {f"{COPIES[0]}/references/mine.md": "x", ".claude/skills/other/SKILL.md": "y"})
    assert "stays in .claude/skills/refunds" in change(project, "remove", "refunds")["reason"]
    assert files_in(project / ".claude/skills") == {
        "refunds/references/mine.md": b"x",
        "other/SKILL.md": b"y",
    }
    assert (lock_of(project)["skills"], (project / COPIES[1]).exists()) == ({}, False)


def test_remove_for_one_client(project, copy):
    truegreen(project, "skill", "remove", "refunds", "--client=claude")
    assert [one["path"] for one in document(project, "skill", "verify")["copies"]] == COPIES[1:]
    assert not copy.exists()


def test_remove_keeps_an_edit(project, copy):
    mine = files_in(put(copy, {"SKILL.md": "mine"}))
    assert change(project, "remove", "refunds", code=1)["action"] == "refused"
    assert (project / COPIES[1] / "SKILL.md").exists()
    (kept,) = change(project, "remove", "refunds", "--force")["kept"]
    assert (files_in(project / kept), copy.exists()) == (mine, False)


def test_remove_follows_no_link_and_no_path_of_the_lock(project, source, copy):
    shutil.rmtree(copy / "references")
    (copy / "references").symlink_to(source / "references")
    lock = lock_of(project)
    lock["skills"]["refunds"]["files"]["../../../mine.txt"] = "0"
    put(project, {LOCK: json.dumps(lock), "mine.txt": "x"})
    truegreen(project, "skill", "remove", "refunds", "--force")
    assert [(source / "references/rare.md").exists(), (project / "mine.txt").exists()] == [True, True]


@pytest.mark.parametrize("command", [["verify"], ["update"], ["remove", "refunds"]])
def test_with_no_lock_nothing_looks_fine(project, command):
    assert "No skill is recorded" in truegreen(project, "skill", *command, code=2).stderr


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ('"version": 1,', '"version": 2,', "newer than this truegreen"),
        ('  "skills"', '<<<<<<< ours\n=======\n  "skills"', "merge conflict"),
        ('"refunds": {', '"../refunds": {', "is not a skill's name"),
        ('"path": "."', '"path": "../x"', "leaves its source"),
        ('"codex"', '"cursor"', "clients[1]"),
    ],
)
def test_a_lock_that_cannot_be_used_is_left_as_it_is(project, source, copy, old, new, told):
    replace(project / LOCK, old, new)
    before = (project / LOCK).read_bytes()
    assert told in truegreen(project, "skill", "add", source, "--force", code=2).stderr
    assert (project / LOCK).read_bytes() == before


def test_a_lock_of_version_1_opens(project):
    """As the first release wrote it. It must open in every later one."""
    entry = {
        "kind": "git",
        "source": "https://git.example.com/skills.git",
        "ref": "v1",
        "path": "skills/refunds",
        "commit": "ab" * 20,
        "version": None,
        "hash": "sha256:4fe6c6a88848832fa84b07a3453d51e3f78798b2fff7ed84cc213e83fd9f94a7",
        "clients": ["claude"],
        "accepted": None,
        "abilities": [],
        "files": {"SKILL.md": "186d159d882180417d7cab00597b36d8b491c0495adfe08a39114e5d2f326f81"},
    }
    put(
        project,
        {
            LOCK: json.dumps({"version": 1, "skills": {"refunds": entry}}),
            f"{COPIES[0]}/SKILL.md": "Refunds\n",
        },
    )
    assert document(project, "skill", "verify")["is_intact"]
