"""Plans where one skill's files go, and what stands in the way."""

import os
from collections.abc import Sequence

import msgspec

from truegreen.bundle.contents import Contents, hashes_of
from truegreen.core.paths import shown_path
from truegreen.skills.clients import CLIENTS, Client
from truegreen.skills.install.drift import drift_of
from truegreen.skills.install.lock import Entry
from truegreen.skills.install.site import Site


class Placing(msgspec.Struct):
    clients: list[Client] = []  # whose copy is ours afterwards
    foreign: list[Client] = []  # whose folder was there, and not ours
    folders: list[str] = []
    to_write: list[str] = []
    in_the_way: dict[str, str] = {}  # by folder: why writing there would lose something


def placing(
    site: Site, name: str, contents: Contents, old: Entry | None, clients: Sequence[Client]
) -> Placing:
    """A skill has one version in a scope, so the clients that have it get it too."""
    ours, hashes, plan = old.clients if old else [], hashes_of(contents), Placing()
    for folder, sharing in site.folders(name, [one for one in CLIENTS if one in (*clients, *ours)]).items():
        is_ours, shown = any(one in ours for one in sharing), shown_path(folder)
        is_new = not os.path.lexists(folder) or bool(drift_of(folder, hashes))
        # The user's own copy stays the user's, even if it is the same.
        plan.clients += sharing * (is_ours or is_new)
        plan.foreign += sharing * (not is_ours and os.path.lexists(folder))
        plan.folders.append(folder)
        plan.to_write += [folder] * is_new
        if not (is_new and os.path.lexists(folder)):
            continue
        if os.path.islink(folder):
            plan.in_the_way[folder] = f"{shown} is a link."
        elif old is None or not is_ours:
            plan.in_the_way[folder] = f"{shown} exists, and truegreen did not put it there."
        elif drift := drift_of(folder, old.files):
            plan.in_the_way[folder] = f"{shown} has local changes ({drift})."
    return plan
