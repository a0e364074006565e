"""An agent's diagnosis of a failure that the rules call unknown. It cannot overrule an experiment."""

from truegreen.core.evidence import Evidence
from truegreen.diagnosis.consulting.consultant import Consultant, Opinion
from truegreen.diagnosis.experiments.procedure import Results
from truegreen.diagnosis.experiments.settling import Case
from truegreen.diagnosis.model import Confidence
from truegreen.diagnosis.verdict import Verdict

_TASK = "The rules could not decide. Say why the test failed. Change no file."


def triage(case: Case, consultant: Consultant) -> None:
    if case.verdict.classification != "unknown" or not case.failures:
        return
    if (opinion := consultant.ask(case, _TASK, may_edit=False)) is None:
        return
    if clash := _clash(opinion, case.results):
        consultant.warn(f"it says {opinion.answer.classification}, but {clash}")
        return
    answer, old = opinion.answer, case.verdict
    text = (
        f"{answer.classification} ({answer.confidence}): {answer.summary}\nProposed: {answer.proposed_change}"
    )
    evidence = [*old.evidence, *opinion.evidence, Evidence("", "agent", consultant.name, text)]
    if answer.classification == "unknown":
        old.evidence = evidence
        case.decide(old)
        return
    summary = f"By {consultant.name}'s reading: {answer.summary}"
    confidence: Confidence = "low" if answer.confidence == "low" else "medium"
    commits = old.suspect_commits if case.results.culprits else opinion.commits
    case.decide(
        Verdict(
            answer.classification, "agent-reading", confidence, summary, evidence, commits, signals=["agent"]
        )
    )


def _clash(opinion: Opinion, results: Results) -> str:
    said, commits = opinion.answer.classification, opinion.commits
    if results.culprits and (said == "environment" or (commits and commits[0] not in results.culprits)):
        return f"the test first fails at {results.culprits[0][:8]}"
    if said == "app_regression" and results.side == "tests":
        return "only the tests changed at the first bad commit"
    if commits and results.at_base == "failed" and results.is_base_sure and not results.stale_dependencies:
        return "the test fails at the last green commit too"
    if said == "app_regression" and results.at_red == "passed":
        return f"the test passed {results.passes} times at the same commit"
    return ""
