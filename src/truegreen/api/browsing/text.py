"""A listing and an operation for a terminal. Nothing is aligned or wrapped, since spaces cost tokens."""

import json
import shlex
from collections.abc import Iterator
from typing import Any

import click

from truegreen.api.browsing.model import Content, Detail, Field, Listing, Row
from truegreen.core.text import counted

_SIGNS = {"minimum": "≥ ", "exclusiveMinimum": "> ", "maximum": "≤ ", "exclusiveMaximum": "< ", "format": ""}


def listing_to_text(listing: Listing) -> str:
    about = listing.document
    dialect = "Swagger 2.0" if about.dialect == "2.0" else f"OpenAPI {about.dialect}"
    count = counted(about.operations, "operation")
    count = count if listing.matching == about.operations else f"{listing.matching:,} of {count} match"
    lines = [click.style(f"{about.name} ({dialect}): {count}", bold=True)]
    if listing.page == 1:
        lines += [f"server: {', '.join(listing.servers)}"] * bool(listing.servers)
        lines.append(f"auth: {'; '.join(dict.fromkeys(listing.auth.values())) or 'not documented'}")
    lines += ["", *map(_row, listing.operations)] if listing.operations else []
    if listing.pages > 1:
        more = f", or go on with --page {listing.page + 1}" * (listing.page < listing.pages)
        lines += [
            "",
            f"Page {listing.page} of {listing.pages}. Narrow it with --tag, --search or --method{more}.",
        ]
        if listing.page == 1 and len(listing.tags) > 1:
            lines.append("tags: " + ", ".join(f"{tag} ({number})" for tag, number in listing.tags.items()))
    return "\n".join(lines) + "\n"


def _row(row: Row) -> str:
    notes = filter(None, (row.summary or row.id, "(deprecated)" * row.is_deprecated))
    return "  ".join((f"{click.style(row.method, bold=True)} {row.path}", *notes))


def detail_to_text(detail: Detail) -> str:
    row = detail.operation
    lines = [_row(row)]
    if detail.field:
        lines += _field(detail.field, 0)
    else:
        facts = {
            "about": detail.description,
            "id": row.id,
            "tags": ", ".join(row.tags),
            "server": ", ".join(detail.servers),
            "auth": "not documented" if detail.auth is None else ", or ".join(detail.auth),
        }
        lines += [f"{label}: {text}" for label, text in facts.items() if text]
        lines += _parts(detail)
    notes = ["* required"] * any(_has_required(one) for one in _tops(detail))
    if detail.deeper:
        notes.append(
            f"{{…}} lies deeper: add --depth {detail.depth + 1}, or --field {shlex.quote(detail.deeper[0])}"
        )
    return "\n".join([*lines, *(["", click.style("; ".join(notes), dim=True)] if notes else [])]) + "\n"


def _parts(detail: Detail) -> Iterator[str]:
    for place, fields in detail.parameters.items():
        yield from ("", click.style(place, bold=True))
        yield from (line for one in fields for line in _field(one, 1))
    if detail.body:
        yield from ("", click.style("body" + "*" * detail.body[0].value.is_required, bold=True))
        yield from _contents(detail.body)
    yield ""
    for answer in detail.responses:
        yield f"{click.style(answer.status, bold=True)} {answer.description}".rstrip()
        if answer.headers:
            yield f"  headers: {', '.join(answer.headers)}"
        yield from _contents(answer.content)
    if not detail.responses:
        yield "No response is documented."


def _contents(contents: list[Content]) -> Iterator[str]:
    return (line for one in contents for line in _field(one.value, 1, ", ".join(one.media_types)))


def _field(field: Field, level: int, label: str = "") -> Iterator[str]:
    indent = "  " * level
    cuts = {None: "", "cycle": " (cycle)", "repeated": f" (as at {field.same_as})", "depth": " {…}"}
    rules = "".join(f", {_rule(key, value)}" for key, value in field.rules.items())
    description = click.style(f"  # {field.description}", dim=True) if field.description else ""
    label = label or field.name + "*" * field.is_required
    yield f"{indent}{label}: {field.type}{cuts[field.cut]}{rules}{description}"
    for one in field.fields:
        yield from _field(one, level + 1)
    for one in field.options:
        yield from _field(one, level + 1, f"option {one.name}")
    if field.more_fields:
        yield f"{indent}  … {field.more_fields:,} more, with --full"


def _rule(key: str, value: Any) -> str:
    if key == "enum":
        return " | ".join(json.dumps(one, ensure_ascii=False) for one in value)
    if key == "moreChoices":
        return f"{value:,} more with --full"
    if key == "additionalProperties":
        return "no other fields"
    if key in _SIGNS:
        return f"{_SIGNS[key]}{int(value) if isinstance(value, float) and value.is_integer() else value}"
    if key in ("pattern", "style"):
        return f"{key} {value}"
    is_flag = value is True and key not in ("default", "const", "example")
    return key if is_flag else f"{key} {json.dumps(value, ensure_ascii=False)}"


def _tops(detail: Detail) -> list[Field]:
    contents = [*detail.body, *(one for answer in detail.responses for one in answer.content)]
    parameters = (one for many in detail.parameters.values() for one in many)
    return [*parameters, *(one.value for one in contents), *filter(None, [detail.field])]


def _has_required(field: Field) -> bool:
    return field.is_required or any(map(_has_required, (*field.fields, *field.options)))
