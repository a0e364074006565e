"""The request behind a failing line, as the test's source tells it. JUnit has no more than that line."""

import msgspec

from truegreen.diagnosis.scene import Scene
from truegreen.testcode import http_calls, terms
from truegreen.testcode.requests_made import Sent, chain_of, requests_of
from truegreen.testcode.steps import Check, Step
from truegreen.testcode.suite.model import Test
from truegreen.testcode.terms import Site


class Written(msgspec.Struct, frozen=True):
    sent: Sent
    check: Check | None  # the one that failed
    is_under_way: bool  # the error came before the answer

    @property
    def inherits_its_path(self) -> bool:
        """A part of it is from an earlier answer."""
        return any(map(http_calls.is_answer, terms.inside(self.sent.step.arguments[0])))

    @property
    def variables(self) -> list[str]:
        """Those of the environment that its credentials or its body are made of."""
        step = self.sent.step
        given = [*http_calls.credentials_of(step).values()]
        given += [value for key, value in step.options.items() if key in ("data", "json", "form")]
        parts = (part for value in given for part in _outside_answers(value))
        found = (
            part.value for part in parts if part.op == "attribute" and part.parts[0].text == "process.env"
        )
        return list(dict.fromkeys(found))


def _outside_answers(term: terms.Term) -> list[terms.Term]:
    hidden = {
        id(part) for one in terms.inside(term) if http_calls.is_answer(one) for part in terms.inside(one)
    }
    return [part for part in terms.inside(term) if id(part) not in hidden]


def written_request(scene: Scene) -> Written | None:
    test, context = _test_of(scene), scene.context
    frames = [Site(path, frame.line) for frame in scene.stack if (path := context.locate(frame.file))]
    if (
        test is None
        or not frames
        or any(step.subject.op == "locator" or step.name == "goto" for step in test.steps)
    ):
        return None
    requests = requests_of(test, context.suite.project)

    def depth(step: Step) -> int:
        return sum(any(_covers(site, frame) for site in chain_of(step)) for frame in frames)

    checked = [(one, step) for one in requests for step in one.checks if _covers(step.site, frames[0])]
    if checked:
        sent, step = max(checked, key=lambda pair: depth(pair[1]))
        return Written(sent, step.check, False)
    if sending := max(
        (one for one in requests if depth(one.step)), key=lambda one: depth(one.step), default=None
    ):
        is_inside = any(_covers(sending.step.site, frame) for frame in frames)
        return Written(sending, None, is_inside)
    own = [frame.line for frame in frames if frame.path == test.path]
    before = [one for one in requests if one.in_body and own and one.in_body.line <= own[-1]]
    return Written(before[-1], None, False) if before else None


def _covers(site: Site, frame: Site) -> bool:
    return site.path == frame.path and site.line <= frame.line <= max(site.line, site.last)


def _test_of(scene: Scene) -> Test | None:
    if scene.result is None or (path := scene.test_path) is None:
        return None
    tests, title = scene.context.tests_in(path), scene.result.test.title
    alike = [
        test for test in tests if test.titles and test.titles[-1].partition("[")[0] == title.partition("[")[0]
    ]
    titles = (*scene.result.test.describe, title)
    return max(alike, key=lambda test: (test.titles == titles, test.titles[-1] == title), default=None)
