"""The rules in force: the skill's checklist, then the project's layer, then the version's."""

import os
import re

import msgspec
from msgspec.structs import replace

from truegreen.bundle.folder import Bundle
from truegreen.core.errors import InputError
from truegreen.core.paths import shown_path
from truegreen.review.checklist import TERM_KINDS, Checklist, Entry, Wording, flat, parsed
from truegreen.review.language.words import any_of
from truegreen.review.layers.files import PROMOTED, RULES, Layers, layer_text
from truegreen.review.layers.model import Change, Correction, Knowledge, OpenLayer, Question
from truegreen.review.masking import Masker
from truegreen.review.model import Layer
from truegreen.review.package import asset_text, version_of, versions_of

CHECKLIST = "assets/checklist.yaml"


class ActiveRule(msgspec.Struct):
    entry: Entry
    layer: Layer
    where: str
    changed_by: list[Layer]
    patterns: list[str]
    sql: str = ""  # empty where the query is a file of the skill

    @property
    def hides_data(self) -> bool:
        return self.entry.name == "sensitive-data"

    @property
    def takes_words(self) -> bool:
        is_wording = self.entry.name in ("vague-expected-result", "conditional-step")
        return self.entry.method in ("words", "pattern") or is_wording or self.hides_data

    def finders(self) -> list[re.Pattern[str]]:
        words = flat(self.entry.words)
        return [*[any_of(words)] * bool(words), *map(re.compile, self.patterns)]


class Rulebook(msgspec.Struct):
    rules: dict[str, ActiveRule]
    messages: dict[str, Wording]
    versions: dict[str, str]
    terms: dict[str, dict[str, list[str]]] = {}  # by kind
    changes: list[Change] = []
    questions: list[Question] = []
    corrections: list[Correction] = []
    promoted: list[Entry] = []  # their version's file still has them
    switched_off: dict[str, ActiveRule] = {}

    def masker(self) -> Masker:
        """Data stays masked where its rule is switched off."""
        hiding = [rule for rule in (self.rules | self.switched_off).values() if rule.hides_data]
        harmless = [word for rule in hiding for word in flat(rule.entry.unless)]
        return Masker([finder for rule in hiding for finder in rule.finders()], harmless)

    def named(self, name: str) -> ActiveRule | None:
        """By its id or its name."""
        return next((one for one in self.rules.values() if name in (one.entry.id, one.entry.name)), None)


def rulebook_of(skill: Bundle, layers: Layers) -> Rulebook:
    where = shown_path(os.path.join(skill.root, CHECKLIST))
    checklist = parsed(asset_text(skill, CHECKLIST), Checklist, where)
    book = Rulebook({}, checklist.messages, versions_of(skill, CHECKLIST))
    _add_rules(book, checklist.rules, "common", where)
    for layer in layers.opened:
        _add_layer(book, layer)
    for rule in [*book.rules.values()]:
        _check(rule)
        if rule.entry.enabled is False:
            book.switched_off[rule.entry.id] = book.rules.pop(rule.entry.id)
        elif rule.entry.query and not rule.sql:
            book.versions |= versions_of(skill, rule.entry.query)
    book.rules = dict(sorted(book.rules.items()))
    return book


def _add_knowledge(book: Rulebook, layer: OpenLayer, known: Knowledge, name: str) -> None:
    entries = [entry for entry in known.rules if entry not in book.promoted]
    _add_rules(book, entries, layer.layer, shown_path(os.path.join(layer.folder, name)))
    for entry in entries:
        if entry.query and is_file(entry.query):
            book.rules[entry.id].sql = sql = layer_text(layer.folder, entry.query)
            book.versions[f"{layer.layer}: {entry.query}"] = version_of(sql)
    for kind in TERM_KINDS:
        for term, others in known.terms(kind).items():
            book.terms.setdefault(kind, {}).setdefault(term, []).extend(others)
    book.changes += known.changes
    book.questions += known.open_questions


def _add_layer(book: Rulebook, layer: OpenLayer) -> None:
    _add_knowledge(book, layer, layer.knowledge, RULES)
    _add_knowledge(book, layer, layer.promoted, PROMOTED)
    book.promoted += layer.promoted.rules
    book.versions |= layer.versions
    for one in layer.corrections:
        book.corrections.append(one)
        if one.rule in book.rules and (one.words or one.pattern):
            more, fewer = (one.words, []) if one.verdict == "missed" else ([], one.words)
            _change(
                book.rules[one.rule],
                Entry(one.rule, words=more, unless=fewer, pattern=one.pattern),
                layer.layer,
            )


def _add_rules(book: Rulebook, entries: list[Entry], layer: Layer, where: str) -> None:
    seen = set()
    for entry in entries:
        if entry.id in seen and layer == "common":
            raise InputError(f"{where} has two rules with the id {entry.id}.")
        seen.add(entry.id)
        if rule := book.rules.get(entry.id):
            if entry.name not in (None, rule.entry.name) or entry.method not in (None, rule.entry.method):
                raise InputError(
                    f"{where} gives {entry.id} a new name or method, but that id is {rule.entry.name} in "
                    f"{rule.where}. Give a new rule a free id, from TCR-100 on."
                )
            if unknown := entry.settings.keys() - rule.entry.settings.keys():
                known = ", ".join(rule.entry.settings) or "none"
                raise InputError(f"{where} gives {entry.id} the setting {min(unknown)}. It has {known}.")
            if (entry.words or entry.pattern) and not rule.takes_words:
                raise InputError(
                    f"{where} gives {entry.id} words or a pattern, which {rule.entry.name} has no use for."
                )
            _change(rule, entry, layer)
        else:
            patterns = [entry.pattern] if entry.pattern else []
            book.rules[entry.id] = rule = ActiveRule(entry, layer, where, [], patterns)
        if entry.query and not is_file(entry.query):
            rule.sql = entry.query


def _change(rule: ActiveRule, change: Entry, layer: Layer) -> None:
    old = rule.entry
    given = {name: value for name in Entry.__struct_fields__ if (value := getattr(change, name)) is not None}
    given |= {name: flat(getattr(old, name)) + flat(given[name]) for name in ("words", "unless")}
    given |= {name: getattr(old, name) | given[name] for name in ("messages", "settings")}
    rule.entry = replace(old, **given)
    rule.patterns += [change.pattern] if change.pattern else []
    rule.changed_by += [layer] * (layer not in (rule.layer, *rule.changed_by))


def is_file(query: str) -> bool:
    return query.lower().endswith(".sql")


def _check(rule: ActiveRule) -> None:
    entry = rule.entry
    needed = {"words": "words", "pattern": "pattern", "sql": "query"}.get(entry.method or "")
    absent = [key for key in ("name", "severity", "method", needed) if key and not getattr(entry, key)]
    absent += ["message"] * (not (entry.message or entry.summary))
    if absent:
        raise InputError(f"{rule.where} gives {entry.id} no `{'`, `'.join(absent)}`.")
    for pattern in rule.patterns:
        try:
            if re.search(pattern, ""):
                raise re.error("it matches an empty text")
        except (re.error, OverflowError, RecursionError) as error:
            raise InputError(f"The pattern {pattern} of {entry.id} is not valid: {error}.") from error
