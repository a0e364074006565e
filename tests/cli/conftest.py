import json
import os
import subprocess
import sys
from importlib.resources import files

import jsonschema_rs
import pytest


class Command:
    """Runs truegreen as a user does: in a process of its own."""

    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *arguments, cwd=None, env=None):
        # The temporary folder may lie inside somebody's checkout.
        settings = {
            "TMPDIR": str(self.folder),
            "GIT_CEILING_DIRECTORIES": str(self.folder.parent),
            **(env or {}),
        }
        return subprocess.run(
            [sys.executable, "-m", "truegreen", *map(str, arguments)],
            cwd=cwd or self.folder,
            env={**os.environ, **settings},
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=120,
        )

    def json(self, *arguments, **options):
        """The document, which must fit the schema that ships with it."""
        done = self(*arguments, "--format", "json", **options)
        assert done.returncode == 0, done.stderr
        name = "trace" if arguments[0] == "trace" else "diagnosis"
        document = json.loads(done.stdout)
        jsonschema_rs.validate(
            json.loads((files("truegreen") / "schemas" / f"{name}.schema.json").read_text()), document
        )
        return document


@pytest.fixture
def truegreen(tmp_path):
    return Command(tmp_path)
