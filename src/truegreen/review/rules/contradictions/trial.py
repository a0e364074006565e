"""One case beside one of its rules."""

import re
from functools import cached_property

from truegreen.review.cases.model import Case
from truegreen.review.language.limits import Limit, limits_in
from truegreen.review.language.outcomes import NEGATION, is_negated, outcome_of
from truegreen.review.language.quantities import Quantity
from truegreen.review.language.terms import Glossary, Terms
from truegreen.review.language.words import fold, grammar, quotes_in, unquoted
from truegreen.review.requirements.model import Requirement
from truegreen.review.rules.parts import inputs_of, last_result, setup_of
from truegreen.review.rules.probes import alike_in, amount_of, probes_of

# The key of a message, and the values for it.
Found = tuple[str, dict[str, object]] | None

STILL = grammar(
    "still|remains?|stays?|unchanged|keeps?|nadal|wciąż|dalej|pozostaj*|bez zmian",
    "仍|保持|不变|还是|依然|依旧",
)
ANOTHER_FAULT = grammar(
    "invalid|wrong|incorrect|without|empty|blank|missing|expired|already|another|other|duplicate|same|again|letters|not|no|non|un[a-z]+ed|second|twice|błędn*|nie[a-z]*|bez|pust*|brak*|wygas*|już|inn[a-z]+|ponown*|drugi*|sam[a-z]*",
    "错误|无效|不|未|没|无|空|重复|再次|再|其他|另|非",
)
_ASKS_TO_REFUSE = grammar(
    "(?:click|press|choose|select|tap) .?(?:reject|decline)|odrzuć", "点击.?(?:驳回|拒绝)"
)
_REFUSED = re.compile(r"\b(?:rejected|declined|odrzucon\w*)|驳回(?=成功)|已驳回|已拒绝", re.IGNORECASE)


def _without_the_asked_refusal(result: str, inputs: str) -> str:
    """To one who clicks Reject, "rejected" is a success."""
    return _REFUSED.sub("", result) if _ASKS_TO_REFUSE.search(fold(inputs)) else result


class Trial:
    def __init__(self, glossary: Glossary, case: Case, rule: Requirement, cited: list[Requirement]) -> None:
        self.glossary, self.case = glossary, case
        self.rule = rule.wording
        self.own = unquoted(self.rule)
        self.all_rules = "\n".join(one.wording for one in cited[:20])
        self.is_alone = len(cited) == 1
        self.result = last_result(case)[0]
        self.inputs = inputs_of(case)
        self.setup = f"{case.title}\n{setup_of(case)}"
        self.limits = limits_in(self.rule)
        self.outcome = outcome_of(_without_the_asked_refusal(self.result, self.inputs))
        # A last step that only looks at the state says less than the refusal before it.
        if self.outcome == "happens" and "refused" in map(outcome_of, case.results[-2:-1]):
            self.outcome = "unclear"
        elif self.outcome == "happens" and not NEGATION.search(fold(self.result)):
            earlier = {*map(outcome_of, case.results[:-1])}
            self.outcome = "accepted" if "accepted" in earlier and "refused" not in earlier else "happens"

    def terms(self, text: str) -> Terms:
        """Single Chinese characters are too common to show that two texts agree."""
        return frozenset(term for term in self.glossary.terms(text) if len(term) > 1)

    def probes(self, limit: Limit) -> list[Quantity]:
        return probes_of(self.case, limit.quantity, self.glossary)

    def alike_in(self, text: str, limit: Limit) -> list[Quantity]:
        return alike_in(text, limit.quantity, self.glossary)

    @cached_property
    def goes_through(self) -> bool:
        return self.outcome == "accepted" or (
            self.outcome == "happens" and not NEGATION.search(fold(self.result))
        )

    @cached_property
    def says_the_rules_message(self) -> bool:
        said = fold(self.result)
        places = (said.find(fold(match[0][1:-1])) for match in quotes_in(self.rule))
        return any(at >= 0 and not is_negated(said, at) for at in places)

    @cached_property
    def is_short_of_a_threshold(self) -> bool:
        """Then the rule does not speak for this case."""
        return any(
            not limit.quantity.holds_for(amount_of(probe))
            if limit.role == "trigger"
            else probe.amount < limit.quantity.amount
            for limit in self.limits
            if limit.role != "gate"
            for probe in self.probes(limit)
        )
