"""Reads the status and the findings out of a tool's or an agent's JSON."""

import json
from typing import Any

from truegreen.skills.evaluation.model import Run

_LONGEST_TAIL = 20_000


def last_json(text: str) -> Any:
    """The whole text, or else the last object that starts a line. None if there is neither."""
    tail = text[-_LONGEST_TAIL:]
    starts = [at for at, character in enumerate(tail) if character == "{" and tail[at - 1 : at] in "\n`"]
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        for at in reversed(starts):
            try:
                return json.JSONDecoder().raw_decode(tail, at)[0]
            except (ValueError, RecursionError):
                continue
    return None


def read_answer(answer: Any, run: Run) -> None:
    if not isinstance(answer, dict):
        return
    # A diagnosis has failures where other reports have findings.
    failures = [one for one in _list(answer.get("failures")) if isinstance(one, dict)]
    status = answer.get("status") or answer.get("verdict")
    statuses = [status] if status else [one.get("classification") for one in failures]
    run.statuses = sorted({str(one) for one in statuses if one})
    if isinstance(answer.get("findings"), list) or "failures" in answer:
        ids = [_id_of(one) for one in _list(answer.get("findings")) if not _is_pass(one)]
        run.findings = sorted({*ids, *(str(one["cause"]) for one in failures if one.get("cause"))})
        rules = answer["rules"] if isinstance(answer.get("rules"), dict) else {}
        names = [rules[one].get("name") for one in ids if isinstance(rules.get(one), dict)]
        names += [
            one.get("name")
            for one in _list(answer.get("findings"))
            if isinstance(one, dict) and not _is_pass(one)
        ]
        names += [
            f"{_id_of(one)}={one.get('status', 'fail') if isinstance(one, dict) else 'fail'}"
            for one in _list(answer.get("findings"))
        ]
        run.finding_names = sorted({str(one) for one in names if one})


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _is_pass(finding: Any) -> bool:
    return isinstance(finding, dict) and finding.get("status") == "pass"


def _id_of(finding: Any) -> str:
    if isinstance(finding, dict):
        return str(
            next((finding[key] for key in ("rule_id", "rule", "id", "code", "name") if finding.get(key)), "?")
        )
    return str(finding)
