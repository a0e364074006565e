"""Runs any suite behind the proxy."""

import os
import re
import shlex
import shutil
import socket
import tempfile
from collections import defaultdict, deque
from collections.abc import Callable
from contextlib import suppress

import msgspec

from truegreen.api.coverage.traffic.gathering import log_folder, logs_in
from truegreen.api.coverage.traffic.log import read_log
from truegreen.api.coverage.traffic.model import Credentials, Exchange, Traffic
from truegreen.api.coverage.traffic.proxy import WRITES, Proxy
from truegreen.api.coverage.traffic.pytest_names import TestNames
from truegreen.api.document.fetching import TOKEN
from truegreen.api.document.model import Document
from truegreen.api.document.showing import shown
from truegreen.api.project import Project
from truegreen.core import addresses, processes
from truegreen.core.errors import InputError
from truegreen.core.secret_variables import OURS
from truegreen.core.text import counted
from truegreen.runs.place import Place

_LAST_LINES = 25


class Command(msgspec.Struct, frozen=True):
    words: list[str]
    variable: str  # that the suite takes the API's address from
    seconds: float


def target_of(document: Document, project: Project, given: str | None, variable: str) -> str:
    """A document's own server is often production, so it serves only where that is plainly what is meant."""
    named = given or os.environ.get(variable) or project.settings.base_url
    near = (
        one
        for one in document.servers
        if addresses.is_loopback(one) or addresses.origin(one) == addresses.origin(document.source)
    )
    target = named or next(filter(addresses.is_url, near), None)
    if not target:
        raise InputError(f"Say where the API is, with --base-url, the variable {variable} or `api.base_url`.")
    if not addresses.is_url(target) or not addresses.origin(target)[1]:
        raise InputError(
            f"The API's address must be like http://localhost:8000/api, and {shown(target)} is not."
        )
    return target


def record(
    command: Command, target: str, project: Project, credentials: Credentials, tell: Callable[[str], None]
) -> Traffic:
    _check_reach(target)
    old_logs = _logs(project)
    with tempfile.TemporaryDirectory(prefix="truegreen-") as folder, processes.interruptible():
        names = TestNames(folder)
        proxy = Proxy(target, _may_write(target), credentials, names.current)
        with proxy.serving():
            address = _through(proxy, target)
            title = shown(shlex.join(command.words))
            tell(f"Running {title} with {command.variable}={shown(address)}, which leads to {proxy.origin}.")
            finished = _run(command, {command.variable: address, **names.variables()})
    traffic = proxy.traffic
    traffic.sources, traffic.command_exit_code = [title], -1 if finished.code is None else finished.code
    lines = f"{finished.output}\n{finished.errors}".strip().splitlines()
    redactor = traffic.redactor()
    for line in (
        lines[-_LAST_LINES:] if traffic.command_exit_code else finished.output.strip().splitlines()[-1:]
    ):
        tell(f"  {redactor.mask(line)[:500]}")
    if finished.code is None:
        traffic.warnings.append(f"The command was stopped after {command.seconds:g} s. Raise --timeout.")
    elif finished.code:
        traffic.warnings.append(f"The command failed with exit code {finished.code}.")
    if proxy.refused:
        traffic.warnings.append(
            f"truegreen refused {counted(proxy.refused, 'request')} that would write to {proxy.origin}. "
            f"Set {WRITES}={addresses.origin(target)[1]} if that API is yours to change."
        )
    if proxy.failure:
        traffic.warnings.append(f"{proxy.origin} did not always answer: {shown(proxy.failure)}")
    if not traffic.exchanges and not proxy.refused and not proxy.failure:
        traffic.warnings.append(
            f"The suite must take the API's address from {command.variable}. If it reads another variable, "
            "name that with --variable."
        )
    if not _name_from_logs(traffic, [path for path, _ in _logs(project) - old_logs]) and names.was_parallel:
        traffic.warnings.append("Tests ran at the same time, so some requests have no test's name.")
    return traffic


def _may_write(target: str) -> bool:
    """The rule of generated suites, which behind the proxy see only loopback."""
    allowed = re.split(r"[\s,]+", os.environ.get(WRITES, "").lower())
    return addresses.is_loopback(target) or addresses.origin(target)[1] in allowed


def _check_reach(target: str) -> None:
    try:
        socket.create_connection(addresses.origin(target)[1:], 30).close()
    except (OSError, UnicodeError) as error:
        reason = getattr(error, "strerror", "") or error
        raise InputError(
            f"Cannot reach the API at {addresses.host_of(target)}: {reason}. "
            "Start it, or give its address with --base-url."
        ) from error


def _through(proxy: Proxy, target: str) -> str:
    """The same address, with our host in it."""
    parts = addresses.split(target)
    assert parts is not None
    user, at, _ = parts.netloc.rpartition("@")
    return parts._replace(scheme="http", netloc=f"{user}{at}{addresses.host_of(proxy.url)}").geturl()


def _run(command: Command, variables: dict[str, str]) -> processes.Finished:
    env = {name: value for name, value in os.environ.items() if name not in (*OURS, TOKEN)} | variables
    direct = ",".join(filter(None, (env.get("no_proxy") or env.get("NO_PROXY"), "127.0.0.1")))
    env |= {} if direct.startswith("*") else {"no_proxy": direct, "NO_PROXY": direct}
    program, *arguments = command.words
    try:
        return processes.run(
            [shutil.which(program) or program, *arguments], os.getcwd(), env, command.seconds
        )
    except OSError as error:
        advice = " Write its words apart, without quotes around them all." * (" " in program)
        raise InputError(f"Cannot start {shown(program)}: {error.strerror}.{advice}") from error


def _logs(project: Project) -> set[tuple[str, int]]:
    with suppress(OSError):
        return {(path, os.stat(path).st_mtime_ns) for path in logs_in(log_folder(project))}
    return set()


def _name_from_logs(traffic: Traffic, paths: list[str]) -> bool:
    """A generated suite says itself which test sent a request, and whether that was set-up."""

    def key(one: Exchange) -> tuple[str, str, int]:
        return one.method, one.url.split("/", 3)[-1], one.status

    logged, twins = Traffic(), defaultdict[tuple[str, str, int], deque[Exchange]](deque)
    for path in sorted(paths):
        read_log(Place(path), logged)
    for one in logged.exchanges:
        twins[key(one)].append(one)
    for one in traffic.exchanges:
        if waiting := twins[key(one)]:
            # Workers interleave, so of two like requests take the one with the same answer.
            twin = next(
                (it for it in waiting if (it.body, it.has_credentials) == (one.body, one.has_credentials)),
                waiting[0],
            )
            waiting.remove(twin)
            one.test, one.role, one.ref = twin.test, twin.role, twin.ref
    return bool(logged.exchanges)
