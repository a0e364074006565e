"""`skill remove`: deletes the files that the lock lists, and no others."""

import os
import shutil
from collections.abc import Sequence
from contextlib import suppress

import msgspec

from truegreen.bundle.folder import CLUTTER, is_main
from truegreen.core.errors import InputError
from truegreen.core.paths import is_plain_relative, is_within, replace_file, shown_path
from truegreen.core.processes import undisturbed
from truegreen.skills.clients import CLIENTS, TITLES, Client
from truegreen.skills.document import head
from truegreen.skills.install.adding import locked_entries
from truegreen.skills.install.drift import Drift, drift_of
from truegreen.skills.install.lock import Entry, read_lock
from truegreen.skills.install.model import Change, Changes
from truegreen.skills.install.site import Site


def remove(site: Site, names: Sequence[str], clients: Sequence[Client], force: bool) -> Changes:
    warnings, changes = list[str](), []
    locked_entries(site, read_lock(site.lock_path), names)
    with site.held(warnings), undisturbed():
        lock = read_lock(site.lock_path)
        for name, entry in locked_entries(site, lock, names).items():
            staying = [one for one in entry.clients if one not in (clients or CLIENTS)]
            changes.append(_remove_one(site, name, entry, staying, force))
            if changes[-1].action == "removed":
                del lock.skills[name]
                lock.skills |= {name: msgspec.structs.replace(entry, clients=staying)} if staying else {}
                replace_file(site.lock_path, lock.to_bytes())
    return Changes(*head(warnings), site.scope, shown_path(site.lock_path), True, changes)


def _remove_one(site: Site, name: str, entry: Entry, staying: list[Client], force: bool) -> Change:
    change = Change(name, "removed", source=entry.source, commit=entry.commit, version=entry.version)
    copies = site.folders(name, entry.clients)
    going = [folder for folder, sharing in copies.items() if not set(sharing) & set(staying)]
    if not going:
        reason = f"Its only copy is the one for {TITLES[staying[0]]}." if staying else ""
        return Change(name, "refused" if staying else "removed", reason)
    drifts = {folder: drift_of(folder, entry.files) for folder in going if not os.path.islink(folder)}
    edited = {folder: drift for folder, drift in drifts.items() if drift.edited}
    if edited and not force:
        told = " ".join(f"{shown_path(one)} has local changes ({drift})." for one, drift in edited.items())
        return Change(name, "refused", f"{told} --force removes it, and keeps a copy.")
    change.kept = [site.keep(folder, name) for folder in edited]
    for folder, drift in drifts.items():
        _delete(folder, entry, drift)
    change.folders = [shown_path(folder) for folder in drifts]
    left = [shown_path(folder) for folder in going if os.path.lexists(folder)]
    change.reason = f"What truegreen did not put there stays in {', '.join(left)}." * bool(left)
    return change


def _delete(folder: str, entry: Entry, drift: Drift) -> None:
    # SKILL.md first, so that no client loads half a skill.
    for path in sorted(entry.files.keys() - set(drift.missing), key=lambda path: not is_main(path)):
        full = os.path.join(folder, path)
        if is_plain_relative(path) and is_within(os.path.dirname(full), folder):
            try:
                os.remove(full)
            except OSError as error:
                raise InputError(f"Cannot remove {shown_path(full)}: {error.strerror}.") from error
    parents = {path.rsplit("/", up)[0] for path in entry.files for up in range(1, path.count("/") + 1)}
    for inner in sorted(filter(is_plain_relative, parents), reverse=True):
        if is_within(os.path.join(folder, inner), folder):
            _remove_if_empty(os.path.join(folder, inner))
    _remove_if_empty(folder)


def _remove_if_empty(folder: str) -> None:
    with suppress(OSError):
        if set(os.listdir(folder)) <= CLUTTER:
            shutil.rmtree(folder)
