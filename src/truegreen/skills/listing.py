"""The skills that each client sees from a folder."""

import os
from collections.abc import Iterator
from typing import Literal

import msgspec

from truegreen.bundle.finding import has_main, shipped_skills, skill_folders
from truegreen.bundle.folder import MAIN, Bundle, is_main
from truegreen.core.errors import InputError
from truegreen.core.nested import mapping_at
from truegreen.core.paths import shown_path
from truegreen.core.remarks import safe
from truegreen.core.text import listed, visible
from truegreen.history.project import Project
from truegreen.skills import clients, sight
from truegreen.skills.clients import CLIENTS, LIST_BUDGET, TITLES, Client, Scope
from truegreen.skills.document import Document, head
from truegreen.skills.levels import Cost, cost_of

# Manual: only the user starts it. Shadowed: another skill has its name. Dropped: it does not load.
State = Literal["listed", "manual", "shadowed", "off", "dropped"]


class Seen(msgspec.Struct):
    name: str
    client: Client
    scope: Scope
    path: str
    version: str | None
    description: str
    state: State
    note: str
    tokens: Cost


class Clash(msgspec.Struct, frozen=True):
    name: str
    client: Client
    paths: list[str]
    message: str


class Total(msgspec.Struct, frozen=True):
    client: Client
    listed: int
    tokens: int
    notes: list[str]


class Listing(Document):
    skills: list[Seen]
    clashes: list[Clash]
    clients: list[Total]


class _View(msgspec.Struct):
    """One client's. `entries` is what its model is told of each listed skill."""

    client: Client
    skills: list[Seen] = []
    entries: list[str] = []
    notes: list[str] = []

    def add(self, bundle: Bundle, scope: Scope, name: str, entry: str, state: State, note: str) -> None:
        entry *= state == "listed"
        if reason := bundle.refusals.get(bundle.main):
            note = f"Its {bundle.main} {reason}, so this row is a guess."
        self.entries += [entry] * bool(entry)
        description = safe(clients.description_for(bundle, self.client), 2_000)
        version, cost = safe(bundle.front.version, 50) or None, cost_of(bundle, entry)
        self.skills.append(
            Seen(
                safe(name, 100),
                self.client,
                scope,
                _shown(bundle.root),
                version,
                description,
                state,
                note,
                cost,
            )
        )


def listing(project: Project, client: Client | None, scope: Scope | None) -> Listing:
    warnings: list[str] = []
    views = [
        (_claude if one == "claude" else _codex)(project, warnings)
        for one in CLIENTS
        if client in (None, one)
    ]
    skills, totals = list[Seen](), []
    for view in views:
        if (size := sum(map(len, view.entries))) > LIST_BUDGET:
            view.notes.append(
                f"The list has {size:,} characters. Past about {LIST_BUDGET:,}, descriptions are cut."
            )
        shown = [one for one in view.skills if scope in (None, one.scope)]
        skills += shown
        costs = [one.tokens.entry for one in shown if one.state == "listed"]
        totals.append(Total(view.client, len(costs), sum(costs), view.notes))
    clashes = [clash for view in views for clash in _clashes(view)]
    return Listing(*head(list(dict.fromkeys(warnings))), skills, clashes, totals)


def find_skill(given: str, project: Project) -> Bundle:
    """By path, else among the installed skills, else among ours."""
    folder = os.path.dirname(given) or "." if is_main(os.path.basename(given)) else given
    if not has_main(folder):
        found = [*sight.claude_folders(project, []), *sight.codex_folders(project)]
        named = {os.path.basename(one.folder): one.folder for one in reversed(found)}
        known = shipped_skills() | named
        if given not in known and (inside := skill_folders(given)):
            raise InputError(f"{given} is a folder of skills. Name one: {visible(listed(inside, 20))}.")
        if given not in known:
            raise InputError(
                f"{given} is neither a folder with a {MAIN} nor an installed skill. "
                f"There are: {listed(sorted(known), 20)}."
            )
        folder = known[given]
    return _opened(folder)


def _opened(folder: str) -> Bundle:
    return Bundle(folder, os.path.dirname(os.path.realpath(os.path.join(folder, MAIN))))


def _once(found: Iterator[sight.Found]) -> list[sight.Found]:
    first: dict[str, sight.Found] = {}
    for one in found:
        first.setdefault(os.path.realpath(one.folder), one)
    return list(first.values())


def _claude(project: Project, warnings: list[str]) -> _View:
    view, overrides = _View("claude"), sight.claude_settings(project, "skillOverrides", warnings)
    taken = set()
    for found in _once(sight.claude_folders(project, warnings)):
        bundle = _opened(found.folder)
        name = f"{found.plugin}:{bundle.name}" if found.plugin else bundle.folder_name
        override = None if found.plugin else overrides.get(name)
        state: State = "listed"
        note = f"Its frontmatter {bundle.front.problem}." * bool(bundle.front.problem)
        if not os.path.isfile(os.path.join(found.folder, MAIN)):
            state, note = "dropped", f"It has no file named exactly {MAIN}."
        elif name in taken:
            state = "shadowed"
        elif override == "off":
            state, note = "off", "`skillOverrides` in the settings turns it off."
        elif override == "user-invocable-only" or clients.is_manual(bundle, "claude"):
            state = "manual"
        taken |= {name} if state != "dropped" else set()
        told = f": {clients.description_for(bundle, 'claude')}" * (override != "name-only")
        view.add(bundle, found.scope, name, f"- {name}{told}", state, note)
    return view


def _codex(project: Project, warnings: list[str]) -> _View:
    view, config = _View("codex"), sight.codex_config(warnings)
    is_terse = mapping_at(config, "features").get("omit_skill_descriptions", True)
    rules = mapping_at(config, "skills").get("config")
    off = {
        os.path.realpath(str(one["path"])) if "path" in one else one.get("name")
        for one in (rules if isinstance(rules, list) else [])
        if isinstance(one, dict) and one.get("enabled") is False
    }
    for found in _once(sight.codex_folders(project)):
        bundle, main = _opened(found.folder), os.path.realpath(os.path.join(found.folder, MAIN))
        description = clients.description_for(bundle, "codex")
        state: State = "manual" if clients.is_manual(bundle, "codex") else "listed"
        note = ""
        if why := clients.why_codex_drops(bundle) or "it has no description" * (not description):
            state, note = "dropped", f"It does not load, since {why}."
        elif off & {main, bundle.name}:
            state, note = "off", "`skills.config` in config.toml turns it off."
        entry = f"- {bundle.name}: {'' if is_terse else description} (file: {main})"
        view.add(bundle, found.scope, bundle.name, entry, state, note)
    if is_terse and view.entries:
        view.notes.append("Its model sees names alone, unless `features.omit_skill_descriptions` is false.")
    return view


def _clashes(view: _View) -> Iterator[Clash]:
    paths: dict[str, list[str]] = {}
    for one in view.skills:
        if one.state not in ("dropped", "off"):
            paths.setdefault(one.name, []).append(one.path)
    for name, many in paths.items():
        if len(many) > 1:
            outcome = f"takes {many[0]}" if view.client == "claude" else "lists each, and the model picks"
            message = f"Clash: {len(many)} skills are named {name}. {TITLES[view.client]} {outcome}."
            yield Clash(name, view.client, many, message)


def _shown(folder: str) -> str:
    path, home = shown_path(folder), os.path.join(os.path.expanduser("~"), "").replace(os.sep, "/")
    return visible(f"~/{path[len(home) :]}" if path.startswith(home) else path)
