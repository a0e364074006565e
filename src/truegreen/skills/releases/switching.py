"""`skill promote` and `skill rollback`. The state, the lock and every copy change in one step."""

import os
from collections.abc import Sequence

import msgspec

from truegreen.bundle.changelog import order
from truegreen.bundle.contents import Content, Contents, hash_of, hashes_of
from truegreen.bundle.finding import has_main
from truegreen.bundle.folder import NOT_ENTERED, Bundle
from truegreen.core.errors import InputError
from truegreen.core.paths import is_within, shown_path
from truegreen.core.text import visible
from truegreen.skills.audit.engine import audit_whole
from truegreen.skills.clients import CLIENTS, Client
from truegreen.skills.document import head
from truegreen.skills.install.adding import abilities_in
from truegreen.skills.install.lock import Entry, read_lock
from truegreen.skills.install.placing import placing
from truegreen.skills.install.site import Site
from truegreen.skills.install.swap import replace_all
from truegreen.skills.releases.model import Switched
from truegreen.skills.releases.requirements import misfits
from truegreen.skills.releases.store import Record, State, Store
from truegreen.skills.sight import user_folder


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
        current, held = old.shadow or old.stable, switch.release_in(source) if source else None
        hint = "" if source else switch.unreleased_edits()
        warnings += [hint] * bool(hint)
        version: str | None
        if wanted is None and current and source and (held is None or held not in (old.shadow, old.stable)):
            version, state = current, old
            summary = (
                f"The folder is {current} again. No release has changed: run this again to go back further."
            )
        elif wanted is None and old.shadow:
            version, state = old.stable, msgspec.structs.replace(old, shadow=None)
            summary = (
                f"{old.shadow} is withdrawn from shadow{f', and {version} stays stable' * bool(version)}."
            )
        else:
            version = _earlier(store, old, wanted, hint)
            known = {*old.earlier, *filter(None, [old.stable])}
            earlier = sorted((one for one in known if order(one) < order(version)), key=order)
            state = State(stable=version, earlier=earlier)
            summary = (
                f"{version} is stable{f', in place of {old.stable}' * (old.stable not in (None, version))}."
            )
        if version and not switch.fits(version):
            return switch.result
        if version and (wanted or state.stable != old.stable):
            switch.install(version, ())
        elif version and state != old and (having := switch.having()):
            switch.install(version, having)
        if version and source:
            switch.restore(source, version)
        return switch.done(state, summary)


def _earlier(store: Store, state: State, wanted: str | None, hint: str) -> str:
    if wanted is None and not state.earlier:
        only = f"{state.stable} is the first that was stable" if state.stable else "none was promoted"
        advice = hint or f"`truegreen skill remove {store.name}` takes it from the clients."
        raise InputError(f"{store.name} has no earlier release to go back to: {only}. {advice}")
    if wanted and store.record(wanted) and wanted == state.shadow:
        raise InputError(f"{wanted} is in shadow. `truegreen skill promote {store.name}` makes it stable.")
    return wanted or state.earlier[-1]


class _Switch:
    def __init__(self, store: Store, site: Site, warnings: list[str]) -> None:
        self.store, self.site, self.state = store, site, store.state()
        self.replacements: dict[str, Contents | Content | bytes | None] = {}
        self.folders: set[str] = set()
        self.at_risk: dict[str, str] = {}  # by folder: what it holds that no release does
        self.authors: set[str] = set()  # folders whose repository and dependencies stay in place
        self.result = Switched(
            *head(), store.name, "rolled_back", "", self.state.stable, self.state.shadow, [], []
        )
        self.result.warnings = warnings

    def fits(self, version: str) -> bool:
        if unfit := misfits(self.store.record(version).requires, self.site.root):
            self.refused(f"{version} {'; it '.join(unfit)}. Nothing was changed.")
        return not unfit

    def having(self) -> list[Client]:
        return [one for one in CLIENTS if os.path.lexists(self.site.folder(one, self.store.name))]

    def release_in(self, source: Bundle) -> str | None:
        hashes = {path: hash_of(source.read(path)) for path in source.files}
        return next((one for one in self.store.versions() if hashes == self.store.record(one).files), None)

    def unreleased_edits(self) -> str:
        """Whoever gave the name may have meant the folder."""
        written = self.store.record(self.store.versions()[-1]).folder
        folder = os.path.join(self.site.root, written or "")
        if not (written and has_main(folder)) or self.release_in(Bundle(folder)):
            return ""
        shown = visible(shown_path(folder))
        return f"{shown} has unreleased edits. `truegreen skill rollback {shown}` undoes those."

    def restore(self, source: Bundle, version: str) -> None:
        """Entry by entry, since an author's folder may hold a repository, or be the working folder."""
        folder, wanted = os.path.realpath(source.root), self.store.contents(version)
        if folder in self.folders:
            return
        present = {
            path: Content(source.read(path), file.is_executable) for path, file in source.files.items()
        }
        differing = {path for path, _ in hashes_of(present).items() ^ hashes_of(wanted).items()}
        differing |= {
            path
            for path in present.keys() & wanted.keys()
            if os.name == "posix" and present[path].is_executable < wanted[path].is_executable
        }
        for name in {path.partition("/")[0] for path in differing}:
            inside = {
                path.partition("/")[2]: one for path, one in wanted.items() if path.startswith(f"{name}/")
            }
            self.replacements[os.path.join(folder, name)] = wanted.get(name) or inside or None
        if differing:
            self.folders.add(folder)
            self.authors.add(folder)
            has_more = any("/" in path and path.rpartition("/")[2] in NOT_ENTERED for path in source.left_out)
            if has_more or source.links or source.refusals or not self.release_in(source):
                self.at_risk[folder] = f"{shown_path(folder)} holds what no release does."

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
        plan = placing(site, name, contents, old, clients or (self.having() if old else CLIENTS))
        theirs = {site.folder(one, name) for one in plan.foreign}
        for folder in plan.to_write:
            if os.path.isdir(folder) and (folder in theirs or os.path.islink(folder)):
                self.restore(Bundle(folder), version)
                continue
            self.replacements[folder] = contents
            self.folders.add(folder)
            self.at_risk |= {folder: plan.in_the_way[folder]} if folder in plan.in_the_way else {}
        if version != self.state.stable:
            self._warn_of(record)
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
            self.replacements[site.lock_path] = lock.to_bytes()

    def _warn_of(self, record: Record) -> None:
        for said, ids in (("never ran", record.never_ran), ("failed", record.failed)):
            if ids:
                self.result.warnings.append(
                    f"These cases {said} for {record.skill_version}: {', '.join(ids)}."
                )
        if has_main(personal := os.path.join(user_folder("claude"), record.name)) and not is_within(
            personal, self.site.root
        ):
            self.result.warnings.append(f"Claude Code takes your own {personal} before the project's.")

    def refused(self, reason: str) -> Switched:
        self.result.status, self.result.summary = "refused", reason
        return self.result

    def done(self, state: State, summary: str) -> Switched:
        result = self.result
        result.summary, result.stable, result.shadow = summary, state.stable, state.shadow
        result.folders = sorted(map(shown_path, self.folders))
        result.kept = [
            self.site.keep(folder, self.store.name, NOT_ENTERED if folder in self.authors else ())
            for folder in self.at_risk
        ]
        result.versions = (
            self.store.record(state.stable).versions | result.versions if state.stable else result.versions
        )
        replace_all({**self.replacements, **self.store.with_state(state)}, self.site.journal)
        return result
