"""Whether an app commit really brings in the value that a test now expects."""

import re
from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from itertools import permutations

import msgspec

from truegreen.git.log import Commit, commits_between
from truegreen.git.patch import Hunk
from truegreen.guard.app_texts import TOKEN, fillings, shown, templates
from truegreen.guard.revisions import Revisions, commit_named
from truegreen.testcode import terms
from truegreen.testcode.terms import Term

_TRAILER = re.compile(r"(?im)^justified-by:[ \t]*(\S+)")
_NO_VALUE = re.compile(r"\b(?:undefined|null|None|NaN)\b|\[object |[{}]")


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
    shown_as = [pair for old, new in values for pair in _texts(old, new)]
    made_from = [pair for old, new in values for pair in _operands(old, new)]
    return _all_introduced(shown_as, commits) or _all_introduced(made_from, commits)


def _operands(old: Term, new: Term) -> list[tuple[str, str] | None]:
    """The changed numbers from which the test works out a value, as a rate is to a total."""
    pairs = [(terms.number_of(a), terms.number_of(b)) for a, b in terms.differences(old, new)]
    return [None if a is None or b is None else (terms.spelled(a), terms.spelled(b)) for a, b in pairs] or [
        None
    ]


def _all_introduced(pairs: list[tuple[str, str] | None], commits: list[Commit]) -> Justification | None:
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
    return Counter(form for token in TOKEN.findall(text) for form in _forms(token))


def _introduces(commit: Commit, old: str, new: str) -> Hunk | None:
    return _brings_the_words(commit, old, new) or _gives_it_a_hole(commit, old, new)


def _gives_it_a_hole(commit: Commit, old: str, new: str) -> Hunk | None:
    """The old text's own template became one with more holes, and the old holes keep what they held."""
    if _NO_VALUE.search(new):
        return None
    for hunk in commit.hunks:
        before, after = (templates(lines, hunk.path) for lines in (hunk.removed, hunk.added))
        was, now = (
            [found for one in own if one not in other and (found := fillings(one, text)) is not None]
            for own, other, text in ((before, after, old), (after, before, new))
        )
        if any(len(b) > len(a) and Counter(a) <= Counter(b) for a in was for b in now):
            return hunk
    return None


def _brings_the_words(commit: Commit, old: str, new: str) -> Hunk | None:
    added = {hunk: shown(hunk.added, hunk.path) + _route(hunk, new) for hunk in commit.hunks}
    before = "\n".join(shown(hunk.removed, hunk.path) for hunk in commit.hunks)
    gained, lost = (a - b for a, b in permutations(map(_counted, ("\n".join(added.values()), before))))
    known, tokens = TOKEN.findall(old), TOKEN.findall(new)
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
