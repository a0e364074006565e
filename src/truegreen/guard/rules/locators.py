"""A changed locator: provably wider, or else for a person to judge."""

import re
from collections.abc import Iterator

from truegreen.guard.catalogue import Kind
from truegreen.guard.model import Weakening
from truegreen.guard.rules.context import sites
from truegreen.guard.wording import apart
from truegreen.testcode import terms
from truegreen.testcode.locators import POSITIONS, links_of, options_of
from truegreen.testcode.patterns import compiled, examples
from truegreen.testcode.steps import Step
from truegreen.testcode.terms import Term, method_of, string_of

_POSITION_IN_SELECTOR = (
    r"\s*>>\s*nth=-?\d+|:(?:nth-(?:child|of-type|match)\([^)]*\)|(?:first|last)-(?:child|of-type))"
)


def changed_locator(old: Term, new: Term, before: Step, after: Step) -> Iterator[Weakening]:
    a, b = _differing_parts(old, new)
    where = sites(before, *a, old), sites(after, *b, new)
    change = "The locator {} became {}".format(*apart(old, new))
    if how := widening(old, new):
        yield Weakening(
            Kind.LOCATOR_WIDENED,
            f"{change}, which {how}.",
            "The test no longer proves that this very element is there.",
            *where,
        )
    else:
        yield Weakening(
            Kind.LOCATOR_CHANGED, f"{change}.", "A diff cannot prove that it is the same element.", *where
        )


def _own(link: Term) -> str:
    return f"{method_of(link)}({', '.join(part.text for part in link.parts[1:])})"


def _differing_parts(old: Term, new: Term) -> tuple[list[Term], list[Term]]:
    """What is in one and not in the other, literals first."""
    a, b = links_of(old)[1], links_of(new)[1]
    only_old, only_new = (
        [link for link in one if _own(link) not in map(_own, other)] for one, other in ((a, b), (b, a))
    )
    leaves = [
        pair
        for x, y in zip(only_old, only_new, strict=False)
        for pair in terms.differences(terms.listed(x.parts[1:], x.site), terms.listed(y.parts[1:], y.site))
    ]
    return [x for x, _ in leaves] + only_old, [y for _, y in leaves] + only_new


def widening(old: Term, new: Term) -> str:
    """How the new locator accepts more, or ""."""
    a, b = links_of(old)[1], links_of(new)[1]

    def count(links: list[Term], *methods: str) -> int:
        return sum(method_of(link) in methods for link in links)

    picked_before = count(a, *POSITIONS) + max(0, _picks_in_selectors(old) - _picks_in_selectors(new))
    if count(b, *POSITIONS) > picked_before:
        return "picks one of several by position"
    if count(b, "or") > count(a, "or"):
        return "also takes another element"
    rest = iter(map(_own, a))
    dropped = [link for link in a if _own(link) not in map(_own, b)]
    is_subsequence = bool(a and b) and len(b) < len(a) and all(_own(link) in rest for link in b)
    if is_subsequence and _target(a) == _target(b) and count(dropped, *POSITIONS, "or") < len(dropped):
        return "drops a condition"
    pairs = zip(a, b, strict=True) if len(a) == len(b) else zip(a[-1:], b[-1:], strict=False)
    return next(filter(None, (_wider_link(x, y) for x, y in pairs if method_of(x) == method_of(y))), "")


def _picks_in_selectors(locator: Term) -> int:
    return len(re.findall(_POSITION_IN_SELECTOR, locator.text))


def _target(links: list[Term]) -> str:
    return next(
        (
            _own(link)
            for link in reversed(links)
            if method_of(link) not in ("filter", "and", "or", *POSITIONS)
        ),
        "",
    )


def _wider_link(old: Term, new: Term) -> str:
    before, after = options_of(old), options_of(new)
    for options, link in ((before, old), (after, new)):
        options |= {"": link.parts[1]} if len(link.parts) > 1 and link.parts[1].op != "object" else {}
    differing = [key for key in before.keys() & after.keys() if before[key].text != after[key].text]
    if "exact" in before and "exact" not in after and not any(_is_anchored(after[key]) for key in differing):
        return "no longer needs the exact text"
    if not differing and after.keys() < before.keys() and before.keys() - after.keys() != {"includehidden"}:
        return "drops a condition"
    if after.get("includehidden", terms.FALSE).value and "includehidden" not in before:
        return "also takes hidden elements"
    for key in differing:
        if method_of(old) == "locator" and not key and (how := _wider_selector(before[key], after[key])):
            return how
        if _is_wider_pattern(before[key], after[key]):
            return "matches more texts"
    return ""


def _is_anchored(term: Term) -> bool:
    return (
        term.op == "pattern"
        and term.value[0].startswith("^")
        and term.value[0].endswith("$")
        and "|" not in term.text
    )


def _wider_selector(old: Term, new: Term) -> str:
    a, b = string_of(old) or old.text, string_of(new) or new.text
    if a in re.split(r"\s*[,|]\s*", b):
        return "also takes another element"
    if re.sub(_POSITION_IN_SELECTOR, "", b) == a or re.fullmatch(
        rf"(?:xpath=)?\({re.escape(a.removeprefix('xpath='))}\)\[.*\]", b
    ):
        return "picks one of several by position"
    is_looser = b in (a.replace(":text-is(", ":text("), re.sub(r"""text=(["'])(.*)\1""", r"text=\2", a))
    return "no longer needs the exact text" if is_looser or re.sub(r"[*^$~]=", "=", b) == a else ""


def _is_wider_pattern(old: Term, new: Term) -> bool:
    pattern = compiled(new) if new.op == "pattern" else None
    previous = (
        compiled(old)
        if old.op == "pattern"
        else re.compile(re.escape(string_of(old) or old.text), re.IGNORECASE)
    )
    if not pattern or not previous:
        return False
    found_before = examples(previous) if old.op == "pattern" else [string_of(old) or old.text]
    return all(map(pattern.search, found_before)) and not all(map(previous.search, examples(pattern)))
