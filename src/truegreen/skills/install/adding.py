"""`skill add` and `skill update`: audit, compare, ask where needed, and install."""

import os
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack, chdir, nullcontext, suppress

import msgspec

from truegreen.bundle.contents import Contents, contents_of, diff_of, digest_of, hashes_of
from truegreen.bundle.folder import Bundle
from truegreen.core.errors import InputError
from truegreen.core.paths import is_within, shown_path
from truegreen.core.processes import interruptible
from truegreen.core.redaction import Redactor
from truegreen.core.remarks import safe
from truegreen.core.text import listed, visible
from truegreen.git.snapshot import without_http_login
from truegreen.skills.audit.engine import Report, audit_whole
from truegreen.skills.clients import CLIENTS, Client, why_codex_drops
from truegreen.skills.document import head
from truegreen.skills.install.drift import drift_of
from truegreen.skills.install.lock import Entry, Lock, read_lock
from truegreen.skills.install.model import HALTS, Action, Change, Changes
from truegreen.skills.install.placing import Placing, placing
from truegreen.skills.install.site import Site
from truegreen.skills.install.sources import Offer, Source, offers_in, opened
from truegreen.skills.install.swap import replace_all

_FORCE = "--force replaces it, and keeps a copy."
# It unpacks a version of a skill.
Releases = Callable[[str, str], AbstractContextManager[Bundle]]


class Consent(msgspec.Struct, frozen=True):
    """`ask` puts a change to a person, where there is one."""

    yes: bool = False
    accept: str | None = None
    force: bool = False
    dry_run: bool = False
    ask: Callable[[Change], bool] | None = None


def add(
    site: Site,
    sources: Sequence[Source],
    wanted: Sequence[str],
    every: bool,
    clients: Sequence[Client],
    consent: Consent,
) -> Changes:
    with interruptible(), ExitStack() as stack:
        offers = [
            offer
            for source in sources
            for offer in offers_in(source, *stack.enter_context(opened(source)), wanted, every)
        ]
        return _Installer(site, consent, clients).install(offers, [])


def update(
    site: Site, names: Sequence[str], consent: Consent, releases: Releases, is_locked: bool = False
) -> Changes:
    """`is_locked` asks for the very content that the lock holds. A release moves only by a promotion."""
    offers, left = [], []
    with interruptible(), ExitStack() as stack:
        fetched: dict[tuple[str, str | None], tuple[str, str | None]] = {}
        for name, entry in locked_entries(site, read_lock(site.lock_path), names).items():
            source, commit = _source_in(entry, site), entry.commit if is_locked else None
            try:
                if entry.kind == "release" and _is_intact(site, name, entry):
                    left.append(
                        Change(
                            name,
                            "unchanged",
                            "It is a release, which `skill promote` moves.",
                            version=entry.version,
                        )
                    )
                    continue
                if entry.kind == "release":
                    offers.append(
                        Offer(name, stack.enter_context(releases(name, entry.version or "")), source)
                    )
                    continue
                if (key := (str(source), commit)) not in fetched:
                    fetched[key] = stack.enter_context(opened(source, commit))
                offers += offers_in(source, *fetched[key], [name], False)
            except InputError as error:
                left.append(Change(name, "refused", str(error)))
        return _Installer(site, consent, (), is_locked).install(offers, left)


def locked_entries(site: Site, lock: Lock, names: Sequence[str]) -> dict[str, Entry]:
    where = shown_path(site.lock_path)
    if not lock.skills:
        other = "user" if site.scope == "project" else "project"
        absent = ", which does not exist" * (not os.path.exists(site.lock_path))
        raise InputError(
            f"No skill is recorded in {where}{absent}. `skill add` records one; "
            f"or try --repo or --scope {other}."
        )
    names = [os.path.basename(os.path.normpath(name)) for name in names]
    for name in names:
        if name not in lock.skills:
            raise InputError(f"truegreen did not install {name}: {where} holds {listed(lock.skills, 20)}.")
    return {name: entry for name, entry in lock.skills.items() if name in names or not names}


def abilities_in(report: Report) -> list[str]:
    return sorted({entry for skill in report.audited for entry in skill.abilities.entries()})


def _is_intact(site: Site, name: str, entry: Entry) -> bool:
    return not any(drift_of(folder, entry.files) for folder in site.folders(name, entry.clients))


def _source_in(entry: Entry, site: Site) -> Source:
    is_relative = entry.kind == "path" or entry.source.startswith(".")
    address = os.path.normpath(os.path.join(site.root, entry.source)) if is_relative else entry.source
    return Source(entry.kind, address, entry.ref, entry.path)


class _Installer:
    def __init__(
        self, site: Site, consent: Consent, clients: Sequence[Client], is_locked: bool = False
    ) -> None:
        self.site, self.consent, self.clients, self.is_locked = site, consent, clients, is_locked
        self.warnings: list[str] = []

    def install(self, offers: list[Offer], others: list[Change]) -> Changes:
        site, is_real = self.site, not self.consent.dry_run
        for offer in offers:
            if is_within(site.folder("claude", ""), os.path.realpath(offer.bundle.whole().root)):
                raise InputError(
                    f"{offer.name} would be installed inside itself. Name a project with --repo, or pass "
                    "--scope user."
                )
        with site.held(self.warnings) if is_real else nullcontext():
            lock = read_lock(site.lock_path)
            changes = [self._one(offer, lock) for offer in offers] + others
        return Changes(*head(self.warnings), site.scope, shown_path(site.lock_path), is_real, changes)

    def _one(self, offer: Offer, lock: Lock) -> Change:
        name, old, contents = offer.name, lock.skills.get(offer.name), contents_of(offer.bundle)
        if needed := [one for one in offer.bundle.left_out if one.endswith(("node_modules", ".venv"))]:
            self.warnings.append(f"{name} is installed without {visible(listed(needed))}.")
        offer.bundle.left_out.clear()  # what is not installed needs no audit
        with chdir(offer.bundle.root):  # so that evidence names files from the skill's folder
            offer.bundle.root = os.getcwd()
            report = audit_whole(offer.bundle)
        report.audited[0].path = "."
        plan = self._plan(name, contents, old)
        entry = self._entry(offer, contents, report, old, plan)
        is_same = old is not None and old.hash == entry.hash
        change = Change(name, "updated" if old and not is_same else "installed", source=str(offer.source))
        change.commit, change.version, change.hash, change.audit = (
            offer.commit,
            entry.version,
            entry.hash,
            report,
        )
        change.folders = [shown_path(folder) for folder in plan.folders]
        if old and not is_same:
            change.previous_version = old.version
            change.new_abilities = sorted(set(entry.abilities) - set(old.abilities))
            change.diff = Redactor().mask(visible(diff_of(self._installed(name, old), contents)))
        if is_same and not self.consent.force:
            # Nothing new has come, so local edits just stay.
            change.reason = " ".join(plan.in_the_way.values())
            plan.to_write = [folder for folder in plan.to_write if folder not in plan.in_the_way]
        if not plan.to_write and (is_same or not plan.clients):
            change.action = "unchanged"
            follows = f"It follows #{entry.ref}. `skill add` with another #REF moves it." * bool(entry.ref)
            change.reason = change.reason or (follows if old else "The same files are there already.")
        if old is None and self.site.scope == "project" and os.path.isabs(entry.source):
            self.warnings.append(f"The lock names {entry.source}, which another machine may not have.")
        halt = self._conflict(entry, old, plan) or (
            change.action != "unchanged" and self._doubt(change, entry, old)
        )
        if halt:
            change.action, change.reason = halt
        elif not self.consent.dry_run and plan.clients and (plan.to_write or entry != old):
            self._write(change, entry, contents, lock, plan)
        if change.action not in HALTS and "codex" in entry.clients and (why := why_codex_drops(offer.bundle)):
            self.warnings.append(f"Codex will not load {name}, since {why}.")
        return change

    def _plan(self, name: str, contents: Contents, old: Entry | None) -> Placing:
        return placing(self.site, name, contents, old, self.clients or (old.clients if old else CLIENTS))

    def _entry(
        self, offer: Offer, contents: Contents, report: Report, old: Entry | None, plan: Placing
    ) -> Entry:
        hashes, source, root = hashes_of(contents), offer.source, self.site.root
        address, path = without_http_login(source.address), source.path
        if source.kind == "path":
            address, path = offer.bundle.root, "."
        if os.path.isabs(address) and self.site.scope == "project" and is_within(address, root):
            address = f"./{os.path.relpath(os.path.realpath(address), root)}".replace(os.sep, "/")
        accepted = self.consent.accept or (old.accepted if old and old.hash == digest_of(hashes) else None)
        return Entry(
            kind=source.kind,
            source=address,
            ref=source.ref,
            path=path,
            commit=offer.commit,
            version=safe(offer.bundle.front.version, 50) or None,
            hash=digest_of(hashes),
            clients=[one for one in CLIENTS if one in plan.clients],
            accepted=accepted if report.verdict == "block" else None,
            abilities=abilities_in(report),
            files=hashes,
        )

    def _installed(self, name: str, old: Entry) -> Contents:
        for folder in self.site.folders(name, old.clients):
            with suppress(InputError):
                return contents_of(Bundle(folder))
        return {}

    def _conflict(self, entry: Entry, old: Entry | None, plan: Placing) -> tuple[Action, str] | None:
        if old and self.is_locked and old.hash != entry.hash:
            return (
                "refused",
                "Its source no longer holds what the lock does. `skill update` shows the change.",
            )
        if self.consent.force:
            return None
        if old and (old.kind, old.source) != (entry.kind, entry.source):
            return "refused", f"A skill of this name came from {old.source}. --force replaces it."
        reasons = [plan.in_the_way[folder] for folder in plan.to_write if folder in plan.in_the_way]
        return ("refused", " ".join([*reasons, _FORCE])) if reasons else None

    def _doubt(self, change: Change, entry: Entry, old: Entry | None) -> tuple[Action, str] | None:
        consent, verdict = self.consent, change.audit.verdict if change.audit else "pass"
        if verdict == "block" and not entry.accepted:
            return "blocked", 'The audit blocks it. If you have read it and mean it: --accept "REASON".'
        is_known = old is not None and old.hash == entry.hash
        if is_known or consent.yes or consent.accept or not (verdict == "review" or change.new_abilities):
            return None
        if consent.ask and not consent.dry_run and consent.ask(change):
            return None
        reason = "It gains abilities." if change.new_abilities else "The audit asks for a look."
        return "waiting", f"{reason} Once you have looked, --yes installs it."

    def _write(self, change: Change, entry: Entry, contents: Contents, lock: Lock, plan: Placing) -> None:
        # Asked again, since a person may have taken minutes to answer.
        in_the_way = self._plan(change.name, contents, lock.skills.get(change.name)).in_the_way
        change.kept = [self.site.keep(one, change.name) for one in plan.to_write if one in in_the_way]
        lock.skills[change.name] = entry
        replace_all(
            {**dict.fromkeys(plan.to_write, contents), self.site.lock_path: lock.to_bytes()},
            self.site.journal,
        )
