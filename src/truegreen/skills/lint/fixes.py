"""`--fix`: the repairs that cannot change what the author meant."""

import json
import os
import posixpath
from collections.abc import Iterator

import yaml

from truegreen.bundle.folder import Bundle
from truegreen.bundle.frontmatter import quoted, read_frontmatter
from truegreen.bundle.page import Page
from truegreen.core.errors import InputError
from truegreen.core.paths import replace_file, shown_path
from truegreen.skills import clients
from truegreen.skills.lint import references
from truegreen.skills.lint.compatibility import is_cut_by_a_comment


def apply_fixes(root: str) -> Iterator[str]:
    """Says what it did. A file keeps its line ends, and one that is not UTF-8 is left alone."""
    bundle = Bundle(root)
    if bundle.main not in bundle.files or bundle.main in bundle.links or "\ufffd" in bundle.text(bundle.main):
        return
    raw, text = bundle.read(bundle.main), bundle.text(bundle.main)
    is_wide = b"\0" in raw
    done = ["saved it as UTF-8"] * is_wide + ["removed the byte order mark"] * clients.has_bom(bundle)
    for what, fix in (
        ("put a value in quotes", _quote_values),
        ("made strings of the metadata", _quote_metadata),
        ("corrected the case of a path", _correct_case),
    ):
        if (mended := fix(bundle, text)) != text:
            text = mended
            done.append(what)
    if done:
        ending = "\r\n" if b"\r\n" in raw.replace(b"\0", b"") else "\n"
        path = os.path.join(root, bundle.main)
        replace_file(path, text.replace("\n", ending).encode())
        yield f"{shown_path(path)}: {', '.join(done)}"
    if clients.is_manual(bundle, "claude"):
        yield from _make_manual_in_codex(bundle)


def _quote_values(bundle: Bundle, text: str) -> str:
    front = bundle.front
    if not (front.problem or any(is_cut_by_a_comment(bundle, key) for key in ("description", "when_to_use"))):
        return text
    mended = quoted(text[: front.body_start]).lstrip() + text[front.body_start :]
    return text if read_frontmatter(mended).problem else mended


def _quote_metadata(bundle: Bundle, text: str) -> str:
    front = read_frontmatter(text)
    node = front.nodes.get("metadata", (0, None))[1]
    if front.problem or not isinstance(node, yaml.MappingNode):
        return text
    rows = text.split("\n")
    for _, value in reversed(node.value):
        if isinstance(value, yaml.ScalarNode) and value.value and not value.tag.endswith(":str"):
            line, start, end = value.start_mark.line + 1, value.start_mark.column, value.end_mark.column
            if rows[line][start:end] == value.value:
                rows[line] = rows[line][:start] + json.dumps(value.value) + rows[line][end:]
    return "\n".join(rows)


def _correct_case(bundle: Bundle, text: str) -> str:
    page = Page(text, read_frontmatter(text).body_start)
    for one in references.references_in(bundle, bundle.main, page):
        written = one.written.partition("#")[0].removeprefix("./")
        if not references.has(bundle, written) and (right := references.near_miss(bundle, written)):
            at = text.find(written, text.find("](", one.position) if one.is_link else one.position)
            if at >= 0 and len(right) == len(written):
                text = text[:at] + right + text[at + len(right) :]
    return text


def _make_manual_in_codex(bundle: Bundle) -> Iterator[str]:
    name, folder = clients.CODEX_SETTINGS, posixpath.dirname(clients.CODEX_SETTINGS)
    old = bundle.read(name)
    is_plain = name not in bundle.files or (
        clients.codex_settings(bundle) and not old.lstrip().startswith(b"{")
    )
    if b"policy" in old or b"\0" in old or not is_plain or {name, folder} & {*bundle.links, *bundle.refusals}:
        return
    ending = b"\r\n" if b"\r\n" in old else b"\n"
    added = clients.CODEX_MANUAL.encode().replace(b"\n", ending)
    path = os.path.join(bundle.root, *name.split("/"))
    try:
        os.makedirs(os.path.dirname(path), exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write {shown_path(path)}: {error.strerror}.") from error
    replace_file(path, old + ending * (not old.endswith(b"\n") and bool(old)) + added)
    yield f"{shown_path(path)}: made the skill manual in Codex too"
