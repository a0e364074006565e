"""The two use cases that run tests: a diagnosis with experiments or an agent, and a repair."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain

import msgspec

from truegreen.agents.registry import agent_named
from truegreen.core.config import load_config
from truegreen.core.home import make_folder
from truegreen.core.secret_variables import FORGE_TOKENS
from truegreen.diagnosis import engine
from truegreen.diagnosis.assembling import assemble
from truegreen.diagnosis.consulting.consultant import Consultant
from truegreen.diagnosis.consulting.triage import triage
from truegreen.diagnosis.engine import Progress
from truegreen.diagnosis.experiments.lab import NoRepository, OutOfTime, open_lab
from truegreen.diagnosis.experiments.settling import Case, join_proven, settle
from truegreen.diagnosis.inquiry import Inquiry
from truegreen.diagnosis.memory.overruling import overrule
from truegreen.diagnosis.model import Details, Diagnosis
from truegreen.git import trees
from truegreen.history.project import open_project
from truegreen.repair.elements import settle_element
from truegreen.repair.fixing import Fixed, fix
from truegreen.repair.haste import settle_read
from truegreen.repair.mending import Mended
from truegreen.repair.model import Repair
from truegreen.repair.proposals import Proposed, proposed_for
from truegreen.repair.publishing.handover import write_handover
from truegreen.repair.publishing.offers import handed_over
from truegreen.repair.sources import Sources

NO_AGENT = "none"


class Options(msgspec.Struct, frozen=True):
    experiment: bool = True
    agent: str | None = None  # by default the config's
    budget: float | None = None
    keep: str | None = None  # a folder for the experiments' reports and traces
    tell: Callable[[str], None] = lambda progress: None
    withheld: tuple[str, ...] = ()  # variables that the tests must not get


class Sending(msgspec.Struct, frozen=True):
    publish: bool = False
    is_dry: bool = False
    handover: str | None = None  # a folder


_NOWHERE = Sending()


class _Work(msgspec.Struct):
    cases: list[Case]
    sources: Sources
    consultant: Consultant | None
    tried: dict[Case, Mended | None] = {}


def diagnose(
    request: engine.Request, options: Options, progress: Progress
) -> tuple[Diagnosis, list[Details | None]]:
    inquiry = engine.inquire(request, progress)
    if inquiry.findings:
        try:
            with _investigated(inquiry, options):
                return assemble(inquiry)
        except NoRepository as error:
            inquiry.warnings.append(str(error))
            overrule(inquiry)
    return assemble(inquiry)


def repair(
    request: engine.Request, options: Options, progress: Progress, sending: Sending = _NOWHERE
) -> Repair:
    if not (sending.publish or sending.handover):
        return _repaired(engine.inquire(request, progress), options)[0]
    from truegreen.history.reviews import read_back_if_possible
    from truegreen.repair.publishing.engine import publish_repair

    project = open_project(request.repo)
    if sending.handover:
        make_folder(sending.handover)
    if sending.publish:
        options = msgspec.structs.replace(options, withheld=tuple(chain(*FORGE_TOKENS.values())))
        if not sending.is_dry:
            read_back_if_possible(project, request.history)  # a label set since the last run must count
    inquiry = engine.inquire(request, progress)
    result, proposed = _repaired(inquiry, options)
    handover = handed_over(inquiry, proposed)
    if sending.handover:
        write_handover(handover, sending.handover)
    if sending.publish:
        result.publication = publish_repair(handover, project, sending.is_dry, result.warnings)
        urls = {one.group: one.url for one in result.publication.deliveries}
        for proposal in result.proposals:
            proposal.url = urls.get(proposal.group)
    return result


def _repaired(inquiry: Inquiry, options: Options) -> tuple[Repair, list[Proposed]]:
    if not inquiry.findings:
        return Repair(*msgspec.structs.astuple(assemble(inquiry)[0])), []
    with _investigated(inquiry, options) as work:
        fixes: dict[Case, Fixed] = {
            case: fix(case, work.sources, work.tried.get(case), work.consultant)
            for case in work.cases
            if case.verdict.classification == "test_problem"
        }
        diagnosis = assemble(inquiry)[0]
        case_of = {index: case for case in work.cases for index in case.members}
        proposed = [
            proposed_for(case_of[members[0]], fixes.get(case_of[members[0]]), diagnosis, group.id)
            for members, group in zip(inquiry.groups(), diagnosis.groups, strict=True)
        ]
    return Repair(**msgspec.structs.asdict(diagnosis), proposals=[one.proposal for one in proposed]), proposed


@contextmanager
def _investigated(inquiry: Inquiry, options: Options) -> Iterator[_Work]:
    config = load_config(inquiry.context.project, inquiry.repo.root if inquiry.repo else None)
    settings = msgspec.structs.replace(config.experiments, budget=options.budget or config.experiments.budget)
    name = options.agent or config.agent.name or NO_AGENT
    agent = agent_named(name, config.agent) if name != NO_AGENT else None
    with (
        open_lab(inquiry, settings, options.keep, options.tell) as lab,
        trees.Blobs(lab.worktree.repo) as blobs,
    ):
        lab.withheld = options.withheld.__contains__
        cases = settle(lab) if options.experiment else [Case(lab, members) for members in inquiry.groups()]
        consultant = Consultant(lab, name, agent, config.agent) if agent else None
        work = _Work(cases, Sources(trees.of_commit(blobs, lab.red)), consultant)
        for case in cases:
            try:
                work.tried[case] = settle_element(case, work.sources) or settle_read(case, work.sources)
            except OutOfTime:
                inquiry.warnings.append(
                    "The budget ran out before a patch was tried. Raise it with --budget."
                )
            if consultant:
                triage(case, consultant)
        overrule(inquiry)
        join_proven(cases)
        yield work
