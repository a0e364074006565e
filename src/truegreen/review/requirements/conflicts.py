from truegreen.review.requirements.model import Requirement


def conflicts_in(rules: list[Requirement]) -> list[list[int]]:
    return [[] for _ in rules]
