"""What a project and a version may be called, as JSON Schemas. The MCP tool publishes them."""

import re
from typing import Any

from truegreen.review.store.errors import SchemaRejected

PROJECT_ID: dict[str, Any] = {"type": "string", "pattern": "^[a-z0-9-]+$", "maxLength": 100}
VERSION: dict[str, Any] = {"type": "string", "pattern": r"^[\w.+-]{1,40}$", "maxLength": 40}


def check_names(project_id: str, version: str) -> None:
    for schema, name, advice in (
        (PROJECT_ID, project_id, "--project takes up to 100 of a-z, 0-9 and -, as in web-shop."),
        (VERSION, version, "--version takes up to 40 of A-Z, a-z, 0-9 and _ . + -, as in 2.4.0."),
    ):
        # As JSON Schema reads a pattern: `\w` is ASCII, and `$` lets no newline through.
        if not re.fullmatch(schema["pattern"], name, re.ASCII) or len(name) > schema["maxLength"]:
            raise SchemaRejected(advice)
