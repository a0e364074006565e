"""The checklist and the rubric. Other people's layouts are read too, so unknown keys are no error."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from truegreen.bundle.data import DataError, read_yaml
from truegreen.bundle.folder import Bundle

FORMAT_VERSION = 1
_CHECKLIST = re.compile(r"(?:assets/)?checklist\.ya?ml")
_RUBRIC = re.compile(r"(?:assets/)?(?:scor(?:e|ing)[-_])?rubric\.ya?ml")
_SEVERITIES = "error warning info blocker critical high major medium minor low p0 p1 p2 p3".split()
_METHODS = "code sql judgement words pattern judgment llm model manual script rule regex".split()


def is_checklist(path: str) -> bool:
    return _CHECKLIST.fullmatch(path) is not None


def is_rubric(path: str) -> bool:
    return _RUBRIC.fullmatch(path) is not None


def read_asset(bundle: Bundle, path: str) -> dict[Any, Any]:
    """Raises DataError."""
    value = read_yaml(bundle.text(path))[0]
    if isinstance(value, list) and is_checklist(path):
        return {"rules": value}
    if not isinstance(value, dict):
        raise DataError("is empty" if value is None else "is not a mapping of keys to values")
    if isinstance(value.get("format"), int) and value["format"] > FORMAT_VERSION:
        raise DataError(f"has format {value['format']}, which is newer than this truegreen")
    return value


def written_value(bundle: Bundle, path: str, key: str) -> str:
    """A top-level value as it is written: YAML would make 1.1 of the version 1.10."""
    found = re.search(rf"(?m)^{key}:[ \t]*[\"']?([^\s\"'#]+)", bundle.text(path))
    return found[1] if found else ""


def rules_of(checklist: dict[Any, Any]) -> list[Any]:
    lists = (checklist.get(key) for key in ("rules", "checks", "items", "checklist"))
    return next((one for one in lists if isinstance(one, list)), [])


def checklist_problems(bundle: Bundle, checklist: dict[Any, Any]) -> Iterator[tuple[str, str]]:
    """Each is a clause, and a word that finds its line."""
    rules = rules_of(checklist)
    if not rules:
        yield "has no list of `rules`", ""
    for number, rule in enumerate(rules, 1):
        if not isinstance(rule, dict) or not (name := _id_of(rule)):
            yield f"has no `id` in rule {number}", ""
            continue
        severity, method = (str(rule.get(key) or "").lower() for key in ("severity", "method"))
        if severity not in _SEVERITIES:
            yield f"gives {name} {_the('severity', severity)}. Use error, warning or info", name
        # Without our `format`, the method may go by another key.
        if method not in _METHODS and (method or "format" in checklist):
            yield f"gives {name} {_the('method', method)}. Use code, sql, words, pattern or judgement", name
        elif method in ("words", "pattern") and not rule.get(method):
            yield f"gives {name} no `{method}`", name
        query = rule.get("query") or rule.get("sql")
        if isinstance(query, str) and query.endswith(".sql") and query not in bundle.files:
            yield f"gives {name} the query {query}, which is not a file of this skill", name
        elif method == "sql" and not query and "format" in checklist:
            yield f"gives {name} no `query`", name
        try:
            re.compile(str(rule.get("pattern", "")) if method == "pattern" else "")
        except (re.error, OverflowError, RecursionError) as error:
            yield f"gives {name} a pattern that does not compile: {error}", name
    for name, count in Counter(ids_of(checklist)).items():
        if count > 1:
            yield f"has {count} rules with the id {name}", name


def _the(key: str, value: str) -> str:
    return f"the {key} “{value}”" if value else f"no `{key}`"


def _id_of(rule: dict[Any, Any]) -> str:
    return str(rule.get("id") or rule.get("rule_id") or "")


def ids_of(checklist: dict[Any, Any]) -> list[str]:
    return [name for rule in rules_of(checklist) if isinstance(rule, dict) and (name := _id_of(rule))]


def rubric_problems(rubric: dict[Any, Any], known_ids: list[str] | None) -> Iterator[tuple[str, str]]:
    weights = _weights(rubric)
    if not weights:
        yield "has no `weights`", ""
    wrong = [name for name, value in weights if type(value) not in (int, float) or not 0 <= value <= 100]
    for name in wrong:
        yield f"gives {name} a weight that is not a number from 0 to 100", name
    total = 0 if wrong else sum(value for _, value in weights)
    if weights and not wrong and min(abs(total - 100), abs(total - 1) * 100) > 0.01:
        yield f"has weights that add up to {total:g}, not to 100", "weight"
    vetoes = rubric.get("vetoes") or []
    if not isinstance(vetoes, list):
        yield "has `vetoes` that are not a list", "vetoes"
        vetoes = []
    named = [one.get("rule") or one.get("rule_id") if isinstance(one, dict) else one for one in vetoes]
    for name in map(str, [*named, *dict(weights)]):
        if re.fullmatch(r"[A-Z]{2,5}-\d+", name) and known_ids is not None and name not in known_ids:
            yield f"names the rule {name}, which the checklist lacks", name


def _weights(rubric: dict[Any, Any]) -> list[tuple[str, Any]]:
    given = next((rubric[key] for key in ("weights", "dimensions", "criteria") if rubric.get(key)), None)
    if isinstance(given, list):
        entries = [one if isinstance(one, dict) else {} for one in given]
        given = {
            str(one.get("id") or one.get("name") or f"entry {at}"): one for at, one in enumerate(entries, 1)
        }
    pairs = given.items() if isinstance(given, dict) else ()
    return [(str(name), value.get("weight") if isinstance(value, dict) else value) for name, value in pairs]
