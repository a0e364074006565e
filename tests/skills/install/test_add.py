"""`skill add` from each kind of source, and the audit before it."""

import functools
import os
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.skills.install.common import COPIES, change, lock_of
from tests.skills.making import HARMFUL, files_in, page, put
from tests.support.commands import document, truegreen
from truegreen.skills.install.sources import Source, source_of


def test_a_path_goes_to_both_clients_and_into_the_lock(project, source):
    (put(source, {"scripts/a.sh": "#!/bin/sh\n", "scripts/__pycache__/a.pyc": b"\0"}) / "scripts/a.sh").chmod(
        0o755
    )
    assert change(project, "add", source)["action"] == "installed"
    wanted = {path: data for path, data in files_in(source).items() if "pycache" not in path}
    assert [files_in(project / copy) for copy in COPIES] == [wanted, wanted]
    assert os.access(project / COPIES[0] / "scripts/a.sh", os.X_OK)
    lock = lock_of(project)
    entry = lock["skills"]["refunds"]
    assert (lock["version"], entry["source"], entry["version"]) == (1, str(source), "1.0.0")
    assert (entry["files"].keys(), entry["hash"][:7]) == (wanted.keys(), "sha256:")
    assert change(project, "add", source)["action"] == "unchanged"
    assert lock_of(project) == lock


def test_one_client_and_then_the_other(project, source):
    truegreen(project, "skill", "add", source, "--client=codex")
    assert not (project / ".claude").exists()
    truegreen(project, "skill", "add", source, "--client=claude")
    assert lock_of(project)["skills"]["refunds"]["clients"] == ["claude", "codex"]


def test_the_user_scope_leaves_the_project_alone(project, source, home, monkeypatch):
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(home / "work"))
    truegreen(project, "skill", "add", source, "--scope=user")
    assert files_in(home / "work/skills/refunds") == files_in(home / COPIES[1]) == files_in(source)
    assert (list(lock_of(home / ".truegreen")["skills"]), os.listdir(project)) == (["refunds"], [".git"])


def test_from_a_subfolder_it_installs_at_the_root_and_the_lock_can_move(project):
    put(project, {"skills/refunds/SKILL.md": page()})
    truegreen(project / "skills", "skill", "add", "refunds/SKILL.md")
    assert lock_of(project)["skills"]["refunds"]["source"] == "./skills/refunds"
    moved = project.rename(project.with_name("moved"))
    put(moved, {"skills/refunds/SKILL.md": page(version="1.1.0")})
    assert change(moved, "update")["version"] == "1.1.0"


@pytest.mark.parametrize("ref", ["", "#main", "#v1", "#full", "#short"])
def test_a_git_url_records_its_commit(project, remote, ref):
    first = remote.git("rev-parse", "HEAD")
    remote.commit("Raise", {"skills/refunds/SKILL.md": page(version="1.1.0")})
    is_newest = ref in ("", "#main")
    ref = {"#full": f"#{first}", "#short": f"#{first[:9]}"}.get(ref, ref)
    truegreen(project, "skill", "add", remote.path.as_uri() + ref, "--skill=refunds")
    entry = lock_of(project)["skills"]["refunds"]
    wanted = (remote.git("rev-parse", "HEAD"), "1.1.0") if is_newest else (first, "1.0.0")
    assert (entry["commit"], entry["version"], entry["path"]) == (*wanted, "skills/refunds")
    assert change(project, "update")["action"] == "unchanged"


def test_over_http_and_with_no_password_in_the_lock(project, remote):
    remote.git("update-server-info")
    server = ThreadingHTTPServer(
        ("127.0.0.1", 0), functools.partial(SimpleHTTPRequestHandler, directory=remote.path)
    )
    threading.Thread(target=server.serve_forever, daemon=True).start()
    host = f"127.0.0.1:{server.server_port}"
    try:
        done = truegreen(project, "skill", "add", f"http://me:invented-7@{host}/.git", "--all")
        failed = truegreen(project, "skill", "add", f"http://me:invented-7@{host}/none", code=2)
    finally:
        server.shutdown()
        server.server_close()
    assert {one["source"] for one in lock_of(project)["skills"].values()} == {f"http://{host}/.git"}
    assert "invented-7" not in done.stdout + failed.stderr


def test_nothing_of_a_repository_runs_or_changes_its_files(project, remote, tmp_path, monkeypatch):
    attributes = "* filter=mark text eol=crlf\n"
    remote.commit("Filter", {".gitattributes": attributes})
    marker = tmp_path / "ran"
    hook = put(tmp_path, {"hooks/post-checkout": f"#!/bin/sh\ntouch '{marker}'\n"}) / "hooks/post-checkout"
    hook.chmod(0o755)
    settings = f"[filter \"mark\"]\nsmudge = touch '{marker}'\n[core]\nhooksPath = {hook.parent}\n"
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(put(tmp_path, {"gitconfig": settings}) / "gitconfig"))
    truegreen(project, "skill", "add", remote.path.as_uri(), "--skill=refunds")
    assert (marker.exists(), files_in(project / COPIES[0])) == (False, {"SKILL.md": page().encode()})


@pytest.mark.parametrize(
    ("given", "source"),
    [
        ("git@example.com:a/b.git#v1", Source("git", "git@example.com:a/b.git", "v1")),
        (
            "https://github.com/a/b/tree/main/x/y%20z",
            Source("git", "https://github.com/a/b", "main", "x/y z"),
        ),
        ("https://github.com/a/b/blob/v2/x/SKILL.md", Source("git", "https://github.com/a/b", "v2", "x")),
        ("https://example.com/g/s/b/-/tree/main/x", Source("git", "https://example.com/g/s/b", "main", "x")),
        ("e2e-test-repair", Source("shipped", "truegreen", None, "e2e-test-repair")),
    ],
)
def test_how_a_source_is_read(given, source):
    assert source_of(given) == source


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (["URL"], "holds 2 skills: refunds, returns. Choose with --skill"),
        (["URL", "--skill=refund"], "has no skill refund"),
        (["URL#v9", "--all"], "Cannot fetch"),
        (["URL#--upload-pack=x", "--all"], "is not an address with a branch"),
        (["URL/none"], "Cannot fetch"),
        (["e2e-triage"], "none of our skills (api-testing, e2e-failure-triage"),
        ([], "Name a SOURCE"),
        (["URL", "--all", "--accept= "], "needs a reason"),
    ],
)
def test_bad_input_installs_nothing(project, remote, words, told):
    words = [word.replace("URL", remote.path.as_uri()) for word in words]
    assert told in truegreen(project, "skill", "add", *words, code=2).stderr
    assert os.listdir(project) == [".git"]


def test_a_name_cannot_choose_the_folder(project, source):
    put(source, {"SKILL.md": page("../../outside")})
    assert change(project, "add", source)["folders"] == COPIES
    assert (
        "cannot be installed"
        in truegreen(project, "skill", "add", source.rename(source.with_name("A B")), code=2).stderr
    )


def test_a_skill_is_not_installed_inside_itself(source):
    assert "inside itself" in truegreen(source, "skill", "add", ".", code=2).stderr


def test_what_the_audit_blocks_needs_a_reason(project, source):
    put(source, {"SKILL.md": page(body=HARMFUL)})
    told = truegreen(project, "skill", "add", source, "--yes", "--force", code=1).stdout
    assert all(part in told for part in ("Blocked", "download-and-run", "SKILL.md:8", "cannot prove"))
    assert not (project / ".claude").exists()
    truegreen(project, "skill", "add", source, "--accept=Our own installer")
    assert lock_of(project)["skills"]["refunds"]["accepted"] == "Our own installer"
    put(source, {"references/rare.md": "Changed.\n"})
    assert change(project, "update", "--yes", code=1)["action"] == "blocked"


def test_a_skill_inside_it_is_audited_too(project, source):
    put(source, {"extras/inner/SKILL.md": page("inner", HARMFUL)})
    assert change(project, "add", source, code=1)["action"] == "blocked"


def test_a_link_out_is_blocked_and_never_copied(project, source, tmp_path):
    (source / "key").symlink_to(put(tmp_path, {"private": "mine"}) / "private")
    assert change(project, "add", source, code=1)["action"] == "blocked"
    truegreen(project, "skill", "add", source, "--accept=I read it")
    assert not os.path.lexists(project / COPIES[0] / "key")


def test_a_warning_waits_for_a_yes(project, source):
    put(source, {"SKILL.md": page(more="allowed-tools: Bash\n")})
    assert change(project, "add", source, code=1)["action"] == "waiting"
    assert change(project, "add", source, "--yes")["action"] == "installed"


def test_a_dry_run_writes_nothing(project, source):
    assert (
        "Would be installed: refunds 1.0.0" in truegreen(project, "skill", "add", source, "--dry-run").stdout
    )
    assert os.listdir(project) == [".git"]


def test_someone_elses_folder_is_kept(project, source):
    put(project / COPIES[1], {"SKILL.md": "mine"})
    assert "did not put it there" in change(project, "add", source, code=1)["reason"]
    assert not (project / COPIES[0]).exists()
    (kept,) = change(project, "add", source, "--force")["kept"]
    assert (files_in(project / kept), files_in(project / COPIES[1])) == (
        {"SKILL.md": b"mine"},
        files_in(source),
    )


def test_an_authors_own_copy_never_becomes_ours(project):
    put(project / COPIES[0], {"SKILL.md": page()})
    truegreen(project, "skill", "add", COPIES[0])
    assert (project / COPIES[1]).is_dir()
    truegreen(project, "skill", "remove", "refunds")
    assert [(project / copy).exists() for copy in COPIES] == [True, False]


def test_another_source_cannot_take_a_name(project, source, remote):
    truegreen(project, "skill", "add", source)
    assert "came from" in change(project, "add", remote.path.as_uri(), "--skill=refunds", code=1)["reason"]


def test_clients_that_share_a_folder_share_a_copy(project, source):
    (project / ".agents/skills").mkdir(parents=True)
    (project / ".claude").mkdir()
    (project / ".claude/skills").symlink_to("../.agents/skills")
    assert change(project, "add", source)["folders"] == COPIES[1:]
    assert [one["clients"] for one in document(project, "skill", "verify")["copies"]] == [["claude", "codex"]]
    assert change(project, "remove", "refunds", "--client=claude", code=1)["action"] == "refused"


def test_it_warns_of_a_skill_that_codex_drops(project, source):
    put(source, {"SKILL.md": "\ufeff" + page()})
    assert "Codex will not load refunds" in truegreen(project, "skill", "add", source).stderr
