"""Small suites, and the guard's verdict on a change to one."""

import re
from textwrap import dedent, indent

from truegreen.guard.engine import Request, guard

SPEC, MODULE = "e2e/cart.spec.ts", "tests/test_cart.py"
HEADER = "import { test, expect } from '@playwright/test';\n"
PY_HEADER = "import re\nimport time\n\nimport pytest\nfrom playwright.sync_api import expect\n\n"


def script(body, title="pays"):
    return f"{HEADER}test('{title}', async ({{ page, request }}) => {{\n{body}\n}});\n"


def python(body):
    return f"{PY_HEADER}def test_pays(page):\n{indent(body or 'pass', '    ')}\n"


def versions(diff, wrap=script, default=SPEC):
    """Both sides of a diff with no line numbers. Lines before any `--- path` are the body of a test."""
    body, *named = re.split(r"(?m)^ *--- (.+)\n", diff)
    sides = []
    for other in "+-":
        files = {path: _side(text, other) or None for path, text in zip(named[::2], named[1::2], strict=True)}
        sides.append(({default: wrap(_side(body, other))} if body.strip() else {}) | files)
    return {path: text for path, text in sides[0].items() if text}, sides[1]


def _side(diff, other):
    lines = dedent(diff).strip("\n").split("\n")
    margin = 2 * any(line.startswith(("- ", "+ ")) for line in lines)
    kept = [line[margin:] for line in lines if not (margin and line.startswith(other))]
    return "\n".join(kept) + "\n" * any(kept)


def found(report):
    """Each finding's rule, with a question mark where it only asks for a review."""
    marks = {"fail": "", "pass": " (waived)"}
    return sorted(report.rules[one.rule_id].name + marks.get(one.status, "?") for one in report.findings)


def places(report, kind):
    return [item.ref for one in report.findings for item in report.cited(one) if item.kind == kind]


class Judge:
    def __init__(self, repo):
        self.repo = repo

    def __call__(self, before, after, **options):
        self.repo.commit("Start", before)
        self.repo.write(after)
        return self.again(**options)

    def again(self, **options):
        return guard(Request(repo=str(self.repo.path), **options))

    def diff(self, diff, **options):
        return self(*versions(diff), **options)

    def python(self, diff):
        return self(*versions(diff, python, MODULE))


def cases(text):
    """`== what it shows: rule rule?` starts a case, and its diff follows."""
    parts = re.split(r"(?m)^== (.+):(.*)\n", text)[1:]
    rows = zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    return [(name, diff, sorted(rules.split())) for name, rules, diff in rows]
