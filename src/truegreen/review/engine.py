"""One review: a suite and the rules in force go in, and findings, coverage and scores come out."""

from collections.abc import Sequence

import msgspec

from truegreen.agents.registry import agent_named
from truegreen.bundle.folder import Bundle
from truegreen.core.documents import SCHEMA_VERSION
from truegreen.core.findings import verdict_of
from truegreen.history.project import Project
from truegreen.review.checking import run_rules
from truegreen.review.checklist import worded
from truegreen.review.failures import kept_on_failure
from truegreen.review.judging import Judgement
from truegreen.review.layers.files import Layers, open_layers
from truegreen.review.layers.overruling import overrule
from truegreen.review.loading import INPUT_SCHEMA, Loaded, load_suite
from truegreen.review.model import Language, Outcome, Review
from truegreen.review.package import check_against, open_skill, versions_of
from truegreen.review.reporting import Reporter
from truegreen.review.rubric import RUBRIC, Scorer, rubric_of
from truegreen.review.rulebook import rulebook_of
from truegreen.review.rules.model import Hit, Scene

FINDING_SCHEMA = "schemas/finding.schema.json"


class Request(msgspec.Struct, frozen=True):
    files: Sequence[str]
    requirements: Sequence[str] = ()
    mapping: Sequence[str] = ()
    sheets: Sequence[str] = ()
    encoding: str | None = None
    skill: str | None = None
    project: str | None = None
    version: str | None = None
    language: Language | None = None
    agent: str | None = None
    judged: str | None = None

    def load(self, skill: Bundle) -> Loaded:
        return load_suite(skill, self.files, self.requirements, self.mapping, self.sheets, self.encoding)

    def layers(self, project: Project, loaded: Loaded) -> Layers:
        return open_layers(project, self.project or loaded.project, self.version or loaded.version)


def review(project: Project, request: Request) -> Outcome:
    with kept_on_failure(project.root, [*request.files, *request.requirements]) as run:
        run.skill = skill = open_skill(project, request.skill)
        run.loaded = loaded = request.load(skill)
        run.layers = layers = request.layers(project, loaded)
        run.scene = scene = Scene(loaded.suite, rulebook_of(skill, layers))
        language = request.language or scene.language
        judgement = Judgement(scene, skill)
        settings = project.config.agent
        if request.judged:
            judgement.take_file(request.judged)
        elif (name := request.agent or settings.name) and name != "none":
            judgement.ask(name, agent_named(name, settings), settings, language)
        return outcome_of(skill, loaded, layers, scene, language, judgement)


def hits_in(scene: Scene, skill: Bundle, layers: Layers) -> tuple[dict[str, list[Hit]], dict[str, str]]:
    """Those of each rule that ran, and for each other one the key of the message that says why not."""
    found = dict(run_rules(scene, skill, layers))
    hits = {name: some for name, some in found.items() if some is not None}
    return hits, dict.fromkeys(found.keys() - hits.keys(), "needs_requirements")


def outcome_of(
    skill: Bundle, loaded: Loaded, layers: Layers, scene: Scene, language: Language, judgement: Judgement
) -> Outcome:
    book = scene.book
    rubric = rubric_of(skill, book)
    hits, not_checked = hits_in(scene, skill, layers)
    hits |= judgement.hits
    not_checked |= dict.fromkeys(judgement.rules.keys() - judgement.checked, "needs_judgement")
    warnings = [*loaded.warnings, *layers.warnings, *judgement.warnings, *overrule(scene, hits)]
    warnings += [
        f"{name} {one.entry.name} is switched off, and was not checked."
        for name, one in book.switched_off.items()
    ]
    if scene.suite.requirements and any(scene.suite.links) and not any(scene.cited):
        warnings.append(
            "No reference leads to a requirement. Is this the document that the cases were written for?"
        )

    reporter = Reporter(scene, language)
    reporter.report(hits, not_checked)
    findings, rules = reporter.findings, reporter.rules()
    check_against(skill, FINDING_SCHEMA, map(msgspec.to_builtins, findings), "A finding")

    scorer = Scorer(rubric, book.rules.keys() - not_checked.keys())
    cases, coverage = reporter.cases(scorer), reporter.coverage(rubric.proves_nothing)
    score, no_score = scorer.of_suite(
        [one.score for one in cases],
        [one.status == "covered" for one in coverage],
        scene.all_can_refer,
        {one.rule_id for one in findings if one.status == "fail"},
    )
    document = Review(
        SCHEMA_VERSION,
        book.versions | versions_of(skill, RUBRIC, INPUT_SCHEMA, FINDING_SCHEMA) | judgement.versions,
        [*map(scene.masker.mask, warnings)],
        verdict_of(findings, rules),
        findings,
        rules,
        reporter.ledger.entries(),
        score,
        worded(no_score, language) or None,
        cases,
        coverage,
        sorted(not_checked),
        [*map(scene.masker.source, loaded.sources)],
        language,
        layers.project,
        layers.version,
        judgement.use,
    )
    return Outcome(document, scene.cases)
