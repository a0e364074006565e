"""One request more than is allowed."""

from collections.abc import Iterator

from truegreen.api.generation.cases.access import with_wrong_password
from truegreen.api.generation.cases.subject import Subject
from truegreen.api.generation.code import (
    RESPONSE,
    SETUP_CLIENT,
    Do,
    Later,
    Test,
    after_test,
    runtime,
)
from truegreen.api.generation.limits import rate_limit_of


def rate_limit_tests(subject: Subject) -> Iterator[Test]:
    limit = rate_limit_of(subject.operation, subject.settings)
    if limit is None:
        if "429" in subject.operation.responses and subject.settings.rate_limit is None:
            subject.gaps.append(
                "no rate limit test: the document gives no small number of requests; set `rate_limit`"
            )
        return
    is_log_in = subject.operation is subject.kit.auth.log_in
    if is_log_in and not subject.kit.auth.sign_up:
        subject.gaps.append("no rate limit test: it would lock a real account")
        return
    scene, request = with_wrong_password(subject) if is_log_in else subject.start()
    scene.steps.append(Do(runtime("repeat", limit.requests, Later(scene.call(request, SETUP_CLIENT)))))
    is_own = (
        subject.kit.auth.sign_up
        and not limit.is_by_address
        and (request.account == "user" or limit.is_by_user)
    )
    also = () if is_own else (after_test(runtime("wait_out", RESPONSE)),)
    yield subject.test(
        "rate_limit",
        f"refuses more than {limit.requests} requests",
        (429,),
        scene,
        scene.call(request),
        also=also,
    )
