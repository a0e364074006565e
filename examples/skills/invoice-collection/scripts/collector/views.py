"""Prints a result. JSON is the result itself, and text a view of it."""

import json
import sys
from typing import Any

from collector.errors import Refusal

Result = dict[str, Any]


def as_json(result: Result) -> str:
    return json.dumps({"schema_version": 1, **result}, indent=1, ensure_ascii=False, default=str)


def show(result: Result, form: str) -> None:
    if form == "json":
        sys.stdout.buffer.write(f"{as_json(result)}\n".encode(errors="replace"))
        return
    lines = [result["summary"]]
    for name, value in result.items():
        if isinstance(value, list) and value:
            lines += ["", f"{name.replace('_', ' ').capitalize()}:", *(f"  {one}" for one in _rows(value))]
    lines += ["", f"Next: {result['next']}"] if result.get("next") else []
    encoding = sys.stdout.encoding or "utf-8"
    print("\n".join(map(_printable, lines)).encode(encoding, "replace").decode(encoding))


def show_refusal(refusal: Refusal, form: str) -> None:
    if form == "json":
        show({"error": {"code": refusal.code, "message": str(refusal)}}, form)
    else:
        print(f"error: {_printable(str(refusal))}", file=sys.stderr)


def _rows(rows: list[Any]) -> list[str]:
    """Under a heading, without the columns that are empty in every row."""
    if not isinstance(rows[0], dict):
        return list(map(str, rows))
    keys = [
        key for key in dict.fromkeys(key for row in rows for key in row) if any(row.get(key) for row in rows)
    ]
    cells = ([row.get(key) for key in keys] for row in rows)
    table = [
        [", ".join(one) if isinstance(one, list) else str("-" if one in (None, "") else one) for one in row]
        for row in cells
    ]
    return [" | ".join(one or "-" for one in row) for row in (keys, *table)]


def _printable(line: str) -> str:
    """A subject or a title must not move the cursor or start a line of its own."""
    return "".join(letter if letter.isprintable() else " " for letter in line)
