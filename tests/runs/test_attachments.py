"""A report or an archive cannot make us read outside its own folder and the project."""

import io
import stat
import zipfile

import pytest

from tests.support.runs import json_report, load
from tests.support.zips import write_files, zipped
from truegreen.core.errors import InputError
from truegreen.runs.attachments import kind_of

PRIVATE = "private/run/shot.png"


@pytest.fixture
def home(tmp_path):
    write_files(tmp_path, {PRIVATE: "private", "artifact-2/run/shot.png": "private", "project/a.txt": ""})
    (tmp_path / "artifact").mkdir()
    return tmp_path


def report(path):
    return json_report({"status": "failed", "attachments": [{"name": "screenshot", "path": str(path)}]})


def screenshot(home, given="artifact"):
    (attempt,) = load(home / given, project=home / "project").results[0].attempts
    assert attempt.lost == ([] if attempt.screenshot else ["screenshot"])
    return attempt.screenshot and attempt.screenshot.read()


@pytest.mark.parametrize("packed", [False, True], ids=["folder", "zip"])
@pytest.mark.parametrize(
    "path",
    [
        f"../{PRIVATE}",
        f"run/../../{PRIVATE}",
        "..\\private\\run\\shot.png",
        f"{{home}}/{PRIVATE}",
        f"/{{home}}/{PRIVATE}",
        f"{{home}}/project/../{PRIVATE}",
        "{home}/artifact-2/run/shot.png",
        PRIVATE,
        "run/\0/shot.png",
        "x" * 5_000 + "/shot.png",
    ],
    ids=lambda path: ascii(path[:40]),
)
def test_a_path_that_leads_outside_is_not_read(home, path, packed, monkeypatch):
    monkeypatch.chdir(home)
    files = {"results.json": report(path.format(home=home))}
    write_files(home / "artifact", {"a.zip": zipped(files)} if packed else files)
    assert screenshot(home) is None


@pytest.mark.parametrize("given", ["artifact", "artifact/results.json"])
@pytest.mark.parametrize("link", ["run", "run/shot.png"])
def test_a_link_that_leads_outside_is_not_followed(home, link, given):
    path = write_files(home / "artifact", {"results.json": report("run/shot.png")}) / link
    path.parent.mkdir(exist_ok=True)
    path.symlink_to(home / "private" / link)
    assert screenshot(home, given) is None


def test_a_link_within_the_folder_is_followed(home):
    write_files(home / "artifact", {"results.json": report("run/shot.png"), "run/real.png": "ours"})
    (home / "artifact/run/shot.png").symlink_to("real.png")
    assert screenshot(home) == b"ours"


def test_a_link_in_an_archive_is_only_its_own_text(home):
    buffer = io.BytesIO(zipped({"results.json": report("run/shot.png")}))
    link = zipfile.ZipInfo("run/shot.png")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    with zipfile.ZipFile(buffer, "a") as archive:
        archive.writestr(link, f"../../{PRIVATE}")
    write_files(home / "artifact", {"a.zip": buffer.getvalue()})
    assert screenshot(home) == f"../../{PRIVATE}".encode()


def test_a_linked_report_from_outside_is_not_discovered(home):
    write_files(home, {"private/results.json": report("none.png")})
    (home / "artifact/results.json").symlink_to(home / "private/results.json")
    (home / "artifact/more").symlink_to(home / "private")
    with pytest.raises(InputError, match="Found no Playwright report"):
        load(home / "artifact")


def test_a_file_in_the_project_is_read(home):
    shot = home / "project/out/run/shot.png"
    write_files(home, {"project/out/run/shot.png": "ours", "artifact/results.json": report(shot)})
    assert screenshot(home) == b"ours"


def test_of_two_jobs_with_the_same_folders_each_report_gets_its_own(home):
    for job in ("a", "b"):
        write_files(
            home / "artifact" / job, {"results.json": report("/ci/run/shot.png"), "run/shot.png": job}
        )
    run = load(home / "artifact/b/results.json", home / "artifact")
    assert run.results[0].attempts[0].screenshot.read() == b"b"


@pytest.mark.parametrize(
    ("name", "path", "kind"),
    [
        ("trace", "data/0a1b.zip", "trace"),
        ("", "results\\t\\trace-2.zip", "trace"),
        ("download", "t/invoice.zip", None),
        ("", "t/test-failed-1.png", "screenshot"),
        ("cart-actual.png", "data/0a1b.png", "screenshot"),
        ("cart-expected.png", "data/0a1b.png", None),
        ("error-context", "data/0a1b.md", "error-context"),
        ("video", "t/video.webm", None),
    ],
)
def test_kind_of(name, path, kind):
    assert kind_of(name, path) == kind
