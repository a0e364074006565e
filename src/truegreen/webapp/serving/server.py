"""One server that we have started."""

import os
import subprocess
from time import monotonic

import psutil

from truegreen.core.processes import is_alive
from truegreen.core.text import one_line, shorten
from truegreen.webapp.serving import logs
from truegreen.webapp.serving.household import Household
from truegreen.webapp.serving.plan import Wanted
from truegreen.webapp.serving.ports import listening, open_on
from truegreen.webapp.serving.system import APART, ending

_HANDOVER_SECONDS = 2  # for `docker compose up -d` and its like to open the port after they return


class Server:
    def __init__(self, wanted: Wanted, household: Household, folder: str) -> None:
        self.port = wanted.port
        self.name = f"`{shorten(one_line(logs.redactor().mask(wanted.command)), 80)}`"
        self._listeners: list[psutil.Process] = []
        self._alone_since: float | None = None
        file, self.log = logs.open_log(folder, wanted.port)
        with file:
            self._launcher, self._family = household.start(
                wanted.command,
                {"PYTHONUNBUFFERED": "1", **os.environ},
                # Held open and silent: Vite, react-scripts and esbuild quit at the end of their input.
                stdin=subprocess.PIPE,
                stdout=file,
                stderr=subprocess.STDOUT,
                **APART,
            )

    def failure_to_start(self) -> str | None:
        """A launcher may well exit with 0, and leave the serving to another process."""
        code = self._launcher.poll()
        if code is None or (code == 0 and (self._family.living() or open_on(self.port))):
            return None
        self._alone_since = self._alone_since or monotonic()
        return ending(code) if code or monotonic() > self._alone_since + _HANDOVER_SECONDS else None

    def note_listeners(self) -> None:
        self._listeners = [one for one, _, port in listening(self._family.living()) if port == self.port]

    def is_out_of_reach(self) -> bool:
        return self._launcher.poll() is not None and not self._family.living()

    def death(self) -> str | None:
        """The port is only tried once a process has gone, since some servers log each connection."""
        code = self._launcher.poll()
        if any(map(is_alive, self._listeners)) or (code is None and not self._listeners):
            return None
        if open_on(self.port):
            self.note_listeners()  # a reloader has replaced it
            return None
        if code is None:
            # A shell takes a moment to pass on how its child ended.
            try:
                code = self._launcher.wait(0.2)
            except subprocess.TimeoutExpired:
                code = 0
        return ending(code) if code else f"no longer listens on port {self.port}"

    def elsewhere(self) -> str:
        places = {(address, port) for _, address, port in listening(self._family.living())}
        if any(port == self.port for _, port in places) and open_on(self.port):
            return ""
        shown = [f"[{one}]:{port}" if ":" in one else f"{one}:{port}" for one, port in sorted(places)[:3]]
        return f" It listens on {', '.join(shown)}." if shown else ""
