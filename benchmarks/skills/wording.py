"""Score the linter's wording rules on the model-labelled descriptions and bodies in wording.jsonl."""

import argparse
import json
import tempfile
from collections import Counter
from pathlib import Path

import msgspec

from truegreen.skills.lint.engine import lint

RULES = {
    "description": ("description-lacks-what", "description-lacks-when", "description-not-third-person"),
    "body": ("vague-instruction", "script-intent-unclear"),
}
OUTCOMES = ("found", "missed", "false alarm", "rightly silent")
# The part that a case does not give.
PLAIN = {
    "description": "Lists the open orders of a shop. Use when the user asks for them.",
    "body": "Print one order on each line.",
}


class Case(msgspec.Struct):
    language: str
    part: str
    text: str
    findings: list[str]


def fired(case: Case) -> set[str]:
    parts = PLAIN | {case.part: case.text}
    description = json.dumps(parts["description"], ensure_ascii=False)
    with tempfile.TemporaryDirectory() as temporary:
        skill = Path(temporary, "sample")
        (skill / "scripts").mkdir(parents=True)
        (skill / "scripts/check.py").write_text("print('ok')\n")
        (skill / "SKILL.md").write_text(
            f"---\nname: sample\ndescription: {description}\n---\n\n{parts['body']}\n", encoding="utf-8"
        )
        report = lint([str(skill)])
    return {report.rules[one.rule_id].name for one in report.findings} & set(RULES[case.part])


def outcome(is_labelled: bool, has_fired: bool) -> str:
    return OUTCOMES[2 * (not is_labelled) + (not has_fired)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--show", action="store_true", help="print each case that the linter gets wrong")
    show = parser.parse_args().show
    cases = msgspec.json.Decoder(Case).decode_lines(Path(__file__).with_name("wording.jsonl").read_bytes())
    counts, right = Counter[tuple[str, str, str]](), Counter[str]()
    for case in cases:
        names = fired(case)
        right[case.language] += names == set(case.findings)
        for rule in RULES[case.part]:
            counts[case.language, rule, outcome(rule in case.findings, rule in names)] += 1
        if show and names != set(case.findings):
            print(f"labelled {case.findings}, found {sorted(names)}: {case.text!r}\n")
    print(f"| Language | Rule | {' | '.join(map(str.capitalize, OUTCOMES))} |\n{'|---' * 6}|")
    for language in right:
        for rule in (*RULES["description"], *RULES["body"]):
            print(f"| {language} | {rule} | {' | '.join(str(counts[language, rule, o]) for o in OUTCOMES)} |")
    totals = (sum(count for key, count in counts.items() if key[2] == one) for one in OUTCOMES)
    print(f"| all | | {' | '.join(map(str, totals))} |\n")
    each = ", ".join(f"{language} {count}" for language, count in right.items())
    print(f"{right.total()} of {len(cases)} cases get exactly their labels ({each}).")


if __name__ == "__main__":
    main()
