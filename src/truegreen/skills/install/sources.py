"""Where a skill comes from: one of our names, a path or a git URL."""

import os
import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from urllib.parse import unquote

import msgspec

from truegreen.bundle.finding import shipped_skills, skill_folders, skills_in
from truegreen.bundle.folder import MAIN, Bundle, is_main
from truegreen.core.errors import InputError
from truegreen.core.paths import is_plain_relative, is_within
from truegreen.core.remarks import safe
from truegreen.core.text import counted, listed
from truegreen.git.snapshot import snapshot, without_http_login
from truegreen.skills.install.lock import SourceKind
from truegreen.skills.lint.header import name_problem

_URL = re.compile(r"(?:https?|ssh|git|file)://|[\w.-]+@[\w.-]+:")
# The address of a folder or a SKILL.md, as a browser shows it.
_PAGE = re.compile(r"(https://github\.com/[^/]+/[^/]+|https://.+?(?=/-/))(?:/-)?/(?:tree|blob)/([^/]+)/?(.*)")


class Source(msgspec.Struct, frozen=True):
    kind: SourceKind
    address: str
    ref: str | None = None
    path: str = "."

    def __str__(self) -> str:
        return without_http_login(self.address) + f"#{self.ref}" * bool(self.ref)


class Offer(msgspec.Struct, frozen=True):
    """One skill of a source."""

    name: str
    bundle: Bundle
    source: Source
    commit: str | None = None


def source_of(given: str) -> Source:
    if given in shipped_skills():
        return Source("shipped", "truegreen", path=given)
    address, _, ref = (given, "", "") if os.path.exists(given) else given.partition("#")
    if page := _PAGE.fullmatch(address):
        path = unquote(page[3]).removesuffix(MAIN).strip("/") or "."
        if path != "." and not is_plain_relative(path):
            raise InputError(f"The path {path} leaves its repository.")
        return Source("git", page[1], ref or unquote(page[2]), path)
    if _URL.match(address):
        return Source("git", address, ref or None)
    if os.path.isdir(address) and (ref or os.path.isfile(os.path.join(address, "HEAD"))):
        return Source("git", os.path.abspath(address), ref or None)
    if not os.path.exists(given):
        raise InputError(
            f"{without_http_login(given)} is no folder, no git URL and none of our skills "
            f"({', '.join(shipped_skills())})."
        )
    folder = os.path.dirname(given) if is_main(os.path.basename(given)) else given
    return Source("path", os.path.abspath(folder))


@contextmanager
def opened(source: Source, commit: str | None = None) -> Iterator[tuple[str, str | None]]:
    """Its top folder, and its commit."""
    if source.kind == "git":
        with tempfile.TemporaryDirectory(prefix="truegreen-", ignore_cleanup_errors=True) as scratch:
            # A skill at the top that has no name takes its repository's.
            name = re.split(r"[/:\\]", source.address.rstrip("/").removesuffix(".git"))[-1]
            top = os.path.join(os.path.realpath(scratch), name if is_plain_relative(name) else "skill")
            yield top, snapshot(source.address, commit or source.ref, top)
    elif source.kind == "shipped":
        yield os.path.dirname(next(iter(shipped_skills().values()))), None
    else:
        yield source.address, None


def offers_in(
    source: Source, top: str, commit: str | None, wanted: Sequence[str], every: bool
) -> list[Offer]:
    start = os.path.normpath(os.path.join(top, source.path))
    roots = skills_in(start) if source.kind == "path" else skill_folders(start)
    if source.kind == "git":
        roots = [root for root in roots if is_within(root, top)]
    outer = [root for root in roots if not any(root.startswith(one + os.sep) for one in roots)]
    offers = []
    for root in outer:
        bundle, path = Bundle(root), os.path.relpath(root, top).replace(os.sep, "/")
        # A linked SKILL.md mirrors a skill that is found in its own place too.
        if bundle.main not in bundle.links or len(outer) == 1:
            offers.append(Offer(_name_of(bundle), bundle, msgspec.structs.replace(source, path=path), commit))
    if not offers:
        raise InputError(f"{source} holds no skill{f' in {source.path}' * (source.path != '.')}.")
    return _chosen(source, offers, wanted, every)


def _chosen(source: Source, offers: list[Offer], wanted: Sequence[str], every: bool) -> list[Offer]:
    names = safe(listed(sorted({one.name for one in offers}), 30), 2_000)
    for word in wanted:
        if not any(word in (one.name, one.source.path) for one in offers):
            raise InputError(f"{source} has no skill {word}. It has {names}.")
    if not (wanted or every) and len(offers) > 1:
        raise InputError(
            f"{source} holds {counted(len(offers), 'skill')}: {names}. "
            "Choose with --skill NAME, or pass --all."
        )
    chosen: dict[str, Offer] = {}
    for one in (one for one in offers if not wanted or {one.name, one.source.path} & set(wanted)):
        if problem := name_problem(one.name):
            raise InputError(f"“{safe(one.name, 80)}” cannot be installed: a skill's name {problem}.")
        if (first := chosen.setdefault(one.name, one)) is not one:
            raise InputError(
                f"{source} has two skills named {one.name}. Choose by path: --skill {first.source.path} or "
                f"--skill {one.source.path}."
            )
    return list(chosen.values())


def _name_of(bundle: Bundle) -> str:
    return next((one for one in (bundle.name, bundle.folder_name) if not name_problem(one)), bundle.name)
