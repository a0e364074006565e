"""Write docs/reference.md from the commands, the settings' records and the shipped schemas."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

import click
from msgspec import NODEFAULT
from msgspec import inspect as types

from truegreen.cli.help import Command, Group
from truegreen.cli.main import truegreen
from truegreen.core.config import Config

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "docs/reference.md"
SCHEMAS = "src/truegreen/schemas"

HEAD = """# Reference

`scripts/write_reference.py` writes this page from the code. [The command line](commands.md) has what all
commands share, such as exit codes. Each also takes `-h` or `--help`, which prints its part of this page.

[Commands](#commands) · [truegreen.toml](#truegreentoml) · [JSON Schemas](#json-schemas)"""

# By a command's words, or else by its group's.
GUIDES = {
    "demo": "quickstart.md",
    "diagnose": "diagnosis.md",
    "trace": "diagnosis.md#look-into-a-trace",
    "repair": "repair.md",
    "guard": "guard.md",
    "init": "ci.md",
    "history": "history.md",
    "publish": "publishing.md",
    "requirements": "requirements.md",
    "cases": "case-review.md",
    "api": "api-documents.md",
    "api generate": "api-tests.md",
    "api check": "api-check.md",
    "api coverage": "api-coverage.md",
    "app": "webapp.md",
    "skill": "skills.md",
    "skill lint": "skill-lint.md",
    "skill audit": "skill-audit.md",
    "skill eval": "skill-evals.md",
    "mcp": "mcp.md",
    "completion": "commands.md#shell-completion",
    **dict.fromkeys(("history metrics", "history correct"), "metrics.md"),
    **dict.fromkeys(("cases correct", "cases promote"), "case-layers.md"),
    **dict.fromkeys(("cases import", "cases query"), "case-store.md"),
    **{f"skill {one}": "skill-install.md" for one in ("add", "update", "verify", "remove")},
    **{f"skill {one}": "skill-releases.md" for one in "release shadow promote rollback releases".split()},
}
TABLE_GUIDES = {
    "guard": "guard.md#waivers",
    "experiments": "experiments.md#the-worktree",
    "agent": "agents.md",
    "history": "history.md#where-it-is-kept",
    "forge": "publishing.md#the-forge",
    "skills": "skill-releases.md#storage",
    "review": "case-review.md#settings",
    "api": "api-tests.md#settings",
    "rules": "metrics.md#rules",
}
# Any other command's schema is named after it.
SHARED_SCHEMAS = {
    **dict.fromkeys(("demo", "diagnose"), "diagnosis"),
    **dict.fromkeys(("skill add", "skill update", "skill remove"), "skill-changes"),
    **dict.fromkeys(("skill promote", "skill rollback"), "skill-switch"),
}
PLAIN_TYPES = {
    types.StrType: "text",
    types.IntType: "whole number",
    types.FloatType: "number",
    types.BoolType: "true or false",
    types.DateType: "date",
    types.DictType: "table",
}


def reference() -> str:
    contexts = list(_below(click.Context(truegreen, info_name="truegreen")))
    overview = [[_link(one), str(one.command.short_help)] for one in contexts if not _is_group(one)]
    settings = types.type_info(Config)
    assert isinstance(settings, types.StructType)
    parts = [
        HEAD,
        "## Commands",
        _table(["Command", "Does"], overview),
        *(part for context in contexts for part in _command(context)),
        "## truegreen.toml",
        "It stands in the project's folder, or at the root of its repository. No command needs it, "
        "and an unknown key is an error.",
        "Where a default is unset, the table's guide says what truegreen does.",
        *_settings(settings, "", "{}"),
        "## JSON Schemas",
        "They describe `--format json`, and ship in the package under `truegreen/schemas/`.",
        _schemas(contexts),
    ]
    return "\n\n".join(parts) + "\n"


def _below(context: click.Context) -> Iterator[click.Context]:
    for name, command in context.command.commands.items() if isinstance(context.command, Group) else ():
        inner = click.Context(command, context, name)
        yield inner
        yield from _below(inner)


def _is_group(context: click.Context) -> bool:
    return isinstance(context.command, Group)


def _words(context: click.Context) -> str:
    return context.command_path.removeprefix("truegreen ")


def _link(context: click.Context) -> str:
    return f"[`{_words(context)}`](#truegreen-{_words(context).replace(' ', '-')})"


def _guide(address: str) -> str:
    title = (PAGE.parent / address.partition("#")[0]).read_text("utf-8").partition("\n")[0]
    return f"Guide: [{title.removeprefix('# ')}]({address})" + "." * (not title.endswith("?"))


def _command(context: click.Context) -> Iterator[str]:
    command, words = context.command, _words(context)
    assert isinstance(command, Command)
    yield f"{'#' * (2 + len(words.split()))} {context.command_path}"
    if _is_group(context):
        yield str(command.help)
        return
    yield f"`{' '.join([context.command_path, *command.collect_usage_pieces(context)])}`"
    yield f"{command.help} {_guide(GUIDES.get(words) or GUIDES[words.split()[0]])}"
    rows = [[f"`{flags}`", text] for flags, text in command.option_rows(context) if "--help" not in flags]
    if rows:
        yield _table(["Option", "Meaning"], rows)
    yield "\n".join(["```sh", *command.examples, "```"])


def _settings(record: types.StructType, name: str, brackets: str) -> Iterator[str]:
    rows = []
    inner: list[str] = []
    for field in record.fields:
        path, kind = f"{name}.{field.encode_name}".lstrip("."), field.type
        if isinstance(kind, types.StructType):
            inner += _settings(kind, path, "[{}]")
        elif isinstance(kind, types.VarTupleType) and isinstance(kind.item_type, types.StructType):
            inner += _settings(kind.item_type, path, "[[{}]]")
        elif isinstance(kind, types.DictType) and isinstance(kind.value_type, types.StructType):
            inner += _settings(kind.value_type, f'{path}."PATTERN"', "[{}]")
        else:
            rows.append([f"`{field.encode_name}`", _type(kind), _default(field)])
    if name:
        yield f"### `{brackets.format(name)}`"
    if name and "." not in name:
        yield _guide(TABLE_GUIDES[name])
    yield _table(["Key", "Type", "Default"], rows)
    yield from inner


def _type(kind: types.Type) -> str:
    if isinstance(kind, types.UnionType):
        return ", or ".join(_type(one) for one in kind.types if not isinstance(one, types.NoneType))
    if isinstance(kind, types.LiteralType):
        return ", ".join(f"`{json.dumps(one)}`" for one in kind.values)
    if isinstance(kind, types.VarTupleType):
        return f"list of {_type(kind.item_type)}"
    limits = {"gt": "above", "ge": "from", "le": "to"}
    bounds = [f"{word} {at}" for key, word in limits.items() if (at := getattr(kind, key, None)) is not None]
    return " ".join([PLAIN_TYPES[type(kind)], *bounds])


def _default(field: types.Field) -> str:
    if field.required:
        return "required"
    value = field.default_factory() if field.default is NODEFAULT else field.default
    return "unset" if value in (None, "", (), {}) else f"`{json.dumps(value)}`"


def _schemas(contexts: list[click.Context]) -> str:
    users: dict[str, list[str]] = {}
    for context in (one for one in contexts if any(option.name == "form" for option in one.command.params)):
        name = SHARED_SCHEMAS.get(_words(context), _words(context).replace(" ", "-"))
        users.setdefault(f"{name}.schema.json", []).append(_link(context))
    shipped = {path.name for path in (ROOT / SCHEMAS).glob("*.schema.json")}
    assert shipped == users.keys(), f"A schema or its command is missing: {shipped ^ users.keys()}"
    rows = [[f"[`{name}`](../{SCHEMAS}/{name})", ", ".join(links)] for name, links in users.items()]
    return _table(["Schema", "Of"], rows)


def _table(heading: list[str], rows: list[list[str]]) -> str:
    lines = [
        " | ".join(re.sub(" +", " ", cell).replace("|", r"\|") for cell in row) for row in (heading, *rows)
    ]
    return "\n".join([f"| {lines[0]} |", "|---" * len(heading) + "|", *(f"| {line} |" for line in lines[1:])])


if __name__ == "__main__":
    PAGE.write_bytes(reference().encode())
