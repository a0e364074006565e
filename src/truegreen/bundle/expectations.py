"""What an eval case expects, in the forms that people write it."""

import difflib
from typing import Any

import msgspec

from truegreen.bundle.data import DataError

_LISTS = (
    "findings",
    "no_findings",
    "tool_calls",
    "no_tool_calls",
    "contains",
    "lacks",
    "statements",
    "unchanged",
)
_NAMES = ("rule_id", "rule", "id", "code", "name", "tool")


class Expected(msgspec.Struct, frozen=True, omit_defaults=True):
    status: str | list[str] | None = None  # or any of these
    findings: list[str] | None = None  # each is there, as ID or ID=STATUS; an empty list means that none is
    no_findings: list[str] = []
    tool_error: str | bool | None = None
    tool_calls: list[str] | int | None = None  # parts of calls, in order; or how many
    no_tool_calls: list[str] = []
    contains: list[str] = []
    lacks: list[str] = []
    unchanged: list[str] | bool = False  # globs, or all files
    triggers: bool | None = None
    statements: list[str] = []  # that an agent judges


def expectations_in(entry: dict[str, Any]) -> dict[str, Any]:
    """Raises DataError. Nothing that looks like an expectation may go unchecked."""
    nested, known = entry.get("expected") or entry.get("expect") or {}, Expected.__struct_fields__
    if not isinstance(nested, dict):
        raise DataError('`expected` must be an object, such as {"status": "pass"}')
    # A bare `status` is more likely the case's own, such as "draft".
    flat = {
        key.removeprefix("expected_"): value
        for key, value in entry.items()
        if key.startswith("expected_") or (key in known and key != "status")
    }
    expected = flat | nested | ({"triggers": entry["should_trigger"]} if "should_trigger" in entry else {})
    for key in sorted(expected.keys() - set(known)):
        near = difflib.get_close_matches(key, known, 1, 0.5)
        advice = f"Did you mean `{near[0]}`?" if near else f"Use {', '.join(known)}"
        raise DataError(f"nothing can check the expectation `{key}`. {advice}")
    for key in _LISTS:
        value = [expected[key]] if isinstance(expected.get(key), str) else expected.get(key)
        if isinstance(value, list):
            expected[key] = [_name_of(one, key) for one in value]
    if "tool_error" in expected:
        expected["tool_error"] = _name_of(expected["tool_error"], "tool_error")
    return expected


def _name_of(given: Any, key: str) -> Any:
    if not isinstance(given, dict):
        return str(given) if type(given) is int else given
    name = next((given[one] for one in _NAMES if given.get(one)), None)
    others = given.keys() - {*_NAMES, *["status"] * key.endswith("findings")}
    if name is None or others:
        what = f"`{min(others)}`" if others else "an object with no id"
        raise DataError(
            f"nothing can check {what} in `{key}`. Give the name alone, and use `contains` for the rest"
        )
    return f"{name}={given['status']}" if "status" in given else name
