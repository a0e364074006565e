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
    outer: str  # the skill that this one is a part of
    is_mirror: bool = False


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
    jobs: dict[str, _Job] = {}
    for path in paths:
        outer, top = "", os.path.realpath(path if os.path.isdir(path) else os.path.dirname(path))
        for root in skills_in(path):
            is_inner = bool(outer) and root.startswith(outer)
            if not is_inner:
                outer = os.path.join(root, "")
            elif is_fixture(root[len(outer) :].replace(os.sep, "/")):
                continue
            jobs.setdefault(os.path.abspath(root), _Job(root, top, outer * is_inner))
    linked = {root for root in jobs if os.path.islink(os.path.join(root, MAIN))}
    real = {os.path.realpath(root) for root in jobs.keys() - linked} if linked else set()
    for root in linked:
        is_mirror = os.path.dirname(os.path.realpath(os.path.join(root, MAIN))) in real
        jobs[root] = msgspec.structs.replace(jobs[root], is_mirror=is_mirror)
    return list(jobs.values())


def _do(job: _Job) -> Linted:
    return lint_one(Bundle(job.root, job.top), job.is_mirror, job.outer)
