"""One SQL statement that passed the static check, and its named parameters."""

import re
from collections.abc import Mapping

import msgspec

from truegreen.bundle.queries import query_problems
from truegreen.review.store.errors import NeedsHumanReview, QueryError

# Strings, quoted names, comments and casts are matched too, so that a colon in them is passed over.
_PARAMETER = re.compile(
    r"""(?s)'[^']*'|"[^"]*"|(?P<quote>\$\w*\$).*?(?P=quote)|--[^\n]*|/\*.*?\*/|::|:(?P<name>[A-Za-z_]\w*)"""
)


class Statement(msgspec.Struct, frozen=True):
    sql: str
    label: str  # what messages call it

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(found["name"] for found in _PARAMETER.finditer(self.sql) if found["name"]))

    def bound(self, parameters: Mapping[str, object]) -> dict[str, object]:
        """Those that it uses, in the order of `names`."""
        names = self.names
        if absent := [name for name in names if name not in parameters]:
            raise QueryError(f"The query {self.label} has the parameter :{absent[0]}, and no value for it.")
        return {name: parameters[name] for name in names}

    def with_numbered_parameters(self) -> str:
        """As PostgreSQL takes them."""
        numbers = {name: f"${number}" for number, name in enumerate(self.names, 1)}
        return _PARAMETER.sub(lambda found: numbers.get(found["name"], found[0]), self.sql)


def checked_statement(sql: str, label: str) -> Statement:
    for problem, _ in query_problems(sql):
        told = f"The query {label} {problem}."
        raise NeedsHumanReview(told) if problem.startswith("is not read-only") else QueryError(told)
    return Statement(sql, label)
