"""Looks into decoded JSON, YAML or TOML, which may have any shape."""

from collections.abc import Callable
from typing import Any


def value_at(data: Any, *keys: object) -> Any:
    """None where the data has another shape."""
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def mapping_at(data: Any, *keys: object) -> dict[Any, Any]:
    found = value_at(data, *keys)
    return found if isinstance(found, dict) else {}


def pointer_steps(pointer: str) -> list[str]:
    """The keys in a JSON pointer, such as #/$defs/a~1b."""
    return [step.replace("~1", "/").replace("~0", "~") for step in pointer.split("/")[1:]]


def texts_through(change: Callable[[str], str], data: Any, change_key: Callable[[str], str] = str) -> Any:
    if isinstance(data, dict):
        return {change_key(key): texts_through(change, inner, change_key) for key, inner in data.items()}
    if isinstance(data, list):
        return [texts_through(change, inner, change_key) for inner in data]
    return change(data) if isinstance(data, str) else data
