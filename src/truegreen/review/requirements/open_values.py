from truegreen.review.requirements.model import Requirement


def open_values(rule: Requirement) -> list[str]:
    return []
