"""The statuses that tests expect, against the OpenAPI document."""

from collections.abc import Iterator

import msgspec

from truegreen.api.checking.catalogue import Kind
from truegreen.api.checking.citing import Citer
from truegreen.api.checking.model import Spec
from truegreen.api.checking.rules.statuses import BAD_INPUT
from truegreen.api.document.matching import Matcher, after_base, bases_of, segments_of
from truegreen.api.document.model import Document, Operation
from truegreen.api.generation.choices import Choices
from truegreen.core.api_settings import ApiSettings
from truegreen.core.remarks import Remark

_KINDS = (range(200, 400), BAD_INPUT)  # within each, a status that is listed rules out one that is not


class Documented:
    def __init__(self, document: Document, settings: ApiSettings) -> None:
        self._matcher, self._choices = Matcher(document.operations), Choices(document, settings.operations)
        self._bases = bases_of(document)
        self.matched = 0

    def operation(self, endpoint: str) -> Operation | None:
        method, _, route = endpoint.partition(" ")
        rests = (rest for base in self._bases if (rest := after_base(segments_of(route), base)) is not None)
        return next((one for rest in rests for one in self._matcher.at(rest) if one.method == method), None)

    def contradictions(self, spec: Spec, cite: Citer) -> Iterator[Remark]:
        """Documents leave out most refusals, so silence is no contradiction."""
        for endpoint, tests in spec.by_endpoint().items():
            if (operation := self.operation(endpoint)) is None:
                continue
            self.matched += 1
            settled = msgspec.to_builtins(self._choices.of(operation)).values()
            for test in tests:
                rivals = [_listed_instead(operation, one) for one in test.statuses if one not in settled]
                if rivals and len(rivals) == len(test.statuses) and all(rivals):
                    message = (
                        f"The test expects {test.statuses[0]} of {operation.key}, where the document gives "
                        f"{' or '.join(rivals[0])}. If the API really answers so, report the difference."
                    )
                    sites = [test.site, *(one.site for one in test.subject.checks[:1])]
                    yield cite(Kind.CONTRADICTS_DOCUMENT, message, sites, test.title, "needs_human_review")


def _listed_instead(operation: Operation, status: int) -> list[str]:
    if operation.responses.keys() & {str(status), f"{status // 100}XX"}:
        return []
    listed = [key for key in operation.responses if key.isdigit()]
    if status >= 500:
        return [] if "default" in operation.responses else listed
    is_open = status == 304 or (status >= 400 and "default" in operation.responses)
    return [key for kind in _KINDS if status in kind and not is_open for key in listed if int(key) in kind]
