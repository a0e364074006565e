"""One commit of someone else's repository, as plain files. No hook, filter or submodule of it runs."""

import os
import re

from truegreen.core import limits, processes
from truegreen.core.errors import InputError
from truegreen.core.text import one_line
from truegreen.git.program import NO_SIDE_EFFECTS, invocation
from truegreen.git.repo import Repo
from truegreen.git.writing import Writer

_SECONDS = 600
_MOST_BYTES = 2048 * limits.MIB
_LONGEST_LISTING = 32 * limits.MIB


def without_http_login(address: str) -> str:
    """An SSH user's name is part of the address, and no secret."""
    return re.sub(r"(?i)(https?://)[^/\s]*@", r"\1", address)


def snapshot(address: str, ref: str | None, folder: str) -> str:
    """Into a new folder. Gives the commit."""
    shown = without_http_login(address)
    if address.startswith("-") or not re.fullmatch(r"[^\s:*+-][^\s:*]*", ref or "HEAD"):
        raise InputError(f"{shown}#{ref or ''} is not an address with a branch, tag or commit.")
    os.makedirs(folder)
    writer, repo = Writer(folder), Repo(folder)
    try:
        writer.run("init", "--quiet", "--template=")
    except OSError as error:
        raise InputError(f"git is needed to fetch {shown}, and did not start: {error.strerror}.") from error
    failure = _fetch(folder, "--depth=1", "--no-tags", "--", address, ref or "HEAD")
    wanted = "FETCH_HEAD"
    # A short hash, or a server that gives no single commit.
    if failure and (re.fullmatch(r"[0-9a-f]{7,64}", ref or "") or "shallow" in failure):
        failure = _fetch(folder, "--tags", "--", address, "HEAD", "+refs/heads/*:refs/remotes/*")
        wanted = ref or wanted
    if failure:
        raise InputError(f"Cannot fetch {shown}: {without_http_login(failure)}")
    commit = repo.resolve(wanted)
    if commit is None:
        raise InputError(f"{shown} has no commit {ref}.")
    listing = repo.run("ls-tree", "-r", "--long", commit, at_most=_LONGEST_LISTING) or b""
    size = sum(map(int, re.findall(rb"(?m)^\d+ blob \w+ +(\d+)\t", listing)))
    if len(listing) == _LONGEST_LISTING or size > _MOST_BYTES:
        raise InputError(f"{shown} is too large to unpack. Clone the skill's folder, and add it by its path.")
    os.makedirs(os.path.join(folder, ".git", "info"), exist_ok=True)
    with open(os.path.join(folder, ".git", "info", "attributes"), "w", encoding="utf-8") as file:
        file.write("* -filter -text -ident -working-tree-encoding\n")
    writer.run("checkout", "--quiet", "--no-recurse-submodules", "--detach", commit)
    return commit


def _fetch(folder: str, *args: str) -> str:
    """Why it failed, if it did."""
    settings = (*NO_SIDE_EFFECTS, "-c", "maintenance.auto=false")
    command, env = invocation((*settings, "fetch", "--quiet", "--no-recurse-submodules", *args))
    done = processes.run(command, folder, {"GIT_ALLOW_PROTOCOL": "https:http:ssh:git:file"} | env, _SECONDS)
    if done.code is None:
        return f"it did not finish in {_SECONDS} s."
    return (one_line(done.errors)[:300] or f"git ended with code {done.code}.") if done.code else ""
