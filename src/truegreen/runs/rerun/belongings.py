"""What a checkout has and git does not: dependencies and .env files. They go to a worktree as they are,
except that paths into the checkout lead into the worktree."""

import os
import re
import shutil
from fnmatch import fnmatch

_DEPENDENCIES = ("node_modules", "vendor", ".yarn", ".bundle")
_SETTINGS = re.compile(r"\.env(?:\..+)?|.+\.env|\.npmrc|\.pnp\..+")
_CACHES = (".cache", ".vite", ".vite-temp", ".vitest", ".tmp", ".git")
_NAMES_PATHS = re.compile(r".*\.(?:pth|egg-link)|__editable__.*\.py")
_LARGEST_SCRIPT = 200_000


def belongings_among(root: str, untracked: list[str], extra: tuple[str, ...]) -> list[str]:
    """`untracked` lists a wholly untracked folder as one path."""
    paths = [path.rstrip("/") for path in untracked]
    found = [
        path
        for path in paths
        if is_dependencies(os.path.join(root, path))
        or (_SETTINGS.fullmatch(os.path.basename(path)) and os.path.isfile(os.path.join(root, path)))
        or any(fnmatch(path, glob) for glob in extra)
    ]
    named = [os.path.normpath(path).replace(os.sep, "/") for path in extra if not os.path.isabs(path)]
    found += [
        path for path in named if not path.startswith("..") and os.path.exists(os.path.join(root, path))
    ]
    return sorted(set(found) - {"."})


def is_dependencies(folder: str) -> bool:
    return os.path.basename(folder) in _DEPENDENCIES or is_virtual_environment(folder)


def is_virtual_environment(folder: str) -> bool:
    return os.path.isfile(os.path.join(folder, "pyvenv.cfg"))


def moved(text: str, checkout: str, worktree: str) -> str:
    return re.sub(rf"{re.escape(checkout)}(?![\w.-])", lambda _: worktree, text)


class Mover:
    """It copies. Through a link, a server that generates or patches code would write to the checkout."""

    def __init__(self, checkout: str, worktree: str) -> None:
        self.checkout, self.worktree = checkout, worktree

    def bring(self, path: str) -> None:
        source, target = os.path.join(self.checkout, path), os.path.join(self.worktree, path)
        if os.path.isdir(source) and not (os.path.isdir(target) and os.listdir(target)):
            self._folder(os.path.realpath(source), target)
        elif os.path.isfile(source) and not os.path.lexists(target):
            os.makedirs(os.path.dirname(target), exist_ok=True)
            self._file(source, target, names_paths=bool(_SETTINGS.fullmatch(os.path.basename(path))))

    def _folder(self, source: str, target: str) -> None:
        os.makedirs(target, exist_ok=True)
        has_scripts = is_virtual_environment(os.path.dirname(source)) or source.endswith(".bin")
        for entry in os.scandir(source):
            there = os.path.join(target, entry.name)
            if entry.is_symlink():
                os.symlink(self._pointing(entry.path), there, entry.is_dir())
            elif entry.is_dir() and entry.name not in _CACHES:
                self._folder(entry.path, there)
            elif entry.is_file() and entry.name != ".git":
                names_paths = has_scripts or bool(_NAMES_PATHS.fullmatch(entry.name))
                self._file(entry.path, there, names_paths)

    def _pointing(self, link: str) -> str:
        """A workspace's package must be the worktree's, and a package beside the checkout stay what it is."""
        written = os.readlink(link)
        meant = os.path.normpath(os.path.join(os.path.dirname(link), written))
        leaves_the_checkout = link.startswith(self.checkout + os.sep) and not meant.startswith(
            self.checkout + os.sep
        )
        return (
            moved(meant, self.checkout, self.worktree)
            if leaves_the_checkout or os.path.isabs(written)
            else written
        )

    def _file(self, source: str, target: str, names_paths: bool) -> None:
        if names_paths and os.path.getsize(source) < _LARGEST_SCRIPT:
            with open(source, "rb") as file:
                content = file.read()
            if b"\0" not in content:
                with open(target, "wb") as file:
                    file.write(os.fsencode(moved(os.fsdecode(content), self.checkout, self.worktree)))
                shutil.copymode(source, target)
                return
        shutil.copy2(source, target)
