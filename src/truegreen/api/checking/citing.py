"""Turns what a rule saw into remarks, with the suite's secrets masked."""

import os
from collections.abc import Iterable

from truegreen.api.checking.catalogue import Kind
from truegreen.api.checking.finding import Scope
from truegreen.core.evidence import Evidence
from truegreen.core.findings import Status
from truegreen.core.redaction import Redactor
from truegreen.core.remarks import Remark, evidence_at, remark
from truegreen.testcode import terms
from truegreen.testcode.terms import Site, Term

_MOST_PLACES = 5


def site_of(scope: Scope, literal: Term) -> Site | None:
    """The line that has a text. One from a data file has lost it on the way."""
    site, text = literal.site, terms.string_of(literal)
    if site is None or site.line or not text:
        return site
    before = scope.suite.project.text(site.path).partition(text)[0]
    return Site(site.path, before.count("\n") + 1)


class Citer:
    def __init__(self, scope: Scope, secrets: Iterable[str]) -> None:
        self._scope, self._redactor = scope, Redactor(secrets)

    def __call__(
        self, kind: Kind, message: str, sites: Iterable[Site], subject: str = "", status: Status = "fail"
    ) -> Remark:
        lines = list(dict.fromkeys(Site(site.path, site.line) for site in sites))
        places = [self._place(site, subject) for site in lines[:_MOST_PLACES]]
        return remark(kind, self._redactor.mask_name(message), *places, status=status)

    def _place(self, site: Site, subject: str) -> Evidence:
        rows = self._scope.suite.project.text(site.path).split("\n", site.line)
        row = "".join(rows[site.line - 1 : site.line]) if site.line else ""
        file, name = os.path.join(self._scope.top, site.path), self._redactor.mask_name(subject)
        return evidence_at(file, name, site.line or None, self._redactor.mask_known(row)[:2_000])
