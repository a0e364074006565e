"""The bundled red run. benchmarks/diagnosis/record_demo.py records it."""

import os
import tarfile
import tempfile
from importlib.resources import files

from truegreen.git.program import NO_SIDE_EFFECTS
from truegreen.git.repo import Repo

BASE = "last-green"


def unpack() -> str:
    """A new folder with the run and the shop's checkout. It is kept, so that the evidence can be opened."""
    project = os.path.realpath(tempfile.mkdtemp(prefix="truegreen-demo-"))
    with (files(__name__) / "run.tar.xz").open("rb") as packed, tarfile.open(fileobj=packed) as archive:
        for member in archive:
            if content := archive.extractfile(member):
                path = os.path.join(project, *member.name.split("/"))
                os.makedirs(os.path.dirname(path), exist_ok=True)
                with open(path, "wb") as file:
                    file.write(content.read())
    # Without git these do nothing, and the diagnosis says that it has no diff.
    repo = Repo(project)
    repo.run("init", "--quiet", "--template=")
    repo.run("fetch", "--quiet", "--tags", "history.bundle", "main")
    repo.run(*NO_SIDE_EFFECTS, "checkout", "--quiet", "-B", "main", "FETCH_HEAD")
    os.remove(os.path.join(project, "history.bundle"))
    return project
