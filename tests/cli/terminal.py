"""A real pseudo-terminal."""

import os
import select
import subprocess
from contextlib import suppress


class Terminal:
    def __init__(self, command, folder, settings):
        self.end, theirs = os.openpty()
        self.process = subprocess.Popen(
            command,
            cwd=folder,
            env=settings,
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            start_new_session=True,
        )
        os.close(theirs)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.end)

    def type(self, keys):
        os.write(self.end, keys.encode())

    def read(self, until=None):
        """Up to those bytes, or else to the program's end."""
        shown = b""
        with suppress(OSError):  # how Linux tells of the end
            while until is None or until not in shown:
                assert select.select([self.end], [], [], 60)[0], shown
                if not (more := os.read(self.end, 65_536)):
                    break
                shown += more
        return shown
