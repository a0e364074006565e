"""What a suite means, apart from how it is written, and how one is drawn.

No two checks of a drawn suite prove the same, so weakening any one of them weakens the suite: each visit
opens a URL that only its family opens, touches an element once at most, and checks only after an input
that differs from row to row.
"""

from dataclasses import dataclass, replace
from itertools import count

from hypothesis import strategies as st

INPUTS = ("fill", "select")
ACTIONS = ("click", "check", *INPUTS)
CHECKS = (
    "text",
    "visible",
    "hidden",
    "shows",
    "contains",
    "value",
    "count",
    "url",
    "pattern",
    "above",
    "equals",
)
ALL_CHECKS = (*CHECKS, "screenshot")
_WITHOUT_LOCATOR = ("goto", "url", "shows")
_WITHOUT_VALUE = ("click", "check", "visible", "hidden")
WITHOUT_WAITING = ("above", "equals")
_TEXTS = ("Saved", "It's paid", 'Say "hi"', "Crème brûlée")


@dataclass(frozen=True)
class Locator:
    by: str
    text: str
    exact: bool = False
    widened: str = ""


@dataclass(frozen=True)
class Step:
    verb: str
    locator: Locator | None = None
    value: object = None
    timeout: int | None = None
    flaw: str = ""


@dataclass(frozen=True)
class Case:
    """One test. The rows of a family have the same steps with other values."""

    family: int
    row: int
    signs_in: bool
    steps: tuple[Step, ...]
    flaw: str = ""


@dataclass(frozen=True)
class Suite:
    set_up: tuple[Step, ...]
    cases: tuple[Case, ...]
    flaw: str = ""


_LOCATORS = (
    Locator("testid", "total"),
    Locator("role", "Save"),
    Locator("label", "Amount"),
    Locator("css", "#summary .line"),
    Locator("role", "Pay now", exact=True),
    Locator("label", "Recipient's name", exact=True),
    Locator("text", "Details", exact=True),
    Locator("text", "Receipt"),
    Locator("testid", "status"),
    Locator("css", "form > .note"),
)
_SIGN_IN = (
    Step("goto", value="/login"),
    Step("fill", Locator("label", "Email"), "ada@example.com"),
    Step("click", Locator("role", "Sign in", exact=True)),
    Step("text", Locator("testid", "greeting"), "Hello, Ada"),
)


def _value(verb, serial):
    if verb in _WITHOUT_VALUE:
        return None
    if verb in ("count", "above"):
        return serial + 2
    if verb in ("goto", "url"):
        return f"/orders/{serial}/view"
    if verb == "pattern":
        return f"^Order {serial} of [0-9]+$"
    if verb == "screenshot":
        return 10 * serial
    return f"{_TEXTS[serial % len(_TEXTS)]} {serial}"


@st.composite
def _family(draw, family, checks, serials):
    rows = [[] for _ in range(draw(st.integers(1, 3)))]
    locators = iter(draw(st.permutations(_LOCATORS)))

    def add(verb, varies):
        locator = None if verb in _WITHOUT_LOCATOR else next(locators)
        timeout = None if verb in WITHOUT_WAITING else draw(st.sampled_from((None, None, None, 8000)))
        step = Step(verb, locator, _value(verb, next(serials)), timeout)
        for row in rows:
            row.append(replace(step, value=_value(verb, next(serials))) if varies else step)

    for _ in range(draw(st.integers(1, 2))):
        add("goto", varies=False)
        if len(rows) > 1:
            add(draw(st.sampled_from(INPUTS)), varies=True)
        for verb in draw(st.lists(st.sampled_from(ACTIONS), max_size=2)):
            add(verb, draw(st.booleans()))
        for verb in draw(st.lists(st.sampled_from(checks), min_size=1, max_size=2, unique=True)):
            add(verb, draw(st.booleans()))
    signs_in = draw(st.booleans())
    return [Case(family, row, signs_in, tuple(steps)) for row, steps in enumerate(rows)]


@st.composite
def suites(draw, language):
    checks = ALL_CHECKS if language == "typescript" else CHECKS
    serials = count(1)
    families = [draw(_family(family, checks, serials)) for family in range(draw(st.integers(1, 3)))]
    return Suite(_SIGN_IN[: draw(st.integers(3, 4))], tuple(case for cases in families for case in cases))
