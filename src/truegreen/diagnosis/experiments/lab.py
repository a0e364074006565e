"""Runs tests at any commit, in one throwaway worktree and within a budget of time."""

import os
import posixpath
import shlex
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import count
from time import monotonic

import msgspec

from truegreen.core import processes
from truegreen.core.config import FILE_NAME, ExperimentSettings
from truegreen.core.errors import InputError
from truegreen.core.paths import is_within
from truegreen.core.secret_variables import OURS
from truegreen.core.text import first_line, path_parts, same_file
from truegreen.diagnosis.context import Context
from truegreen.diagnosis.inquiry import Inquiry
from truegreen.git.program import plain_environment
from truegreen.git.repo import Repo
from truegreen.git.worktree import Worktree
from truegreen.git.writing import GitError, Writer
from truegreen.runs.load import load_run
from truegreen.runs.model import Run, TestId, TestResult
from truegreen.runs.place import close_containers
from truegreen.runs.rerun.belongings import Mover, belongings_among
from truegreen.runs.rerun.commands import Runner, Selected, runner_for
from truegreen.runs.rerun.environment import environment_for, python_for
from truegreen.runs.rerun.impatience import impatient
from truegreen.testcode.project import SOURCES
from truegreen.testcode.roles import side_of
from truegreen.testcode.suite.reader import uses_playwright

Selection = tuple[Selected, ...]
_ARTIFACTS = {"test-results", "playwright-report", "blob-report", ".truegreen", "__pycache__"}
_NO_CODE = (".log", ".zip", ".md", "junit.xml", "results.json", FILE_NAME)
_SUBMODULE = "160000"


class OutOfTime(Exception):
    pass


class NoRepository(InputError):
    pass


class Trial(msgspec.Struct, eq=False):
    commit: str
    run: Run | None  # None if the runner left no report
    trouble: str  # what it printed then
    command: str
    seconds: float
    places: frozenset[str] = frozenset()  # where its processes ran, and what they were given
    edited: frozenset[str] = frozenset()  # the tracked files that it wrote to

    def result_of(self, selected: Selected) -> TestResult | None:
        """Of several rows or projects, one that did not pass."""
        found = [one for one in self.run.results if selected.is_test(one.test)] if self.run else []
        return min(found, key=lambda one: one.outcome in ("passed", "skipped"), default=None)


class Lab:
    """`red` is the commit of the red run, or a snapshot of the uncommitted work on `head`."""

    def __init__(
        self,
        inquiry: Inquiry,
        repo: Repo,
        settings: ExperimentSettings,
        folder: str,
        keep: str | None,
        tell: Callable[[str], None],
    ) -> None:
        self.inquiry, self.checkout, self.settings, self.folder, self.tell = (
            inquiry,
            repo,
            settings,
            folder,
            tell,
        )
        self.deadline = monotonic() + settings.budget
        self.worktree = Worktree(repo, os.path.join(folder, "lab"))
        self.withheld: Callable[[str], bool] = lambda variable: False
        compared, checked_out = inquiry.context.window.comparison, repo.resolve("HEAD") or ""
        self.head = checked_out if inquiry.is_app_apart else compared.head or checked_out
        self.base = None if inquiry.is_app_apart else compared.base
        self._keep = keep
        untracked = Writer(repo.root).paths("ls-files", "--others", "--directory")
        self._belongings = belongings_among(repo.root, untracked, settings.copy)
        self.red = self.worktree.snapshot(self.head, self._is_work) if self.head == checked_out else self.head
        self.files = self.worktree.git.entries(self.red)
        self._belongings += [path for path, (mode, _) in self.files.items() if mode == _SUBMODULE]
        self._output = keep or os.path.join(folder, "runs")
        self._numbers = count(1)
        self._trials: dict[tuple[str, Selection], list[Trial]] = defaultdict(list)
        self._set_up_at = ""
        self._python = cache(lambda home: python_for(home, self.worktree.root, repo.root))
        self.is_test_file = cache(self._is_test_file)

    def _is_work(self, path: str) -> bool:
        """For an untracked file: is it no artifact and no dependency?"""
        is_brought = any(f"{path}/".startswith(f"{one}/") for one in self._belongings)
        is_a_report = any(same_file(path, one.partition("!/")[0]) for one in self.inquiry.context.run.sources)
        is_kept = self._keep is not None and is_within(os.path.join(self.checkout.root, path), self._keep)
        return not (
            is_brought or is_a_report or is_kept or path.endswith(_NO_CODE)
        ) and _ARTIFACTS.isdisjoint(path_parts(path))

    def _is_test_file(self, path: str) -> bool:
        # The app may have a folder such as src/ab-test of its own.
        above, source, _ = f"/{path}".partition("/src/")
        named = f"{above[1:]}/{posixpath.basename(path)}" if source else path
        if side_of(named.lstrip("/"), frozenset()) == "test":
            return True
        folder = path_parts(self.inquiry.context.run.root_dir or "")[-2:]
        if folder[1:] and folder[0] == "src" and f"/{'/'.join(folder)}/" in f"/{path}":
            return True
        texts = (self.worktree.repo.file(commit, path) for commit in (self.red, self.base or self.red))
        return path.endswith(SOURCES) and uses_playwright(next(filter(None, texts), ""))

    def locate(self, recorded: str, folder: str = "") -> str | None:
        """A file as a report names it, perhaps on another machine, as a path in the repository."""
        parts = path_parts(folder) + path_parts(recorded)
        project = path_parts(os.path.relpath(self.inquiry.context.project, self.checkout.root))

        def fit(path: str) -> tuple[int, bool, int]:
            own = path_parts(path)
            shared = next(
                (at for at, (a, b) in enumerate(zip(own[::-1], parts[::-1], strict=False)) if a != b),
                min(len(own), len(parts)),
            )
            return shared, own[: len(project)] == project, -len(own)

        return max((path for path in self.files if same_file(path, recorded)), key=fit, default=None)

    def select(self, test: TestId) -> Selected | None:
        path = self.locate(test.file, self.inquiry.context.run.root_dir or "") if test.file else None
        # A results folder has only a slug of the project's name.
        is_exact = self.inquiry.context.run.form != "traces" or test.file.endswith(".py")
        return (
            Selected(path, test if is_exact else msgspec.structs.replace(test, project="")) if path else None
        )

    def context_of(self, trial: Trial) -> Context:
        own = self.inquiry.context
        run = (
            msgspec.structs.replace(trial.run, secrets=own.run.secrets + trial.run.secrets)
            if trial.run
            else own.run
        )
        return Context(run, own.window, own.project, own.with_details, own.rules)

    def parent_of(self, commit: str) -> str:
        """A shallow clone may lack it, and then the base stands in."""
        return self.worktree.repo.resolve(f"{commit}^") or self.base or commit

    def name_of(self, commit: str) -> str:
        return "your uncommitted changes" if commit == self.red != self.head else commit[:8]

    @contextmanager
    def paused(self) -> Iterator[None]:
        """For work that has a limit of its own."""
        start = monotonic()
        try:
            yield
        finally:
            self.deadline += monotonic() - start

    def trials(self, commit: str, selection: Selection, purpose: str) -> Iterator[Trial]:
        """Those already made, then new ones without end. Raises OutOfTime."""
        made = self._trials[commit, selection]
        for number in count():
            if number == len(made):
                left = self.deadline - monotonic()
                if left <= 0:
                    raise OutOfTime
                self.tell(f"{purpose}{f', run {number + 1}' * bool(number)} ({left:.0f} s left)")
                made.append(self._trial(commit, selection))
            yield made[number]

    def impatient(self, commit: str, selected: Selected, milliseconds: int) -> str:
        """The commit with a limit on each action, or as it is where there is no config to give one."""
        runner, git = self._runner(selected), self.worktree.git
        path = posixpath.join(runner.home, runner.config)
        content = git.read(commit, path) if runner.config else None
        return (
            git.commit_files(commit, impatient(path, content, milliseconds), "Impatient")
            if content
            else commit
        )

    def _runner(self, selected: Selected) -> Runner:
        reported = self.inquiry.context.run.config_file
        config, named = (
            self.locate(reported) if reported else None,
            selected.test.file if selected.test else "",
        )
        return runner_for(selected.path, named, config, [*self.files], self.settings.command)

    def _trial(self, commit: str, selection: Selection) -> Trial:
        start, root, runner = monotonic(), self.worktree.root, self._runner(selection[0])
        home = os.path.normpath(os.path.join(root, runner.home))
        try:
            env = self._prepare(commit, home)
        except GitError as error:
            return Trial(commit, None, str(error), "", monotonic() - start)
        if self.settings.setup and self._set_up_at != commit:
            done = self._run(self.settings.setup, root, env)
            if done.code:
                trouble = f"The set-up command failed: {done.output[-500:]}{done.errors[-1_000:]}"
                return Trial(commit, None, trouble, self.settings.setup, monotonic() - start)
            self._set_up_at = commit
        os.makedirs(self._output, exist_ok=True)
        output = tempfile.mkdtemp(prefix=f"{next(self._numbers):03}-{commit[:8]}-", dir=self._output)
        if not os.path.isdir(home):
            return Trial(commit, None, f"There is no folder {runner.home}.", "", monotonic() - start)
        python = self._python(home) if runner.is_python and not runner.command else ""
        call = runner.invocation(root, selection, output, python)
        before = self.worktree.edited() if self.settings.setup else []
        done = self._run(call.words, call.folder, env | call.env)
        try:
            run = load_run([one for one in call.reports if os.path.exists(one)] or [output], output)
        except InputError:
            run = None
        edited = frozenset(self.worktree.edited()) - set(before)
        trouble = (done.errors.strip() or done.output.strip())[-1_500:]
        return Trial(commit, run, trouble, shlex.join(call.shown), monotonic() - start, done.places, edited)

    def _prepare(self, commit: str, home: str) -> dict[str, str]:
        if self._set_up_at != commit:
            self._set_up_at = ""
            self.worktree.switch(commit, self._belongings)
            mover = Mover(self.checkout.root, self.worktree.root)
            for path in self._belongings:
                mover.bring(path)
        allowed = {
            name: value
            for name, value in plain_environment().items()
            if name not in OURS and not self.withheld(name)
        }
        return environment_for(allowed, home, self.worktree.root, self.checkout.root)

    def _run(self, command: list[str] | str, folder: str, env: dict[str, str]) -> processes.Finished:
        try:
            done = processes.run(command, folder, env, self.deadline - monotonic())
        except OSError as error:
            raise InputError(f"Cannot start {first_line(command[0])}: {error.strerror}.") from error
        if done.code is None:
            raise OutOfTime
        return done


@contextmanager
def open_lab(
    inquiry: Inquiry, settings: ExperimentSettings, keep: str | None, tell: Callable[[str], None]
) -> Iterator[Lab]:
    repo = inquiry.repo
    if repo is None or repo.resolve("HEAD") is None:
        raise NoRepository(
            "Experiments and agents need the tests' git repository. Run inside it, or pass --repo."
        )
    with processes.interruptible():
        folder = os.path.realpath(tempfile.mkdtemp(prefix="truegreen-"))
        try:
            if is_within(folder, repo.root):
                raise InputError("The temporary folder is inside the checkout. Set TMPDIR to another one.")
            yield Lab(inquiry, repo, settings, folder, keep and os.path.abspath(keep), tell)
        finally:
            with processes.undisturbed():
                close_containers()
                shutil.rmtree(folder, ignore_errors=True)
