import functools
import logging
import os
import time

import pytest
from playwright.sync_api import Error

log = logging.getLogger("e2e")

needs_ledger = pytest.mark.skipif(not os.getenv("CAMPUS_LEDGER"), reason="no fees ledger here")


def regulation(number):
    """Log which academic regulation a test covers."""

    def decorate(func):
        @functools.wraps(func)
        def wrapper(*args, **kwargs):
            log.info("regulation %s: %s", number, func.__name__)
            return func(*args, **kwargs)

        return wrapper

    return decorate


def stubborn(times=2):
    """Run again when the timetable service is still waking up."""

    def decorate(func):
        @functools.wraps(func)
        def wrapper(*args, **kwargs):
            for _ in range(times - 1):
                try:
                    return func(*args, **kwargs)
                except (AssertionError, Error):
                    time.sleep(1)
            return func(*args, **kwargs)

        return wrapper

    return decorate
