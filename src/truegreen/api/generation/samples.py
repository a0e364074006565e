"""Valid data for a schema, as code that makes it afresh in each run."""

import math
import re
import string
from collections.abc import Callable
from typing import Any

from truegreen.api.document.model import Document, Schema
from truegreen.api.generation.code import Const, Fake, Listing, Mapping, Node, Text, Trail, runtime
from truegreen.api.generation.fields import SCALARS, Shape, shape_in
from truegreen.api.generation.naming import singular, snake
from truegreen.api.generation.patterns import matching

# Knows a field's value, or gives None. It is told whether the field is required.
Known = Callable[[Trail, Shape, bool], Node | None]

OMITTED = Fake("omitted")
IDENTIFYING = r"(?:.*_)?(?:name|username|login|slug|sku|code|key|handle|email|title|isbn|identifier)"
_SSH_KEY_START = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA"  # any 42 letters complete it
_DEEPEST = 8
_MOST_ITEMS = 50
_NO_LIMIT = 10**9
# Optional fields that mean the same everywhere. Others may name a template, a branch or a parent.
_HARMLESS = (
    r"(?:(?:full|first|last|display)_)?name|title|description|body|content|text|comment|notes?|message|summary"
    r"|bio|city|street|website|(?:unit_)?price(?:_\w+)?|quantity|stock|rating|data"
)
_ENDS = set(
    "end ends ended to until till before max due deadline checkout expires expiry finish return".split()
)
_HAPPENED = set("created paid occurred happened issued received spent hired founded started ended".split())
_BY_FORMAT = {
    **dict.fromkeys(("email", "idn-email"), "email"),
    **dict.fromkeys(("uri", "url", "iri", "uri-reference"), "url"),
    **dict.fromkeys(("uuid", "uuid4", "guid"), "uuid"),
    **{one: one for one in ("date", "date-time", "time", "duration", "ipv4", "ipv6", "hostname", "password")},
    "byte": "base64",
}
# Each with the least and the most characters that it may have.
_BY_NAME = {
    r"(?:.*_)?e?_?mail(?:_address)?": ("email", 24, 24),
    r"(?:.*_)?(?:password|passphrase|passwd|pwd)\d?(?:_.*)?": ("password", 16, 16),
    r"(?:.*_)?(?:url|uri|website|link|homepage)": ("url", 33, 33),
    r"(?:.*_)?(?:uuid|guid)": ("uuid", 36, 36),
    r"(?:first|given)_?name": ("first-name", 2, 20),
    r"(?:last|family|sur)_?name": ("last-name", 2, 25),
    r"(?:full|display)_?name|recipient|author": ("full-name", 4, 50),
    r"(?:.*_)?(?:phone|mobile|telephone)(?:_number)?": ("phone", 12, 12),
    r"city|town": ("city", 3, 40),
    r"street|address|(?:address_)?line_?\d": ("street", 5, 50),
    r"(?:zip|post|postal)_?code|zip": ("zip", 5, 5),
    r"country(?:_code)?": ("country", 2, 2),
    r"currency(?:_code)?": ("currency", 3, 3),
    r"colou?r": ("colour", 6, 6),
    r".*_at": ("date-time", 20, 20),
    r"(?:.*_)?date": ("date", 10, 10),
    r"description|body|content|text|comment|notes?|message|summary|bio|reason": ("sentence", 8, 100),
}


class NoSample(Exception):
    """The message says which field, and why."""


def sample(document: Document, schema: Schema, name: str = "", known: Known | None = None) -> Node:
    return _Sampler(document, known or (lambda *_: None)).value(shape_in(document, schema), name, ())


class _Sampler:
    def __init__(self, document: Document, known: Known) -> None:
        self.document, self.known = document, known

    def value(self, shape: Shape, name: str, trail: Trail) -> Node:
        if len(trail) > _DEEPEST:
            raise NoSample(f"`{name}` must hold itself without end")
        if options := shape.options:
            return Const(shape.facts["default"] if shape.facts.get("default") in options else options[0])
        if shape.type == "object" or (not shape.type and not name):
            return self._object(shape, trail)
        if shape.type == "array":
            return self._array(shape, name, trail)
        if shape.type == "boolean":
            return Const(shape.facts.get("default") is True)
        return _number(shape, name) if shape.type in ("integer", "number") else text_for(shape, name)

    def _array(self, shape: Shape, name: str, trail: Trail) -> Node:
        least = int(shape.facts.get("minItems", 0))
        if least > _MOST_ITEMS:
            raise NoSample(f"`{name}` needs {least} items")
        inner = shape_in(self.document, shape.items)
        count = min(max(least, int(len(trail) < _DEEPEST // 2)), int(shape.facts.get("maxItems", _NO_LIMIT)))
        if inner.options and count > 1:
            return Const((inner.options * count)[:count])
        return Listing(tuple(self._field(inner, singular(name), (*trail, at), True) for at in range(count)))

    def _field(self, shape: Shape, name: str, trail: Trail, is_required: bool) -> Node:
        if found := self.known(trail, shape, is_required):
            return found
        is_harmless = re.fullmatch(_HARMLESS, snake(name)) and (shape.type in SCALARS or name == "data")
        try:
            return self.value(shape, name, trail) if is_required or is_harmless else OMITTED
        except NoSample:
            if is_required and not shape.may_be_null:
                raise
            return Const(None) if is_required else OMITTED

    def _object(self, shape: Shape, trail: Trail) -> Node:
        schemas: dict[str, Schema] = shape.properties | {
            key: {} for key in shape.required if key not in shape.properties
        }
        shapes = {key: shape_in(self.document, one) for key, one in schemas.items()}
        shapes = {key: one for key, one in shapes.items() if not one.facts.get("readOnly")}
        is_wrapper = len(shapes) == 1 and not trail
        fields = {
            key: self._field(one, key, (*trail, key), key in shape.required or is_wrapper)
            for key, one in shapes.items()
        }
        return Mapping(tuple((key, value) for key, value in fields.items() if value is not OMITTED))


def bounds_of(shape: Shape) -> tuple[float | None, float | None]:
    """The least and the most that is valid, in whole numbers or hundredths."""
    facts, step = shape.facts, 1 if shape.type == "integer" else 0.01
    lows = [facts.get("minimum"), facts["exclusiveMinimum"] + step if "exclusiveMinimum" in facts else None]
    highs = [facts.get("maximum"), facts["exclusiveMaximum"] - step if "exclusiveMaximum" in facts else None]
    return (
        max((one for one in lows if one is not None), default=None),
        min((one for one in highs if one is not None), default=None),
    )


def _number(shape: Shape, name: str) -> Node:
    word, (least, most) = snake(name), bounds_of(shape)
    # Orders take from a stock, so little is asked for and much is offered.
    is_stock = re.search(r"stock|inventory|available|capacity|balance", word)
    low, high = (100, 200) if is_stock else (1, 1) if re.search(r"quantity|qty|count|page", word) else (2, 50)
    low, high = (2020, 2025) if word.endswith("year") else (low, high)
    floor, ceiling = -math.inf if least is None else least, math.inf if most is None else most
    if step := shape.facts.get("multipleOf"):
        return Const(round(math.ceil(max(floor, min(low, ceiling - step)) / step) * step, 8))
    start, end = math.ceil(min(max(low, floor), ceiling)), math.floor(max(min(high, ceiling), floor))
    if start > ceiling or end < floor:
        return Const(
            (floor + ceiling) / 2 if math.isfinite(floor + ceiling) else max(floor, min(low, ceiling))
        )
    return Const(start) if start >= end else Fake("integer", (start, end))


def _example(shape: Shape) -> Any:
    examples = shape.facts.get("examples")
    offered = [*(examples if isinstance(examples, list) else []), shape.facts.get("default")]
    return next((one for one in offered if isinstance(one, str) and one not in ("", "string")), None)


def _days_for(word: str, description: str) -> tuple[int, int]:
    """From now. An end comes after any start."""
    words, said = set(word.split("_")), description.lower()
    if words & {"birth", "birthday", "birthdate", "born", "dob"}:
        return -15_000, -8_000
    wants_past = re.search(r"(?<!not be )(?<!not )in the past|not (?:be )?in the future", said)
    is_end = bool(words & _ENDS) or word.endswith("check_out")
    if wants_past or words & _HAPPENED:
        return (-14, -2) if is_end else (-28, -15)
    return (15, 28) if is_end else (2, 14)


def text_for(shape: Shape, name: str) -> Node:
    word, facts = snake(name), shape.facts
    if re.fullmatch(r"(?:ssh_|public_)*key", word) and "ssh" in f"{word} {facts.get('description')}".lower():
        return Text((Const(_SSH_KEY_START), runtime("characters_of", string.ascii_lowercase, 42)))
    least, most = int(facts.get("minLength", 0)), int(facts.get("maxLength", _NO_LIMIT))
    if shape.format == "binary" or "contentMediaType" in facts:
        return runtime("sample_file")
    is_encoded = "base64" in f"{facts.get('contentEncoding')} {facts.get('description')}".lower()
    kind = _BY_FORMAT.get(shape.format, "base64" if is_encoded else "")
    named = next((one for pattern, one in _BY_NAME.items() if re.fullmatch(pattern, word)), ("", 0, 0))
    example, pattern = _example(shape), facts.get("pattern")
    is_own = re.fullmatch(IDENTIFYING, word) and named[0] not in ("zip", "country", "currency")
    # An example's date has mostly gone by.
    if (
        example
        and not is_own
        and kind not in ("uuid", "date", "date-time")
        and "password" not in (kind, named[0])
    ):
        return Const(example)
    # These are near enough alike everywhere to fit a pattern, which a random text would fit oddly.
    looks = {
        "email": "tgabcdefghij@example.com",
        "password": "Tg7!abcdefghijkl",
        "url": "https://example.test/a",
    }
    if pattern and not re.search(pattern, looks.get(kind or named[0], "\0")):
        if (found := matching(pattern, least, most) or (example and Const(example))) is None:
            raise NoSample(f"no text was found that fits the pattern of `{name}`")
        return found
    if (kind or named[0]) in ("date", "date-time"):
        return Fake(kind or named[0], _days_for(word, str(facts.get("description", ""))))
    if kind and kind != "password":
        return Fake(kind)
    kind, shortest, longest = ("password", 16, 16) if kind else named
    if not kind or (kind == "country" and least > 2):
        return runtime("unique_name", *([] if least <= 12 <= most else [min(max(least, 12), most)]))
    return (
        Fake(kind)
        if least <= shortest and longest <= most
        else runtime("fitted", Fake(kind), least, min(most, 999))
    )
