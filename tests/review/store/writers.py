"""Imports in processes of their own."""

import subprocess
import sys

# It stops for good once all rows are written, and before they are committed. They are more than SQLite's
# cache holds, so that the file itself is written to.
HALF_WAY = """
import sys, time
from tests.review.store.suites import fill, linked, Case
from truegreen.review.store.stored import StoredVersion

def stop(*given, replace=StoredVersion.replace):
    replace(*given)
    print("written", flush=True)
    time.sleep(600)

StoredVersion.replace = stop
fill(sys.argv[1], linked([Case(f"TC-{n}", "long title " * 400) for n in range(1_000)], None))
"""


def start(request, script, *words):
    command = [sys.executable, "-c", script, *map(str, words)]
    return subprocess.Popen(command, cwd=request.config.rootpath, stdout=subprocess.PIPE, text=True)
