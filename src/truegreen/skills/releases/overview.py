"""`skill releases`."""

import os
from typing import Literal

from truegreen.history.project import Project
from truegreen.skills.document import head
from truegreen.skills.lint.header import name_problem
from truegreen.skills.releases.model import Listed, Releases
from truegreen.skills.releases.store import State, Store, releases_folder, store_of


def overview(project: Project, only: Store | None) -> Releases:
    if only:
        only.check_exists()
    top = releases_folder(project)
    names = sorted(os.listdir(top)) if os.path.isdir(top) else []
    stores = [only] if only else [store_of(project, name) for name in names if not name_problem(name)]
    releases = [
        Listed(_role(version, store.state()), store.record(version))
        for store in stores
        for version in store.versions()
    ]
    return Releases(*head(), releases)


def _role(version: str, state: State) -> Literal["stable", "shadow", "earlier", "withdrawn"]:
    if version in (state.stable, state.shadow):
        return "stable" if version == state.stable else "shadow"
    return "earlier" if version in state.earlier else "withdrawn"
