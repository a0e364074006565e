"""The guard's one use case: two versions in, a report out."""

import re
from collections.abc import Iterator

import msgspec

from truegreen import __version__
from truegreen.core import config
from truegreen.core.documents import SCHEMA_VERSION
from truegreen.core.errors import InputError
from truegreen.core.findings import Finding, verdict_of
from truegreen.core.redaction import Redactor
from truegreen.core.text import counted, one_line, printable
from truegreen.git import trees
from truegreen.git.repo import find_repo
from truegreen.guard import revisions
from truegreen.guard.catalogue import RULES, Kind
from truegreen.guard.change import Change
from truegreen.guard.inspection import Inspection
from truegreen.guard.justification import cited_commits
from truegreen.guard.model import Compared, Report, Weakening
from truegreen.guard.places import Places
from truegreen.guard.reporting import Reporter
from truegreen.guard.session import Session
from truegreen.guard.waivers import Waivers
from truegreen.testcode.roles import PROSE, side_of
from truegreen.testcode.settings.model import line_with
from truegreen.testcode.suite.reader import is_named_as_test
from truegreen.testcode.terms import Site

_SETTINGS_AT_BASE = f"{config.FILE_NAME} at the base"


class Request(msgspec.Struct, frozen=True):
    repo: str | None = None
    base: str | None = None
    head: str | None = None
    staged: bool = False
    tests_only: bool = False
    justified_by: tuple[str, ...] = ()
    accept: str | None = None


def guard(request: Request, session: Session | None = None) -> Report:
    """With a `session`, the old version is what that found."""
    repo = revisions.open_repo(request.repo)
    chosen = revisions.choose(repo, request.base, request.head, request.staged or session is not None)
    with trees.Blobs(repo) as blobs:
        old = session.tree(blobs) if session else trees.of_commit(blobs, chosen.base)
        if request.head:
            new = trees.of_commit(blobs, chosen.tip)
        elif find_repo(repo.root) is None:
            raise InputError(f"{repo.root} is a bare repository, with no working tree. Pass --head.")
        else:
            new = trees.of_index(blobs) if request.staged else trees.of_working_tree(blobs)
            _leave_out_what_is_merged(old, new, blobs, chosen)
        change = Change(old, new)
        if not change.paths and not (request.base or request.staged or session):
            revisions.refuse_if_blind(chosen)
        return _report(
            request, msgspec.structs.replace(chosen, base=session.start) if session else chosen, change
        )


def _leave_out_what_is_merged(
    old: trees.Tree, new: trees.Tree, blobs: trees.Blobs, chosen: revisions.Revisions
) -> None:
    """While a merge is being committed, the other branch's files are not this change's doing."""
    if chosen.base == chosen.tip and (other := chosen.repo.resolve("MERGE_HEAD")):
        theirs = trees.of_commit(blobs, other).files
        for path in (path for path in old.differing(new) if theirs.get(path) == new.files.get(path)):
            old.put(path, theirs.get(path))


def _report(request: Request, chosen: revisions.Revisions, change: Change) -> Report:
    warnings = [chosen.warning] * bool(chosen.warning)
    settings_text = change.old.text(config.FILE_NAME) or ""
    try:
        change.settings = config.parse_config(settings_text, _SETTINGS_AT_BASE).guard
        waivers = Waivers(change.settings.waivers, _SETTINGS_AT_BASE)
    except InputError as error:
        if config.FILE_NAME not in change.paths:
            raise
        # Or the change that mends the file could never pass.
        warnings.append(f"{error} It was left out.")
        waivers = Waivers((), _SETTINGS_AT_BASE)
    found: list[Weakening] = []
    compared, secrets, own = 0, set[str](), []
    if change.paths:
        inspection = Inspection(change)
        found = [
            *inspection.run(),
            *_changed_settings(change),
            *(_outside_tests(change) if request.tests_only else ()),
        ]
        compared, secrets = inspection.compared, inspection.secrets
        own = sorted([*change.code, *change.data, *inspection.changed_settings])
        if others := [path for path in change.paths if is_named_as_test(path) and path not in own]:
            warnings.append(
                f"{counted(len(others), 'changed test file')} with neither Playwright nor API tests "
                f"went unchecked, such as {others[0]}."
            )

    def is_app(path: str) -> bool:
        is_prose = path.endswith(PROSE) and not re.search(
            r"(?:^|/)(?:src|app|content|pages|templates)/", path
        )
        return side_of(path, change.test_folders) == "app" and not (
            is_prose or path.endswith("/tests.py") or change.is_setting(path) or change.is_the_tests(path)
        )

    commits = cited_commits(chosen, request.justified_by, is_app, warnings)
    reporter = Reporter(Places(change), waivers, commits, request.accept, secrets)
    findings = reporter.findings(found)
    if own and (stale := waivers.stale(change.new.tree.files)):
        findings += reporter.findings([_stale(waiver, why, settings_text) for waiver, why in stale])
    head = (request.head and chosen.tip) or ("index" if request.staged else "working tree")
    scope = Compared(chosen.base, head, len(change.paths), [printable(path) for path in own], compared)
    return Report(
        SCHEMA_VERSION,
        {"truegreen": __version__},
        [one_line(printable(warning)) for warning in warnings],
        verdict_of(findings, RULES),
        findings,
        RULES,
        reporter.ledger.entries(),
        _summary(findings, scope),
        scope,
        Redactor().mask(request.accept) if request.accept else None,
    )


def _changed_settings(change: Change) -> Iterator[Weakening]:
    if config.FILE_NAME not in change.paths:
        return
    what, place = (
        "The guard's settings changed. They count only once they are in the base.",
        (Site(config.FILE_NAME, 0),),
    )
    try:
        settings = config.parse_config(change.new.text(config.FILE_NAME) or "").guard
        Waivers(settings.waivers, config.FILE_NAME)
    except InputError as error:
        yield Weakening(
            Kind.NOT_UNDERSTOOD, str(error), "Once it is in the base, the guard cannot run.", (), place
        )
        return
    if (
        not set(settings.waivers) <= set(change.settings.waivers)
        or settings.test_folders != change.settings.test_folders
    ):
        before = place if config.FILE_NAME in change.old else ()
        yield Weakening(
            Kind.GUARD_SETTINGS_CHANGED, what, "Later changes may pass because of them.", before, place
        )


def _outside_tests(change: Change) -> Iterator[Weakening]:
    for path in change.paths:
        is_config = any(path in version.suite.config_files for version in change.both)
        if not change.is_in_test_folder(path) and (is_config or path not in (*change.code, *change.data)):
            before, after = ((Site(path, 0),) * (path in version) for version in change.both)
            loss = "The tests may pass because the app or its settings changed."
            yield Weakening(Kind.OUTSIDE_TESTS, "The file is outside the test folders.", loss, before, after)


def _stale(waiver: config.Waiver, why: str, text: str) -> Weakening:
    what = f"The waiver of {waiver.rule} for {waiver.test or waiver.path} {why}."
    site = line_with(text, config.FILE_NAME, waiver.reason, waiver.rule)
    return Weakening(Kind.STALE_WAIVER, what, "Delete it if its reason is past.", (site,))


def _summary(findings: list[Finding], scope: Compared) -> str:
    effects = [verdict_of([finding], RULES) for finding in findings]
    blocks, reviews = effects.count("block"), effects.count("review")
    if blocks or reviews:
        parts = [f"{counted(blocks, 'change')} weaken{'s' * (blocks == 1)} the tests"] * bool(blocks)
        parts += [f"{counted(reviews, 'change')} need{'s' * (reviews == 1)} a person's review"] * bool(
            reviews
        )
        return f"{', and '.join(parts)}."
    if not scope.changed_files:
        return "Nothing changed, so no test was checked."
    if not scope.test_files:
        return "The change touches no test."
    return "No test was weakened" + (
        ", except as waived." if any(one.status == "pass" for one in findings) else "."
    )
