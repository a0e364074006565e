"""Turns what the rules found into findings: one for each place, masked, with what justifies or waives it."""

import re
from dataclasses import dataclass, field

from truegreen.core.evidence import Evidence, Ledger
from truegreen.core.findings import LONGEST_MESSAGE, Finding, Status
from truegreen.core.redaction import Redactor
from truegreen.core.text import counted, first_line, one_line, shorten
from truegreen.git.log import Commit
from truegreen.guard.catalogue import Kind
from truegreen.guard.justification import Justification, justified
from truegreen.guard.model import Weakening
from truegreen.guard.places import Places
from truegreen.guard.waivers import Waivers
from truegreen.testcode.suite.model import Test
from truegreen.testcode.terms import Site, Term

_MOST_TESTS = 50
_LONGEST_VALUE = 90
_LONGEST_LINE = 300
_ORDER: tuple[Status, ...] = ("fail", "unknown", "needs_human_review", "pass")


@dataclass
class _Merged:
    """All that one rule found at one place, as a change in a shared helper is found in each of its tests."""

    first: Weakening
    before: Site | None
    after: Site | None
    tests: dict[Test, None] = field(default_factory=dict)
    values: dict[tuple[str, str], tuple[Term, Term]] = field(default_factory=dict)
    lacks_values: bool = False


class Reporter:
    def __init__(
        self, places: Places, waivers: Waivers, commits: list[Commit], accepted: str | None, secrets: set[str]
    ) -> None:
        self.places, self.waivers, self.commits, self.accepted = places, waivers, commits, accepted
        self.secrets = secrets
        self.ledger = Ledger()

    def findings(self, found: list[Weakening]) -> list[Finding]:
        judged = [(merged, *self._judged(merged)) for merged in self._merged(found)]

        def order(row: tuple[_Merged, Status, str, Justification | None]) -> tuple[int, str, int, str]:
            site = row[0].after or row[0].before or Site("", 0)
            return _ORDER.index(row[1]), site.path, site.line, row[0].first.kind.id

        return [self._finding(*row) for row in sorted(judged, key=order)]

    def _merged(self, found: list[Weakening]) -> list[_Merged]:
        merged: dict[object, _Merged] = {}
        for one in sorted(found, key=lambda one: one.is_unsure):
            before, after = self.places.of(one, is_old=True), self.places.of(one, is_old=False)
            place = after or before
            is_one_each = one.kind in (Kind.STALE_WAIVER, Kind.ROW_REMOVED) or place is None
            key = (one.kind, place and (place.path, place.line), after is None, one.what * is_one_each)
            entry = merged.setdefault(key, _Merged(one, before, after))
            entry.tests |= dict.fromkeys(one.tests)
            entry.values |= {(old.text, new.text): (old, new) for old, new in one.values}
            entry.lacks_values = entry.lacks_values or not one.values
        blocked = {(one.after, one.before) for one in merged.values() if one.first.blocks}
        return [
            one
            for one in merged.values()
            if one.first.kind is not Kind.BEHAVIOUR_CHANGED or (one.after, one.before) not in blocked
        ]

    def _judged(self, merged: _Merged) -> tuple[Status, str, Justification | None]:
        found = merged.first
        paths = [site.path for site in (merged.after, merged.before) if site]
        if waiver := self.waivers.covering(found.kind, paths, list(merged.tests)):
            return "pass", f"Waived: {waiver.reason}", None
        if found.kind in (Kind.NOT_UNDERSTOOD, Kind.STALE_WAIVER):
            return "unknown" if found.kind is Kind.NOT_UNDERSTOOD else "fail", "", None
        if not found.blocks:
            return "needs_human_review", "", None
        can_be_justified = self.commits and not merged.lacks_values
        if can_be_justified and (reason := justified(list(merged.values.values()), self.commits)):
            return "needs_human_review", f"Commit {reason.commit.sha[:10]} brings in the new value.", reason
        if self.accepted:
            return "needs_human_review", f"Accepted: {self.accepted}", None
        return "fail", "No cited commit brings in the new value." if can_be_justified else "", None

    def _finding(self, merged: _Merged, status: Status, note: str, reason: Justification | None) -> Finding:
        found, tests = merged.first, list(merged.tests)
        sides = [(site, is_old) for site, is_old in ((merged.before, True), (merged.after, False)) if site]
        excerpts = {is_old: self.places.excerpt(site, is_old) for site, is_old in sides}
        redactor = Redactor(self.secrets | _hidden_in(list(excerpts.values())))
        subject = redactor.mask_name(tests[0].title) if len(tests) == 1 else None
        evidence = []
        for is_old, site in ((True, merged.before), (False, merged.after)):
            text = "\n".join(
                shorten(line, _LONGEST_LINE) for line in redactor.mask(excerpts.get(is_old, "")).split("\n")
            )
            if (
                site is None
                and sides
                and found.kind.rule.severity != "info"
                and found.kind is not Kind.NOT_UNDERSTOOD
            ):
                site = self.places.opposite(*sides[0])
                text = "(not there)" if is_old else "(gone)"
            evidence += [_at("before" if is_old else "after", site, text, subject)] if site else []
        if reason:
            hunk, commit = reason.hunk, reason.commit
            evidence.append(Evidence("", "commit", commit.sha, redactor.mask(first_line(commit.message))))
            lines = [shorten(redactor.mask(line), _LONGEST_LINE) for line in hunk.lines[:12]]
            evidence.append(_at("hunk", Site(hunk.path, hunk.line), "\n".join(lines), None))
        titles = [(test.site, redactor.mask_name(test.title)) for test in tests[:_MOST_TESTS]]
        evidence += [_at("test", site, title, title) for site, title in titles]
        ending = (
            f" It reaches {counted(len(tests), 'test')}." * (len(tests) > 1)
            + f" {shorten(one_line(redactor.mask(note)), 200)}".rstrip()
        )
        message = (
            shorten(_spelled_out(f"{found.what} {found.loss}", redactor), LONGEST_MESSAGE - len(ending))
            + ending
        )
        return Finding(found.kind.id, status, [self.ledger.cite(item) for item in evidence], message)


def _at(kind: str, site: Site, excerpt: str, subject: str | None) -> Evidence:
    # A name that is no UTF-8 cannot stand in JSON.
    path = site.path.encode(errors="surrogateescape").decode(errors="replace")
    return Evidence("", kind, f"{path}:{site.line}", excerpt, path, site.line, subject)


def _hidden_in(excerpts: list[str]) -> set[str]:
    """Values that their line shows to be secret, and that a message would give without that line."""
    quoted = {text for line in excerpts for _, text in re.findall(r"""(["'`])(.+?)\1""", line)}
    masked = [Redactor().mask(line) for line in excerpts]
    return {
        text for text in quoted if not any(text in line for line in masked) and Redactor().mask(text) == text
    }


def _spelled_out(message: str, redactor: Redactor) -> str:
    pieces = re.split("(?s)\x02(.*?)\x03", message)
    return "".join(
        shorten(one_line(redactor.mask(piece)), _LONGEST_VALUE) if at % 2 else redactor.mask_known(piece)
        for at, piece in enumerate(pieces)
    )
