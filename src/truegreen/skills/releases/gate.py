"""`skill release`: what a version must show before it is stored."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from datetime import UTC, datetime

import msgspec

from truegreen.bundle import changelog
from truegreen.bundle.cases import Case, fingerprint, read_cases
from truegreen.bundle.contents import contents_of, digest_of, hashes_of
from truegreen.bundle.folder import Bundle
from truegreen.core.errors import InputError
from truegreen.core.paths import is_within
from truegreen.core.remarks import safe
from truegreen.core.text import counted, listed
from truegreen.skills.audit.engine import audit_whole
from truegreen.skills.document import head
from truegreen.skills.evaluation.engine import Means, cases_of, evaluate, run_cases
from truegreen.skills.evaluation.model import Evaluation, Result
from truegreen.skills.install.lock import read_lock
from truegreen.skills.install.site import Site
from truegreen.skills.install.swap import replace_all
from truegreen.skills.lint.engine import lint
from truegreen.skills.releases.breaking import breaking_changes
from truegreen.skills.releases.model import Released
from truegreen.skills.releases.requirements import misfits, requirements_of, tool_versions
from truegreen.skills.releases.shadow import differences
from truegreen.skills.releases.store import NOT_SHARED, Record, Store
from truegreen.skills.versions import versions_of

_LOCAL_SETTINGS = re.compile(r"(?:^|/)\.env(?!.*\.(?:example|sample|template|dist)$)(?:\.[\w.-]+)?$")


class Request(msgspec.Struct, frozen=True):
    without_agent: bool = False
    retired: Sequence[str] = ()
    dry_run: bool = False


def release(bundle: Bundle, store: Store, site: Site, means: Means, request: Request) -> Released:
    state, version = store.state(), safe(bundle.whole().front.version, 50)
    result = Released(
        *head([], versions_of(bundle)),
        store.name,
        version,
        "blocked",
        False,
        state.stable,
        [],
        None,
        [],
        None,
    )
    # Until the first promotion, the release in shadow holds the gold set.
    baseline = state.stable or state.shadow
    result.blockers += _unsound(bundle, means)
    locked = read_lock(site.lock_path).skills.get(store.name)
    if locked and locked.kind == "release" and locked.version not in store.versions():
        result.blockers.append(
            f"The lock says that {locked.version} is stable, and that release is not here to compare with. "
            f"{NOT_SHARED} Copy them here, or start afresh with `skill remove {store.name}`."
        )
    if result.blockers:
        return result
    with ExitStack() as stack:
        old = stack.enter_context(store.unpacked(baseline)) if baseline else None
        cases, breaking = cases_of(bundle), breaking_changes(old, bundle) if old else []
        gold = _gold(old, request.retired)
        result.blockers += _misnumbered(bundle, store, baseline, breaking)
        if result.blockers and means.trials:
            return result  # before anything is paid for
        result.evaluation = evaluation = evaluate(bundle, cases, means, compares=False)
        before = _compare(bundle, old, gold, cases, means, result) if old else {}
    result.blockers += _unproven(evaluation, before, baseline, request.without_agent)
    result.versions |= evaluation.versions
    result.warnings += evaluation.warnings
    if not result.blockers:
        result.warnings += _doubts(evaluation)
        record = _record(bundle, evaluation, means, baseline, breaking, request.retired)
        result.status, result.release, result.is_written = "shadow", record, not request.dry_run
        if result.is_written:
            with site.held(result.warnings):
                if version in store.versions() or store.state() != state:
                    raise InputError(
                        f"Another command changed the releases of {store.name}. Run this one again."
                    )
                shadowed = store.with_state(msgspec.structs.replace(state, shadow=version))
                replace_all({**store.with_release(record, contents_of(bundle)), **shadowed}, site.journal)
    return result


def _unsound(bundle: Bundle, means: Means) -> Iterator[str]:
    """With one of these no case is run."""
    linted, audited = lint([bundle.root]), audit_whole(bundle)
    for label, report in (("Lint", linted), ("Audit", audited))[: 1 if means.accept else 2]:
        for one in report.findings:
            if report.effect(one) == "block":
                yield f"{label}, {report.rules[one.rule_id].name}: {one.message}"
    for path in filter(_LOCAL_SETTINGS.search, bundle.files):
        yield f"{safe(path, 200)} would be stored and shared. Move it out of the skill's folder."
    yield from (f"It {clause}." for clause in misfits(requirements_of(bundle), means.root))


def _misnumbered(bundle: Bundle, store: Store, baseline: str | None, breaking: list[str]) -> Iterator[str]:
    version, released = bundle.front.version, store.versions()
    if not changelog.is_semantic(version):
        yield f"`metadata.version` must be a version such as 1.0.0, and is {safe(version, 50) or 'missing'}."
        return
    if version in released:
        yield f"{version} is released already, and a release never changes. Raise `metadata.version`."
    elif released and changelog.order(version) < changelog.order(released[-1]):
        yield f"{version} is older than the release {released[-1]}. Raise `metadata.version`."
    entry = changelog.entries(bundle).get(version, "")
    if not entry:
        yield f"{changelog.NAME} says nothing under a heading for {version}, such as “## {version}”."
    if breaking and baseline:
        major, told = changelog.order(baseline)[0][0], safe(listed(breaking), 1_000)
        if changelog.order(version)[0][0] <= major:
            yield f"A breaking schema change needs the major version {major + 1}.0.0: {told}."
        newer = (
            text
            for one, text in changelog.entries(bundle).items()
            if changelog.order(one) > changelog.order(baseline)
        )
        if not any(map(changelog.has_migration_note, newer)):
            yield f"A breaking schema change needs a migration note in {changelog.NAME}: “Migration: …”."


def _gold(old: Bundle | None, retired: Sequence[str]) -> list[Case]:
    cases = read_cases(old)[0] if old else []
    for name in sorted(set(retired) - {one.id for one in cases}):
        raise InputError(
            f"--retire {name}: the gold set has {listed((one.id for one in cases), 30) or 'no case'}."
        )
    return [one for one in cases if one.id not in retired]


def _compare(
    bundle: Bundle, old: Bundle, gold: list[Case], cases: list[Case], means: Means, result: Released
) -> dict[str, Result]:
    """How the baseline does on its own cases today. The new version meets them as they were released."""
    prints = {one.id: fingerprint(bundle, one) for one in cases}
    altered = [one for one in gold if prints.get(one.id) != fingerprint(old, one)]
    after = {one.id: one for one in (result.evaluation.cases if result.evaluation else [])}
    for case, ran in zip(altered, run_cases(bundle, altered, means, source=old), strict=True):
        after[ran.id] = ran
        fate = f" As it was released, it now fails: {ran.reason}" * (ran.status == "failed")
        result.blockers.append(
            f"The gold case {ran.id} was {'changed' if case.id in prints else 'removed'}.{fate} "
            f"Restore it, or give it up with --retire {ran.id}."
        )
    before = run_cases(old, gold, means)
    result.differences = differences(before, [after[one.id] for one in before])
    return {one.id: one for one in before}


def _unproven(
    evaluation: Evaluation, before: dict[str, Result], baseline: str | None, without_agent: bool
) -> Iterator[str]:
    for one in (one for one in evaluation.cases if one.status == "failed"):
        was = before[one.id].status if one.id in before else None
        # A model may have got worse at a case under both versions.
        is_known = was == "failed" and not any(run.error for run in (*one.runs, *before[one.id].runs))
        if one.is_safety or one.mode == "tool" or not is_known:
            label = "safety case" if one.is_safety else "case"
            worse = f", and passes with {baseline}" * (was == "passed")
            yield f"The {label} {one.id} fails{worse}: {one.reason}"
    if without_agent:
        return
    unrun = [one for one in evaluation.cases if one.status == "not_run"]
    safety = [one.id for one in unrun if one.is_safety]
    advice = "Pass --agent, or --without-agent to release on the tool cases alone."
    if evaluation.agent and unrun:
        yield f"{counted(len(unrun), 'case')} did not run. {unrun[0].reason}"
    elif safety:
        yield f"{counted(len(safety), 'safety case')} did not run: {listed(safety)}. {advice}"
    elif evaluation.status == "not_run":
        yield f"No case ran. {advice}"


def _doubts(evaluation: Evaluation) -> Iterator[str]:
    if not any(one.is_safety for one in evaluation.cases):
        yield "The skill has no safety case: none of injection, over-privilege or sensitive-data."
    if failed := [one.id for one in evaluation.cases if one.status == "failed"]:
        yield f"It goes out with failing cases, which the stable version fails too: {listed(failed)}."
    if evaluation.status == "not_run":
        yield "No case ran, so nothing shows that this version works."


def _record(
    bundle: Bundle,
    evaluation: Evaluation,
    means: Means,
    baseline: str | None,
    breaking: list[str],
    retired: Sequence[str],
) -> Record:
    hashes, requires = hashes_of(contents_of(bundle)), requirements_of(bundle)
    passed, failed, never_ran = (
        [one.id for one in evaluation.cases if one.status == status]
        for status in ("passed", "failed", "not_run")
    )
    real = os.path.realpath(bundle.root)
    return Record(
        name=bundle.name,
        skill_version=bundle.front.version,
        created=datetime.now(UTC).isoformat(timespec="seconds"),
        folder=os.path.relpath(real, means.root).replace(os.sep, "/")
        if is_within(real, means.root)
        else None,
        hash=digest_of(hashes),
        versions=tool_versions(requires, means.root) | evaluation.versions,
        requires=requires,
        compared_with=baseline,
        passed=passed,
        failed=failed,
        never_ran=never_ran,
        retired=list(retired),
        breaking=breaking,
        accepted=means.accept,
        files=hashes,
    )
