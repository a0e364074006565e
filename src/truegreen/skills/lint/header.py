"""The specification's rules for the frontmatter."""

import codecs
import difflib
import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from truegreen.bundle.folder import Bundle
from truegreen.core.remarks import Remark, remark
from truegreen.core.text import listed
from truegreen.skills.clients import CLAUDE_KEYS, SPECIFIED_KEYS
from truegreen.skills.lint.catalogue import Kind
from truegreen.skills.remarks import place

_LONGEST = {"name": 64, "description": 1024, "compatibility": 500}
_YAML_TYPES = {dict: "a mapping", list: "a list", bool: "true or false", int: "a number", float: "a number"}


def name_problem(name: str) -> str:
    """Letters of any script count, as in the reference validator."""
    name = unicodedata.normalize("NFKC", name)
    if len(name) > _LONGEST["name"]:
        return f"has {len(name)} characters, and the limit is {_LONGEST['name']}"
    if name != name.lower() or not re.fullmatch(r"(?:[^\W_]|-)+", name):
        return "may hold only lowercase letters, digits and hyphens"
    return "must not start or end with a hyphen, or have two in a row" * ("" in name.split("-"))


def check_header(bundle: Bundle) -> Iterator[Remark]:
    front = bundle.front
    for line, message in _breaches(bundle):
        yield remark(Kind.INVALID_FRONTMATTER, message, place(bundle, bundle.main, line))
    if unknown := [key for key in front.nodes if key not in SPECIFIED_KEYS + CLAUDE_KEYS]:
        advice = " ".join(f"Is `{key}` meant as `{_meant(key)}`?" for key in unknown[:5] if _meant(key))
        yield remark(
            Kind.UNKNOWN_KEY,
            f"Neither Claude Code nor Codex reads {listed(f'`{key}`' for key in unknown)}, and strict "
            f"validators refuse it. {advice or 'Move it under `metadata`.'}",
            place(bundle, bundle.main, front.line(unknown[0])),
        )
    metadata = front.values.get("metadata")
    if isinstance(metadata, dict) and (
        keys := [k for k, value in metadata.items() if type(value) is not str]
    ):
        yield remark(
            Kind.METADATA_NOT_TEXT,
            f"`metadata` maps names to strings, and YAML reads {listed(f'`{key}`' for key in keys)} as "
            "something else. Write each as one quoted string.",
            place(bundle, bundle.main, front.line("metadata")),
        )


@cache
def _meant(key: str) -> str:
    return "".join(difflib.get_close_matches(key.lower(), SPECIFIED_KEYS + CLAUDE_KEYS, 1, 0.8))


def _breaches(bundle: Bundle) -> Iterator[tuple[int, str]]:
    front = bundle.front
    if not _is_utf8(bundle.read(bundle.main)):
        yield 1, f"{bundle.main} is not saved as UTF-8, so clients drop or garble it."
    if front.problem:
        advice = " A value with a colon in it needs quotes." * ("mapping values" in front.problem)
        advice += " Start with ---, then `name` and `description`, then ---." * (
            front.problem == "is missing"
        )
        yield front.problem_line, f"The frontmatter {front.problem}.{advice}"
        if not front.values:
            return
    for key in front.repeated[:10]:
        yield front.line(key), f"`{key}` is given twice."
    for key in ("name", "description", "license", "compatibility"):
        value, line = front.values.get(key), front.line(key)
        if value is None or (isinstance(value, str) and not value.strip()):
            if key in ("name", "description") or (key == "compatibility" and key in front.values):
                yield line, f"`{key}` is {'empty' if key in front.values else 'missing'}."
        elif not isinstance(value, str):
            found = _YAML_TYPES.get(type(value), "something else")
            yield (
                line,
                f"`{key}` must be a string, and YAML reads it as {found}. Write it as one quoted string.",
            )
        elif key != "name" and len(value.strip()) > _LONGEST.get(key, len(value)):
            yield line, f"`{key}` has {len(value.strip()):,} characters, and the limit is {_LONGEST[key]:,}."
    if name := front.word("name"):
        if problem := name_problem(name):
            yield front.line("name"), f"The name “{name}” {problem}."
        if len({unicodedata.normalize("NFKC", one) for one in (name, bundle.folder_name)}) > 1:
            yield front.line("name"), f"The name “{name}” must equal the folder's, “{bundle.folder_name}”."
    if not isinstance(front.values.get("metadata") or {}, dict):
        yield front.line("metadata"), "`metadata` must map names to strings."
    if not isinstance(front.values.get("allowed-tools") or "", str | list):
        yield front.line("allowed-tools"), "`allowed-tools` must be a string of tools, separated by spaces."


def _is_utf8(data: bytes) -> bool:
    try:
        codecs.utf_8_decode(data, "strict", True)
    except UnicodeDecodeError:
        return False
    return True
