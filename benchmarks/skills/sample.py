"""Print a seeded random sample of what lint or audit finds in a folder of skills, to be labelled."""

import argparse
import os
import random
from collections import Counter

from truegreen.skills.audit.engine import audit
from truegreen.skills.lint.engine import lint


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=["lint", "audit"])
    parser.add_argument("folder")
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--count", type=int, default=50)
    parser.add_argument("--rule", action="append", help="draw only from this rule, by id or name")
    parser.add_argument("--with-info", action="store_true", help="also draw notes, which change no verdict")
    options = parser.parse_args()
    os.chdir(options.folder)  # so that the sample does not depend on where the folder is
    report = lint(["."]) if options.command == "lint" else audit(["."])
    names = {rule_id: f"{rule_id} {rule.name}" for rule_id, rule in report.rules.items()}
    pool = [
        one
        for one in report.findings
        if (options.with_info or report.effect(one) != "pass")
        and (not options.rule or set(options.rule) & set(names[one.rule_id].split()))
    ]
    drawn = random.Random(options.seed).sample(pool, min(options.count, len(pool)))
    print(f"{report.summary} Drawn: {len(drawn)} of {len(pool):,}, with seed {options.seed}.")
    for rule_id, count in sorted(Counter(one.rule_id for one in pool).items()):
        print(f"{count:>7,} {names[rule_id]}")
    for number, one in enumerate(drawn, 1):
        print(f"\n{number}. {names[one.rule_id]}: {one.message}")
        for item in report.cited(one):
            print(f"   {item.ref}" + f"\n     {item.excerpt}" * bool(item.excerpt))


if __name__ == "__main__":
    main()
