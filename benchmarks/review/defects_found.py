"""Precision and recall of `cases review` on planted defects, and of what `requirements` marks in a rule."""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from rapidfuzz import fuzz

from truegreen.history.project import open_project
from truegreen.review import engine
from truegreen.review.requirements.engine import list_requirements
from truegreen.review.rules.model import texts_of

SETS = Path(__file__).parent / "sets"
DEFECTS = (
    "no-steps no-expected-result vague-expected-result conditional-step duplicate orphan "
    "contradicts-requirement sensitive-data"
).split()

# A rule's name, "hit", "false" or "missed", and what to show of it.
Mark = tuple[str, str, str]


def marks_of_cases(suite: Path) -> Iterator[Mark]:
    """Any finding but a pass counts, on the first case that it names. A pair counts in either order."""
    labels = json.loads((suite / "labels.json").read_text(encoding="utf-8"))
    document = next(suite.glob("requirements.*"))
    request = engine.Request([str(next(suite.glob("cases.*")))], [str(document)], language="en")
    outcome = engine.review(open_project(str(suite)), request)
    review, cases = outcome.review, {case.id: case for case in outcome.cases}
    rules = {one.id: one.text for one in review.coverage}

    def told(*names: str) -> str:
        texts = [
            f"{name}: {' | '.join(text for text, _ in texts_of(cases[name]))}"
            for name in names
            if name in cases
        ]
        cited = [rules.get(one, "") for one in cases[names[0]].references] if names[0] in cases else []
        return "".join(f"\n      {' '.join(text.split())}" for text in (*texts, *filter(None, cited)))

    planted = {
        (one["rule"], frozenset({one["case"], one.get("of", one["case"])})) for one in labels["defects"]
    }
    for finding in review.findings:
        name = review.rules[finding.rule_id].name
        named = [str(one.subject) for one in review.cited(finding) if one.kind == "case"]
        if name in DEFECTS and named and finding.status != "pass":
            is_planted = (name, frozenset(named)) in planted
            planted.discard((name, frozenset(named)))
            yield name, "hit" if is_planted else "false", finding.message + told(*named)
    yield from ((name, "missed", told(*sorted(names))) for name, names in sorted(planted, key=str))


def marks_of_rules(suite: Path) -> Iterator[Mark]:
    labels = json.loads((suite / "labels.json").read_text(encoding="utf-8"))
    found = list_requirements([str(next(suite.glob("requirements.*")))]).requirements
    texts = [" ".join(one["text"].split()) for one in labels["rules"]]
    label_of = {one.id: max(texts, key=lambda text: fuzz.ratio(text, one.text)) for one in found}
    for name, wanted, given in (
        (
            "to_confirm",
            {(text,) for text, one in zip(texts, labels["rules"], strict=True) if one.get("open")},
            {(label_of[one.id],) for one in found if one.to_confirm},
        ),
        (
            "conflicts_with",
            {tuple(sorted(texts[at] for at in pair)) for pair in labels["conflicts"]},
            {
                tuple(sorted((label_of[one.id], label_of[other])))
                for one in found
                for other in one.conflicts_with
            },
        ),
    ):
        for mark, some in (("hit", wanted & given), ("false", given - wanted), ("missed", wanted - given)):
            yield from ((name, mark, " <> ".join(one)) for one in sorted(some))


def row(label: str, counts: Counter[str]) -> str:
    hits, said, planted = counts["hit"], counts["hit"] + counts["false"], counts["hit"] + counts["missed"]
    return f"{label:26}" + "  ".join(
        f"{hits:4}/{whole:<4}{hits / max(whole, 1):7.1%}" for whole in (said, planted)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--set", action="append", help="by default all")
    parser.add_argument(
        "--show", nargs="*", metavar="RULE", help="list the mistakes of these rules, or of all"
    )
    arguments = parser.parse_args()
    totals: dict[str, Counter[str]] = {
        name: Counter() for name in (*DEFECTS, "en", "zh", "pl", "all eight", "to_confirm", "conflicts_with")
    }
    for suite in sorted(one for name in arguments.set or ["*"] for one in SETS.glob(f"{name}/*")):
        for name, mark, text in (*marks_of_cases(suite), *marks_of_rules(suite)):
            for label in (name, suite.name[:2], "all eight") if name in DEFECTS else (name,):
                totals[label][mark] += 1
            if mark != "hit" and arguments.show is not None and name in (arguments.show or [name]):
                print(f"{mark} {name} {text}")
    print(f"{'':26}{'precision':>16}{'recall':>18}", *(row(*one) for one in totals.items()), sep="\n")


if __name__ == "__main__":
    main()
