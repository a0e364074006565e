"""YAML and JSON from a stranger, read within limits."""

import json
import re
from typing import Any

import yaml

from truegreen.core import limits

_Loader: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_MAY_NEST_DEEPLY = re.compile(r"(?:[-?] +){20}|^ {60}", re.MULTILINE)


class _OtherValue(Exception):
    pass


class DataError(Exception):
    """The message is a clause that says what is wrong."""

    def __init__(self, reason: str, line: int = 1) -> None:
        super().__init__(reason)
        self.line = line


def read_yaml(text: str) -> tuple[Any, yaml.Node | None]:
    """The value, and its node, which knows lines and styles."""
    if len(text) > limits.YAML_CHARACTERS:
        raise DataError(f"is longer than the limit of {limits.YAML_CHARACTERS:,} characters")
    try:
        is_bracketed = text.count("[") + text.count("{") > limits.YAML_DEPTH // 2
        if ("&" in text and "*" in text) or is_bracketed or _may_nest_deeply(text):
            _refuse_floods(text)
        loader = _Loader(text)
        node = loader.get_single_node()
        return (None, None) if node is None else (_value_of(node, loader), node)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        # YAML counts a line after the last one.
        raise DataError(f"is not valid YAML: {error.problem}", min(line, text.count("\n") + 1)) from error
    # PyYAML lets the errors of int(), date() and a wrongly tagged value through.
    except (yaml.YAMLError, ValueError, TypeError, LookupError, AttributeError, OverflowError) as error:
        raise DataError(f"is not valid YAML: {str(error).splitlines()[0]}") from error


def _may_nest_deeply(text: str) -> bool:
    is_possible = text.count("- ") + text.count("? ") >= 20 or " " * 60 in text
    return is_possible and _MAY_NEST_DEEPLY.search(text) is not None


def _value_of(node: yaml.Node, loader: Any) -> Any:
    """Most documents are mappings of texts, which need none of the loader's slow generality."""
    try:
        return _texts_in(node)
    except _OtherValue:
        return loader.construct_document(node)


def _texts_in(node: yaml.Node) -> Any:
    if node.tag == "tag:yaml.org,2002:str" and type(node) is yaml.ScalarNode:
        return node.value
    is_mapping = node.tag == "tag:yaml.org,2002:map" and type(node) is yaml.MappingNode
    if not is_mapping or not all(type(key) is yaml.ScalarNode for key, _ in node.value):
        raise _OtherValue
    return {_texts_in(key): _texts_in(value) for key, value in node.value}


def _refuse_floods(text: str) -> None:
    """By events, since libyaml's composer overflows the stack, and aliases multiply once they are used."""
    sizes: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    values = aliased = 0
    for event in yaml.parse(text, _Loader):
        line = event.start_mark.line + 1 if event.start_mark else 1
        if isinstance(event, yaml.AliasEvent):
            if any(anchor == event.anchor for anchor, _ in opened):
                raise DataError("has a YAML alias that holds itself", line)
            size = sizes.get(event.anchor, 1)
            values, aliased = values + size, aliased + size
        elif isinstance(event, yaml.ScalarEvent):
            sizes[event.anchor] = 1 + len(event.value) // 100
            values += sizes[event.anchor]
        elif isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, values))
            values += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            sizes[anchor] = values - before
        if aliased > limits.YAML_ALIASED_VALUES:
            raise DataError(
                f"has YAML aliases beyond the limit of {limits.YAML_ALIASED_VALUES:,} values", line
            )
        if len(opened) > limits.YAML_DEPTH:
            raise DataError(f"nests deeper than the limit of {limits.YAML_DEPTH} levels", line)


def read_json(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise DataError(f"is not valid JSON: {error.msg} at column {error.colno}", error.lineno) from error
    except (ValueError, RecursionError) as error:
        raise DataError("is not valid JSON: it nests too deeply, or holds a huge number") from error
