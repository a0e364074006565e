"""The shipped rules on cases and requirements that are given as records."""

from functools import cache

import pytest

from tests.support.example_shop import ROOT
from truegreen.bundle.folder import Bundle
from truegreen.review.cases.model import Case, Step
from truegreen.review.checking import run_rules
from truegreen.review.layers.files import Layers
from truegreen.review.linking import linked
from truegreen.review.requirements.engine import examined
from truegreen.review.requirements.model import Requirement
from truegreen.review.rulebook import rulebook_of
from truegreen.review.rules.model import Scene

NO_LAYERS = Layers("default", None, [], [])


@cache
def _shipped():
    skill = Bundle(str(ROOT / "skills/test-case-review"))
    return skill, rulebook_of(skill, NO_LAYERS)


def _case(number, text):
    """From "title :: preconditions // step / step => result", of which only the step is needed."""
    setup, _, result = text.partition("=>")
    title, _, setup = setup.rpartition("::")
    given, _, actions = setup.rpartition("//")
    steps = tuple(Step(action.strip()) for action in actions.split(" / ") if action.strip())
    return Case(f"T{number}", title.strip(), steps, result.strip(), given.strip(), references=("R-1",))


@pytest.fixture
def hits():
    """`hits(name, *cases, rule=...)` are that rule's hits, where each case cites the one requirement."""

    def run(name, *cases, rule="The basket is kept."):
        skill, book = _shipped()
        records = [_case(number, one) if isinstance(one, str) else one for number, one in enumerate(cases, 1)]
        scene = Scene(linked(records, examined([Requirement("R-1", rule)])), book)
        return dict(run_rules(scene, skill, NO_LAYERS))[book.named(name).entry.id]

    return run
