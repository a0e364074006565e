"""Runs a command between the start and the end of its servers."""

import os
import shutil
import subprocess
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

import msgspec

from truegreen.core.errors import InputError
from truegreen.core.paths import shown_path
from truegreen.core.processes import noting_signals
from truegreen.core.text import seconds
from truegreen.webapp.serving import logs, system
from truegreen.webapp.serving.household import Household, household
from truegreen.webapp.serving.plan import Plan, Wanted
from truegreen.webapp.serving.ports import holder_of, open_on
from truegreen.webapp.serving.readiness import Probe
from truegreen.webapp.serving.server import Server

# As a shell has them.
_CANNOT_RUN, _NOT_FOUND, _SIGNALLED = 126, 127, 128
_LOOK_SECONDS = 0.2


class Voice(msgspec.Struct, frozen=True):
    tell: Callable[[str], None]
    warn: Callable[[str, str], None]  # the message, and its label


def run_around(plan: Plan, voice: Voice) -> int:
    """The command's exit code. Raises InputError if a server does not come up."""
    program = plan.command[0]
    # One with a path may be what a server builds, so only a name is refused before they start.
    if not os.path.dirname(program) and not shutil.which(program):
        return _cannot_run(program, FileNotFoundError(), voice)
    taken = {wanted.port for wanted in plan.servers if open_on(wanted.port)}
    if taken and not plan.reuse:
        raise _taken(min(taken))
    with noting_signals() as signals, household(plan.grace) as home:
        run = _Run(plan, voice, home, signals)
        for wanted in plan.servers:
            run.bring_up(wanted)
        code = 0 if signals else run.command()
    return _SIGNALLED + signals[0] if signals else code


class _Run:
    def __init__(self, plan: Plan, voice: Voice, home: Household, signals: list[int]) -> None:
        self._plan, self._voice, self._home, self._signals = plan, voice, home, signals
        self._serving: list[Server] = []

    def bring_up(self, wanted: Wanted) -> None:
        if self._signals:
            return
        start, server = monotonic(), None
        if not open_on(wanted.port):
            server = Server(wanted, self._home, self._plan.logs)
        elif not self._plan.reuse:
            raise _taken(wanted.port)
        probe = Probe(wanted, self._plan.seconds)
        probe.start()
        try:
            while not probe.ready.wait(_LOOK_SECONDS):
                if self._signals:
                    return
                self._check_start(server, probe, monotonic() - start)
        finally:
            probe.cancelled.set()
        if server is None:
            self._voice.tell(f"Reusing what listens on port {wanted.port}.")
            return
        self._home.look()
        server.note_listeners()
        self._serving.append(server)
        took = seconds((monotonic() - start) * 1000)
        self._voice.tell(f"Port {wanted.port} is ready after {took}. Log: {shown_path(server.log)}")
        if server.is_out_of_reach():
            self._voice.warn(
                f"{server.name} left the serving to another program, which will run on.", "warning"
            )

    def _check_start(self, server: Server | None, probe: Probe, waited: float) -> None:
        self._home.look()
        for earlier in self._serving:
            if death := earlier.death():
                raise InputError(f"{earlier.name} {death} before the command ran. {logs.end_of(earlier.log)}")
        if server and (failure := server.failure_to_start()):
            raise InputError(f"{server.name} {failure} before it was ready. {logs.end_of(server.log)}")
        if waited >= self._plan.seconds:
            name, where = (server.name, server.elsewhere()) if server else ("The reused server", "")
            log = logs.end_of(server.log) if server else ""
            raise InputError(
                f"{name} was not ready in {self._plan.seconds:g} s: {logs.redactor().mask(probe.obstacle)}."
                f"{where} Check --port and --ready, or raise --timeout. {log}"
            )

    def command(self) -> int:
        program, *arguments = self._plan.command
        shares_terminal = system.has_terminal()
        try:
            # Windows finds npx.cmd for npx only through `which`.
            child, _ = self._home.start(
                [shutil.which(program) or program, *arguments],
                os.environ,
                **({} if shares_terminal else system.APART),
            )
        except OSError as error:
            return _cannot_run(program, error, self._voice)
        while child.poll() is None and not self._signals:
            self._home.look()
            self._report_deaths()
            with suppress(subprocess.TimeoutExpired):
                child.wait(_LOOK_SECONDS)
        if self._signals:
            if child.poll() is None:
                system.pass_on(self._signals[0], child, shares_terminal)
            with suppress(subprocess.TimeoutExpired):
                child.wait(self._plan.grace)
            return 0
        self._report_deaths()
        for server in self._serving if child.returncode else ():
            failed = f"The command {system.ending(child.returncode)}."
            self._voice.tell(f"{failed} {server.name} still ran. {logs.end_of(server.log)}")
        return child.returncode if child.returncode >= 0 else _SIGNALLED - child.returncode

    def _report_deaths(self) -> None:
        """The command runs on: it may have stopped the server on purpose, and its own report is wanted."""
        for server in list(self._serving):
            if death := server.death():
                self._serving.remove(server)
                self._voice.warn(
                    f"{server.name} {death} while the command ran. {logs.end_of(server.log)}", "error"
                )


def _taken(port: int) -> InputError:
    return InputError(
        f"Port {port} is already taken by {holder_of(port) or 'another program'}, which may be an old build. "
        "Choose another port, or pass --reuse to test what runs there."
    )


def _cannot_run(program: str, error: OSError, voice: Voice) -> int:
    shown = logs.redactor().mask(program)
    if not isinstance(error, FileNotFoundError):
        voice.warn(f"Cannot run {shown}: {error.strerror}.", "error")
        return _CANNOT_RUN
    hint = "Give its words unquoted after --, or use sh -c." if " " in program else "Check its name and PATH."
    voice.warn(f"There is no command {shown}. {hint}", "error")
    return _NOT_FOUND
