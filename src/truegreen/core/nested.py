"""Looks into decoded JSON, YAML or TOML, which may have any shape."""

from typing import Any


def value_at(data: Any, *keys: object) -> Any:
    """None where the data has another shape."""
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def mapping_at(data: Any, *keys: object) -> dict[Any, Any]:
    found = value_at(data, *keys)
    return found if isinstance(found, dict) else {}
