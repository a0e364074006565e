"""The throwaway folder of one run."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from truegreen.bundle.cases import Case
from truegreen.bundle.contents import contents_of, write_contents
from truegreen.bundle.folder import CLUTTER, Bundle
from truegreen.core import home, limits
from truegreen.core.errors import InputError
from truegreen.core.text import decode
from truegreen.git.writing import ALWAYS_THEN, IDENTITY, Writer
from truegreen.skills.evaluation.model import CaseError

# Each makes a new folder.
Samples = Mapping[str, Callable[[], str]]
_MOST_READ = 500  # an agent may install thousands of files


class Workspace:
    def __init__(self, scratch: str) -> None:
        self.scratch, self.folder = scratch, os.path.join(scratch, "project")
        self._before: dict[str, str] = {}

    def place_skill(self, bundle: Bundle, folder: str, with_evals: bool) -> None:
        contents = contents_of(bundle)
        write_contents(
            {path: one for path, one in contents.items() if with_evals or not path.startswith("evals/")},
            folder,
        )

    def note_files(self) -> None:
        self._before = self._files()

    def changes(self) -> dict[str, str]:
        """The text of each file that was written since, and none for one that was deleted."""
        before, after = self._before, self._files()
        paths = sorted(path for path in before.keys() | after.keys() if before.get(path) != after.get(path))
        return {path: self._text(path) if at < _MOST_READ else "" for at, path in enumerate(paths)}

    def tidied(self, text: str) -> str:
        """Without the folder's random name, so that two runs can be compared."""
        for place in (self.folder + os.sep, self.scratch + os.sep):
            text = text.replace(place, "")
        return text.replace(self.folder, ".")

    def _files(self) -> dict[str, str]:
        """Of git's own files, those that show a new commit or branch."""
        found = {}
        for folder, inner, names in os.walk(self.folder):
            prefix = "" if folder == self.folder else f"{Path(folder).relative_to(self.folder).as_posix()}/"
            if prefix == ".git/":
                inner[:], names = [one for one in inner if one == "refs"], ["HEAD"]
            inner[:] = [one for one in inner if one not in CLUTTER and one != home.NAME]
            for name in (*names, *(one for one in inner if os.path.islink(os.path.join(folder, one)))):
                found[prefix + name] = _state_of(Path(folder, name))
        return found

    def _text(self, path: str) -> str:
        file = Path(self.folder, path)
        with suppress(OSError):
            if file.is_file() and not (file.is_symlink() or path.startswith(".git/")):
                with file.open("rb") as opened:
                    return decode(opened.read(limits.SKILL_FILE_BYTES))
        return ""


def _state_of(file: Path) -> str:
    with suppress(OSError):
        if file.is_symlink():
            return os.readlink(file)
        if file.is_file():
            with file.open("rb") as opened:
                return hashlib.file_digest(opened, "sha256").hexdigest()
    return ""


@contextmanager
def workspace(bundle: Bundle, case: Case, samples: Samples) -> Iterator[Workspace]:
    """Raises CaseError."""
    if case.sample and case.sample not in samples:
        raise CaseError(f"There is no sample {case.sample}. There is {', '.join(samples) or 'none'}.")
    with tempfile.TemporaryDirectory(prefix="truegreen-eval-", ignore_cleanup_errors=True) as scratch:
        space = Workspace(os.path.realpath(scratch))
        try:
            if case.sample:
                shutil.move(samples[case.sample](), space.folder)
            _fill(space.folder, bundle, case)
        except (OSError, InputError) as error:
            raise CaseError(f"Its folder cannot be set up: {space.tidied(str(error))}") from error
        yield space


def _fill(folder: str, bundle: Bundle, case: Case) -> None:
    os.makedirs(folder, exist_ok=True)
    git = Writer(
        folder, IDENTITY | ALWAYS_THEN | {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    )
    if case.commits and not case.sample:
        git.run("init", "--quiet", "--template=", "--initial-branch=main")
    for commit in case.commits:
        _write(folder, commit.files)
        git.run("add", "--force", "--", *commit.files)
        git.run(
            "commit", "--quiet", "--allow-empty", "--file=-", given=commit.message.encode(errors="replace")
        )
    _write(folder, {path: bundle.read(source) for path, source in case.fixtures.items()})
    _write(folder, case.files)


def _write(folder: str, files: Mapping[str, str | bytes | None]) -> None:
    for path, content in files.items():
        file = Path(folder, path)
        if content is None:
            file.unlink(missing_ok=True)
        else:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content if isinstance(content, bytes) else content.encode(errors="replace"))
