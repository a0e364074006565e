import os
import sys

import psutil
import pytest

from truegreen.core import processes

SLEEPER = "[sys.executable, '-c', 'import time; time.sleep(300)']"


def run(folder, code, seconds=60):
    return processes.run(
        [sys.executable, "-c", f"import subprocess, sys, time\n{code}"], folder, os.environ, seconds
    )


def is_gone(pid):
    return not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE


@pytest.mark.parametrize(
    "how",
    ["start_new_session=True); time.sleep(0", "start_new_session=True, env={}); time.sleep(2"],
    ids=["a daemon", "a daemon with no environment"],
)
def test_what_a_program_leaves_behind_is_ended(tmp_path, how):
    done = run(tmp_path, f"child = subprocess.Popen({SLEEPER}, {how}); print(child.pid)")
    assert done.code == 0
    assert is_gone(int(done.output))


def test_a_program_that_ignores_signals_ends_with_its_time(tmp_path):
    deaf = "import os, signal\nfor one in (2, 15): signal.signal(one, signal.SIG_IGN)\n"
    done = run(tmp_path, f"{deaf}print(os.getpid(), flush=True); time.sleep(300)", seconds=3)
    assert done.code is None
    assert is_gone(int(done.output))


def test_a_talkative_program_does_not_block(tmp_path):
    done = run(tmp_path, "print('x' * 3_000_000); print('end', file=sys.stderr); sys.exit(4)")
    assert (done.code, len(done.output.strip()), done.errors.strip()) == (4, 3_000_000, "end")
