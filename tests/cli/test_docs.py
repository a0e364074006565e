"""The manual: its links, its commands, and the page that is generated."""

import re
import runpy
import shlex
from functools import cache
from pathlib import Path
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt

from tests.cli.tree import COMMANDS, parsed
from tests.support.commands import truegreen
from truegreen.diagnosis import demo

ROOT = Path(__file__).parents[2]
GUIDES = sorted(ROOT.glob("docs/**/*.md"))
each_page = pytest.mark.parametrize(
    "page", [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *GUIDES], ids=lambda page: page.name
)


@cache
def tokens_of(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def links_in(page):
    inline = (child for token in tokens_of(page) for child in token.children or ())
    addresses = (one.attrs.get("href") or one.attrs.get("src") for one in inline)
    return [unquote(one) for one in addresses if one and not re.match(r"\w+:", one)]


def anchors_in(page):
    """As GitHub makes them."""
    tokens, anchors = tokens_of(page), []
    for at in (at for at, token in enumerate(tokens) if token.type == "heading_open"):
        words = "".join(child.content for child in tokens[at + 1].children)
        anchors.append(re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-"))
    return {f"{one}-{anchors[:at].count(one)}".removesuffix("-0") for at, one in enumerate(anchors)}


def broken_links(page):
    def resolves(link):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        return target.exists() and (not anchor or anchor in anchors_in(target))

    return [link for link in dict.fromkeys(links_in(page)) if not resolves(link)]


def calls_in(page):
    blocks = (token.content for token in tokens_of(page) if token.type == "fence" and token.info == "sh")
    for line in "\n".join(blocks).replace("\\\n", " ").splitlines():
        if line.startswith("truegreen ") and "--help" not in line:
            yield shlex.split(re.sub(r" (?:>>?|\||&&) .*", "", line), comments=True)[1:]


@each_page
def test_every_link_and_anchor_resolves(page):
    assert broken_links(page) == []


def test_and_a_broken_one_would_show(tmp_path):
    page = tmp_path / "a.md"
    page.write_text("# A `b`, c\n\n| x |\n|---|\n| [1](#a-b-c) [2](a.md#d) ![3](b.png) `[4](c.md)` |\n")
    assert broken_links(page) == ["a.md#d", "b.png"]


def test_the_readme_leads_to_every_page():
    linked = {link.partition("#")[0] for link in links_in(ROOT / "README.md")}
    assert {page.relative_to(ROOT).as_posix() for page in GUIDES} - linked == set()


@each_page
def test_every_command_that_it_shows_parses(page):
    assert {parsed(words) for words in calls_in(page)} <= COMMANDS.keys()


def test_the_quick_starts_commands_work_in_the_demo(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    project, calls = demo.unpack(), list(calls_in(ROOT / "docs/quickstart.md"))
    tried = calls[calls.index(["demo"]) + 1 : calls.index(["diagnose", "--base", "main"])]
    assert "$59.50" in "".join(truegreen(project, *words).stdout for words in tried)


def test_the_reference_is_current():
    script = runpy.run_path(str(ROOT / "scripts/write_reference.py"))
    assert script["PAGE"].read_text("utf-8") == script["reference"](), "python scripts/write_reference.py"
