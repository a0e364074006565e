"""`--fix`: the repairs that cannot change what the author meant."""

import codecs
import json
import os
import posixpath
import re
from collections.abc import Collection, Iterator

import yaml

from truegreen.bundle.data import DataError, read_yaml
from truegreen.bundle.folder import Bundle
from truegreen.bundle.frontmatter import quoted, read_frontmatter
from truegreen.bundle.page import Page
from truegreen.core.errors import InputError
from truegreen.core.paths import replace_file, shown_path
from truegreen.core.text import decode, visible
from truegreen.skills import clients
from truegreen.skills.lint import references
from truegreen.skills.lint.catalogue import Kind
from truegreen.skills.lint.compatibility import is_cut_by_a_comment

# Programs test `true` and `null` as they are, so only numbers and dates become strings.
_QUOTABLE = (":int", ":float", ":timestamp")


def apply_fixes(root: str, ignored: Collection[str] = ()) -> Iterator[str]:
    """Says what it did. A file in an encoding that cannot be told for sure is left alone."""
    bundle = Bundle(root)
    text = bundle.text(bundle.main)
    if not text or "." in bundle.refusals or bundle.main in bundle.links or "\ufffd" in text or "\0" in text:
        return
    raw, done = bundle.read(bundle.main), []
    mark = codecs.BOM_UTF8 * clients.has_bom(bundle)
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        if Kind.INVALID_FRONTMATTER.id in ignored:
            return
        done.append("saved it as UTF-8")
    elif mark and Kind.CLIENT_COMPATIBILITY.id not in ignored:
        mark = b""
        done.append("removed the byte order mark")
    quoting = Kind.INVALID_FRONTMATTER if bundle.front.problem else Kind.CLIENT_COMPATIBILITY
    for kind, what, fix in (
        (Kind.INVALID_FRONTMATTER, "removed the blank lines before the frontmatter", _move_up),
        (quoting, "put a value in quotes", _quote_values),
        (Kind.METADATA_NOT_TEXT, "made strings of the metadata", _quote_metadata),
        (Kind.BROKEN_REFERENCE, "corrected the case of a path", _correct_case),
    ):
        if kind.id not in ignored and (mended := fix(bundle, text)) != text:
            text = mended
            done.append(what)
    if done:
        path = os.path.join(root, bundle.main)
        replace_file(path, mark + _with_line_ends(text, decode(raw)).encode())
        yield f"{_shown(path)}: {', '.join(done)}"
    is_manual = read_frontmatter(text).is_on("disable-model-invocation")
    if is_manual and Kind.CLIENT_COMPATIBILITY.id not in ignored:
        yield from _make_manual_in_codex(bundle)


def _shown(path: str) -> str:
    return visible(shown_path(os.path.normpath(path)))


def _with_line_ends(text: str, original: str) -> str:
    """Each line gets its own end back. Lines are only ever removed from the top."""
    rows, ends = text.split("\n"), [*re.findall(r"\r\n?|\n", original), ""]
    return "".join(row + end for row, end in zip(rows, ends[-len(rows) :], strict=True))


def _move_up(bundle: Bundle, text: str) -> str:
    return text.lstrip() if read_frontmatter(text).body_start else text


def _quote_values(bundle: Bundle, text: str) -> str:
    front = read_frontmatter(text)
    if not (front.problem or any(is_cut_by_a_comment(bundle, key) for key in ("description", "when_to_use"))):
        return text
    mended = quoted(text[: front.body_start], only_if_sure=True) + text[front.body_start :]
    return text if read_frontmatter(mended).problem else mended


def _quote_metadata(bundle: Bundle, text: str) -> str:
    front = read_frontmatter(text)
    node = front.nodes.get("metadata", (0, None))[1]
    if front.problem or not isinstance(node, yaml.MappingNode):
        return text
    rows = text.split("\n")
    for _, value in reversed(node.value):
        if isinstance(value, yaml.ScalarNode) and value.tag.endswith(_QUOTABLE):
            line, start, end = value.start_mark.line + 1, value.start_mark.column, value.end_mark.column
            if line < len(rows) and rows[line][start:end] == value.value:
                rows[line] = rows[line][:start] + json.dumps(value.value) + rows[line][end:]
    return "\n".join(rows)


def _correct_case(bundle: Bundle, text: str) -> str:
    page = Page(text, read_frontmatter(text).body_start)
    for one in references.astray_in(bundle, bundle.main, page):
        written = one.written.partition("#")[0].removeprefix("./")
        if (right := references.near_miss(bundle, written)) and len(right) == len(written):
            link = page.link_at(one.position) if one.is_link else None
            # A link's target is its last part, or stands in a definition of its own.
            at = text.rfind(written, link.start, link.end) if link else text.find(written, one.position)
            if link and text[link.end - 1] != ")":
                defined = re.search(rf"(?m)^ *\[.+?\]: *<?(?:\./)?({re.escape(written)})", text)
                at = defined.start(1) if defined else -1
            if at >= 0:
                text = text[:at] + right + text[at + len(right) :]
    return text


def _make_manual_in_codex(bundle: Bundle) -> Iterator[str]:
    name, folder = clients.CODEX_SETTINGS, posixpath.dirname(clients.CODEX_SETTINGS)
    old = bundle.read(name)
    is_in_the_way = folder in bundle.files or name in bundle.folders
    if b"policy" in old or is_in_the_way or {name, folder} & {*bundle.links, *bundle.refusals}:
        return
    ending = b"\r\n" if b"\r\n" in (old or bundle.read(bundle.main)) else b"\n"
    new = old + ending * (bool(old) and not old.endswith(b"\n"))
    new += clients.CODEX_MANUAL.encode().replace(b"\n", ending)
    try:
        if read_yaml(decode(new))[0] != clients.codex_settings(bundle) | read_yaml(clients.CODEX_MANUAL)[0]:
            return
    except DataError:
        return
    path = os.path.join(bundle.root, *name.split("/"))
    try:
        os.makedirs(os.path.dirname(path), exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write {shown_path(path)}: {error.strerror}.") from error
    replace_file(path, new)
    yield f"{_shown(path)}: made the skill manual in Codex too"
