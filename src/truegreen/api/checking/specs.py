"""Reads a spec file: which request each test is about, and which status it expects."""

import re
from collections import Counter
from itertools import groupby

from truegreen.api.checking.finding import Scope
from truegreen.api.checking.model import ApiTest, Comment, Spec
from truegreen.api.checking.sections import Outline
from truegreen.testcode import http_calls
from truegreen.testcode.addresses import ANY, route_of
from truegreen.testcode.requests_made import Sent, in_body, requests_of
from truegreen.testcode.suite.model import Test
from truegreen.testcode.terms import Site

_A_STATUS = r"(?i)\.status_?(?:code)?\b|\.ok\b"
_OF_A_BODY = r"\.json\(\)[\w.]*$"
_AN_ENDPOINT = r"\b([A-Z]{3,7}) (/\S*)"
_A_PARAMETER = r"\{[^}]*\}|:\w+"


def read_spec(scope: Scope, path: str) -> tuple[Spec, list[tuple[Site, str, str]]]:
    """With each test that could not be followed, its title and why. Those that drive a page are left out."""
    project, layout = scope.suite.project, scope.layout(path)
    spec, lost = Spec(path, layout, []), []
    words, outlines = scope.project.settings.comments, {}
    declared = [test for test in scope.suite.tests_in(path) if test.is_test]
    if not declared and scope.is_in(path, layout.specs):
        return spec, [(Site(path, 0), "", "The file has no test that could be found")]
    tests = [test for test in declared if not _drives_a_page(test)]
    for _, rows in groupby(sorted(tests, key=lambda test: test.site.line), lambda test: test.body):
        followed = [(row, requests_of(row, project)) for row in rows]
        test = followed[0][0]
        if not all(row.is_whole for row, _ in followed):
            lost.append((test, "could not be followed to its end"))
        elif test.body and all(_own(row, requests) for row, requests in followed):
            home = test.body.path
            if home not in outlines:
                outlines[home] = Outline(project.text(home), home, words)
            spec.tests += _api_tests(followed, outlines[home], len(words))
        else:
            lost.append((test, "sends no request that could be followed"))
    _settle(spec.tests)
    is_of_an_api = spec.tests or scope.is_in(path, layout.specs)
    lost = [(test, why) for test, why in lost if is_of_an_api or _checks_a_status(test)]
    return spec, [(test.site, test.title, f"The test {why}") for test, why in lost]


def _drives_a_page(test: Test) -> bool:
    actions = (step for step in test.steps if step.kind == "action" and not step.answer)
    return any(step.subject.op == "locator" or step.name == "goto" for step in actions)


def _checks_a_status(test: Test) -> bool:
    checks = (step.check for step in test.steps if step.check and in_body(step, test))
    return any(
        one.aspect in ("status", "ok")
        or (http_calls.statuses_in(one) and re.search(_A_STATUS, one.subject.text))
        for one in checks
        if not re.search(_OF_A_BODY, one.subject.text)
    )


def _api_tests(rows: list[tuple[Test, list[Sent]]], outline: Outline, sections: int) -> list[ApiTest]:
    """One for each row, until `_settle` joins them."""
    found = []
    for test, requests in rows:
        assert test.body
        comments = outline.comments_in(test.body)
        own = _own(test, requests)
        acts = [one for one in own if _is_the_act(one, comments, sections)]
        # A helper that makes a parent checks its own request.
        judged = [one for one in own if test.path in (one.written.path, *(s.site.path for s in one.checks))]
        acts = _named_by(test, acts) or _named_by(test, own) or acts or judged or own
        title = re.sub(r"\[.*\]$", "", test.titles[-1]) if test.titles else ""
        found.append(
            ApiTest(
                title,
                test.site,
                comments,
                outline.first_binding(test.body),
                requests,
                acts,
                acts[-1],
                _checks_a_status(test) and not any(one.status_checks for one in own),
            )
        )
    return found


def _own(test: Test, requests: list[Sent]) -> list[Sent]:
    """Those that it sends, or else those of a hook or fixture that it checks."""
    sent = [one for one in requests if one.in_body]
    return sent or [one for one in requests if any(in_body(step, test) for step in one.checks)]


def _named_by(test: Test, requests: list[Sent]) -> list[Sent]:
    """Those to the endpoint in the title of its group. "when" may only cause what that one then shows."""
    titled = re.findall(_AN_ENDPOINT, " ".join(test.titles[:-1]))
    named = {f"{method} {route_of(re.sub(_A_PARAMETER, ANY, path))}" for method, path in titled}
    return [one for one in requests if one.endpoint in named]


def _is_the_act(request: Sent, comments: list[Comment], sections: int) -> bool:
    """It stands in the last section but one, which is "when"."""
    line = request.in_body.line if request.in_body else 0
    above = [comment.sections for comment in comments if comment.sections and comment.line <= line]
    return bool(above) and sections - 2 in above[-1]


def _settle(tests: list[ApiTest]) -> None:
    """A test may send several requests. It is about the one that most tests of its file share."""
    _unify([request for test in tests for request in test.requests], {test.site.path for test in tests})
    votes: Counter[str] = Counter()
    for test in tests:
        endpoints = {one.endpoint for one in test.acts}
        votes.update({endpoint: 2 + (len(endpoints) == 1) for endpoint in endpoints})
    for test in tests:
        test.subject = max(reversed(test.acts), key=lambda one: (votes[one.endpoint], one.method != "GET"))
        alike = [one for one in test.acts if one.endpoint == test.subject.endpoint]
        checked = [one for one in alike if one.status_checks]
        named = set(map(int, re.findall(r"(?<!\d)[1-5]\d\d(?!\d)", test.title)))
        test.subject = next((one for one in checked if named & set(one.statuses)), (checked or alike)[-1])
        test.statuses = test.subject.statuses
    joined: dict[tuple[object, str], ApiTest] = {}
    for test in tests:
        first = joined.setdefault((test.site, test.subject.endpoint), test)
        if first is not test:
            first.statuses = tuple(sorted({*first.statuses, *test.statuses}))
            first.requests = first.requests + test.requests
    tests[:] = joined.values()


def _unify(requests: list[Sent], specs: set[str]) -> None:
    """Beside `/users/{}`, a spec's `/users/nobody` is the same endpoint if it is only asked for in vain."""
    routes = {one.route for one in requests if one.route and ANY in one.route}
    templates = sorted(routes, key=lambda route: (-route.count(ANY), route))
    real = {one.endpoint for one in requests if min(one.statuses, default=0) < 400}
    for one in requests:
        if one.route and one.written.path in specs and one.endpoint not in real:
            one.route = next((template for template in templates if _fits(one.route, template)), one.route)


def _fits(route: str, template: str) -> bool:
    a, b = route.split("/"), template.split("/")
    return len(a) == len(b) and all(y in (x, ANY) for x, y in zip(a, b, strict=True))
