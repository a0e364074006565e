#!/usr/bin/env python3
# /// script
# dependencies = ["pyyaml"]
# ///
"""Applies the checklist and the rubric to the items on standard input, and prints the result as JSON."""

import argparse
import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from typing import Any

import yaml

SKILL = Path(__file__).resolve().parents[1]
Json = dict[str, Any]


def read(path: str) -> str:
    return (SKILL / path).read_text(encoding="utf-8-sig")


def failing_ids(rule: Json, items: list[Json]) -> list[str]:
    if rule["method"] == "words":
        return [item["id"] for item in items if any(word in item["title"] for word in rule["words"])]
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("CREATE TABLE items (id, title, owner)")
        rows = [(item["id"], item["title"], item.get("owner")) for item in items]
        database.executemany("INSERT INTO items VALUES (?, ?, ?)", rows)
        database.execute("PRAGMA query_only = ON")
        return [row[0] for row in database.execute(read(rule["query"]), {"nobody": "unassigned"})]


def check(items: list[Json]) -> Json:
    rules = yaml.safe_load(read("assets/checklist.yaml"))["rules"]
    rubric = yaml.safe_load(read("assets/score-rubric.yaml"))
    checked = [rule for rule in rules if rule["method"] in ("words", "sql")]
    failed = [(rule, ids) for rule in checked if (ids := failing_ids(rule, items))]
    is_vetoed = any(rule["id"] in rubric["vetoes"] for rule, _ in failed)
    severities = {rule["severity"] for rule, _ in failed}
    return {
        "status": "block" if "error" in severities else "review" if "warning" in severities else "pass",
        "score": None if is_vetoed else 100 - sum(rubric["weights"].get(rule["id"], 0) for rule, _ in failed),
        "findings": [
            {"rule_id": rule["id"], "status": "fail", "evidence_ids": ids, "message": rule["message"]}
            for rule, ids in failed
        ],
        "not_checked": {rule["id"]: rule["message"] for rule in rules if rule not in checked},
    }


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    print(json.dumps(check(json.load(sys.stdin.buffer)["items"]), indent=2))
