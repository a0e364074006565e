"""`skill verify`: the installed copies against the lock."""

import os
from collections.abc import Sequence
from contextlib import nullcontext

from truegreen.bundle.contents import digest_of
from truegreen.bundle.finding import skill_folders
from truegreen.core.errors import InputError
from truegreen.core.paths import shown_path
from truegreen.core.text import visible
from truegreen.skills.clients import CLIENTS
from truegreen.skills.document import head
from truegreen.skills.install.adding import locked_entries
from truegreen.skills.install.drift import drift_of
from truegreen.skills.install.lock import read_lock
from truegreen.skills.install.model import Copy, Verified
from truegreen.skills.install.site import Site


def verify(site: Site, names: Sequence[str]) -> Verified:
    warnings, copies, where = list[str](), [], shown_path(site.lock_path)
    with site.held(warnings) if os.path.exists(site.journal) else nullcontext():
        lock = read_lock(site.lock_path)
        for name, entry in locked_entries(site, lock, names).items():
            if digest_of(entry.files) != entry.hash or not entry.clients:
                raise InputError(f"The entry for {name} in {where} was changed by hand. Restore the file.")
            for folder, clients in site.folders(name, entry.clients).items():
                drift, path = drift_of(folder, entry.files), shown_path(folder)
                if not os.path.isdir(folder):
                    copies.append(Copy(name, entry.version, clients, path, "missing", drift))
                else:
                    copies.append(
                        Copy(name, entry.version, clients, path, "changed" if drift else "intact", drift)
                    )
    ours = tuple(
        os.path.join(site.folder(client, name), "")
        for name, one in lock.skills.items()
        for client in one.clients
    )
    beside = {folder for client in CLIENTS for folder in skill_folders(site.folder(client, ""))}
    unlocked = sorted(
        visible(shown_path(one)) for one in beside if not os.path.join(one, "").startswith(ours)
    )
    is_intact = all(copy.state == "intact" for copy in copies)
    return Verified(*head(warnings), site.scope, where, is_intact, copies, unlocked)
