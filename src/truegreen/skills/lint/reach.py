"""Which files SKILL.md leads to, in how many steps, and whether it says what to do with a script."""

import posixpath
import re
import string
from collections import defaultdict
from collections.abc import Iterator
from fnmatch import fnmatchcase
from itertools import islice
from urllib.parse import quote

from truegreen.bundle.assets import is_checklist, is_rubric
from truegreen.bundle.folder import MAIN, SCRIPT, Bundle
from truegreen.bundle.page import Page, is_markdown, row_at
from truegreen.core.remarks import Remark, remark
from truegreen.core.text import listed
from truegreen.skills.clients import CODEX_SETTINGS
from truegreen.skills.lint.catalogue import Kind
from truegreen.skills.lint.compatibility import is_fixture
from truegreen.skills.remarks import place, place_at

# For people, packagers and test runners, who find them by name.
_USUAL_NAME = re.compile(
    r"\.|licen[sc]e|notice|readme|changelog|migration|contributing|authors|copying|security|third.party"
    r"|acknowledg|credits|maintainers|codeowners|provenance|sbom|(?:skill|model)?[-_]?card\.\w+$"
    r"|(?:agents|claude|gemini|benchmark)\.md$|attribution|todo\b|roadmap\b|test[-_]prompts|test_"
    r"|(?:(?:package(?:-lock)?|tsconfig|plugin|_?meta(?:data)?)\.json|requirements.*\.txt|pyproject\.toml"
    r"|version|makefile|__\w+__\.py|conftest\.py)$"
)
_USUAL_ENDS = (".lock", ".sig", ".asc", ".sha256", "eval.json", "evals.json", "eval.jsonl", "evals.jsonl")
_USUAL_FOLDER = re.compile(r"(?:evals?|evaluations?|agents)/|(?:.*/)?(?:\.[^/]*|tests?|__tests__)/")
_GLOB = re.compile(r"[\w./-]*(?:\*|<[\w-]+>|\{[\w,.|-]+\}|\[[a-z-]+\]|\$\{?\w+\}?)[\w./*-]*\.\w+")
_RUN_OR_READ = re.compile(
    r"(?i)\b(?:(?:re-?)?run|execut|invok|call|launch|start|read|review|inspect|stud(?:y|ie)|open|cop(?:y|ie)"
    r"|adapt|import|sourc"
    r"|usage|command|cli\b|template|python|node\b|bash\b|uv\b|npx|pwsh"
    r"|uruch|wykon|wywoł|odpal|przeczyt|czytaj|przejrz|skopiuj|otwórz)|\b(?:use|using|via|with|see|użyj"
    r"|zobacz)\W+(?:\w+\W+){0,3}¤"
    r"|运行|执行|调用|阅读|读取|查看|参考|复制|使用|¤\S* +(?:\w+ +)?(?:--?[a-z]|<|\"|\$)"
    r"|\bby \W{0,2}¤|\bhook\b|\W--[a-z]"
)
_FEW = 100
_MOST_SCRIPTS = 20
_WORD = re.compile("[A-Za-z0-9_-]+")
_IN_A_NAME = frozenset(f"{string.ascii_letters}{string.digits}-_")
_WHOLE_IN_PROSE = re.compile(r"/(?![\w.-]*\w)")
_WHOLE_IN_CODE = re.compile(r"/?[\"'`]|/[*${]")
_A_FOLDER = ("({})", "`./{}`", "(./{})", "`{}` folder", "`{}` directory", "`{}` 目录")
_TREE = re.compile("[├└│]")
_PATH_CHARACTERS = r"(?<![\w./${}-])[\w./${}-]*"


def _is_found_by_name(path: str) -> bool:
    folder, slash, name = path.lower().rpartition("/")
    is_test = name.rpartition(".")[0].endswith((".test", "_test"))
    return bool(
        is_test
        or name.endswith(_USUAL_ENDS)
        or _USUAL_NAME.match(name)
        or _USUAL_FOLDER.match(folder + slash)
    )


def reached(bundle: Bundle) -> dict[str, str]:
    """For each file that can be reached, the first file that leads to it."""
    own = bundle.own_files
    roots = [
        bundle.main,
        *(path for path in own if path == CODEX_SETTINGS or is_checklist(path) or is_rubric(path)),
    ]
    source = dict.fromkeys(roots, bundle.main)
    # A folder's README needs no link, but may be its index.
    pending = {path for path in own if path.endswith("/README.md") or not _is_found_by_name(path)}
    pending.difference_update(source)
    # A skill's own parts are loaded like itself, so what they name is no second hop.
    parts = [f"{folder}/{MAIN}" for folder in bundle.nested if not is_fixture(folder)]
    parts += [path for path in own if path == "__init__.py"]  # a skill that is imported starts there
    queue = [*roots, *parts]
    for path in queue:
        if not pending:
            break
        if is_markdown(path) or bundle.is_text(path):
            found = sorted(_named_in(bundle, path, pending))
            source |= dict.fromkeys(found, bundle.main if path in parts else path)
            pending.difference_update(found)
            queue += found
    return source


def _named_in(bundle: Bundle, source: str, pending: set[str]) -> Iterator[str]:
    text, is_prose = bundle.text(source), is_markdown(source)
    # One pass over the text, where a search for each name would take too long.
    words = set(_WORD.findall(text)) if len(pending) > _FEW else None
    unnamed = []
    folders: dict[str, bool] = {"": False}

    def names_folder(folder: str) -> bool:
        if folder not in folders:
            folders[folder] = _names_folder(text, folder, is_prose) or names_folder(folder.rpartition("/")[0])
        return folders[folder]

    for path in pending:
        folder, _, name = path.rpartition("/")
        stem = name.rpartition(".")[0] or name
        is_named = (words is None or stem in words or not _WORD.fullmatch(stem)) and (
            (stem in text and (_has_word(text, name) or _names_stem(text, path, stem, is_prose)))
            or ((not name.isascii() or " " in name) and quote(name, errors="replace") in text)
            or (" " in name and name.replace(" ", "%20") in text)
        )
        if is_named or names_folder(folder):
            yield path
        else:
            unnamed.append(path)
    if unnamed and (source == bundle.main or not is_prose):
        globs = _globs_in(text)
        yield from (path for path in unnamed if any(fnmatchcase(f"/{path}", glob) for glob in globs))


def _words_at(text: str, word: str) -> Iterator[int]:
    at = text.find(word)
    while at >= 0:
        if not (
            (at and text[at - 1] in _IN_A_NAME) or text[at + len(word) : at + len(word) + 1] in _IN_A_NAME
        ):
            yield at
        at = text.find(word, at + 1)


def _has_word(text: str, word: str) -> bool:
    return word in text and next(_words_at(text, word), None) is not None


def _names_stem(text: str, path: str, stem: str, is_prose: bool) -> bool:
    """Code imports a module by its stem. In prose a plain word would be chance."""
    if is_prose and not re.search("[-_]", stem):
        return f"`{stem}`" in text or ("/" in path and path.rpartition(".")[0].replace("/", ".") in text)
    return any(not (is_prose and text.startswith(".", at + len(stem))) for at in _words_at(text, stem))


def _names_folder(text: str, folder: str, is_prose: bool) -> bool:
    name = folder.rpartition("/")[2]
    if name not in text:
        return False
    as_a_whole = _WHOLE_IN_PROSE if is_prose else _WHOLE_IN_CODE
    return any(
        as_a_whole.match(text, at + len(name)) and not _TREE.search(row_at(text, at, 60))
        for at in _words_at(text, name)
    ) or any(
        written.format(folder) in text
        for written in (*_A_FOLDER, *["`{}`"] * bool(re.search("[/_-]", folder)))
    )


def _globs_in(text: str) -> list[str]:
    words = set(re.findall(r"/[^\s`\"'()*<{\[$]{0,200}+[*<{\[$][^\s`\"'()]{0,80}", text))
    found = {one[0] for word in words if (one := _GLOB.search(word))}
    patterns = {re.sub(r"<.*?>|\$?\{.*?\}|\[.*?\]|\$\w+", "*", one).lstrip("./") for one in found}
    return [f"*/{one}" for one in patterns if re.search(r"\w", one.rpartition(".")[0])]


def check_reach(bundle: Bundle, source: dict[str, str]) -> Iterator[Remark]:
    lost: defaultdict[str, list[str]] = defaultdict(list)
    deep: defaultdict[str, list[str]] = defaultdict(list)
    for path in bundle.own_files:
        if source.get(path) == bundle.main or _is_found_by_name(path):
            continue
        if path not in source:
            lost[posixpath.dirname(path)].append(path)
        elif is_markdown(path) and is_markdown(through := source[path]) and through != bundle.main:
            deep[through] += [path] * (_points_to(bundle, through, path) and not _is_asset(path))
    for paths in lost.values():
        message = (
            f"Nothing leads from {bundle.main} to {listed(paths)}. Say there when to open it, or delete it."
        )
        yield remark(Kind.UNREFERENCED_FILE, message, *(place(bundle, path) for path in paths[:5]))
    for through, paths in deep.items():
        if paths:
            yield remark(
                Kind.REFERENCE_CHAIN,
                f"Only {through} leads to {listed(paths, 3)}. Agents often skim a second hop, so link to it "
                f"from {bundle.main}.",
                place_at(bundle, through, bundle.text(through).find(posixpath.basename(paths[0]))),
            )


def _points_to(bundle: Bundle, source: str, path: str) -> bool:
    """Where several folders have a file of this name, the name alone means the one beside the source."""
    (folder, name), text = posixpath.split(path), bundle.text(source)
    if name not in text:
        return False
    if folder == posixpath.dirname(source) or f"{posixpath.basename(folder)}/{name}" in text:
        return True
    return sum(one.endswith(f"/{name}") for one in bundle.files) <= 1


def _is_asset(path: str) -> bool:
    return path.startswith("assets/") or "templates/" in path


def check_scripts(bundle: Bundle, page: Page) -> Iterator[Remark]:
    unclear: dict[str, int] = {}
    for path in bundle.own_files:
        if len(unclear) == _MOST_SCRIPTS:
            break
        is_placed = path.startswith(("scripts/", "bin/")) or ("/" not in path and SCRIPT.search(path))
        if is_placed and (SCRIPT.search(path) or bundle.files[path].is_executable):
            name = posixpath.basename(path)
            mentions = list(islice(_words_at(page.text, name), 50))
            is_unsaid = mentions and not any(_says_intent(page, at, name) for at in mentions)
            if is_unsaid and not _is_used_otherwise(bundle, page, path):
                unclear[path] = mentions[0]
    if unclear:
        yield remark(
            Kind.SCRIPT_INTENT_UNCLEAR,
            f"{bundle.main} names {listed(unclear)} without saying whether to run it or read it. Give the "
            "command.",
            *(place_at(bundle, bundle.main, at) for at in list(unclear.values())[:3]),
        )


def _says_intent(page: Page, at: int, name: str) -> bool:
    row = row_at(page.text, at)
    marked = re.sub(rf"{_PATH_CHARACTERS}¤", "¤", row.replace(name, "¤"))
    if at < page.body_start or _RUN_OR_READ.search(marked) or (page.block_at(at) and not _TREE.search(row)):
        return True
    following = page.text[at : at + 400].split("\n")[1:3] * (not page.block_at(at))
    before = re.sub(rf"{_PATH_CHARACTERS}¤", "¤", "".join(page.sentence_at(at)).replace(name, "¤"))
    return bool(_RUN_OR_READ.search(f"{before}\n{page.lead_in(at)}\n{page.heading_over(at)}")) or any(
        one.lstrip().startswith("```") for one in following
    )


def _is_used_otherwise(bundle: Bundle, page: Page, path: str) -> bool:
    """Another script imports or starts it, or a command names it as a module or by a placeholder."""
    stem = posixpath.splitext(posixpath.basename(path))[0]
    command = rf"-m +[\w.]*\b{re.escape(stem)}\b|(?:python3?|node|bash|run) +\S*scripts/[<{{\[$]"
    use = rf"(?:import|from|require\(|source) *[^\n]{{0,80}}(?<![\w-]){re.escape(stem)}(?![\w-])"
    others = (bundle.text(one) for one in bundle.own_files if one != path and SCRIPT.search(one))
    return bool(re.search(command, page.text)) or any(
        stem in text and (posixpath.basename(path) in text or re.search(use, text)) for text in others
    )
