"""Asks a server whether it is ready, until it is."""

import threading

from truegreen.core.addresses import origin
from truegreen.webapp.serving.plan import Wanted
from truegreen.webapp.serving.ports import open_on

_FIRST_PAUSE, _LONGEST_PAUSE = 0.05, 0.3


class Probe(threading.Thread):
    """In a thread, since a first answer can take as long as a build, and a death or Ctrl-C must not wait."""

    def __init__(self, wanted: Wanted, seconds: float) -> None:
        super().__init__(daemon=True)
        self._wanted, self._seconds = wanted, seconds
        self.ready, self.cancelled = threading.Event(), threading.Event()
        self.obstacle = f"nothing listens on port {wanted.port}"

    def run(self) -> None:
        pause = _FIRST_PAUSE
        while not self._is_ready():
            if self.cancelled.wait(pause):
                return
            pause = min(pause * 1.3, _LONGEST_PAUSE)
        self.ready.set()

    def _is_ready(self) -> bool:
        ready, port = self._wanted.ready, self._wanted.port
        if ready is None:
            return open_on(port) is not None
        url = f"http://localhost:{port}{ready}" if ready.startswith("/") else ready
        _, host, port = origin(url)
        if host != "localhost":
            return self._answers(url, None)
        # A hosts file need not list ::1 for localhost, as browsers do.
        address = open_on(port)
        return address is not None and self._answers(url, address)

    def _answers(self, url: str, address: str | None) -> bool:
        import httpx

        if url not in self.obstacle:
            self.obstacle = f"{url} has not answered"
        try:
            asked = httpx.URL(url)
            # No proxy can reach our server, and a development certificate is self-signed.
            with httpx.stream(
                "GET",
                asked.copy_with(host=address) if address else asked,
                headers={"Host": asked.netloc.decode(), "Accept": "text/html,*/*"},
                timeout=self._seconds,
                trust_env=False,
                verify=False,
            ) as answer:
                self.obstacle = f"{url} answers {answer.status_code}"
                return answer.status_code < 404  # as for Playwright's webServer: a sign-in page is an answer
        except httpx.TimeoutException:
            return False
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            self.obstacle = f"{url} fails with “{str(error).rstrip('.')}”"
            return False
