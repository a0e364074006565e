"""Faults of the machine, by the words of real errors."""

import pytest

from truegreen.diagnosis.faults import fault_in


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("page.goto: Page crashed", "browser-crashed"),
        ("Error: EMFILE: too many open files, open 'a.png'", "out-of-resources"),
        ("FATAL ERROR: Reached heap limit - JavaScript heap out of memory", "out-of-resources"),
        ("OSError: [Errno 28] No space left on device", "disk-full"),
        ("page.goto: NS_ERROR_CONNECTION_REFUSED", "server-unreachable"),
        ("page.goto: net::ERR_CERT_DATE_INVALID at https://shop.invalid/", "tls-failure"),
        ("connect ECONNREFUSED 127.0.0.1:5432", "database-down"),
        ("KeyError: 'API_TOKEN'", "missing-variable"),
        ("KeyError: 'price'", None),
        ("ReferenceError: MAX_ITEMS is not defined", None),
        ("Email is required", None),
    ],
)
def test_the_fault_that_a_text_names(text, cause):
    found = fault_in(text)
    assert (found[0].cause if found else None) == cause
