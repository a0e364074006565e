"""A file's bytes as JSON values, from JSON or YAML."""

import json
import math
import re
from collections.abc import Callable
from typing import Any

import msgspec

from truegreen.bundle.data import DataError
from truegreen.core import limits

_SURROGATES = r"(?i)\\\\|(\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2})|(\\ud[89a-f][0-9a-f]{2})"


def parse(data: bytes, warn: Callable[[str], None]) -> Any:
    """Raises DataError. Like its message, a warning is a clause about the file."""
    try:
        return msgspec.json.decode(data)
    except (ValueError, RecursionError):
        pass
    encoding = json.detect_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.decode(encoding, errors="replace")
        warn("is not in UTF-8 or UTF-16, so some of its letters are lost. Save it as UTF-8")
    if "\\ud" in text or "\\uD" in text:
        text = re.sub(_SURROGATES, _character, text)
    from truegreen.api.document.yaml_values import read_yaml

    if text.lstrip().startswith("```"):
        raise DataError("starts with a Markdown fence. Remove the lines with ```")
    if not re.match(r"(?:\s|//.*+)*+[{\[]", text):
        return read_yaml(text, warn)
    text = re.sub(r"(?m)^[ \t]*+//.*", "", text)  # no string of JSON spans lines
    try:
        return json.loads(text, strict=False, parse_constant=str, parse_float=_finite)
    except json.JSONDecodeError as error:
        try:
            return read_yaml(text, warn)  # which allows a comma at the end, and keys without quotes
        except DataError:
            raise DataError(f"is not valid JSON: {error.msg} at column {error.colno}", error.lineno) from None
    except RecursionError as error:
        raise DataError(f"nests deeper than the limit of {limits.API_DEPTH} levels") from error
    except ValueError as error:
        raise DataError("holds a number with thousands of digits") from error


def _character(match: re.Match[str]) -> str:
    """libyaml refuses JSON's pairs of escapes, and half a pair cannot be written anywhere."""
    return str(json.loads(f'"{match[1]}"')) if match[1] else "\ufffd" if match[2] else match[0]


def _finite(text: str) -> float | str:
    return float(text) if math.isfinite(float(text)) else text
