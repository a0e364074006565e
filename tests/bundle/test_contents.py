"""Hashes, copies and differences of a skill's files."""

from hashlib import sha256

import pytest

from tests.skills.lint.samples import skill
from truegreen.bundle.contents import Content, contents_of, diff_of, digest_of, hash_of, write_contents
from truegreen.bundle.folder import Bundle
from truegreen.core.errors import InputError


def test_line_ends_change_the_hash_only_of_a_binary_file():
    assert hash_of(b"a\r\n") == sha256(b"a\n").hexdigest()
    assert hash_of(b"\0\r\n") != hash_of(b"\0\n")


def test_the_digest_that_lock_files_store_stays_the_same():
    assert digest_of({"b": "2", "a": "1"}) == "sha256:" + sha256(b"1  a\n2  b\n").hexdigest()


def test_a_copy_has_the_same_bytes_and_modes(tmp_path):
    folder = skill(tmp_path, files={"scripts/a.sh": "ls\r\n"})
    (folder / "scripts/a.sh").chmod(0o755)
    contents = contents_of(Bundle(str(folder)))
    write_contents(contents, str(tmp_path / "copy"))
    assert contents["scripts/a.sh"] == Content(b"ls\r\n", is_executable=True)
    assert contents_of(Bundle(str(tmp_path / "copy"))) == contents


def test_a_name_that_would_leave_the_folder_on_windows_is_refused(tmp_path):
    with pytest.raises(InputError, match="not every system"):
        contents_of(Bundle(str(skill(tmp_path, files={"..\\a": ""}))))


def test_a_diff_has_text_and_binary_changes_but_no_line_ends():
    old = {"a": Content(b"1\n"), "same": Content(b"x\n")}
    new = {"a": Content(b"2\n"), "same": Content(b"x\r\n"), "b": Content(b"\0")}
    assert (
        diff_of(old, new) == "--- a/a\n+++ b/a\n@@ -1 +1 @@\n-1\n+2\nBinary files /dev/null and b/b differ\n"
    )
