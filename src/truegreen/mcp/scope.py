"""Where the tools may look."""

import os
import posixpath

import msgspec

from truegreen.core import config
from truegreen.core.errors import InputError
from truegreen.core.paths import check_folder, is_within
from truegreen.core.tool_error import ToolError
from truegreen.git.repo import find_repo


class Scope(msgspec.Struct, frozen=True):
    """All are real paths."""

    root: str  # no path may leave it
    here: str  # where relative paths start and the newest run is sought first
    app_repo: str | None = None

    def path(self, given: str) -> str:
        """Its real path. The refusal is the same whether or not the file exists."""
        if "\0" in given:
            raise ToolError("bad_input", "A path cannot hold a NUL character.")
        # On Windows, merely resolving a network path contacts its host.
        if not given.replace("\\", "/").startswith("//"):
            near, far = (os.path.join(folder, given) for folder in (self.here, self.root))
            is_from_root = not os.path.lexists(near) and is_within(far, self.root) and os.path.lexists(far)
            real = os.path.realpath(far if is_from_root else near)
            # After a link that loops, realpath leaves the rest of the path unresolved.
            if os.path.realpath(real) == real and is_within(real, self.root):
                return real
        raise ToolError(
            "outside_project", f"{given} is outside the project {self.root}. Name a path inside it."
        )

    def check_settings(self) -> None:
        repo = find_repo(self.here)
        top = repo.root if repo else self.root
        for folder in (self.here, top):
            if not is_within(os.path.join(folder, config.FILE_NAME), top):
                raise _leads_out(config.FILE_NAME)

    def check_working_tree(self, checkout: str) -> None:
        """Where a link has replaced a tracked folder, git still reads the files behind it."""
        if repo := find_repo(checkout):
            tracked = os.fsdecode(repo.run("ls-files", "-z") or b"").split("\0")
            for folder in sorted(set(map(posixpath.dirname, tracked))):
                if not is_within(os.path.join(repo.root, folder), repo.root):
                    raise _leads_out(folder)


def _leads_out(name: str) -> ToolError:
    return ToolError(
        "outside_project", f"{name} is a link that leads out of the project. Put the real thing in its place."
    )


def open_scope(repo: str | None, app_repo: str | None = None) -> Scope:
    """With no `repo`, the project is the checkout around us: a client starts us wherever it was started."""
    for option, folder in (("--repo", repo), ("--app-repo", app_repo)):
        check_folder(option, '""' if folder == "" else folder)  # an unset variable must not widen the scope
    root = here = os.path.realpath(repo or ".")
    if repo is None:
        home = os.path.expanduser("~")
        if is_within(home, here):
            raise InputError(f"{here} is too wide to be a project. Start in the project, or pass --repo.")
        # A home folder may be a checkout too, of its owner's settings.
        if (found := find_repo(here)) and is_within(here, found.root) and not is_within(home, found.root):
            root = found.root
    return Scope(root, here, os.path.realpath(app_repo) if app_repo else None)
