"""Precision and recall of the rules that we find, against model-labelled documents.

python benchmarks/review/rules_found.py --set 1 [--as docx] [--show misses]
"""

import argparse
import runpy
import tempfile
import unicodedata
from collections import Counter, defaultdict
from difflib import SequenceMatcher
from pathlib import Path

import msgspec
from rapidfuzz import fuzz

from truegreen.review.requirements.finding import find_requirements
from truegreen.review.requirements.model import Requirement

HERE = Path(__file__).resolve().parent
RENDERING = HERE.parents[1] / "tests/review/requirements/rendering.py"
LEAST_OVERLAP = 0.6  # of the two texts together, so a rule buried in a long paragraph is not found


class Label(msgspec.Struct):
    text: str
    id: str | None = None


class Labels(msgspec.Struct):
    rules: list[Label]


def squeezed(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def overlap(one: str, other: str) -> float:
    if fuzz.ratio(one, other) < LEAST_OVERLAP * 100:
        return 0
    runs = SequenceMatcher(None, one, other, autojunk=False).get_matching_blocks()
    shortest = min(len(one), len(other), 4 if not one.isascii() and max(one) > "\u3000" else 10)
    return 2 * sum(run.size for run in runs if run.size >= shortest) / (len(one) + len(other) or 1)


def matches(labels: list[Label], found: list[Requirement]) -> dict[int, int]:
    """From each label to at most one rule: by own id first, then the likest texts."""
    texts = [squeezed(rule.text) for rule in found]
    pairs = []
    for left, label in enumerate(labels):
        wanted = squeezed(label.text)
        for right, rule in enumerate(found):
            if score := keeps_id(label, rule) * 2 + overlap(wanted, texts[right]):
                pairs.append((-score, left, right))
    matched: dict[int, int] = {}
    for score, left, right in sorted(pairs):
        if -score >= LEAST_OVERLAP and left not in matched and right not in matched.values():
            matched[left] = right
    return matched


def keeps_id(label: Label, rule: Requirement) -> bool:
    return rule.has_own_id and "".join((label.id or "").split()) == "".join(rule.id.split())


def score_suite(suite: Path, rendered_as: str | None, shows_misses: bool) -> Counter[str]:
    document = next(suite.glob("requirements.*"))
    if rendered_as and document.suffix != ".md":
        return Counter()
    labels = msgspec.json.decode((suite / "labels.json").read_bytes(), type=Labels).rules
    with tempfile.TemporaryDirectory() as folder:
        if rendered_as:
            render = runpy.run_path(str(RENDERING))["render"]
            document = render(document.read_text(encoding="utf-8"), Path(folder, f"copy.{rendered_as}"))
        found = find_requirements(str(document))[0]
    matched = matches(labels, found)
    if shows_misses:
        for index, label in enumerate(labels):
            if index not in matched:
                print(f"{suite.name}: missed {label.id or '-'}: {label.text}")
            elif label.id and not keeps_id(label, found[matched[index]]):
                print(f"{suite.name}: lost the id {label.id}: {label.text}")
        for index, rule in enumerate(found):
            if index not in matched.values():
                print(f"{suite.name}: extra {rule.id} (line {rule.line}): {rule.text}")
    return Counter(
        documents=1,
        labelled=len(labels),
        found=len(found),
        right=len(matched),
        ids=sum(bool(label.id) for label in labels),
        kept=sum(keeps_id(labels[left], found[right]) for left, right in matched.items()),
    )


def summary(name: str, counts: Counter[str]) -> str:
    right = counts["right"]
    return (
        f"{name:6}{counts['documents']:3} documents   "
        f"precision {right / (counts['found'] or 1):6.1%} ({right}/{counts['found']})   "
        f"recall {right / (counts['labelled'] or 1):6.1%} ({right}/{counts['labelled']})   "
        f"own ids kept {counts['kept']}/{counts['ids']}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--set", action="append", required=True, dest="sets", metavar="N")
    parser.add_argument("--show", choices=["misses"])
    parser.add_argument("--as", choices=["docx", "pdf", "txt"], dest="rendered_as")
    options = parser.parse_args()
    by_language: dict[str, Counter[str]] = defaultdict(Counter)
    for name in options.sets:
        suites = sorted(labels.parent for labels in (HERE / "sets" / name).glob("*/labels.json"))
        if not suites:
            parser.error(f"set {name} has no labelled suite")
        for suite in suites:
            language = suite.name.partition("-")[0]
            by_language[language] += score_suite(suite, options.rendered_as, options.show == "misses")
    for language, counts in sorted(by_language.items()):
        print(summary(language, counts))
    print(summary("total", sum(by_language.values(), Counter())))


if __name__ == "__main__":
    main()
