"""An exchange in a sentence."""

import re

from truegreen.diagnosis.api.exchange import Exchange
from truegreen.diagnosis.scene import Scene
from truegreen.diagnosis.signals.requests import error_text
from truegreen.runs.answers import fields_that_differ

_MOST_FIELDS = 3


def mismatch(scene: Scene, exchange: Exchange) -> str:
    cite, symptom = scene.cite, scene.symptom
    name = cite.short(exchange.name)
    if exchange.raised:
        return f"{name} made the app raise {cite.quoted(exchange.body)}"
    if exchange.wrong == "status":
        said = error_text(exchange.body) if (exchange.status or 0) >= 400 else ""
        expected = f", expected {exchange.expected}" * bool(exchange.expected)
        reason = f": {cite.short(said, 100).rstrip('.')}" * bool(said)
        return f"{name} answered {exchange.status or 'another status'}{expected}{reason}"
    answered = f"{name} answered" + f" {exchange.status}" * bool(exchange.status)
    lost, retyped = (
        ", ".join(cite.quoted(flaw.field) for flaw in exchange.flaws[:_MOST_FIELDS] if flaw.kind == kind)
        for kind in ("lost", "retyped")
    )
    if lost or retyped:
        parts = [f"without {lost}"] * bool(lost) + [f"with another type of {retyped}"] * bool(retyped)
        return f"{answered} {' and '.join(parts)}"
    if any(flaw.kind == "off-schema" for flaw in exchange.flaws):
        first = re.search(r"""\bbody(?:[/.\[]\S*)?(?: must |: )[^"\n]*""", scene.error.message)
        flaw = cite.short(first[0] if first else symptom.headline, 120)
        return f"{answered} with a body that does not fit its schema: {flaw}"
    if differing := fields_that_differ(scene.error.message):
        field, wanted, came = (cite.quoted((one or "").strip('"')) for one in differing[0])
        return f"{answered} with {field} as {came}, expected {wanted}"
    if symptom.compares_values and not symptom.negated:
        field = f"{cite.quoted(exchange.field)} as " * bool(exchange.field)
        came, wanted = cite.quoted(symptom.received), cite.quoted(symptom.expected)
        return f"{answered} with {field}{came}, expected {wanted}"
    return f"{answered}, and the test failed with {cite.quoted(symptom.headline)}"
