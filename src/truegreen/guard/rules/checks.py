"""An assertion against what it became."""

from collections.abc import Iterator

from msgspec.structs import replace

from truegreen.guard.catalogue import Kind
from truegreen.guard.model import Weakening
from truegreen.guard.rules.context import Context, sites
from truegreen.guard.rules.files import loosened_schema
from truegreen.guard.rules.inputs import changed_values
from truegreen.guard.rules.locators import changed_locator, widening
from truegreen.guard.rules.patience import rises
from truegreen.guard.schemas import loosening
from truegreen.guard.strength import cannot_fail, implies
from truegreen.guard.wording import claim, contrast, lost, shown, thing
from truegreen.testcode import checks, terms
from truegreen.testcode.checks import PRESENCE
from truegreen.testcode.locators import texts_in
from truegreen.testcode.schemas import schema_of
from truegreen.testcode.steps import Check, Step
from truegreen.testcode.terms import Term, method_of

TOLERANCES = {"maxdiffpixels": 0, "maxdiffpixelratio": 0, "threshold": 0.2}
_LOOSER_WITH = ("ignorecase", "clip", "stylepath", "style", "omitbackground")
_LOOSER_WITHOUT = ("fullpage", "strict")
_NEUTRAL = ("timeout", "useinnertext", "animations", "caret", "scale", "waituntil", "message", "intervals")


def compare_checks(before: Step, after: Step, context: Context) -> Iterator[Weakening]:
    old, new = before.check, after.check
    assert old and new

    def found(kind: Kind, what: str, *values: Term) -> Weakening:
        where = (sites(before, *values[:1]), sites(after, *values[1:]))
        return Weakening(kind, what, lost(before), *where)

    if cannot_fail(new) and not cannot_fail(old):
        yield found(Kind.ASSERTION_TRIVIAL, f"The assertion now says that {claim(new)}, which cannot fail.")
        return
    if new.soft and not old.soft:
        loss = f"The test goes on although it is not true that {claim(old)}."
        yield replace(found(Kind.ASSERTION_MADE_SOFT, "The assertion became soft."), loss=loss)
    if new.borrowed_from and not old.borrowed_from and old.expected.text == new.expected.text:
        what = f"The expected value now comes from the app's own {shown(terms.name(new.borrowed_from))}."
        yield Weakening(
            Kind.BEHAVIOUR_CHANGED,
            what,
            "It will follow the app, right or wrong.",
            sites(before),
            sites(after),
        )
    if _moved_into_or_out_of_the_locator(old, new):
        yield from changed_locator(old.subject, new.subject, before, after)
        return
    if not covers(new, old):
        yield from _changed_subject(old, new, before, after, context)
        yield from _changed_claim(old, new, before, after, context)
    elif old.stale != new.stale and old.expected.text == new.expected.text:
        yield found(
            Kind.ASSERTION_REMOVED, "The assertion now looks at a value from another moment of the test."
        )
    for key in before.options.keys() | after.options.keys():
        was, now = before.options.get(key, terms.UNDEFINED), after.options.get(key, terms.UNDEFINED)
        if was.text != now.text and key not in _NEUTRAL and _loosens(key, was, now, old, context):
            yield found(
                Kind.ASSERTION_LOOSENED, f"The option {key} went from {shown(was)} to {shown(now)}.", was, now
            )


def covers(new: Check, old: Check) -> bool:
    """Does the new check prove all that the old one did?"""
    if any(_resolved(one) is not one for one in (old.subject, old.expected)) and _awaits_it(new, old):
        return True
    if new.subject.text == old.subject.text:
        return implies(new, old)
    if (
        old.aspect == "attached"
        and method_of(new.subject) == "first"
        and new.subject.parts[0].text == old.subject.text
    ):
        return not old.polls and implies(new, old)  # a count above zero, asked of the first element
    if old.subject.op == "attribute" and new.relation == "equals" and not new.negated:
        path: list[str] = []
        whole = old.subject
        while whole.op == "attribute" and whole.text != new.subject.text:
            path, whole = [whole.value, *path], whole.parts[0]
        value = new.expected
        for key in path:
            value = terms.fields_of(value).get(key, terms.NOTHING)
        is_inside = whole.text == new.subject.text and value is not terms.NOTHING
        return is_inside and implies(Check(old.subject, "", "equals", value), old)
    # A check of a value's part proves that the value is there.
    only_exists = not old.aspect and old.negated and old.expected.text in ("undefined", "null")
    return only_exists and not new.negated and new.subject.text.startswith(f"{old.subject.text}.")


def _resolved(value: Term) -> Term:
    """A promise, or what was read from one, as it would be with the await."""
    if value.op in ("attribute", "call") and (whole := _resolved(value.parts[0])) is not value.parts[0]:
        is_a_field = value.op == "attribute"
        return (
            terms.attribute(whole, value.value)
            if is_a_field
            else terms.call(whole, value.value, value.parts[1:])
        )
    return value.parts[0] if terms.is_operation(value, "promise") else value


def _awaits_it(new: Check, old: Check) -> bool:
    """The old check looked at a promise, and the new one at its result."""
    subject, expected = _resolved(old.subject), _resolved(old.expected)
    meant = checks.related(subject, old.relation, expected, old.negated)
    if old.aspect == "count":
        meant = checks.related(terms.attribute(subject, "length"), old.relation, expected, old.negated)
    elif old.relation == "is":
        meant = checks.of_condition(subject, old.negated)
    elif old.aspect:
        meant = [replace(old, expected=expected)]
    return all(one.subject.text == new.subject.text and implies(new, one) for one in meant)


def _moved_into_or_out_of_the_locator(old: Check, new: Check) -> bool:
    """getByText(x) is visible, and an element has the text x, say much the same of two locators."""
    if old.negated or new.negated or old.subject.text == new.subject.text:
        return False
    for shows, has in ((old, new), (new, old)):
        is_as_exact = has is new or has.relation == "contains" or "exact: true" in shows.subject.text
        if shows.aspect == "visible" and has.aspect == "text" and is_as_exact:
            return any(
                implies(
                    has if has is new else _containing(words),
                    _containing(words) if has is new else replace(has, relation="contains"),
                )
                for _, words in texts_in(shows.subject)
            )
    return False


def _containing(words: Term) -> Check:
    return Check(terms.NOTHING, "text", "matches" if words.op == "pattern" else "contains", words)


def _changed_subject(
    old: Check, new: Check, before: Step, after: Step, context: Context
) -> Iterator[Weakening]:
    is_presence = old.subject.op == new.subject.op == "locator" and old.aspect in PRESENCE
    if is_presence and (reworded := list(_changed_words(old, new, before, after))):
        yield from reworded
        return
    pairs = list(context.differences(old.subject, new.subject))
    if all(
        (a.op == b.op and a.op in ("const", "locator", "object"))
        or a.text[:4] == b.text[:4] == "page" == a.text.rstrip("0123456789")
        for a, b in pairs
    ):
        yield from changed_values(old.subject, new.subject, before, after, context)
    else:
        what = f"The assertion now looks at {thing(new)}."
        what = (
            "The value that is asserted is now worked out another way." if thing(old) == thing(new) else what
        )
        yield Weakening(
            Kind.ASSERTION_REMOVED, what, lost(before), sites(before, pairs[0][0]), sites(after, pairs[0][1])
        )


def _changed_words(old: Check, new: Check, before: Step, after: Step) -> Iterator[Weakening]:
    """In a check that an element is there, the locator's words are the expected value."""
    was, now = texts_in(old.subject), texts_in(new.subject)
    gone = [
        (how, words) for how, words in was if not any(_says(other, words, old.negated) for _, other in now)
    ]
    come = [words for _, words in now if not any(words.text == other.text for _, other in was)]
    if not gone or widening(old.subject, new.subject):
        return
    how, words = gone[0]
    if come:
        a, b = next(terms.differences(words, come[0]))
        what = (
            f"The text that {shown(old.subject)} looks for changed from {shown(words)} to {shown(come[0])}."
        )
        yield Weakening(
            Kind.EXPECTED_VALUE_CHANGED,
            what,
            lost(before),
            sites(before, a),
            sites(after, b),
            ((words, come[0]),),
        )
    elif how == "text" and not old.negated and new.aspect in PRESENCE:
        what = f"The locator {shown(new.subject)} no longer asks for the text {shown(words)}."
        yield Weakening(
            Kind.ASSERTION_LOOSENED, what, lost(before), sites(before, words), sites(after, new.subject)
        )


def _says(new: Term, old: Term, negated: bool) -> bool:
    """Playwright finds a part of the text, in any case."""
    a, b = (
        _containing(terms.const(text.lower()) if (text := terms.string_of(one)) else one)
        for one in (old, new)
    )
    if {old.op, new.op} == {"const", "pattern"} and implies(
        *(_containing(one) for one in ((old, new) if negated else (new, old)))
    ):
        return True
    return implies(a, b) if negated else implies(b, a)


def _changed_claim(
    old: Check, new: Check, before: Step, after: Step, context: Context
) -> Iterator[Weakening]:
    pairs = list(context.differences(old.expected, new.expected))
    is_same_form = (old.aspect, old.relation) == (new.aspect, new.relation)
    if implies(new, old) or (is_same_form and old.negated == new.negated and not pairs):
        return
    a, b = pairs[0] if pairs else (terms.NOTHING, terms.NOTHING)
    where = sites(before, a), sites(after, b)
    is_opposite = old.negated != new.negated and (
        implies(replace(new, negated=old.negated), old) or {old.aspect, new.aspect} == {"visible", "attached"}
    )
    if is_opposite:
        yield Weakening(
            Kind.ASSERTION_NEGATED, f"The assertion now says that {claim(new)}.", lost(before), *where
        )
    elif is_same_form and old.relation == checks.CONFORMS and not old.negated:
        yield loosened_schema(str(loosening(schema_of(old.expected), schema_of(new.expected))), *where)
    elif implies(old, new) or (
        old.aspect == new.aspect and old.relation == "equals" != new.relation and not pairs
    ):
        yield Weakening(
            Kind.ASSERTION_LOOSENED, f"The assertion now only says that {claim(new)}.", lost(before), *where
        )
    elif old.aspect != new.aspect or old.negated != new.negated or not pairs:
        yield Weakening(
            Kind.ASSERTION_REMOVED, f"The assertion now says that {claim(new)}.", lost(before), *where
        )
    else:
        is_as_strict = is_same_form or new.relation == "equals"
        for a, b in pairs:
            if a.op == b.op == "locator":
                yield from changed_locator(a, b, before, after)
                continue
            what = f"The expected value changed {contrast(old.expected, new.expected)}."
            values = ((old.expected, new.expected),) * is_as_strict
            yield Weakening(
                Kind.EXPECTED_VALUE_CHANGED, what, lost(before), sites(before, a), sites(after, b), values
            )


def _loosens(key: str, was: Term, now: Term, old: Check, context: Context) -> bool:
    if key in TOLERANCES:
        configured = next(
            (one for name, one in context.settings.items() if name.lower().endswith(f".{key}")), None
        )
        default = configured or terms.const(TOLERANCES[key])
        return rises(default if was is terms.UNDEFINED else was, default if now is terms.UNDEFINED else now)
    if key == "ratio":
        return rises(terms.const(0) if now is terms.UNDEFINED else now, was) and was is not terms.UNDEFINED
    if key == "mask":
        return len(terms.items_of(now)) > len(terms.items_of(was)) * (was is not terms.UNDEFINED) or (
            len(now.parts) == len(was.parts)
        )
    if key in _LOOSER_WITHOUT:
        return was.value is True and (key != "strict" or old.expected.op != "const")
    return now.text not in ("undefined", "false") and (key in _LOOSER_WITH or was is not terms.UNDEFINED)
