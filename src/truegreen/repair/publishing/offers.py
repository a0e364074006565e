"""From a group's proposal to what is handed over."""

import re
from contextlib import suppress

from msgspec.structs import replace

from truegreen.core.errors import InputError
from truegreen.core.limits import MIB
from truegreen.core.text import digest
from truegreen.diagnosis.inquiry import Inquiry
from truegreen.diagnosis.memory.recollection import key_for
from truegreen.history.origin import origin_of
from truegreen.repair.proposals import Proposed
from truegreen.repair.publishing.handover import Handover, Offer, handover_of
from truegreen.runs.model import TestResult
from truegreen.runs.place import Place, close_containers
from truegreen.runs.trace.pictures import picture_type

_LARGEST_SCREENSHOT = 4 * MIB  # what Gitea takes by default


def handed_over(inquiry: Inquiry, proposed: list[Proposed]) -> Handover:
    """`proposed` stands in the order of the inquiry's groups."""
    run = inquiry.context.run
    handover = handover_of(run, origin_of(run, inquiry.repo))
    try:
        offers = [
            _offer(inquiry, members, one, handover.finished)
            for members, one in zip(inquiry.groups(), proposed, strict=True)
        ]
    finally:
        close_containers()
    return replace(handover, offers=offers)


def _offer(inquiry: Inquiry, members: list[int], proposed: Proposed, now: float) -> Offer:
    proposal = proposed.proposal
    findings, failed = [inquiry.findings[at] for at in members], [inquiry.failed[at] for at in members]
    lead = findings[0].verdict
    failures = [
        (key_for(item), one.kind)
        for item, finding in zip(failed, findings, strict=True)
        for one in finding.signatures
    ]
    standings = [finding.standing for finding in findings if finding.standing]
    pasts = inquiry.memory.recall.pasts if inquiry.memory else {}
    lines = [pasts[key].line for key in map(key_for, failed[:1]) if key in pasts]
    passes = [visit.run.started for line in lines for visit in line if visit.result.has_passed]
    is_flaky = all(
        (isinstance(item, TestResult) and item.outcome == "flaky")
        or (one.standing and one.standing.status == "flaky")
        for item, one in zip(failed, findings, strict=True)
    )
    return Offer(
        proposal.kind,
        proposal.group,
        proposal.title,
        proposal.body,
        lead.classification,
        lead.cause,
        list(dict.fromkeys(failures)) or [(key_for(item), "") for item in failed],
        min([now, *(one.red_since.timestamp() for one in standings if one.red_since)]),
        list(dict.fromkeys(one.exact for finding in findings for one in finding.signatures)),
        next(iter(lead.suspect_commits), None),
        _topic(inquiry, members) if lead.classification == "environment" else "",
        is_flaky,
        max(passes, default=None),
        proposed.fix,
        _picture(proposed.screenshot),
    )


def _topic(inquiry: Inquiry, members: list[int]) -> str:
    """An outage is its cause and its host, whichever tests it hits. With no host, the tests must tell."""
    verdict = inquiry.findings[members[0]].verdict
    requests = " ".join(item.excerpt for item in verdict.evidence if item.kind == "request")
    host = re.search(r"://([^/\s]+)", requests)
    is_of_the_machine = "machine-fault" in verdict.signals
    return digest(verdict.cause, host[1] if host else "") if host or is_of_the_machine else ""


def _picture(place: Place | None) -> bytes | None:
    with suppress(InputError):
        data = place.read(_LARGEST_SCREENSHOT + 1) if place else b""
        return data if picture_type(data) and len(data) <= _LARGEST_SCREENSHOT else None
    return None
