"""From paths to the linter's report."""

import os
from collections.abc import Sequence

import msgspec

from truegreen.bundle.finding import skills_in
from truegreen.bundle.folder import MAIN, Bundle
from truegreen.core.parallel import mapped, workers_for
from truegreen.core.text import counted
from truegreen.skills.lint import together
from truegreen.skills.lint.catalogue import Kind
from truegreen.skills.lint.compatibility import is_fixture
from truegreen.skills.lint.single import Linted, lint_one
from truegreen.skills.remarks import Checked, to_findings

_SKILLS_FOR_A_WORKER = 40


class Report(Checked):
    fixed: list[str]


class _Job(msgspec.Struct, frozen=True):
    root: str
    top: str
    is_mirror: bool


def lint(paths: Sequence[str], ignored: Sequence[str] = (), fix: bool = False) -> Report:
    left_out, jobs = Kind.ids_named(ignored), _jobs(paths)
    fixed = []
    if fix:
        from truegreen.skills.lint.fixes import apply_fixes

        fixed = [said for job in jobs for said in apply_fixes(job.root, left_out)]
    skills = list(mapped(_do, jobs, workers_for(len(jobs), _SKILLS_FOR_A_WORKER), chunk=8))
    for skill, remark in [*together.check_shared_passages(skills), *together.check_listings(skills)]:
        skill.remarks.append(remark)
    kept = [[one for one in skill.remarks if one.rule_id not in left_out] for skill in skills]
    warnings = [warning for skill in skills for warning in skill.warnings]
    found = to_findings(
        (one for many in kept for one in sorted(many, key=lambda one: one.rule_id)), Kind, warnings
    )
    severities = [found.rules[one.rule_id].severity for one in found.findings]
    nouns = {"error": "error", "warning": "warning", "info": "note"}
    counts = [counted(severities.count(key), noun) for key, noun in nouns.items() if key in severities]
    summary = f"{', '.join(counts) or 'No findings'} in {counted(len(skills), 'skill')}."
    return Report(**msgspec.structs.asdict(found), summary=summary, skills=len(skills), fixed=fixed)


def _jobs(paths: Sequence[str]) -> list[_Job]:
    tops, seen = dict[str, str](), set[str]()
    for path in paths:
        outer, top = None, os.path.realpath(path if os.path.isdir(path) else os.path.dirname(path))
        for root in skills_in(path):
            if outer is None or not root.startswith(outer):
                outer = os.path.join(root, "")
            elif is_fixture(root[len(outer) :].replace(os.sep, "/")):
                continue
            if (key := os.path.abspath(root)) not in seen:
                seen.add(key)
                tops[root] = top
    linked = {root for root in tops if os.path.islink(os.path.join(root, MAIN))}
    real = {os.path.realpath(root) for root in tops.keys() - linked} if linked else set()
    return [
        _Job(
            root, top, root in linked and os.path.dirname(os.path.realpath(os.path.join(root, MAIN))) in real
        )
        for root, top in tops.items()
    ]


def _do(job: _Job) -> Linted:
    return lint_one(Bundle(job.root, job.top), job.is_mirror)
