"""Patches as real git writes them."""

import os

import pytest

from truegreen.git.log import commits_between
from truegreen.git.patch import parse_patch
from truegreen.git.repo import Repo

LINES = "".join(f"line {number}\n" for number in range(1, 101))


@pytest.fixture
def hunks(git_repo):
    def between(before, after):
        base = git_repo.commit("Before", before)
        git_repo.commit("After", after)
        (commit,), _ = commits_between(Repo(str(git_repo.path)), [f"{base}..HEAD"])
        return commit.hunks

    return between


def test_edits_are_split_and_numbered_in_the_new_file(hunks):
    after = (
        LINES.replace("line 10\n", "ten\nten more\n").replace("line 12\n", "").replace("line 20\n", "xx\n")
    )
    first, second = hunks({"a.js": LINES}, {"a.js": after})
    assert (first.line, first.lines) == (10, ("-line 10", "+ten", "+ten more", " line 11", "-line 12"))
    assert (first.above[-1], first.below[0]) == ("line 9", "line 13")
    assert (second.line, second.removed, second.added) == (20, ["line 20"], ["xx"])


def test_statuses(hunks):
    before = {"gone.js": "bye\n", "old.js": LINES, "logo.png": b"\0a", "same.txt": "kept as it is\n"}
    after = {
        **dict.fromkeys(("gone.js", "old.js", "same.txt")),
        "new.js": LINES.replace("line 5\n", "five\n"),
        "moved/same.txt": "kept as it is\n",
        "logo.png": b"\0b",
        "fresh.js": "hi",
        "empty": "",
    }
    assert {h.path: (h.status, h.old_path, h.lines) for h in hunks(before, after)} == {
        "gone.js": ("deleted", "", ("-bye",)),
        "new.js": ("renamed", "old.js", ("-line 5", "+five")),
        "moved/same.txt": ("renamed", "same.txt", ()),
        "logo.png": ("binary", "", ()),
        "fresh.js": ("added", "", ("+hi",)),
        "empty": ("added", "", ()),
    }


def test_odd_file_names(hunks):
    names = ["two words", "ünï 茶", "a b/c b/d", "-dash", "[id]"]
    names += [] if os.name == "nt" else ['say "é"', "tab\there", "new\nline", "back\\slash"]
    before = {
        f"{name}{end}": f"{name}{start}" for name in names for end, start in ((".js", ""), (".png", "\0"))
    }
    moved = {f"{name}.txt": f"{name} is only moved\n" for name in names}
    after = {name: f"{text}!" for name, text in before.items()} | dict.fromkeys(moved)
    found = hunks(before | moved, after | {f"to/{name}": text for name, text in moved.items()})
    assert {(h.path, h.old_path) for h in found} == {(n, "") for n in before} | {
        (f"to/{n}", n) for n in moved
    }


def test_content_that_looks_like_a_patch(hunks):
    text = "diff --git a/x b/x\n-- a/x\n++ b/x\n@@ -1 +1 @@\n"
    (hunk,) = hunks({"notes.md": "a\n"}, {"notes.md": f"a\n{text}"})
    assert (hunk.path, hunk.added) == ("notes.md", text.splitlines())


def test_windows_line_ends_and_another_encoding(hunks):
    (hunk,) = hunks({"a.js": b"a\r\ncaf\xe9\r\n"}, {"a.js": b"a\r\ntea\r\n"})
    assert hunk.lines == ("-caf\ufffd", "+tea")


def test_generated_files_are_left_out(hunks):
    names = ["package-lock.json", "web/yarn.lock", "app.js.map", "web/node_modules/a/a.js", "app.js"]
    assert [hunk.path for hunk in hunks({}, dict.fromkeys(names, "x\n"))] == ["app.js"]


def test_a_minified_line_of_two_megabytes_is_compared_by_statement(hunks):
    bundle = "".join(f"var name{number}=call({number},'some text');" for number in range(56_000))
    (hunk,) = hunks({"app.js": bundle}, {"app.js": bundle.replace("call(30000,", "call(-1,")})
    assert hunk.lines == ("-var name30000=call(30000,'some text');", "+var name30000=call(-1,'some text');")


def test_a_reports_diff_that_was_cut_off_anywhere(git_repo):
    git_repo.commit("Before", {"a.js": "a\n", "é.js": "a\n"})
    git_repo.write({"a.js": "b\n", "é.js": "b\n"})
    patch = git_repo.git("diff")
    for end in range(patch.rindex("diff --git"), len(patch)):
        found = parse_patch(patch[:end])
        assert found[0].lines == ("-a", "+b")
        assert [hunk.path for hunk in found[1:]] in ([], ["é.js"])
