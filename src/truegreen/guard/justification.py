"""Whether an app commit really brings in the value that a test now expects."""

import html
import re
from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from itertools import permutations

import msgspec

from truegreen.git.log import Commit, commits_between
from truegreen.git.patch import Hunk
from truegreen.guard.revisions import Revisions, commit_named
from truegreen.testcode import terms
from truegreen.testcode.roles import PROSE
from truegreen.testcode.terms import Term

_TRAILER = re.compile(r"(?im)^justified-by:[ \t]*(\S+)")
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # Chinese and Japanese, where each character counts as a word
_TOKEN = re.compile(rf"\d+(?:[.,]\d+)*|[{_UNSPACED}]|[^\W\d_{_UNSPACED}]+")
_COMMENT = re.compile(r"^\s*(?://|#(?![\w-]+\s*\{)|/\*|\*|<!--|\{#).*|\s(?://|#)\s.*|/\*.*?\*/|<!--.*?-->")
_LONG_COMMENT = re.compile(
    r"""(?sm)^\s*("{3}).*?\1|\{%-? *comment.*?endcomment *-?%\}|\{#.*?#\}|<!--.*?-->|^\s*/\*.*?\*/"""
)
_CASES = {"upper": str.upper, "lower": str.lower, "title": str.title, "cap(?:italize|first)": str.capitalize}
_HOLE = re.compile(
    r"""\{\{.*?\}\}|\{%.*?%\}|<%.*?%>|[$#]?\{(?![^{}]*[\w"']: )[^{}]*\}"""
    r"|%\(\w+\)\w|%[sd]|</?\w[^<>]*>"
)
_QUOTED = re.compile(r"""'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"|`((?:[^`\\]|\\.)*)`""")
_LOGS = re.compile(r"\b(?:console|logger|logging|log)\.\w+\(|^\s*print\(")
_PLURAL = re.compile(r"(?:\{\w+, *(?:plural|select),\s*)?(?:=\d+|zero|one|two|few|many|other) *\{([^{}]*)\}")
_CODE = re.compile(r"[=;(){}]")


class Justification(msgspec.Struct, frozen=True):
    commit: Commit
    hunk: Hunk


def cited_commits(
    revisions: Revisions, named: tuple[str, ...], is_app: Callable[[str], bool], warnings: list[str]
) -> list[Commit]:
    """Those that flags and trailers name, each with only its hunks in the app."""
    repo = revisions.repo
    shas = [commit_named(repo, revision, "--justified-by") for revision in named]
    span = f"{revisions.base}..{revisions.tip}"
    for revision in _TRAILER.findall(
        repo.text("log", "--format=%B", span) if revisions.base != revisions.tip else ""
    ):
        if sha := repo.resolve(revision):
            shas.append(sha)
        else:
            warnings.append(
                f"Justified-by: {revision} names no commit in this repository, so it justifies nothing."
            )
    commits = []
    for sha in dict.fromkeys(shas):
        is_merge = repo.resolve(f"{sha}^2") is not None
        parts = commits_between(repo, [f"{sha}^1..{sha}"] if is_merge else [f"{sha}^!"])[0]
        hunks = tuple(hunk for part in parts for hunk in part.hunks if is_app(hunk.path))
        if not any(tip and repo.is_ancestor(sha, tip) for tip in (revisions.tip, revisions.target)):
            warnings.append(
                f"Commit {sha[:10]} is not in the history of this change, so it justifies nothing."
            )
        elif not hunks:
            warnings.append(f"Commit {sha[:10]} changes no file of the app, so it justifies nothing.")
        else:
            commits.append(Commit(sha, repo.text("log", "-1", "--format=%B", sha), hunks))
    return commits


def justified(values: list[tuple[Term, Term]], commits: list[Commit]) -> Justification | None:
    """Every changed value needs a commit; the first one is cited."""
    pairs = [pair for old, new in values for pair in _texts(old, new)]
    found = [
        next((Justification(c, hunk) for c in commits if pair and (hunk := _introduces(c, *pair))), None)
        for pair in pairs
    ]
    return found[0] if found and all(found) else None


def _texts(old: Term, new: Term) -> list[tuple[str, str] | None]:
    """None for a value that the source does not tell."""
    if old.op in ("list", "object") and old.op == new.op:
        a, b = (
            [part for part in terms.inside(one) if part.op not in ("list", "object")] for one in (old, new)
        )
        fresh = [part for part in b if part.text not in (one.text for one in a)]
        gone = " ".join(_words(part) or "" for part in a if part.text not in (one.text for one in b))
        return [(gone, words) if (words := _words(part)) else None for part in fresh] or [None]
    before, after = _words(old), _words(new)
    return [(before or "", after) if after else None]


def _words(term: Term) -> str | None:
    if term.op == "pattern":
        return (
            re.sub(r"\\[a-zA-Z][+*]?|\.[*+]|[\^$](?<!\\\$)|\\", " ", term.value[0].replace("\\.", "."))
            if "|" not in term.text
            else None
        )
    if term.op == "join":
        return " ".join(terms.spelled(part.value) for part in term.parts if part.op == "const")
    return terms.spelled(term.value) if term.op == "const" and type(term.value) in (str, int, float) else None


def _shown(lines: list[str], path: str) -> str:
    """What can reach a page: strings, text between tags, and numbers. Not names, comments or logs."""
    if path.endswith(PROSE):
        return "\n".join(line.lstrip("#*-> ") for line in lines)
    pieces: list[str] = []
    for line in (_COMMENT.sub("", line) for line in _without_long_comments(lines) if not _LOGS.search(line)):
        start = len(pieces)
        line = re.sub(r"\\u([\da-fA-F]{4})", lambda code: chr(int(code[1], 16)), line)
        pieces += ["".join(groups) for groups in _QUOTED.findall(line)]
        pieces += [
            "".join(groups)
            for groups in re.findall(r"(?<![=-])>([^<>]+)(?:<|$)|^([^<>=]+)<", _HOLE.sub(_unless_tag, line))
        ]
        outside = _QUOTED.sub(" ", line)
        is_code = path.endswith(".py") or _CODE.search(_HOLE.sub("", outside))
        pieces += re.findall(r"(?<![\w.])\d[\d_]*(?:\.\d+)?", outside) if is_code else [outside]
        changes = [change for word, change in _CASES.items() if re.search(rf"(?i)[|.]\s*(?:to)?{word}", line)]
        pieces += [change(piece) for piece in pieces[start:] for change in changes]
    return "\n".join(
        html.unescape(_HOLE.sub(" ", re.sub(r"(?<=\d)_(?=\d)", "", _PLURAL.sub(r" \1 ", piece))))
        for piece in dict.fromkeys(pieces)
    )


def _without_long_comments(lines: list[str]) -> list[str]:
    return _LONG_COMMENT.sub("", "\n".join(lines)).split("\n")


def _unless_tag(hole: re.Match[str]) -> str:
    return hole[0] if hole[0].startswith("<") else " "


def _forms(token: str) -> set[str]:
    """An amount may be kept in cents, and a percentage as a fraction."""
    if not token[0].isdigit():
        return {token}
    plain = re.sub(r",(?=\d{3}\b)", "", token).replace(",", ".")
    if plain.count(".") > 1:
        return {token}
    return {f"{Decimal(plain).normalize():f}"}


def _scaled(token: str, text: str) -> set[str]:
    (form,) = _forms(token)
    if not re.fullmatch(r"\d+(?:\.\d+)?", form):
        return {form, form.removesuffix("s")}  # code often appends a plural's ending
    factors = [
        "1",
        *["100"] * bool(re.search(r"[.,]\d\d$", token)),
        *["0.01"] * bool(re.search(rf"{re.escape(token)}\s*%", text)),
    ]
    return {f"{(Decimal(form) * Decimal(factor)).normalize():f}" for factor in factors}


def _counted(text: str) -> Counter[str]:
    return Counter(form for token in _TOKEN.findall(text) for form in _forms(token))


def _introduces(commit: Commit, old: str, new: str) -> Hunk | None:
    added = {hunk: _shown(hunk.added, hunk.path) + _route(hunk, new) for hunk in commit.hunks}
    before = "\n".join(_shown(hunk.removed, hunk.path) for hunk in commit.hunks)
    gained, lost = (a - b for a, b in permutations(map(_counted, ("\n".join(added.values()), before))))
    known, tokens = _TOKEN.findall(old), _TOKEN.findall(new)
    dropped = [token for token in known if token not in tokens]
    if not (fresh := [token for token in tokens if token not in known]):
        return _rearranges(added, before, old, new, bool(dropped) and all(token in lost for token in dropped))
    # The words may come from several strings, as a template or a concatenation joins them.
    if not all(_scaled(token, new) & gained.keys() for token in fresh):
        return None
    # Where the app keeps the old amount in cents, the new one must be in cents too.
    in_cents = [token for token in dropped if (_scaled(token, old) - _forms(token)) & lost.keys()]
    if in_cents and any(
        (others := _scaled(token, new) - _forms(token)) and not others & gained.keys()
        for token in fresh
        if token[0].isdigit()
    ):
        return None
    holder = max(
        added,
        key=lambda hunk: sum(bool(_scaled(token, new) & _counted(added[hunk]).keys()) for token in fresh),
    )
    # Any commit has words and numbers, so they must replace the old ones, or be a whole string of the value.
    replaces_old = any(_scaled(token, old) & _counted(before).keys() for token in dropped)
    forms = {form for token in tokens for form in _scaled(token, new)}
    strings = [
        line
        for line in added[holder].split("\n")
        if re.search(r"[^\d\s.]", line) and _counted(line).keys() & forms
    ]
    return holder if replaces_old or any(_counted(line).keys() <= forms for line in strings) else None


def _route(hunk: Hunk, value: str) -> str:
    """Where files are routes, moving one changes a URL."""
    is_moved = hunk.status in ("renamed", "added") and "/" in value
    return "".join(
        f"\n{part}" for part in re.split(r"[/.]", hunk.path) if is_moved and part not in hunk.old_path
    )


def _rearranges(
    added: dict[Hunk, str], before: str, old: str, new: str, dropped_the_words: bool
) -> Hunk | None:
    """No word is new: some were dropped or reordered, or only the punctuation changed."""
    was, now = ("".join(text.split()) for text in (old, new))
    for hunk, text in added.items():
        strings = [
            one
            for line in text.split("\n")
            if len(one := "".join(line.split())) > 1 and line not in before.split("\n")
        ]
        if now in strings or any(one in now and (dropped_the_words or one not in was) for one in strings):
            return hunk
    return None
