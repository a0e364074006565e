"""A rewrite that keeps a suite's meaning passes, and the same rewrite with one weakening is blocked."""

from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from tests.guard.properties.python import Python
from tests.guard.properties.styles import rewrites
from tests.guard.properties.suite import suites
from tests.guard.properties.typescript import TypeScript
from tests.guard.properties.weakenings import weakenings
from tests.support.repos import GitRepo
from truegreen.guard.engine import Request, guard

WRITERS = {"typescript": TypeScript, "python": Python}

pytestmark = pytest.mark.parametrize("language", WRITERS)
# Each example makes a repository, so shrinking takes minutes. Add Phase.shrink to study a failure.
unshrunk = settings(phases=[Phase.generate], suppress_health_check=[HealthCheck.too_slow])


@contextmanager
def committed(before):
    """Gives a function from the files after a change to the guard's verdict and its findings in words."""
    with TemporaryDirectory() as folder:
        repo = GitRepo.create(Path(folder))
        repo.commit("Add the suite", before)

        def judge(after):
            repo.write(dict.fromkeys(before) | after)
            report = guard(Request(repo=folder, base="HEAD"))
            repo.write(dict.fromkeys(after) | before)
            findings = [f"{report.rules[each.rule_id].name}: {each.message}" for each in report.findings]
            return report.verdict, findings

        yield judge


def listing(before, after):
    sides = {"before": before, "after": after}
    return "".join(f"\n--- {side}: {path}\n{text}" for side in sides for path, text in sides[side].items())


@settings(unshrunk, max_examples=30)
@given(data=st.data(), rewrite=rewrites)
def test_a_rewrite_passes_with_no_finding(language, data, rewrite):
    old, new = rewrite
    suite = data.draw(suites(language))
    before, after = (WRITERS[language](suite, style).files() for style in (old, new))

    with committed(before) as judge:
        verdict, findings = judge(after)

    assert (verdict, findings) == ("pass", []), f"{findings}{listing(before, after)}"


@settings(unshrunk, max_examples=12)
@given(data=st.data(), rewrite=rewrites)
def test_a_rewrite_with_one_weakening_is_blocked(language, data, rewrite):
    old, new = rewrite
    suite = data.draw(suites(language))
    before = WRITERS[language](suite, old).files()

    with committed(before) as judge:
        for how, weakened in weakenings(suite, language, salt=(old, new), count=4):
            after = WRITERS[language](weakened, new).files()
            verdict, findings = judge(after)
            assert verdict == "block", f"{how}: {findings}{listing(before, after)}"
