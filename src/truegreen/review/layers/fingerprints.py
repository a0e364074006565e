"""What a correction knows its case or requirement by. It is stored, so it must never change."""

from truegreen.core.text import digest, one_line
from truegreen.review.cases.model import Case
from truegreen.review.masking import masked_requirement, masked_suite
from truegreen.review.requirements.model import Requirement
from truegreen.review.suite import Suite


def fingerprint(subject: Case | Requirement) -> str:
    """Of its words, not its id or place. It is masked on its own, so no layer or other case changes it."""
    if isinstance(subject, Requirement):
        return digest(one_line(masked_requirement(subject).text))
    (case,) = masked_suite(Suite([subject], None, [()])).cases
    steps = [text for step in case.steps for text in (step.action, step.data, step.expected)]
    texts = (case.title, case.preconditions, case.data, case.expected, *case.references, *steps)
    return digest(*map(one_line, texts))


class Fingerprints:
    """Keeps the unmasked suite out of the rules' reach."""

    def __init__(self, suite: Suite) -> None:
        self._cases = suite.cases
        self._rules = {one.id: one for one in reversed(suite.requirements or [])}

    def of(self, subject: int | str) -> str:
        """A case's position, or a requirement's id."""
        return fingerprint(self._cases[subject] if isinstance(subject, int) else self._rules[subject])
