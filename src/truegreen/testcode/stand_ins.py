"""Python calls that replace a part of the app, or its surroundings, while a test runs."""

import re
from typing import Literal

from truegreen.testcode.terms import Term

_MOCK = re.compile(r"monkeypatch\.(?:setattr|setitem|delattr)|(?:.*\.)?mock(?:er)?\.patch(?:\.\w+)?")
_SETTING = re.compile(r"monkeypatch\.(?:setenv|delenv)|.*\b(?:freeze_time|travel|override_settings)")


def kind_of(receiver: Term, method: str) -> Literal["mock", "setting", ""]:
    name = f"{receiver.text}.{method}".lstrip(".")
    return "mock" if _MOCK.fullmatch(name) else "setting" if _SETTING.fullmatch(name) else ""
