"""YAML as OpenAPI means it: keys are text, and `on`, `no`, `007` and dates stay text too."""

import re
from collections.abc import Callable
from typing import Any

import yaml

from truegreen.bundle.data import DataError
from truegreen.core import limits

_Loader: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_WORDS = {
    spelled: value
    for word, value in (("true", True), ("false", False), ("null", None), ("~", None), ("", None))
    for spelled in (word, word.title(), word.upper())
}
_NUMBER = re.compile(r"[-+]?(?:0|[1-9][0-9]{0,99})(\.[0-9]*)?([eE][-+]?[0-9]{1,2})?")
_CORE_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("int", "float", "bool", "null")}
_VERSIONS = ("openapi", "swagger", "version")  # 1.10 is not 1.1
# libyaml refuses the first kinds, and takes the last three for line ends.
_ODD = "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff\u2028\u2029]"
_NO_KEY = object()


def read_yaml(text: str, warn: Callable[[str], None]) -> Any:
    text = re.sub(_ODD, " ", text)
    if "\xa0" in text and re.search(r"(?m)^[ -]*+\xa0[\xa0 -]*+[\w$/'\"]+:|^ *+\w+:\xa0", text):
        text = text.replace("\xa0", " ")
        warn("has no-break spaces in its layout, as text from a web page does. They were read as spaces")
    try:
        return _read(text, warn)
    except DataError as error:
        if "\t" not in text or not isinstance(error.__cause__, yaml.YAMLError):
            raise
        try:
            value = _read(re.sub(r"(?m)^[ -]*\t[ \t]*", lambda match: match[0].expandtabs(2), text), warn)
        except DataError:
            raise DataError(f"{error}. YAML is indented with spaces, never tabs", error.line) from None
    warn("is indented with tabs, which YAML does not allow. Each was read as two spaces")
    return value


def _read(text: str, warn: Callable[[str], None]) -> Any:
    try:
        return _build(_Loader(text).get_event, warn)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise DataError(f"is not valid YAML: {error.problem}", line) from error
    except yaml.YAMLError as error:
        raise DataError(f"is not valid YAML: {str(error).splitlines()[0]}") from error


def _build(next_event: Callable[[], Any], warn: Callable[[str], None]) -> Any:
    """From events: several times faster than PyYAML's constructor, and no nesting overflows a stack."""
    documents: list[Any] = []
    holder: Any = documents
    key: Any = _NO_KEY
    opened: list[tuple[Any, Any, str | None, int]] = []
    anchors: dict[str, tuple[Any, int]] = {}
    values = aliased = 0
    while (event := next_event()) is not None:
        kind = type(event)
        if kind is yaml.ScalarEvent:
            value, size = event.value, 1 + len(event.value) // 100
            is_text = (key is _NO_KEY and type(holder) is dict) or (len(opened) < 3 and key in _VERSIONS)
            if not is_text and (event.implicit[0] or event.tag in _CORE_TAGS):
                value = _plain(value)
            values += size
            if event.anchor:
                anchors[event.anchor] = value, size
        elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
            opened.append((holder, key, event.anchor, values))
            holder, key, values = {} if kind is yaml.MappingStartEvent else [], _NO_KEY, values + 1
            if len(opened) > limits.API_DEPTH:
                raise DataError(f"nests deeper than the limit of {limits.API_DEPTH} levels", _line(event))
            continue
        elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
            value = _merged(holder) if type(holder) is dict and "<<" in holder else holder
            holder, key, anchor, before = opened.pop()
            if anchor:
                anchors[anchor] = value, values - before
        elif kind is yaml.AliasEvent:
            if event.anchor not in anchors:
                raise DataError("has a YAML alias that holds itself, or has no anchor", _line(event))
            value, size = anchors[event.anchor]
            values, aliased = values + size, aliased + size
            if aliased > limits.API_ALIASED_VALUES:
                raise DataError(
                    f"has YAML aliases beyond the limit of {limits.API_ALIASED_VALUES:,} values", _line(event)
                )
        else:
            continue
        if type(holder) is list:
            holder.append(value)
        elif key is _NO_KEY:
            # A template's {{name}} is a mapping with a mapping as its key.
            key = "?" if isinstance(value, dict | list) else str(value)
            if key in holder and key != "<<":
                warn(f"has the key {key} twice, and the one in line {_line(event)} counts")
        else:
            holder[key] = [holder[key], value] if key == "<<" and key in holder else value
            key = _NO_KEY
    documents = [one for one in documents if one is not None]
    if len(documents) > 1:
        warn(f"holds {len(documents)} YAML documents, of which one was read")
    described = (one for one in documents if isinstance(one, dict) and ("openapi" in one or "swagger" in one))
    return next(described, documents[0] if documents else None)


def _plain(text: str) -> Any:
    if text in _WORDS:
        return _WORDS[text]
    number = _NUMBER.fullmatch(text)
    return text if number is None else float(text) if number.lastindex else int(text)


def _merged(mapping: dict[str, Any]) -> dict[str, Any]:
    waiting = [mapping.pop("<<")]
    merged: dict[str, Any] = {}
    while waiting:
        one = waiting.pop()
        if isinstance(one, list):
            waiting += reversed(one)
        elif isinstance(one, dict):
            merged |= {key: value for key, value in one.items() if key not in merged}
    return merged | mapping


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1
