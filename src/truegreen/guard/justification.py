"""Whether an app commit really brings in the value that a test now expects."""

import html
import re
from collections import Counter
from collections.abc import Callable
from decimal import Decimal

import msgspec

from truegreen.git.log import Commit, commits_between
from truegreen.git.patch import Hunk
from truegreen.guard.revisions import Revisions, commit_named
from truegreen.testcode import terms
from truegreen.testcode.terms import Term

_TRAILER = re.compile(r"(?im)^justified-by:[ \t]*(\S+)")
_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+")
_COMMENT = re.compile(r"^\s*(?://|#(?![\w-]+\s*\{)|/\*|\*|<!--|\{#).*|\s(?://|#)\s.*|/\*.*?\*/|<!--.*?-->")
_HOLE = re.compile(r"\{\{.*?\}\}|\{%.*?%\}|<%.*?%>|[$#]?\{[^{}]*\}|%\(\w+\)\w|%[sd]|</?\w[^<>]*>")
_QUOTED = re.compile(r"""'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"|`((?:[^`\\]|\\.)*)`""")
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
    return terms.spelled(term.value) if term.op == "const" else None


def _shown(lines: list[str]) -> str:
    """What of these lines can reach a page: strings, text between tags, and numbers. Not names or comments."""
    pieces = []
    for line in (_COMMENT.sub("", line) for line in lines):
        pieces += ["".join(groups) for groups in _QUOTED.findall(line)]
        pieces += ["".join(groups) for groups in re.findall(r"(?<![=-])>([^<>]+)(?:<|$)|^([^<>=]+)<", line)]
        outside = _QUOTED.sub(" ", line)
        pieces += (
            re.findall(r"(?<![\w.])\d[\d_]*(?:\.\d+)?|\b(?:true|false)\b", outside)
            if _CODE.search(_HOLE.sub("", outside))
            else [outside]
        )
    return "\n".join(
        html.unescape(_HOLE.sub(" ", re.sub(r"(?<=\d)_(?=\d)", "", piece))) for piece in dict.fromkeys(pieces)
    )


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
        return {form}
    factors = [
        "1",
        *["100"] * bool(re.search(r"[.,]\d\d$", token)),
        *["0.01"] * bool(re.search(rf"{re.escape(token)}\s*%", text)),
    ]
    return {f"{(Decimal(form) * Decimal(factor)).normalize():f}" for factor in factors}


def _counted(text: str) -> Counter[str]:
    return Counter(form for token in _TOKEN.findall(text) for form in _forms(token))


def _introduces(commit: Commit, old: str, new: str) -> Hunk | None:
    added = {hunk: _shown(hunk.added) for hunk in commit.hunks}
    before, after = "\n".join(_shown(hunk.removed) for hunk in commit.hunks), "\n".join(added.values())
    gained, lost = _counted(after) - _counted(before), _counted(before) - _counted(after)
    known = _TOKEN.findall(old)
    fresh = [_scaled(token, new) for token in _TOKEN.findall(new) if token not in known]
    if fresh:
        # The words may come from several strings, as a template or a concatenation joins them.
        if not all(forms & gained.keys() for forms in fresh):
            return None
        holder = max(
            added, key=lambda hunk: sum(bool(forms & _counted(added[hunk]).keys()) for forms in fresh)
        )
        is_common = all(len(form) < 3 for forms in fresh for form in forms & gained.keys())
        replaces_old = any(
            _scaled(token, old) & _counted(_shown(holder.removed)).keys()
            for token in known
            if token not in new
        )
        return holder if replaces_old or not is_common else None
    # Nothing is new: words were dropped or reordered, or only the punctuation changed.
    dropped = [token for token in known if token not in _TOKEN.findall(new)]
    squeezed = "".join(new.split())
    for hunk, text in added.items():
        strings = [
            one
            for line in text.split("\n")
            if len(one := "".join(line.split())) > 1 and line not in before.split("\n")
        ]
        holds_it = (
            any(one in squeezed and one not in "".join(old.split()) for one in strings) or squeezed in strings
        )
        if holds_it or (
            dropped and all(token in lost for token in dropped) and any(one in squeezed for one in strings)
        ):
            return hunk
    return None
