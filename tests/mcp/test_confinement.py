"""No tool reads outside the project, or writes at all."""

import json
import os
import shutil

import pytest

from tests.history.team import Team
from tests.hooks.shop import SPEC, STRONG, WEAK
from tests.mcp.calls import SAVES, SHIPPING, call, pages, refusal, rows
from tests.support.commands import truegreen
from tests.support.repos import GitRepo
from tests.support.zips import files_in, write_files
from truegreen.core.errors import InputError
from truegreen.core.tool_error import ToolError
from truegreen.mcp.scope import open_scope
from truegreen.mcp.tools import TOOLS

MARK = "kept-next-door"


@pytest.fixture
def project(kiosk):
    """Beside the recorded run, whose name starts as its own does."""
    return GitRepo.create(kiosk.with_name("kio"))


def kinds_of_evidence(root, **arguments):
    return {item["kind"] for item in rows(pages(root, "diagnose", **arguments), "evidence")}


@pytest.mark.parametrize(
    "path",
    [
        "{kiosk}/" + SAVES,
        "../kiosk/" + SAVES,
        "../kiosk/absent.zip",
        "..",
        "absent/../../kiosk",
        "to-folder/" + SAVES,
        "to-folder/..",
        "to-file.zip",
        "to-file.zip!/trace.zip",
        "../kiosk/blob-report/report.zip!/../../../kio/trace.zip",
        "loop/../to-file.zip",
        "/{kiosk}",
    ],
)
def test_a_path_that_leaves_is_refused(project, kiosk, path):
    (project.path / "to-folder").symlink_to(kiosk)
    (project.path / "to-file.zip").symlink_to(kiosk / SAVES)
    (project.path / "loop").symlink_to("loop")
    path = path.format(kiosk=kiosk)
    assert refusal(project.path, "trace", path=path).startswith("outside_project: ")
    # To diagnose, the mark of an archive is a part of a name like any other.
    words = "does not exist" if "!/" in path else "is outside the project"
    assert words in refusal(project.path, "diagnose", paths=[path])


def test_whole_paths_and_links_that_stay_inside_are_read(kiosk):
    (kiosk / "latest.zip").symlink_to(SAVES)
    assert call(kiosk, "trace", path="latest.zip") == call(kiosk, "trace", path=str(kiosk / SAVES))


def test_a_search_follows_no_link_out(project, kiosk):
    for name in ("results.json", "test-results", "playwright-report"):
        (project.path / name).symlink_to(kiosk / name)
    (project.path / "trace.zip").symlink_to(kiosk / SAVES)
    assert "Found no Playwright report" in refusal(project.path, "diagnose")
    assert "Found no Playwright report" in refusal(project.path, "diagnose", paths=["."])
    assert "not a Playwright trace" in refusal(project.path, "trace", path=".")


def test_a_search_does_not_climb_from_the_named_folder_to_its_checkout(shop):
    assert "Found no Playwright report" in refusal(shop / "e2e", "diagnose")


@pytest.mark.parametrize("prefix", ["{kiosk}", "../kiosk", "link"])
def test_attachments_that_a_report_names_outside_are_not_read(project, kiosk, prefix):
    def moved(node):
        if "test-results/" in node.get("path", ""):
            node["path"] = (
                f"{prefix.format(kiosk=kiosk)}/test-results/{node['path'].split('test-results/')[1]}"
            )
        return node

    report = json.dumps(json.loads((kiosk / "results.json").read_bytes(), object_hook=moved))
    project.write({"results.json": report})
    (project.path / "link").symlink_to(kiosk)
    of_attachments = {"step", "dom", "screenshot"}
    assert not kinds_of_evidence(project.path) & of_attachments
    shutil.copytree(kiosk / "test-results", project.path / "test-results")
    assert kinds_of_evidence(project.path) >= of_attachments


def test_sources_behind_a_link_are_not_quoted(shop, tmp_path):
    for name in ("e2e/cart.spec.ts", "server/pricing.js", "server/untracked.js"):
        text = (shop / name).read_text() if (shop / name).exists() else "shipping = '$59.50';\n"
        outside = tmp_path / os.path.basename(name)
        outside.write_text(text.replace("\n", f" // {MARK}\n"))
        (shop / name).unlink(missing_ok=True)
        (shop / name).symlink_to(outside)
    assert MARK not in str(pages(shop, "diagnose", base="last-green"))


def test_the_guard_does_not_read_a_test_through_a_link(weakened, tmp_path):
    (tmp_path / "outside.ts").write_text(STRONG.replace("$42.00", MARK))
    weakened.write({SPEC: None})
    (weakened.path / SPEC).symlink_to(tmp_path / "outside.ts")
    page = call(weakened.path, "guard")
    assert page["verdict"] != "pass"
    assert MARK not in str(page)


@pytest.mark.parametrize("tool", ["diagnose", "guard"])
def test_a_tracked_folder_that_became_a_link_is_refused(shop, tmp_path, tool):
    (shop / "e2e").rename(tmp_path / "e2e")
    (shop / "e2e").symlink_to(tmp_path / "e2e")
    assert refusal(shop, tool).startswith("outside_project: e2e is a link")


def test_a_folder_of_the_apps_own_checkout_that_became_a_link_is_refused(shop, kiosk, tmp_path):
    (shop / "server").rename(tmp_path / "server")
    (shop / "server").symlink_to(tmp_path / "server")
    with pytest.raises(ToolError, match="server is a link"):
        TOOLS["diagnose"].call_in({}, open_scope(str(kiosk), str(shop)))


@pytest.mark.parametrize("tool", ["diagnose", "history"])
def test_settings_behind_a_link_are_refused(shop, tmp_path, tool):
    (tmp_path / "other.toml").write_text(MARK)
    (shop / "truegreen.toml").symlink_to(tmp_path / "other.toml")
    assert refusal(shop, tool).startswith("outside_project: truegreen.toml is a link")


@pytest.mark.parametrize("by_link", [True, False])
def test_only_the_servers_environment_can_name_a_history_outside(shop, git_repo, monkeypatch, by_link):
    team = Team(git_repo)
    team.record({MARK: 100})
    outside = team.location.path
    if by_link:
        (shop / ".truegreen").symlink_to(os.path.dirname(outside))
    else:
        (shop / "truegreen.toml").write_text(f"[history]\nurl = '{outside}'\n")
    assert refusal(shop, "history", test=MARK).startswith("outside_project: The history")
    assert "outside the project" in str(call(shop, "diagnose")["warnings"])
    monkeypatch.setenv("TRUEGREEN_HISTORY_URL", outside)
    assert len(call(shop, "history", test=MARK)["tests"]) == 1


def test_started_in_a_folder_of_a_checkout_the_project_is_the_checkout(shop, monkeypatch):
    monkeypatch.chdir(shop / "e2e")
    scope = open_scope(None)
    assert scope.root == str(shop)
    assert TOOLS["diagnose"].call_in({}, scope)["totals"]["failed"] == 7
    assert scope.path(SHIPPING) == scope.path(f"../{SHIPPING}") == str(shop / SHIPPING)


def test_a_home_folder_is_no_project_even_as_a_checkout(git_repo, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(git_repo.path))
    work = write_files(git_repo.path / "work", {"notes.txt": ""})
    monkeypatch.chdir(work)
    assert open_scope(None).root == str(work)
    for folder in (git_repo.path, git_repo.path.parent):
        monkeypatch.chdir(folder)
        with pytest.raises(InputError, match="too wide"):
            open_scope(None)


@pytest.mark.parametrize("has_history", [True, False])
def test_no_tool_writes_anything(shop, tmp_path, monkeypatch, has_history):
    def state():
        # A folder's time also tells of a file that came and went.
        return files_in(tmp_path), {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}

    if has_history:
        truegreen(shop, "history", "record")
    write_files(shop, {SPEC: WEAK, "server/pricing.js": (shop / "server/pricing.js").read_text() + "\n"})
    os.utime(shop / "e2e/cart.spec.ts", (0, 0))  # git would like to refresh its index
    scratch = write_files(tmp_path / "scratch", {"other.txt": ""})
    monkeypatch.setattr("tempfile.tempdir", str(scratch))
    for name in ("HOME", "TMPDIR"):
        monkeypatch.setenv(name, str(scratch))
    before = state()
    call(shop, "diagnose", base="last-green")
    for view in TOOLS["trace"].input_schema["properties"]["view"]["enum"]:
        call(shop, "trace", path=SHIPPING, view=view)
    for arguments in ({}, {"staged": True}, {"base": "last-green", "head": "HEAD"}):
        call(shop, "guard", **arguments)
    assert bool(call(shop, "history")["runs"]) == has_history
    assert state() == before
