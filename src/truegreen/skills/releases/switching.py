"""`skill promote` and `skill rollback`. The state, the lock and every copy change in one step."""

import os
from collections.abc import Sequence

import msgspec

from truegreen.bundle.changelog import order
from truegreen.bundle.contents import Content, Contents, hash_of, hashes_of
from truegreen.bundle.finding import has_main
from truegreen.bundle.folder import NOT_ENTERED, Bundle
from truegreen.core.errors import InputError
from truegreen.core.paths import shown_path
from truegreen.skills.audit.engine import audit_whole
from truegreen.skills.clients import CLIENTS, Client
from truegreen.skills.document import head
from truegreen.skills.install.adding import abilities_in
from truegreen.skills.install.drift import drift_of
from truegreen.skills.install.lock import Entry, read_lock
from truegreen.skills.install.placing import placing
from truegreen.skills.install.site import Site
from truegreen.skills.install.swap import replace_all
from truegreen.skills.releases.model import Switched
from truegreen.skills.releases.requirements import misfits
from truegreen.skills.releases.store import State, Store


def promote(store: Store, site: Site, clients: Sequence[Client], force: bool) -> Switched:
    store.check_exists()
    warnings: list[str] = []
    with site.held(warnings):
        switch = _Switch(store, site, warnings)
        old = switch.state
        if old.shadow is None:
            stable = f" {old.stable} is stable." * bool(old.stable)
            raise InputError(
                f"{store.name} has no release in shadow.{stable} `truegreen skill release` makes one."
            )
        if never_ran := store.record(old.shadow).never_ran:
            warnings.append(f"These cases never ran for {old.shadow}: {', '.join(never_ran)}.")
        if not switch.fits(old.shadow):
            return switch.result
        switch.install(old.shadow, clients)
        if switch.at_risk and not force:
            return switch.refused(
                f"{' '.join(switch.at_risk.values())} --force replaces it, and keeps a copy."
            )
        switch.result.status = "promoted"
        state = State(stable=old.shadow, earlier=[*old.earlier, *filter(None, [old.stable])])
        return switch.done(
            state, f"{old.shadow} is stable{f', in place of {old.stable}' * bool(old.stable)}."
        )


def rollback(store: Store, site: Site, source: Bundle | None, wanted: str | None) -> Switched:
    """One step back. `source` is the author's folder, where that was named: it goes back too."""
    store.check_exists()
    warnings: list[str] = []
    with site.held(warnings):
        switch = _Switch(store, site, warnings)
        old = switch.state
        current = old.shadow or old.stable
        if wanted is None and current and source and not switch.holds_a_release(source):
            version, state, summary = current, old, f"Its unreleased edits are undone: it is {current} again."
        elif wanted is None and old.shadow and old.stable:
            version, state = old.stable, msgspec.structs.replace(old, shadow=None)
            summary = f"{old.shadow} is withdrawn from shadow, and {old.stable} stays stable."
        else:
            version = _earlier(store, old, wanted)
            known = {*old.earlier, *filter(None, [old.stable])}
            earlier = sorted((one for one in known if order(one) < order(version)), key=order)
            state = State(stable=version, earlier=earlier)
            summary = f"{version} is stable again{f', in place of {old.stable}' * (old.stable != version)}."
        if not switch.fits(version):
            return switch.result
        if state.stable != old.stable or wanted:
            switch.install(version, ())
        if source:
            switch.restore(source, version)
        return switch.done(state, summary)


def _earlier(store: Store, state: State, wanted: str | None) -> str:
    if wanted is None and not state.earlier:
        only = f"{state.stable} is the first that was stable" if state.stable else "none was promoted"
        raise InputError(f"{store.name} has no earlier release to go back to: {only}.")
    if wanted and store.record(wanted) and wanted == state.shadow:
        raise InputError(f"{wanted} is in shadow. `truegreen skill promote {store.name}` makes it stable.")
    return wanted or state.earlier[-1]


def _has_inner(source: Bundle) -> bool:
    """Dependencies or a repository, inside an entry that may be replaced."""
    return any("/" in path and path.rpartition("/")[2] in NOT_ENTERED for path in source.left_out)


class _Switch:
    def __init__(self, store: Store, site: Site, warnings: list[str]) -> None:
        self.store, self.site, self.state = store, site, store.state()
        self.folders: dict[str, Contents] = {}
        self.files: dict[str, Contents | Content | bytes | None] = {}
        self.at_risk: dict[str, str] = {}  # by folder: what it holds that no release does
        self.result = Switched(
            *head(), store.name, "rolled_back", "", self.state.stable, self.state.shadow, [], []
        )
        self.result.warnings = warnings

    def fits(self, version: str) -> bool:
        if unfit := misfits(self.store.record(version).requires, self.site.root):
            self.refused(f"{version} {'; it '.join(unfit)}. Nothing was changed.")
        return not unfit

    def is_released(self, folder: str) -> bool:
        return any(not drift_of(folder, self.store.record(one).files) for one in self.store.versions())

    def holds_a_release(self, source: Bundle) -> bool:
        hashes = {path: hash_of(source.read(path)) for path in source.files}
        return any(hashes == self.store.record(one).files for one in self.store.versions())

    def restore(self, source: Bundle, version: str) -> None:
        """Entry by entry, since an author's folder may hold a repository, or be the working folder."""
        folder, wanted = os.path.realpath(source.root), self.store.contents(version)
        hashes = {path: hash_of(source.read(path)) for path in source.files}
        differing = {path.partition("/")[0] for path, _ in hashes.items() ^ hashes_of(wanted).items()}
        self.folders.pop(folder, None)
        self.at_risk.pop(folder, None)
        for name in differing:
            inside = {
                path.partition("/")[2]: one for path, one in wanted.items() if path.startswith(f"{name}/")
            }
            self.files[os.path.join(folder, name)] = wanted.get(name) or inside or None
        if differing:
            self.result.folders.append(shown_path(folder))
            if source.links or source.refusals or not self.holds_a_release(source) or _has_inner(source):
                self.result.kept.append(self.site.keep(folder, self.store.name, NOT_ENTERED))

    def install(self, version: str, clients: Sequence[Client]) -> None:
        if has_main(self.site.root):
            self.result.warnings.append("This project is itself a skill, so no copy is installed in it.")
            return
        name, site, lock = self.store.name, self.site, read_lock(self.site.lock_path)
        record, contents, old = (
            self.store.record(version),
            self.store.contents(version),
            lock.skills.get(name),
        )
        having = [one for one in CLIENTS if old is None or os.path.lexists(site.folder(one, name))]
        plan = placing(site, name, contents, old, clients or having)
        self.folders |= {os.path.realpath(one): contents for one in plan.to_write}
        self.at_risk |= {
            os.path.realpath(one): why for one, why in plan.in_the_way.items() if not self.is_released(one)
        }
        # An author's folder in a client's place stays the author's.
        if ours := [one for one in CLIENTS if one in plan.clients and one not in plan.foreign]:
            with self.store.unpacked(version) as bundle:
                abilities = abilities_in(audit_whole(bundle))
            lock.skills[name] = Entry(
                kind="release",
                source="release",
                version=version,
                hash=record.hash,
                clients=ours,
                accepted=record.accepted,
                abilities=abilities,
                files=record.files,
            )
            self.files[site.lock_path] = lock.to_bytes()

    def refused(self, reason: str) -> Switched:
        self.result.status, self.result.summary = "refused", reason
        return self.result

    def done(self, state: State, summary: str) -> Switched:
        result = self.result
        result.summary, result.stable, result.shadow = summary, state.stable, state.shadow
        result.folders += [shown_path(folder) for folder in self.folders]
        result.kept += [self.site.keep(folder, self.store.name) for folder in self.at_risk]
        result.versions = (
            self.store.record(state.stable).versions | result.versions if state.stable else result.versions
        )
        replace_all({**self.folders, **self.files, **self.store.with_state(state)}, self.site.journal)
        return result
