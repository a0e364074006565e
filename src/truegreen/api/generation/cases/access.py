"""Requests with no credentials, wrong ones or another user's."""

from collections.abc import Iterator

from truegreen.api.document.model import READING
from truegreen.api.generation import statuses
from truegreen.api.generation.cases.subject import Subject
from truegreen.api.generation.code import (
    CLIENT,
    NOTHING,
    Attr,
    Name,
    Node,
    Record,
    Test,
)
from truegreen.api.generation.fields import Shape
from truegreen.api.generation.kit import Request
from truegreen.api.generation.resources import Link, base_of
from truegreen.api.generation.scene import Scene
from truegreen.api.generation.statuses import Refusal


def with_wrong_password(subject: Subject) -> tuple[Scene, Request]:
    scene = Scene(subject.kit, subject.helpers, "credentials")
    own = tuple((one, Attr(Name("user"), one)) for one in ("username", "email"))
    scene.keep("credentials", Record((*own, ("password", subject.accounts.new_value("password")))))
    return scene, scene.request(subject.operation)


def no_auth_tests(subject: Subject) -> Iterator[Test]:
    if subject.operation is subject.kit.auth.log_in:
        wrong = (
            statuses.listed(subject.operation, 401)
            or statuses.listed(subject.operation, 400, 403)
            or (400, 401, 403)
        )
        expected = wrong if subject.settings.bad_token is None else subject.refusal("bad_token")
        if expected:
            scene, request = with_wrong_password(subject)
            yield subject.test("no_auth", "refuses a wrong password", expected, scene, scene.call(request))
        return
    if subject.trial.account == "none":
        return
    tokens: list[tuple[Refusal, str, Node]] = [
        ("no_auth", "refuses a request without credentials", NOTHING),
        ("bad_token", "refuses made-up credentials", subject.accounts.made_up_token()),
    ]
    for kind, title, token in tokens:
        if expected := subject.refusal(kind):
            scene, request = subject.start(is_refused=True)
            yield subject.test("no_auth", title, expected, scene, scene.call(request, CLIENT, token))


def other_user_tests(subject: Subject) -> Iterator[Test]:
    is_asked = bool(subject.settings.other_user)
    if subject.trial.account == "none" or not (is_asked or subject.kit.auth.sign_up):
        return
    is_for_admins = subject.trial.account == "admin"
    if not (is_for_admins or _is_owned(subject, is_asked)):
        return
    expected = (
        (403,) if is_for_admins and subject.settings.other_user is None else subject.refusal("other_user")
    )
    if expected:
        scene, request = subject.start(is_refused=True)
        call = scene.call(request, CLIENT, Attr(Name("other_user"), "token"))
        yield subject.test(
            "other_user",
            "refuses an ordinary user" if is_for_admins else "refuses another user",
            expected,
            scene,
            call,
        )


def _is_owned(subject: Subject, is_asked: bool) -> bool:
    """Does the path name something of the user's own, which others may not touch?"""
    links = [
        one for one in subject.trial.ids.values() if isinstance(one, Link) and one.resource.manner != "listed"
    ]
    requests = {one.resource: subject.helpers.of(one.resource).request for one in links}
    owned = [
        one
        for one, request in requests.items()
        if request.account == "user" and (one.manner == "created" or one.takes_new_ids)
    ]
    is_about_user = any(isinstance(one, Shape) for one in subject.trial.ids.values())
    if is_asked or "403" in subject.operation.responses:
        return bool(owned) or is_about_user
    if subject.target and subject.target.resource in owned and subject.target.is_direct:
        return subject.operation.method not in READING or not _is_open(subject, subject.target)
    return any(one.resource in owned and one.is_direct and not _is_open(subject, one) for one in links)


def _is_open(subject: Subject, link: Link) -> bool:
    """Anybody may read it, so anybody may act on it, as by a comment or a like."""
    readers = (
        one
        for one in subject.kit.document.operations
        if one.method == "GET" and base_of(one.path) == link.resource.base
    )
    return any(subject.kit.account(one) == "none" for one in readers)
