"""Fits the weights in `review/rules/pairs.py` by logistic regression. Give it no set that is scored."""

import argparse
import json
import math
from collections.abc import Iterator
from pathlib import Path

from truegreen.core.errors import InputError
from truegreen.history.project import open_project
from truegreen.review.layers.files import Layers
from truegreen.review.loading import load_suite
from truegreen.review.package import open_skill
from truegreen.review.rulebook import rulebook_of
from truegreen.review.rules.duplicates import Neighbours
from truegreen.review.rules.model import Scene
from truegreen.review.rules.pairs import Pairs
from truegreen.review.rules.parts import actions_of
from truegreen.review.suite import Suite

SETS = Path(__file__).parent / "sets"
ROUNDS, STEP, SHRINKAGE = 1500, 6.0, 0.0001
MOST_OF_A_FILE = 200

Example = tuple[dict[str, float], bool]


def examples(cases: Path, requirements: list[str], planted: set[frozenset[str]]) -> Iterator[Example]:
    """With no requirements, as if the file had no references."""
    skill = open_skill(open_project(str(cases.parent)))
    suite = load_suite(skill, [str(cases)], requirements).suite
    suite = suite if requirements else Suite(suite.cases, None, [()] * len(suite.cases))
    scene = Scene(suite, rulebook_of(skill, Layers("", None, [], [])))
    pairs = Pairs(scene)
    neighbours = Neighbours(pairs)
    for position, case in enumerate(scene.cases):
        if actions_of(case) and pairs.profiles[position].results:
            for other in neighbours.of(position):
                if signs := pairs.signs(other, position):
                    yield signs, frozenset((case.id, scene.cases[other].id)) in planted
            neighbours.add(position)


def labelled(suite: Path) -> Iterator[Example]:
    defects = json.loads((suite / "labels.json").read_text(encoding="utf-8"))["defects"]
    planted = {frozenset((one["case"], one["of"])) for one in defects if "of" in one}
    for documents in ([str(next(suite.glob("requirements.*")))], []):
        yield from examples(next(suite.glob("cases.*")), documents, planted)


def unlabelled(file: Path) -> list[Example]:
    """A real file has few duplicates, so each of its pairs that differ in some word is taken for none."""
    try:
        return [one for one in examples(file, [], set()) if not one[0]["no rule: no word apart"]][
            :MOST_OF_A_FILE
        ]
    except InputError:
        return []


def fitted(rows: list[Example]) -> dict[str, float]:
    weights = {name: 0.0 for signs, _ in rows for name in signs}
    for _ in range(ROUNDS):
        slopes = {name: SHRINKAGE * weight * (name != "always") for name, weight in weights.items()}
        for signs, is_duplicate in rows:
            error = (
                1 / (1 + math.exp(-sum(weights[name] * value for name, value in signs.items())))
                - is_duplicate
            )
            for name, value in signs.items():
                slopes[name] += error * value / len(rows)
        weights = {name: weight - STEP * slopes[name] for name, weight in weights.items()}
    return {name: round(weight, 1) for name, weight in weights.items()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--set", action="append", required=True)
    parser.add_argument("--real", type=Path, required=True, help="a folder of real case files")
    arguments = parser.parse_args()
    suites = sorted(suite for name in arguments.set for suite in SETS.glob(f"{name}/*"))
    found = [row for suite in suites for row in labelled(suite)]
    found += [row for file in sorted(arguments.real.iterdir()) for row in unlabelled(file)]
    print(f"# {len(found)} pairs, {sum(is_duplicate for _, is_duplicate in found)} of them duplicates")
    print(json.dumps(fitted(found)))
