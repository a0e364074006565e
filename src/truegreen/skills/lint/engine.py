"""From paths to the linter's report."""

import os
from collections.abc import Sequence

import msgspec

from truegreen.bundle.finding import skill_folders, skills_in
from truegreen.bundle.folder import MAIN, Bundle
from truegreen.core.parallel import can_fork, mapped, workers_for
from truegreen.core.remarks import to_findings
from truegreen.core.text import counted
from truegreen.skills.lint import together
from truegreen.skills.lint.catalogue import Kind
from truegreen.skills.lint.compatibility import is_fixture
from truegreen.skills.lint.single import Linted, lint_one
from truegreen.skills.remarks import Checked

_SKILLS_FOR_A_WORKER = 16 if can_fork() else 60  # a worker that is not forked must import it all again


class Report(Checked):
    fixed: list[str]


class _Job(msgspec.Struct, frozen=True):
    root: str
    top: str
    outer: str = ""  # the skill that this one is a part of
    is_mirror: bool = False


def lint(paths: Sequence[str], ignored: Sequence[str] = (), fix: bool = False) -> Report:
    left_out, jobs = Kind.ids_named(ignored), _jobs(paths)
    fixed = []
    if fix:
        from truegreen.skills.lint.fixes import apply_fixes

        every = [one for job in jobs for one in (job, *_parts(job, Bundle(job.root)))]
        fixed = [said for job in every for said in apply_fixes(job.root, left_out)]
    skills = _lint_all(jobs)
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
    """The outer skills. The workers find the nested ones, since they list those folders anyway."""
    jobs: dict[str, _Job] = {}
    for path in paths:
        top = os.path.realpath(path if os.path.isdir(path) else os.path.dirname(path))
        for root in skills_in(path, nested=False):
            jobs.setdefault(os.path.abspath(root), _Job(root, top))
    linked = {root for root in jobs if os.path.islink(os.path.join(root, MAIN))}
    real = tuple(os.path.join(os.path.realpath(root), "") for root in jobs.keys() - linked if linked)
    for root in linked:
        target = os.path.realpath(os.path.join(root, MAIN))
        is_mirror = os.path.basename(target) == MAIN and target.startswith(real)
        jobs[root] = msgspec.structs.replace(jobs[root], is_mirror=is_mirror)
    return list(jobs.values())


def _parts(job: _Job, bundle: Bundle) -> list[_Job]:
    """The skills inside this one, but for samples."""
    if job.outer:
        return []
    folders = bundle.nested
    if "." in bundle.refusals:  # so its list of files is cut short
        folders = [os.path.relpath(one, job.root).replace(os.sep, "/") for one in skill_folders(job.root)[1:]]
    return [
        _Job(os.path.join(job.root, *one.split("/")), job.top, job.root)
        for one in sorted(folders)
        if not is_fixture(one)
    ]


def _lint_all(jobs: list[_Job]) -> list[Linted]:
    def do_all(some: list[_Job]) -> list[tuple[Linted, list[_Job]]]:
        return list(mapped(_do, some, workers_for(len(some), _SKILLS_FOR_A_WORKER), chunk=_chunk(len(some))))

    outers, named = do_all(jobs), {os.path.abspath(job.root) for job in jobs}
    parts = {os.path.abspath(job.root): job for _, inside in outers for job in inside}
    inners = {one.root: one for one, _ in do_all([parts[root] for root in parts if root not in named])}
    return [
        skill
        for outer, inside in outers
        for skill in (outer, *(inners.pop(job.root) for job in inside if job.root in inners))
    ]


def _chunk(count: int) -> int:
    """Each costs a round trip to a worker, and the last one leaves the others idle."""
    return min(max(count // 60, 4), 24)


def _do(job: _Job) -> tuple[Linted, list[_Job]]:
    bundle = Bundle(job.root, job.top)
    return lint_one(bundle, job.is_mirror, job.outer), _parts(job, bundle)
