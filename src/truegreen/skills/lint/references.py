"""Paths that lead nowhere, or out of the skill. Examples and the user's own project are left alone."""

import os
import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote

import msgspec

from truegreen.bundle.folder import Bundle
from truegreen.bundle.page import Page
from truegreen.skills.lint.catalogue import Kind
from truegreen.skills.remarks import Remark, listed, place, place_at, remark

_USUAL = ("references", "reference", "scripts", "assets")
_OWN_FOLDER = r"\$\{?(?:CLAUDE_)?SKILL_(?:DIR|ROOT|PATH)\}?/|\{baseDir\}/|<skill[-_](?:dir|root|path)>/"
_WRITTEN_PATH = re.compile(
    rf"(?:({_OWN_FOLDER})|(?<![^\s`\"'(\[*=：，（\u4e00-\u9fff]))"
    r"((?:\.{1,2}/)*[\w.-]+(?:/[\w.-]+)*\.[A-Za-z][A-Za-z0-9]{0,7})(?![A-Za-z0-9/*{<_-]|\.\w)"
)
# It looks back from the slash, since a search for one character is many times faster.
_PATH_START = re.compile(
    "/(?:{})".format(
        "|".join(
            f"(?<={re.escape(one)}/)"
            for one in (*_USUAL, "schemas", "sql", "templates", "..", "}", "DIR", ">")
        )
    )
)
_LINK_TARGET = re.compile(r"\](?:\(|: +)<?(?!https?:|#)([^\s)>]+)")
_NOT_A_FILE = re.compile(r"^(?:[A-Za-z][\w+.-]+:|#|//|www\.|\?)|[{}<>$*|…\[\]]|\.\.\.")
_STAND_IN = re.compile(
    r"(?i)(?:^|[/_.-])(?:foo|bar|baz|x{1,3}|xyz|n{3,4}|yyyy|my|your|some|path/to|filename|name"
    r"|topic)(?:[/_.-]|$)"
)
_ON_A_MACHINE = re.compile(r"/(?:Users|home|root|mnt|etc|opt|var|usr|tmp)/|~/|[A-Za-z]:[\\/]|file:")
_EXAMPLE = re.compile(
    r"(?i)\be\.g\.|\bexamples?\b\W{0,3}[:,]|\b(?:for (?:example|instance)|such as|like|might|would|could"
    r"|np\.|na przykład)(?!\w)"
    r"|例如|比如|示例"
)
_EXAMPLE_HEADING = re.compile(r"(?i)\b(?:examples?|samples?|templates?|output|przykład\w*)\b|示例|模板")
_THEIRS = re.compile(
    r"(?i)\b(?:project|repo|repository|workspace|codebase|app|user|your|their|target|projek\w+|repozytori\w+"
    r"|użytkownik\w*)\b"
    r"|项目|仓库|用户"
)
_MADE = re.compile(
    r"(?i)\b(?:creat|generat|sav|writ|produc|output|add|plac|put|stor|scaffold|emit|export|utw[oó]r|zapis"
    r"|wygener|dodaj)\w*\b[^.;]*$"
    r"|(?:-o|--out\w*|>)[ =]*$|创建|生成|保存|写入|输出"
)
_OPTIONAL = re.compile(
    r"(?i)\bif (?:\S+ ){0,5}(?:exists?|present|available|has)\b|\boptional|\b(?:no|not \w+) `|jeśli istnieje"
    r"|如果存在"
)
_RUNNER = re.compile(r"\s*(?:\$ )?(?:(?:python3?|node|bash|sh|uv run|npx tsx|pwsh|ruby|bun) +)?\"?")
_SHELLS = ("", "sh", "bash", "shell", "zsh", "console", "powershell")


class Reference(msgspec.Struct, frozen=True):
    position: int
    written: str
    is_link: bool
    is_surely_ours: bool = False


def check_links_on_disk(bundle: Bundle) -> Iterator[Remark]:
    for path, link in bundle.links.items():
        if link.leaves and not link.loops and path not in bundle.files:
            loss = "A copy of the skill loses it." if _exists(bundle, path) else "Nothing is there."
            message = f"{path} is a link to {link.target}, outside the skill. {loss}"
            yield remark(Kind.PATH_ESCAPES_SKILL, message, place(bundle, path))


def may_link_astray(bundle: Bundle, path: str) -> bool:
    """Most references link only to the web or to each other, and need not be parsed."""
    written = {one for one in _LINK_TARGET.findall(bundle.text(path)) if _may_be_a_file(one)}
    return not all(any(has(bundle, target) for target in resolved(path, one)) for one in written)


def _may_be_a_file(link: str) -> bool:
    return bool(link and not _NOT_A_FILE.search(link)) or _ON_A_MACHINE.match(link) is not None


def check_references(bundle: Bundle, path: str, page: Page) -> Iterator[Remark]:
    """One remark for each missing file, and one for all that leave the folder."""
    missing: dict[str, Reference] = {}
    outside: dict[str, Reference] = {}
    for one in references_in(bundle, path, page):
        targets = resolved(path, one.written)
        if any(has(bundle, target) for target in targets):
            continue
        if _leaves(bundle, page, one, targets):
            outside.setdefault(one.written, one)
        elif not targets[0].startswith(("..", "/")) and _is_meant(bundle, page, one, targets[0]):
            missing.setdefault(targets[0], one)
    for target, one in missing.items():
        message = f"{one.written} is not in the skill.{_hint(bundle, target)}"
        yield remark(Kind.BROKEN_REFERENCE, message, place_at(bundle, path, one.position))
    if outside:
        yield remark(
            Kind.PATH_ESCAPES_SKILL,
            f"{path} points out of the skill, to {listed(outside, 3)}. That breaks where the skill is "
            "installed alone. Move the file in, or name the other skill.",
            *(place_at(bundle, path, one.position) for one in list(outside.values())[:3]),
        )


def references_in(bundle: Bundle, path: str, page: Page) -> Iterator[Reference]:
    for link in page.links:
        if _may_be_a_file(link.text):
            yield Reference(link.start, link.text, is_link=True)
    if path != bundle.main:
        return
    done = page.body_start
    for hint in _PATH_START.finditer(page.text, page.body_start):
        if hint.start() < done:
            continue
        start = max(hint.start() - 30, done)
        found = next(
            (m for m in _WRITTEN_PATH.finditer(page.text, start, hint.end() + 300) if m.end() > hint.end()),
            None,
        )
        if found is None or found.start() > hint.start():
            continue
        done = found.end()
        first = found[2].removeprefix("./").partition("/")[0]
        is_in_link = any(link.start <= found.start() < link.end for link in page.links)
        if not is_in_link and (found[1] or first in (*_USUAL, "..") or first in bundle.folders):
            yield Reference(found.start(), found[2], False, bool(found[1]))


def resolved(source: str, written: str) -> list[str]:
    """From the file's own folder, and from the skill's root, as the specification advises."""
    target = unquote(re.split("[#?]", written)[0]).replace("\\", "/")
    return [posixpath.normpath(posixpath.join(folder, target)) for folder in (posixpath.dirname(source), "")]


def has(bundle: Bundle, path: str) -> bool:
    return path in bundle.files or (
        any(path in known for known in (bundle.folders, bundle.links, bundle.refusals, ["."]))
        or path.startswith(tuple(f"{one}/" for one in (*bundle.left_out, *bundle.links)))
    )


def _leaves(bundle: Bundle, page: Page, one: Reference, targets: list[str]) -> bool:
    if _ON_A_MACHINE.match(one.written):
        return not _is_example(page, one)
    if not targets[0].startswith(".."):
        return False
    if one.is_link or one.is_surely_ours:
        return _exists(bundle, targets[0]) or not _is_example(page, one)
    if _exists(bundle, targets[0]):
        return page.block_at(one.position) is None or _is_command(page, one)
    # `../x` in code is usually an import in the user's project. A sentence that says to open it is not.
    before = _sentence(page, one.position)[0]
    is_order = re.search(
        r"(?i)\b(?:read|see|load|run|follow|open|przeczytaj|zobacz|uruchom)\b|阅读|参见|运行", before
    )
    return bool(is_order) and not (
        page.block_at(one.position) or _is_example(page, one) or _is_theirs(page, one)
    )


def _exists(bundle: Bundle, path: str) -> bool:
    return os.path.exists(os.path.join(bundle.root, path))


def _is_meant(bundle: Bundle, page: Page, one: Reference, target: str) -> bool:
    """Is this missing path meant as a file of the skill?"""
    if near_miss(bundle, target):
        return True
    first = target.partition("/")[0]
    if _is_example(page, one):
        return False
    if one.is_surely_ours:
        return not _MADE.search(_sentence(page, one.position)[0])
    if one.is_link:
        is_file = re.search(r"\.\w{1,8}$", target) is not None
        if first in _USUAL or first in bundle.folders:
            return is_file or first in _USUAL
        return is_file and not _is_theirs(page, one) and ("/" not in target or _is_like_ours(target))
    if page.block_at(one.position) and not (_is_command(page, one) and first in bundle.folders):
        return False
    is_in_the_project = any(_exists(bundle, "../" * up + target) for up in range(2, 6))
    return not (is_in_the_project or _is_theirs(page, one)) and (first in bundle.folders or first in _USUAL)


def _is_like_ours(target: str) -> bool:
    return not re.match(r"(?:src|app|lib|tests?|e2e|packages|docs?|\.\w+)/", target)


def _sentence(page: Page, position: int) -> tuple[str, str]:
    """Its words before this position, and after."""
    before = page.text[max(position - 300, 0) : position].rpartition("\n")[2]
    after = page.text[position : position + 300].partition("\n")[0]
    return re.split(r"(?<!e\.g)(?<!np)[.!?] |。", before)[-1], re.split(r"[.!?] |。", after)[0]


def _is_example(page: Page, one: Reference) -> bool:
    if _STAND_IN.search(one.written) or _EXAMPLE.search(_sentence(page, one.position)[0]):
        return True
    is_under_example = _EXAMPLE_HEADING.fullmatch(page.heading_over(one.position).rstrip(":")) is not None
    return _EXAMPLE.search(page.lead_in(one.position)[-60:]) is not None or (
        is_under_example and not one.is_link
    )


def _is_theirs(page: Page, one: Reference) -> bool:
    before, after = _sentence(page, one.position)
    near = f"{before[-50:]} {after[len(one.written) :][:40]} {page.lead_in(one.position)[-120:]}"
    return bool(_THEIRS.search(near) or _MADE.search(before) or _OPTIONAL.search(before + after))


def _is_command(page: Page, one: Reference) -> bool:
    block = page.block_at(one.position)
    before = _sentence(page, one.position)[0]
    return bool(block and block.text in _SHELLS and _RUNNER.fullmatch(before))


def near_miss(bundle: Bundle, target: str) -> str | None:
    """The file that differs only in case, and so is found on macOS and Windows alone."""
    return next((path for path in bundle.files if path.lower() == target.lower()), None)


def _hint(bundle: Bundle, target: str) -> str:
    name = posixpath.basename(target).lower()
    like = near_miss(bundle, target) or next(
        (p for p in bundle.files if posixpath.basename(p).lower() == name), None
    )
    return f" Is {like} meant?" if like else ""
