"""Which kinds of test an operation gets."""

from truegreen.api.generation.cases.access import no_auth_tests, other_user_tests
from truegreen.api.generation.cases.bad_input import bad_input_tests
from truegreen.api.generation.cases.not_found import not_found_tests
from truegreen.api.generation.cases.rate_limit import rate_limit_tests
from truegreen.api.generation.cases.repeated import repeated_tests
from truegreen.api.generation.cases.strangers import stranger_tests
from truegreen.api.generation.cases.subject import Subject
from truegreen.api.generation.cases.success import success_test
from truegreen.api.generation.code import (
    Test,
)


def tests_of(subject: Subject) -> list[Test]:
    """In ascending order of status."""
    found = [*no_auth_tests(subject)]
    if subject.risk:
        subject.gaps.append(f"no success test: {subject.risk}; set `skip = false` to allow it")
    else:
        found.append(success_test(subject))
        for kind in (
            bad_input_tests,
            other_user_tests,
            stranger_tests,
            not_found_tests,
            repeated_tests,
            rate_limit_tests,
        ):
            found += kind(subject)
    return sorted(found, key=lambda test: test.statuses[0])
