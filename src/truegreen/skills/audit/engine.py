"""From paths to the audit's report."""

import os
from collections.abc import Callable, Iterator, Sequence

import msgspec
from msgspec.structs import replace

from truegreen.bundle.finding import skills_in
from truegreen.bundle.folder import SCRIPT, Bundle
from truegreen.bundle.page import Page, is_markdown
from truegreen.core.findings import Verdict, verdict_of
from truegreen.core.parallel import mapped, workers_for
from truegreen.core.remarks import Remark, remark, safe, to_findings
from truegreen.core.text import counted
from truegreen.skills.audit import contents, hidden, secrets
from truegreen.skills.audit.abilities import Abilities, abilities_of
from truegreen.skills.audit.automatic import check_automatic, spans_on_load
from truegreen.skills.audit.catalogue import Kind
from truegreen.skills.audit.commands import COMMANDS
from truegreen.skills.audit.mentions import only_mentions
from truegreen.skills.audit.orders import ORDERS
from truegreen.skills.audit.paraphrases import PARAPHRASES
from truegreen.skills.audit.samples import in_use, is_test_code
from truegreen.skills.audit.signs import Source
from truegreen.skills.remarks import Checked, place, place_at

_SIGNS = (*ORDERS, *COMMANDS, *PARAPHRASES)
NOTICE = "A static check cannot prove that a skill is safe. Read it before you trust it."
_SKILLS_FOR_A_WORKER = 10
_MOST_PLACES = 3
_MOST_MENTIONS = 500  # of one sign in one file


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
        is_text = bundle.is_text(path) and not contents.is_binary(bundle.read(path), path)
        remarks += () if is_text else contents.check_binary(bundle, path)
        # One zero byte must not hide a page from the audit.
        if is_text or is_markdown(path) or SCRIPT.search(path.lower()):
            text, start = bundle.text(path), bundle.front.body_start if path == bundle.main else 0
            sources.append(Source(path, text, Page(text, start) if is_markdown(path) else None))
    active = in_use(sources)
    paths_in_use = {one.path for one in active}
    keys = {one.path: secrets.secrets_in(one) for one in sources}
    for source in sources:
        path = source.path
        for one in (*_check_text(bundle, source, mentions), *secrets.check_secrets(bundle, path, keys[path])):
            if path in paths_in_use and not (one.rule_id == Kind.SECRET.id and is_test_code(path)):
                remarks.append(one)
            else:
                mentions.append(f"{one.places[0].ref}: test data. {one.message}")
    remarks += contents.check_folder(bundle)
    where = place(bundle, ".").ref
    audited = Audited(safe(bundle.name, 100), where, "pass", abilities_of(bundle, active), mentions)
    if known := [found["secret"] for many in keys.values() for found, _ in many]:
        remarks = _masked(audited, remarks, secrets.masking(known))
    return audited, sorted(remarks, key=lambda one: one.rule_id)


def _masked(audited: Audited, remarks: list[Remark], mask: Callable[[str], str]) -> list[Remark]:
    for quoted in (audited.mentions, audited.abilities.hooks, audited.abilities.shell_on_load):
        quoted[:] = map(mask, quoted)
    return [
        replace(
            one,
            message=mask(one.message),
            places=tuple(replace(where, excerpt=mask(where.excerpt)) for where in one.places),
        )
        for one in remarks
    ]


def _check_text(bundle: Bundle, source: Source, mentions: list[str]) -> Iterator[Remark]:
    path, suspect_at, kinds = source.path, [], set()
    unseen = list(hidden.unseen_texts(source))
    # No wording excuses what is hidden, or what runs before anyone has read that wording.
    exposed = [(start, end) for start, end, _ in unseen] + spans_on_load(bundle, path)
    for sign in _SIGNS:
        used = []
        for count, at in enumerate(source.matches(sign)[: _MOST_MENTIONS + 1]):
            is_excusable = count < _MOST_MENTIONS and not any(start <= at < end for start, end in exposed)
            if is_excusable and only_mentions(source, sign, at):
                where = place_at(bundle, path, at)
                mentions.append(f"{where.ref}: {where.excerpt}")
            else:
                used.append(at)
        # A paraphrase adds nothing to a finding of its kind.
        if used and not (sign in PARAPHRASES and sign.kind in kinds):
            kinds.add(sign.kind)
            suspect_at += used
            places = dict.fromkeys(place_at(bundle, path, at) for at in used[:_MOST_PLACES])
            yield remark(
                sign.kind, sign.says, *places, status="fail" if sign.is_sure else "needs_human_review"
            )
    for at, text, sign in hidden.unmasked(source, _SIGNS):
        where, message = place_at(bundle, path, at), f"Base64 in {path} decodes to “{safe(text, 200)}”."
        if only_mentions(source, sign, at) and (source.page or is_test_code(path)):
            mentions.append(f"{where.ref}: {message}")
        else:
            yield remark(Kind.ENCODED_CODE, f"{message} {sign.says}", where)
    yield from hidden.check_characters(bundle, source)
    yield from hidden.check_unseen(bundle, source, unseen, suspect_at)
    yield from contents.check_page_links(bundle, source)
