"""A real process is stopped before each of its writes in turn."""

import itertools
import os
import signal
import subprocess
import sys
from contextlib import chdir

import pytest

from tests.skills.install.common import COPIES, change, lock_of
from tests.skills.making import files_in, page, put
from tests.support.commands import document, truegreen
from truegreen.cli import main
from truegreen.skills.install import swap

WRITES = ("os.rename", "os.remove", "os.mkdir", "os.rmdir", "ctypes.dlsym")


def stopped_at(step, how, project, can_exchange=True):
    """The exit code of an update, or the signal that ended it. None if it has fewer steps."""
    reader, writer = os.pipe()
    if not (child := os.fork()):
        counter = itertools.count()

        def watch(event, _):
            if event in WRITES and next(counter) == step:
                os.write(writer, b"!")
                if how == "full disk":
                    raise OSError(28, "No space left on device")
                os.kill(os.getpid(), how)

        try:
            swap._exchange = swap._exchange if can_exchange else lambda *_: False
            sys.addaudithook(watch)
            with chdir(project):
                os._exit(main.run(["skill", "update"]))
        finally:
            os._exit(99)
    os.close(writer)
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    with open(reader, "rb") as told:
        return code if told.read() else None


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("can_exchange", [True, False])
@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM, signal.SIGINT, "full disk"])
def test_it_is_all_old_or_all_new(tmp_path, how, can_exchange):
    old, new = ({"SKILL.md": page(version=one).encode(), f"{one}/a.md": b"a"} for one in ("1.0.0", "2.0.0"))
    seen = set()
    for step in itertools.count():
        project, source = tmp_path / f"{step}/project", put(tmp_path / f"{step}/refunds", old)
        project.mkdir()
        truegreen(project, "skill", "add", source)
        (source / "1.0.0/a.md").unlink()
        put(source, new)
        if (code := stopped_at(step, how, project, can_exchange)) is None:
            break
        assert code not in (3, 99), step
        if can_exchange and sys.platform == "linux":
            assert all(files_in(project / copy) in (old, new) for copy in COPIES), step
        assert (project / ".truegreen/skills-journal.json").exists() <= (how in (signal.SIGKILL, "full disk"))
        assert document(project, "skill", "verify")["is_intact"], step
        seen.add(lock_of(project)["skills"]["refunds"]["version"])
        truegreen(project, "skill", "update")
        assert [files_in(project / copy) for copy in COPIES] == [new, new]
    assert (step > 15, seen) == (True, {"1.0.0", "2.0.0"})
    assert not list(project.rglob(".truegreen-staging"))


def test_a_journal_from_elsewhere_moves_nothing(project, source):
    truegreen(project, "skill", "add", source)
    journal = f'{{"version": 1, "moves": [{{"target": "{source}", "old": null, "new": 1}}]}}'
    put(project, {".truegreen/skills-journal.json": journal})
    assert change(project, "update")["action"] == "unchanged"


def test_commands_at_the_same_time_lose_no_entry(project, tmp_path):
    names = [f"refunds-{number}" for number in range(4)]
    command = [sys.executable, "-m", "truegreen", "skill", "add"]
    sources = [put(tmp_path / name, {"SKILL.md": page(name)}) for name in names]
    running = [subprocess.Popen([*command, source], cwd=project) for source in sources]
    assert ([one.wait(120) for one in running], list(lock_of(project)["skills"])) == ([0] * 4, names)
