"""The statuses that tests expect."""

from collections.abc import Iterator

from truegreen.api.checking.catalogue import Kind
from truegreen.api.checking.citing import Citer
from truegreen.api.checking.model import ApiTest, Spec
from truegreen.core.remarks import Remark

BAD_INPUT = frozenset((400, 422))


def status_assertions(spec: Spec, cite: Citer) -> Iterator[Remark]:
    for test in {test.site: test for test in spec.tests}.values():
        if test.checks_a_status or any(one.status_checks for one in test.acts):
            continue
        request = test.subject.endpoint if test.subject.route else "its request"
        message = f"The test does not assert the status of {request}."
        yield cite(Kind.NO_STATUS_ASSERTION, message, [test.site], test.title)


def status_order(spec: Spec, cite: Citer) -> Iterator[Remark]:
    for endpoint, tests in spec.by_endpoint().items():
        reached, earlier = 0, tests[0]
        for test in (test for test in tests if test.statuses):
            # A test that takes several statuses may stand where any of them does.
            if (status := min((one for one in test.statuses if one >= reached), default=None)) is None:
                what = f"A test of {_spelled(test)} for {endpoint} follows one of {_spelled(earlier)}."
                message = f"{what} Put the tests in ascending order of status."
                yield cite(Kind.STATUS_ORDER, message, [test.site, earlier.site], test.title)
                break
            reached, earlier = status, test


def bad_input_tests(spec: Spec, most: int, cite: Citer) -> Iterator[Remark]:
    for endpoint, tests in spec.by_endpoint().items():
        refusals = [test for test in tests if test.statuses and BAD_INPUT.issuperset(test.statuses)]
        # An API that has both statuses means something else by one of them, such as a wrong password.
        found = max(([one for one in refusals if status in one.statuses] for status in BAD_INPUT), key=len)
        if len(found) > most:
            what = f"{endpoint} has {len(found)} tests of bad input, and at most {most} are allowed."
            message = f"{what} Keep the telling ones, or make them rows of one table."
            yield cite(Kind.BAD_INPUT_TESTS, message, (test.site for test in found[most:]))


def _spelled(test: ApiTest) -> str:
    return " or ".join(map(str, test.statuses))
