"""One site and one browser for all these tests, since starting Chromium is most of an inspection."""

import asyncio
import subprocess
import threading
from contextlib import AsyncExitStack

import pytest

from tests.webapp.site import serving
from truegreen.webapp.inspection import engine
from truegreen.webapp.inspection.browser import running_browser


class Shared:
    """A browser on an event loop of its own."""

    def __init__(self):
        self._loop, self._stack = asyncio.new_event_loop(), AsyncExitStack()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self.browser = self.run(self._stack.enter_async_context(running_browser()))

    def begin(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop)

    def run(self, work):
        return self.begin(work).result(120)

    def close(self):
        self.run(self._stack.aclose())
        self._loop.call_soon_threadsafe(self._loop.stop)


@pytest.fixture(scope="module")
def shared():
    """While it is in use, `app inspect` starts no browser of its own."""
    one = Shared()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(engine, "inspect", lambda request: one.run(engine.inspect_in(one.browser, request)))
        yield one
    one.close()


@pytest.fixture(scope="module")
def site():
    with serving() as url:
        yield url


@pytest.fixture(scope="session")
def certificate(tmp_path_factory):
    path = tmp_path_factory.mktemp("tls") / "self-signed.pem"
    key = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=other".split()
    subprocess.run(["openssl", "req", "-x509", *key, "-keyout", path, "-out", path], check=True)
    return path
