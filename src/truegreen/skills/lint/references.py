"""Paths that lead nowhere, or out of the skill. Examples and the user's own project are left alone."""

import os
import posixpath
import re
from collections.abc import Iterator
from itertools import islice
from urllib.parse import unquote

import msgspec

from truegreen.bundle.folder import MAIN, Bundle
from truegreen.bundle.page import Page
from truegreen.core.remarks import Remark, remark
from truegreen.core.text import listed
from truegreen.skills.lint.catalogue import Kind
from truegreen.skills.remarks import place, place_at

_USUAL = ("references", "reference", "scripts", "assets")
_OWN_FOLDER = r"\$\{?(?:CLAUDE_)?SKILL_(?:DIR|ROOT|PATH)\}?/|\{baseDir\}/|<skill[-_](?:dir|root|path)>/"
_WRITTEN_PATH = re.compile(
    rf"(?:({_OWN_FOLDER})|(?<![^\s`\"'(\[*=：，（\u4e00-\u9fff]))"
    r"((?:\.{1,2}/)*[A-Za-z0-9_.-]+(?:/[\w.-]+)*\.[A-Za-z][A-Za-z0-9]{0,7})(?![A-Za-z0-9/*{<_-]|\.\w)"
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
_REST_OF_A_PATH = re.compile(r"[\w./-]{1,300}")
_LINK_TARGET = re.compile(r"\](?:\(|:)\s{0,9}(?:<([^>\n]{1,300})|(?!https?:|#)([^\s)]+))")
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
_PLACE = r"(?:project|repo|repository|workspace|codebase|app|application|site|target)"
# "If the user asks, read …" names no owner, and "the user's …" or "in the project" does.
_THEIRS = re.compile(
    rf"(?i)\b(?:{_PLACE}|user)(?:s?['’]s?\s|[ -](?:root|level|local|structure|layout|files?)\b|\W+¤)"
    rf"|\b(?:in|inside|of|from|under|at|to) (?:\S+ ){{0,3}}{_PLACE}s?\b|\b(?:your|their) (?:\w+ )?\W*¤"
    rf"|\b{_PLACE}s? (?:has|have|contains?|provides?|ships?)\b|\b(?:projek|repozytori)\w+|\bużytkownika\b"
    r"|项目|仓库|用户的"
)
# The file is the means, and not what is made: "Create the report with …".
_MEANS = re.compile(
    r"(?i)(?:\b(?:run(?:ning)?|read|see|follow(?:ing)?|with|via|us(?:e|ing)|per|uruchom|przeczytaj|zobacz)"
    r"|运行|阅读|参[考见])\W*(?:(?:python3?|node|bash) )?$"
)
_MADE = re.compile(
    r"(?i)\b(?:creat|generat|sav|writ|produc|output|add|plac|put|stor|scaffold|emit|export|utw[oó]r|zapis"
    r"|wygener|dodaj)\w*\b[^.;]*$"
    r"|(?:-o|--out\w*|>)[ =]*$|创建|生成|保存|写入|输出"
)
_OPTIONAL = re.compile(
    r"(?i)\bif (?:\S+ ){0,5}(?:exists?|present|available|has)\b|\boptional|\b(?:no|not \w+) `|jeśli istnieje"
    r"|\b(?:pending|planned|todo|not yet)\b|如果存在"
)
# "other-skill's `x.md`", "`other-skill` → `x.md`"
_OWNED = re.compile(r"(?<!this skill)(?<!the skill)(?:['’]s|` →)\s+[`*]{0,3}$")
# A project has scripts and assets too, so a bare mention of one proves nothing.
_DIRECTED = re.compile(
    r"(?i)\b(?:run|execut|invok|call|launch|read|see|load|open|follow|consult|us(?:e|ing)|cop(?:y|ie)|refer"
    r"|fill|bundled|with\W*$|via\W*$|from\W*$|template|helper|"
    r"python|node|bash|uv|uruch|wykon|wywoł|przeczyt|zobacz|użyj|otwórz|skopiuj)"
    r"|运行|执行|调用|阅读|读取|参[考见]|查看|使用|^\W*(?:\d+\W+)?(?:\w+(?: \w+){0,3}\W*[:：]\W*)?$"
)
_MOST_FOR_A_FILE = 20
_MOST_JUDGED = 1_000  # in one file; it bounds the time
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


def _may_be_a_file(link: str) -> bool:
    return bool(link and not _NOT_A_FILE.search(link)) or _ON_A_MACHINE.match(link) is not None


def check_references(bundle: Bundle, path: str, page: Page, outer: str = "") -> Iterator[Remark]:
    """One remark for each missing file, and one for all that leave the folder.

    A part of the skill in `outer` is installed with it, and so may use its files.
    """
    missing: dict[str, Reference] = {}
    outside: dict[str, Reference] = {}
    of_others: set[str] = set()
    for one in islice(astray_in(bundle, path, page), _MOST_JUDGED):
        targets = resolved(path, one.written)
        if one.written in outside or targets[0] in missing or _is_in(outer, bundle, targets[0]):
            continue
        if one.written in of_others or _is_owned(page, one):
            of_others.add(one.written)  # once the text has said whose it is, it need not say so again
        elif _leaves(bundle, page, one, targets):
            outside[one.written] = one
        elif not targets[0].startswith(("..", "/")) and _is_meant(bundle, page, one, targets[0]):
            missing[targets[0]] = one
        if len(missing) >= _MOST_FOR_A_FILE:
            break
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


def astray_in(bundle: Bundle, path: str, page: Page) -> Iterator[Reference]:
    """What leads to no file of the skill. Most pages have nothing of the kind, and are never parsed."""

    def is_astray(written: str) -> bool:
        if written.removeprefix("./") in bundle.files:
            return False
        return _may_be_a_file(written) and not any(has(bundle, one) for one in resolved(path, written))

    if any(is_astray(one or other) for one, other in set(_LINK_TARGET.findall(page.text, page.body_start))):
        yield from (Reference(link.start, link.text, True) for link in page.links if is_astray(link.text))
    if path == bundle.main:
        paths = _written_paths(bundle, page)
        yield from (one for one in paths if is_astray(one.written) and not page.link_at(one.position))


def _written_paths(bundle: Bundle, page: Page) -> Iterator[Reference]:
    done = page.body_start
    for hint in islice(_PATH_START.finditer(page.text, page.body_start), 5 * _MOST_JUDGED):
        if hint.start() < done:
            continue
        # Most name a file that is there.
        start = max(hint.start() - 30, done)
        usual = page.text[start : hint.start()].rpartition("`")[2].rpartition("(")[2]
        rest = _REST_OF_A_PATH.match(page.text, hint.start())
        if rest and usual + rest[0] in bundle.files:
            done = rest.end()
            continue
        found = next(
            (m for m in _WRITTEN_PATH.finditer(page.text, start, hint.end() + 300) if m.end() > hint.end()),
            None,
        )
        if found is None or found.start() > hint.start():
            continue
        done = found.end()
        first = found[2].removeprefix("./").partition("/")[0]
        if found[1] or first in (*_USUAL, "..") or first in bundle.folders:
            yield Reference(found.start(), found[2], False, bool(found[1]))


def resolved(source: str, written: str) -> list[str]:
    """From the file's own folder, and from the skill's root, as the specification advises."""
    target = unquote(written.partition("#")[0].partition("?")[0]).replace("\\", "/")
    target = re.sub(r":\d+(?:-\d+)?$", "", target) if ":" in target else target
    folder = source.rpartition("/")[0]
    from_root = posixpath.normpath(target)
    return [posixpath.normpath(posixpath.join(folder, target)), from_root] if folder else [from_root]


def has(bundle: Bundle, path: str) -> bool:
    return path in bundle.files or (
        any(path in known for known in (bundle.folders, bundle.links, bundle.refusals, ["."]))
        or path.startswith(tuple(f"{one}/" for one in (*bundle.left_out, *bundle.links)))
    )


def _leaves(bundle: Bundle, page: Page, one: Reference, targets: list[str]) -> bool:
    if _ON_A_MACHINE.match(one.written):
        return not _is_example(page, one)
    if not targets[0].startswith(".."):
        return one.is_link and targets[-1].startswith("..") and _exists(bundle, targets[-1])
    if one.is_link or one.is_surely_ours:
        return _exists(bundle, targets[0]) or not _is_example(page, one)
    if _exists(bundle, targets[0]):
        return page.block_at(one.position) is None or _is_command(page, one)
    # `../x` in code is usually an import in the user's project. A sentence that says to open it is not.
    before = page.sentence_at(one.position)[0]
    is_order = re.search(
        r"(?i)\b(?:read|see|load|run|follow|open|przeczytaj|zobacz|uruchom)\b|阅读|参见|运行", before
    )
    return bool(is_order) and not (
        page.block_at(one.position) or _is_example(page, one) or _is_theirs(page, one)
    )


def _is_in(outer: str, bundle: Bundle, target: str) -> bool:
    full = os.path.abspath(os.path.join(bundle.root, target)) if outer and target.startswith("..") else ""
    return bool(full) and full.startswith(os.path.join(os.path.abspath(outer), "")) and os.path.exists(full)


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
        return not _is_made(page.sentence_at(one.position)[0])
    if one.is_link:
        is_file = re.search(r"\.\w{1,8}$", target) is not None
        if first in _USUAL or first in bundle.folders:
            return is_file or (first in _USUAL and "/" in one.written)
        return is_file and not _is_theirs(page, one) and ("/" not in target or _is_like_ours(target))
    if page.block_at(one.position):
        if not (_is_command(page, one) and posixpath.dirname(target) in bundle.folders):
            return False
    elif not _is_pointed_at(page, one, first):
        return False
    if posixpath.basename(target).startswith(".") or _is_theirs(page, one):
        return False
    return (first in bundle.folders or first in _USUAL) and not _is_nearby(bundle, page, one, target)


def _is_owned(page: Page, one: Reference) -> bool:
    is_bare = not (one.is_link or one.is_surely_ours or one.written.startswith(".."))
    return is_bare and _OWNED.search(page.text[max(one.position - 40, 0) : one.position]) is not None


def _is_pointed_at(page: Page, one: Reference, first: str) -> bool:
    before = page.sentence_at(one.position)[0]
    # In a table, what follows a command is its result.
    is_result = before.lstrip().startswith("|") and "`" in before.rpartition("|")[0]
    is_directed = not is_result and _DIRECTED.search(before.rpartition("|")[2]) is not None
    return is_directed or first not in ("scripts", "assets")


def _is_nearby(bundle: Bundle, page: Page, one: Reference, target: str) -> bool:
    """Is it a file of the plugin or project around the skill, or of a skill that the text names?"""
    if any(_exists(bundle, "../" * up + target) for up in range(1, 6)):
        return True
    around = page.text[max(one.position - 300, page.body_start) : one.position + 200]
    return any(_exists(bundle, f"../{word}/{target}") for word in set(re.findall(r"[\w-]{3,64}", around)))


def _is_like_ours(target: str) -> bool:
    return not re.match(r"(?:src|app|lib|tests?|e2e|packages|docs?|\.[\w-]+)/", target)


def _is_example(page: Page, one: Reference) -> bool:
    if _STAND_IN.search(one.written) or _EXAMPLE.search(page.sentence_at(one.position)[0]):
        return True
    is_under_example = _EXAMPLE_HEADING.fullmatch(page.heading_over(one.position).rstrip(":")) is not None
    return _EXAMPLE.search(page.lead_in(one.position)[-60:]) is not None or (
        is_under_example and not one.is_link
    )


def _is_theirs(page: Page, one: Reference) -> bool:
    before, after = page.sentence_at(one.position)
    near = f"{before[-50:]}¤{after[len(one.written) :][:40]} {page.lead_in(one.position)[-120:]}"
    return bool(_THEIRS.search(near) or _is_made(before) or _OPTIONAL.search(before + after))


def _is_made(before: str) -> bool:
    return bool(_MADE.search(before)) and not _MEANS.search(before)


def _is_command(page: Page, one: Reference) -> bool:
    block = page.block_at(one.position)
    before = page.sentence_at(one.position)[0]
    return bool(block and block.text in _SHELLS and _RUNNER.fullmatch(before))


def near_miss(bundle: Bundle, target: str) -> str | None:
    """The file that differs only in case, and so is found on macOS and Windows alone."""
    alike = [path for path in bundle.files if len(path) == len(target) and path.lower() == target.lower()]
    return alike[0] if len(alike) == 1 else None


def _hint(bundle: Bundle, target: str) -> str:
    name = posixpath.basename(target).lower()
    like = near_miss(bundle, target) or next(
        (p for p in bundle.files if posixpath.basename(p).lower() == name), None
    )
    return f" Is {like} meant?" if like and like != MAIN else ""
