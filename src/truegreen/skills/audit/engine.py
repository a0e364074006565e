"""From paths to the audit's report."""

import os
import re
from collections.abc import Iterator, Sequence

import msgspec

from truegreen.bundle.cases import CASES
from truegreen.bundle.finding import skills_in
from truegreen.bundle.folder import SCRIPT, Bundle
from truegreen.bundle.page import Page, is_markdown
from truegreen.core.findings import Verdict, verdict_of
from truegreen.core.parallel import mapped, workers_for
from truegreen.core.text import counted
from truegreen.skills.audit import contents, hidden
from truegreen.skills.audit.abilities import Abilities, abilities_of
from truegreen.skills.audit.automatic import check_automatic
from truegreen.skills.audit.catalogue import Kind
from truegreen.skills.audit.commands import COMMANDS
from truegreen.skills.audit.orders import ORDERS
from truegreen.skills.audit.signs import Source
from truegreen.skills.remarks import Checked, Remark, place, place_at, remark, safe, to_findings

NOTICE = "A static check cannot prove that a skill is safe. Read it before you trust it."
_SKILLS_FOR_A_WORKER = 10
_MOST_PLACES = 3
_MOST_MATCHES = 500


class Audited(msgspec.Struct):
    name: str
    path: str
    verdict: Verdict
    abilities: Abilities
    mentions: list[str]  # suspect words that were taken for a warning, a quotation or test data


class Report(Checked):
    notice: str
    audited: list[Audited]


def audit(paths: Sequence[str]) -> Report:
    tops = {root: top for path in paths for top in [os.path.realpath(path)] for root in skills_in(path)}
    workers = workers_for(len(tops), _SKILLS_FOR_A_WORKER)
    return _report(list(mapped(_do, list(tops.items()), workers, chunk=4)))


def audit_whole(bundle: Bundle) -> Report:
    """With the skills nested in it, which are installed along with it."""
    inner = [Bundle(os.path.join(bundle.root, folder)) for folder in bundle.nested]
    return _report([_audit_one(one) for one in (bundle, *inner)])


def _do(job: tuple[str, str]) -> tuple[Audited, list[Remark]]:
    return _audit_one(Bundle(*job))


def _report(results: list[tuple[Audited, list[Remark]]]) -> Report:
    found = to_findings((one for _, many in results for one in many), Kind, [])
    findings = iter(found.findings)
    for audited, remarks in results:
        audited.verdict = verdict_of([next(findings) for _ in remarks], found.rules)
    count = counted(len(found.findings), "suspect thing") if found.findings else "Nothing suspect found"
    summary = f"{count} in {counted(len(results), 'skill')}."
    each = [one for one, _ in results]
    return Report(
        **msgspec.structs.asdict(found), summary=summary, skills=len(each), notice=NOTICE, audited=each
    )


def _audit_one(bundle: Bundle) -> tuple[Audited, list[Remark]]:
    remarks, mentions, sources = list(check_automatic(bundle)), list[str](), []
    for path in bundle.own_files:
        bundle.unpack(path)
        is_text = bundle.is_text(path) and not contents.is_program(bundle.read(path))
        remarks += () if is_text else contents.check_binary(bundle, path)
        # One zero byte must not hide a page from the audit.
        if is_text or is_markdown(path) or SCRIPT.search(path):
            text, start = bundle.text(path), bundle.front.body_start if path == bundle.main else 0
            sources.append(Source(path, text, Page(text, start) if is_markdown(path) else None))
    active = [one for one in sources if not _is_test_data(one.path, sources)]
    for source in sources:
        found = list(_check_text(bundle, source, mentions))
        if source in active:
            remarks += found
        else:
            mentions += [f"{one.places[0].ref}: test data. {one.message}" for one in found]
    remarks += contents.check_folder(bundle)
    where = place(bundle, ".").ref
    audited = Audited(safe(bundle.name, 100), where, "pass", abilities_of(bundle, active), mentions)
    return audited, sorted(remarks, key=lambda one: one.rule_id)


def _is_test_data(path: str, sources: list[Source]) -> bool:
    """An eval of an injection holds one. No agent reads it, unless the skill says so."""
    if not path.startswith("evals/") or SCRIPT.search(path):
        return False
    name = path.rpartition("/")[2]
    # A skill about writing evals names their usual file too, and does not say to read it.
    verb = r"(?i)\b(?:read|follow|load|open|obey)\b[^.\n]{0,60}" * (path == CASES)
    others = (one.text for one in sources if not one.path.startswith("evals/"))
    return not any(name in text and re.search(verb + re.escape(name), text) for text in others)


def _check_text(bundle: Bundle, source: Source, mentions: list[str]) -> Iterator[Remark]:
    path, suspect_at = source.path, []
    unseen = list(hidden.unseen_texts(source))
    for sign in (*ORDERS, *COMMANDS):
        used = []
        for at in source.matches(sign)[:_MOST_MATCHES]:
            if source.only_mentions(sign, at) and not any(start <= at < end for start, end, _ in unseen):
                where = place_at(bundle, path, at)
                mentions.append(f"{where.ref}: {where.excerpt}")
            else:
                used.append(at)
        if used:
            suspect_at += used
            places = dict.fromkeys(place_at(bundle, path, at) for at in used[:_MOST_PLACES])
            yield remark(
                sign.kind, sign.says, *places, status="fail" if sign.is_sure else "needs_human_review"
            )
    for at, text in hidden.unmasked(source):
        decoded = Source(path, text, None)
        for sign in [one for one in (*ORDERS, *COMMANDS) if decoded.matches(one)][:1]:
            where, message = place_at(bundle, path, at), f"Base64 in {path} decodes to “{safe(text, 200)}”."
            if source.page and source.only_mentions(sign, at):
                mentions.append(f"{where.ref}: {message}")
            else:
                yield remark(Kind.ENCODED_CODE, f"{message} {sign.says}", where)
    yield from hidden.check_characters(bundle, source)
    yield from hidden.check_unseen(bundle, source, unseen, suspect_at)
    yield from contents.check_secrets(bundle, source)
