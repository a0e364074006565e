"""A rule as a checklist or a layer writes it, and how YAML becomes such records."""

import re
from typing import Annotated, Any, Literal, TypeVar

import msgspec
import yaml

from truegreen.bundle.data import DataError, read_yaml
from truegreen.core.errors import InputError
from truegreen.core.findings import Severity
from truegreen.review.model import Language, Method

FORMAT_VERSION = 1
T = TypeVar("T")

TermKind = Literal["modules", "roles", "fields", "states"]
TERM_KINDS: tuple[TermKind, ...] = ("modules", "roles", "fields", "states")
_FLAGS = ("enabled", "temporary")
_LISTS = ("words", "unless", "in", "confirmed", *TERM_KINDS)

# One text for all, or one for each language.
Wording = str | dict[Language, str]
Words = list[str] | dict[Language, list[str]]
Part = Literal[
    "title", "preconditions", "steps", "data", "expected", "description", "module", "priority", "others"
]
RuleId = Annotated[str, msgspec.Meta(pattern=r"^TCR-[0-9]{3}$")]


class Entry(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """With the id of an earlier layer's rule, it changes that rule: words add up, and the rest replaces."""

    id: RuleId
    name: Annotated[str, msgspec.Meta(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$")] | None = None
    severity: Severity | None = None
    method: Method | None = None
    enabled: bool | None = None
    summary: Wording | None = None
    message: Wording | None = None
    messages: dict[str, Wording] = {}  # where a rule has several things to say
    status: Literal["fail", "unknown", "needs_human_review"] | None = None
    words: Words = []
    pattern: str | None = None
    unless: Words = []  # a text that holds one of these is passed over
    parts: list[Part] | None = msgspec.field(default=None, name="in")
    when: Literal["found", "absent"] | None = None
    query: str | None = None  # a file of the skill or the layer, or the SQL itself
    needs: Literal["requirements"] | None = None
    settings: dict[str, float] = {}
    dimension: str | None = None  # of the rubric
    temporary: bool = False  # it ends with its version


class Checklist(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    rules: list[Entry]
    messages: dict[str, Wording] = {}
    format: int = FORMAT_VERSION
    version: Any = None
    skill_version: Any = None


def parsed(text: str, kind: type[T], where: str) -> T:
    try:
        node = read_yaml(text)[1]
        value = (node and _as_written(node)) or {}
        given = str(value.get("format", "")) if isinstance(value, dict) else ""
        if given.isdecimal() and int(given) > FORMAT_VERSION:
            raise InputError(f"{where} has format {given}, which is newer than this truegreen. Upgrade it.")
        return msgspec.convert(value, kind, strict=False)
    except DataError as error:
        raise InputError(f"{where}, line {error.line}, {error}.") from error
    except msgspec.ValidationError as error:
        reason = re.sub(r"`\$\.?", "`", str(error))
        raise InputError(f"{where} is not valid: {reason}.") from error


def _as_written(node: yaml.Node, key: str = "") -> Any:
    """Every scalar is text, or YAML would make a number of the section 3.10 and a boolean of the state On."""
    if isinstance(node, yaml.SequenceNode):
        return [_as_written(item) for item in node.value]
    if isinstance(node, yaml.ScalarNode):
        if node.tag.endswith(":bool") and key in _FLAGS:
            return node.value.lower() in ("true", "yes", "on")
        return None if node.tag.endswith(":null") else [node.value] if key in _LISTS else node.value
    found: dict[str, Any] = {}
    for name, inner in node.value:
        if not isinstance(name.value, str) or name.value in found:
            raise DataError("has a key twice, or one that is no text", name.start_mark.line + 1)
        found[name.value] = _as_written(inner, name.value)
    # A term may stand with no other spelling. Any other empty key says nothing.
    return found if key in TERM_KINDS else {name: one for name, one in found.items() if one is not None}


def flat(words: Words) -> list[str]:
    return words if isinstance(words, list) else [word for some in words.values() for word in some]


def worded(wording: Wording | None, language: Language, **values: object) -> str:
    """Only the names in `values` are filled in, once: a case's own braces stay as they are."""
    if isinstance(wording, dict):
        wording = wording.get(language) or wording.get("en") or next(iter(wording.values()), "")
    return re.sub(r"\{(\w+)\}", lambda match: str(values.get(match[1], match[0])), wording or "")
