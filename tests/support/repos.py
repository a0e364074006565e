"""Real git repositories in temporary folders."""

import os
import subprocess

_ENV = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    **{f"GIT_{role}_NAME": "Dev" for role in ("AUTHOR", "COMMITTER")},
    **{f"GIT_{role}_EMAIL": "dev@example.com" for role in ("AUTHOR", "COMMITTER")},
}


class GitRepo:
    def __init__(self, path):
        self.path = path

    @classmethod
    def create(cls, path):
        path.mkdir(parents=True, exist_ok=True)
        repo = cls(path)
        repo.git("init", "--quiet", "--initial-branch=main")
        return repo

    def git(self, *args):
        # Under a git hook, GIT_DIR and its kin point at the developer's own repository.
        env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")} | _ENV
        done = subprocess.run(["git", *args], cwd=self.path, env=env, capture_output=True, check=True)
        return done.stdout.decode().strip()

    def write(self, files):
        """`files` maps a path to its text or bytes, or to None to delete it."""
        for name, content in files.items():
            path = self.path / name
            if content is None:
                path.unlink()
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content.encode() if isinstance(content, str) else content)

    def commit(self, message, files=None):
        """Commits `files` and every other change, and returns the full sha."""
        self.write(files or {})
        self.git("add", "--all")
        self.git("commit", "--quiet", "--allow-empty", "--message", message)
        return self.git("rev-parse", "HEAD")

    def clone(self, path, depth=None):
        self.git("clone", "--quiet", *([f"--depth={depth}"] if depth else []), self.path.as_uri(), str(path))
        return GitRepo(path)
