"""A loop that sends one request for each row of a table."""

from truegreen.guard.catalogue import Kind
from truegreen.guard.model import Weakening
from truegreen.guard.wording import action, shown
from truegreen.testcode import terms
from truegreen.testcode.steps import Step
from truegreen.testcode.terms import Site


def _repeats(step: Step, kept: list[Step]) -> bool:
    return any((one.site, one.callers) == (step.site, step.callers) for one in kept)


def is_row(step: Step, kept: list[Step]) -> bool:
    """One more of the very same request is no row, but a count."""
    return bool(step.answer) and _repeats(step, kept) and all(one.text != step.text for one in kept)


def belongs_to_a_row(step: Step, others: list[Step], kept: list[Step]) -> bool:
    """`others` are all steps that only this version of the test has."""
    return _repeats(step, kept) and any(is_row(one, kept) for one in ([step] if step.answer else others))


def lost_row(request: Step, kept: list[Step]) -> Weakening:
    alike = [step for step in kept if step.site == request.site]
    shared = {part.text for step in alike for one in step.values for part in terms.inside(one)}
    own = [part for one in request.values for part in terms.inside(one) if part.text not in shared]
    literal = next(filter(terms.is_literal, own), None)
    what = f"A row is gone from the table of {action(request)}" + (f": {shown(literal)}." if literal else ".")
    in_the_test = [site for caller in request.callers[1:2] for site in (Site(caller.path, 0), caller)]
    sites = [part.site for part in reversed(own)]
    where = (*sites, *in_the_test, *request.callers[2:], request.site)
    return Weakening(Kind.ROW_REMOVED, what, "The test no longer proves what the API answers to it.", where)
