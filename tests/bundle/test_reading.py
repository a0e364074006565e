"""A skill's folder, frontmatter and Markdown as records."""

import gzip

import pytest

from tests.skills.lint.samples import page, skill, write
from truegreen.bundle import changelog
from truegreen.bundle.data import DataError, read_json, read_yaml
from truegreen.bundle.finding import skill_folders
from truegreen.bundle.folder import Bundle
from truegreen.bundle.frontmatter import read_frontmatter
from truegreen.bundle.page import Page
from truegreen.core import limits
from truegreen.core.errors import InputError


def test_a_bundle_leaves_out_clutter_and_tells_nested_skills_apart(tmp_path):
    files = {"a.md": "", ".git/HEAD": "", "__pycache__/a.pyc": "", "inner/SKILL.md": "", "inner/b.md": ""}
    bundle = Bundle(str(skill(tmp_path, files=files)))
    assert sorted(bundle.own_files) == ["SKILL.md", "a.md"]
    assert (bundle.nested, bundle.left_out) == (["inner"], [".git", "__pycache__"])


def test_a_file_is_read_once(tmp_path):
    folder = skill(tmp_path, files={"a.md": "first\r\n"})
    bundle = Bundle(str(folder))
    assert bundle.text("a.md") == "first\n"
    write(folder, {"a.md": "second"})
    assert bundle.read("a.md") == b"first\r\n"


def test_a_link_is_read_only_inside_the_skill(tmp_path):
    folder = skill(write(tmp_path, {"private": "key"}), files={"a.md": "text"})
    (folder / "in").symlink_to("a.md")
    (folder / "out").symlink_to("../private")
    bundle = Bundle(str(folder))
    assert [bundle.read(path) for path in ("in", "out", "../private")] == [b"text", b"", b""]
    assert {path: link.leaves for path, link in bundle.links.items()} == {"in": False, "out": True}


def test_a_skill_over_the_limit_is_not_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "SKILL_BYTES", limits.MIB)
    folder = skill(tmp_path, files=dict.fromkeys("ab", "x" * 600_000))
    with pytest.raises(InputError, match="larger than the limit of 1 MiB"):
        Bundle(str(folder)).whole()


@pytest.mark.parametrize(("size", "is_text"), [(10, True), (limits.SKILL_FILE_BYTES + 1, False)])
def test_gzip_is_unpacked_within_the_limit(tmp_path, size, is_text):
    bundle = Bundle(str(skill(tmp_path, files={"a.gz": gzip.compress(b"x" * size, 1)})))
    bundle.unpack("a.gz")
    assert bundle.is_text("a.gz") == is_text


def test_a_page_named_skill_md_inside_a_skill_is_no_skill(tmp_path):
    write(tmp_path, dict.fromkeys(["a/SKILL.md", "a/b/SKILL.md", "a/docs/skill.md", "c/skill.md"], page()))
    assert skill_folders(str(tmp_path)) == [str(tmp_path / one) for one in ("a", "a/b", "c")]


def test_frontmatter_keeps_versions_as_written_and_tools_whole():
    front = read_frontmatter(page(keys="metadata:\n  version: 1.10\nallowed-tools: Read, Bash(git log:*)\n"))
    assert (front.version, front.line("allowed-tools")) == ("1.10", 6)
    assert front.tools("allowed-tools") == ["Read", "Bash(git log:*)"]


def test_an_unquoted_colon_is_a_problem_and_still_read():
    front = read_frontmatter("---\nname: a\ndescription: Covers: cards\n---\n")
    assert (front.word("description"), front.problem_line) == ("Covers: cards", 3)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a: &a [*a]", "holds itself"),
        ("[" * 150 + "]" * 150, "nests deeper"),
        ("[" * 50_000, "nests deeper|nesting depth"),
        ("- " * 50_000, "nests deeper"),
        ("a: 1\n" * 60_000, "longer than the limit"),
        ("a: !!int x", "not valid YAML"),
        ("a: 1\n---\nb: 2", "not valid YAML"),
    ],
    ids=range(7),
)
def test_bad_yaml_is_refused(text, words):
    with pytest.raises(DataError, match=words):
        read_yaml(text)


def test_a_few_aliases_are_fine():
    assert read_yaml("a: &a {x: 1}\nb: *a")[0] == {"a": {"x": 1}, "b": {"x": 1}}


def test_deep_json_is_refused():
    with pytest.raises(DataError, match="nests too deeply"):
        read_json("[" * 200_000)


def test_positions_count_characters():
    text = "---\né\n---\n# Żal\n\n退款 [a](a.md)\n\n```SH\n[b](b.md)\n```\n"
    parsed = Page(text, text.index("#"))
    assert [(text[one.start : one.end], one.text) for one in parsed.links] == [("[a](a.md)", "a.md")]
    assert parsed.block_at(text.index("[b]")).text == "sh"
    assert parsed.block_at(text.index("[a]")) is None
    assert parsed.heading_over(text.index("[b]")) == "Żal"


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("One. Two\nthree X four\nfive. Six", ("Two three ", "X four five")),
        ("- one\n- two X\n- three", ("- two ", "X")),
        ("# One\ntwo X\n\nthree", ("two ", "X")),
        ("```\none\ntwo X\nthree\n```", ("two ", "X")),
    ],
)
def test_a_sentence_runs_over_lines_but_not_over_blocks(text, sentence):
    assert Page(text).sentence_at(text.index("X")) == sentence


def test_versions_are_in_semantic_order():
    versions = ["1.2", "1.9.0", "1.10.0-rc.2", "1.10.0-rc.10", "v1.10.0"]
    assert sorted(versions[2:] + versions[:2], key=changelog.order) == versions
