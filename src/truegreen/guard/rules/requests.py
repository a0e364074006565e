"""An HTTP request against what it became."""

from collections.abc import Iterator

from truegreen.guard.catalogue import Kind
from truegreen.guard.model import Weakening
from truegreen.guard.rules.context import Context, sites
from truegreen.guard.rules.inputs import changed_values
from truegreen.guard.wording import action
from truegreen.testcode import http_calls, terms
from truegreen.testcode.steps import Step
from truegreen.testcode.symbolic.http import made_with
from truegreen.testcode.terms import Term

_NEUTRAL = ("timeout", "maxretries", "baseurl")
_HOW_NOT_WHAT = ("headers", "auth", "ignorehttpserrors", "maxredirects", "verify", "failonstatuscode")
_GOES_WITHOUT_SAYING = {("accept", "'application/json'"), ("content-type", "'application/json'")}


def compare_requests(before: Step, after: Step, old: list[Step], context: Context) -> Iterator[Weakening]:
    """`old` are all steps of the old test."""
    if signed_in := _other_credentials(before, after, old):
        yield signed_in
        return
    if before.subject.op == after.subject.op == "call":
        was, now = made_with(before.subject), made_with(after.subject)
        yield from changed_values(was, now, before, after, context, is_sure=False)
    yield from _other_server(before, after, context)
    was, now = terms.listed(before.arguments), terms.listed(after.arguments)
    yield from changed_values(was, now, before, after, context)
    for key in sorted((before.options.keys() | after.options.keys()) - set(_NEUTRAL)):
        was, now = (_as_sent(step.options.get(key, terms.UNDEFINED), key) for step in (before, after))
        yield from changed_values(was, now, before, after, context, key not in _HOW_NOT_WHAT)


def _other_credentials(before: Step, after: Step, old: list[Step]) -> Weakening | None:
    """Who asks is all that a test of a refusal is about."""
    was, now = (terms.record(http_calls.credentials_of(step)) for step in (before, after))
    if _given(was).text == _given(now).text:
        return None
    statuses = {
        one for check in http_calls.status_checks(before, old) for one in http_calls.statuses_in(check)
    }
    if not statuses & http_calls.REFUSALS:
        return None
    pairs = list(terms.differences(_given(was), _given(now)))
    if was.parts and all(not terms.is_literal(one) and one.op == "call" for pair in pairs for one in pair):
        return None  # two ways to make a user
    what = f"{action(after)} now has {'other ' * bool(was.parts)}credentials." if now.parts else ""
    loss = (
        f"The test no longer proves that the API refuses {'these' if was.parts else 'a request with none'}."
    )
    where = sites(before, pairs[0][0]), sites(after, pairs[0][1], *now.parts)
    return Weakening(Kind.INPUT_CHANGED, what or f"{action(after)} lost its credentials.", loss, *where)


def _other_server(before: Step, after: Step, context: Context) -> Iterator[Weakening]:
    configured = (
        context.settings.get("use.baseURL"),
        terms.const(context.base_url) if context.base_url else None,
    )
    was, now = (
        step.options.get("baseurl", default)
        for step, default in zip((before, after), configured, strict=True)
    )
    if "baseurl" not in before.options.keys() | after.options.keys():
        return
    a, b = _usual(was), _usual(now)
    if a and b:
        if not (a.startswith(f"{b}/") or b.startswith(f"{a}/")):
            places = (terms.const(text, one.site if one else None) for text, one in ((a, was), (b, now)))
            yield from changed_values(next(places), next(places), before, after, context)
    elif now and (terms.string_of(now) or (was and not {was.text, now.text} & {"baseURL", "base_url"})):
        yield from changed_values(was or terms.UNDEFINED, now, before, after, context, is_sure=False)


def _usual(server: Term | None) -> str:
    """Its address where no variable says otherwise."""
    texts = (terms.string_of(part) or "" for part in terms.inside(server)) if server else ()
    return next((text.rstrip("/") for text in texts if text.startswith("http")), "")


def _as_sent(value: Term, option: str) -> Term:
    value = _given(value)
    if option != "headers" or value.op != "object":
        return value
    kept = {k: v for k, v in terms.fields_of(value).items() if (k, v.text) not in _GOES_WITHOUT_SAYING}
    return terms.record(kept, value.site) if kept else terms.UNDEFINED


def _given(value: Term) -> Term:
    """A client leaves a token out where it gets none. Where it gets one, that makes no difference."""
    if value.op == "object":
        return terms.record({key: _given(one) for key, one in terms.fields_of(value).items()}, value.site)
    if value.op != "choice":
        return value
    condition, *ways = value.parts
    asked = condition.parts[0] if terms.is_operation(condition, "==", "!=") else condition
    filled = [way for way in ways if way.text not in ("undefined", "null", "{}")]
    return _given(filled[0]) if len(filled) == 1 and asked.text in filled[0].text else value
