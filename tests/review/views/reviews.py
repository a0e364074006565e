"""Reviews built by hand, with one of everything that a view must show."""

from truegreen.core.evidence import Evidence, Ledger
from truegreen.core.findings import Finding, verdict_of
from truegreen.review.cases.model import Case, Source, Step
from truegreen.review.model import AgentUse, Coverage, Outcome, Review, ReviewRule, ScoredCase
from truegreen.review.places import place_of

HOSTILE = (
    '=1+1 </script><img src=x onerror=alert(1)> "><b>bold</b> <!-- [link](http://a.test) a|b @all|x\\|y '
    "**strong** `tick` {n} {{7*7}} &amp; \x1b[31m\x1b]0;title\x07\x00\u202e\ud800\n# heading\n- item #"
)
# What is left of it on one line, once the unprintable is gone.
AS_TEXT = (
    '=1+1 </script><img src=x onerror=alert(1)> "><b>bold</b> <!-- [link](http://a.test) a|b @all|x\\|y '
    "**strong** `tick` {n} {{7*7}} &amp; # heading - item #"
)


def rules(extra=""):
    def rule(name, severity, method="code", layer="common", changed_by=()):
        return ReviewRule(name, severity, f"Summary of {name}.{extra}", method, layer, [*changed_by])

    return {
        "TCR-001": rule("no-steps", "error"),
        "TCR-003": rule("vague-expected-result", "error", "words", changed_by=["project"]),
        "TCR-005": rule("duplicate", "warning"),
        "TCR-009": rule("uncovered-requirement", "error", "sql"),
        "TCR-012": rule("undefined-value", "warning"),
        "TCR-020": rule("long-title", "info"),
        "TCR-030": rule("wrong-actor", "warning", "judgement"),
        "TCR-100": rule("no-staging-host", "warning", "pattern", "version"),
    }


def outcome(language="en", vague=1, extra=""):
    """`vague` is how many cases have a vague result, and `extra` is added to every text."""
    path, sheet = f"qa/{extra.replace('/', '')}cases.xlsx", f"Cart{extra}"

    def case(number, title, steps, reference):
        texts = {
            part: f"{part} of {number}{extra}" for part in ("preconditions", "data", "description", "module")
        }
        return Case(
            f"TC-{number}{extra}",
            title + extra,
            tuple(Step(action + extra, expected + extra, extra) for action, expected in steps),
            expected=extra,
            references=(reference + extra,),
            priority=f"High{extra}",
            tags=(f"smoke{extra}",),
            others={f"Owner{extra}": f"Ola{extra}"},
            path=path,
            sheet=sheet,
            row=number + 1,
            **texts,
        )

    paying = [("Open the cart", "It holds one book"), ("Pay by card", "The order is paid")]
    cases = [
        case(1, "Pay by card", paying, "R1"),
        case(2, "Card payment", paying, "R1"),
        case(3, "Refund an order", [], "R9"),
        *(case(4 + at, "Apply a coupon", [("Enter SAVE10", "Works fine")], "R2") for at in range(vague)),
    ]
    texts = ["A card pays at once.", "A coupon takes 10% off.", "Refund in time.", "Log it.", "Mail it."]
    ledger, findings = Ledger(), []
    of_case, of_requirement = [[] for _ in cases], [[] for _ in texts]

    def quote(at, text=""):
        one = cases[at]
        ref = place_of(path, sheet, one.row)
        return Evidence("", "case", ref, text + extra if text else one.title, path, one.row, one.id)

    def requirement(at):
        ref = place_of("spec.md", None, 10 + at)
        return Evidence("", "requirement", ref, texts[at] + extra, "spec.md", 10 + at, f"R{at + 1}{extra}")

    def find(owner, rule_id, status, message, *cited):
        owner.append(len(findings))
        findings.append(Finding(rule_id, status, [*map(ledger.cite, cited)], message + extra))

    find(of_case[2], "TCR-001", "fail", "Nobody can run it.", quote(2))
    for at in range(3, len(cases)):
        find(of_case[at], "TCR-003", "fail", "Say what is seen.", quote(at, "Works fine"))
    correction = Evidence("", "correction", f"C1{extra}", f"Ola: it is exact{extra}")
    find(of_case[0], "TCR-003", "pass", "An expert cleared it.", quote(0), correction)
    find(of_requirement[3], "TCR-009", "fail", "No case tests it.", requirement(3))
    find(of_requirement[4], "TCR-009", "unknown", "It cannot be traced.", requirement(4))
    find(of_case[1], "TCR-005", "fail", "It repeats another.", quote(1), quote(0))
    find(of_requirement[2], "TCR-012", "needs_human_review", "How long is in time?", requirement(2))
    find([], "TCR-030", "unknown", "It needs an agent.")
    find([], "TCR-100", "unknown", "The file names no host.")
    find(of_case[1], "TCR-020", "fail", "Shorten the title.", quote(1))

    cited = [["R1"], ["R1"], [], *[["R2"]] * vague]
    scores = [100, 80, None, *[40] * vague]
    scored = [
        ScoredCase(
            one.id,
            one.title,
            scores[at],
            len(one.steps),
            one.module,
            path,
            sheet,
            one.row,
            [name + extra for name in cited[at]],
            of_case[at],
        )
        for at, one in enumerate(cases)
    ]
    links = [
        ("covered", [0, 1], []),
        ("unproven", [*range(3, len(cases))], []),
        ("likely", [], [2]),
        ("uncovered", [], []),
        ("unknown", [], []),
    ]
    coverage = [
        Coverage(
            f"R{at + 1}{extra}", texts[at] + extra, f"Shop > Part {at // 3}{extra}", *link, of_requirement[at]
        )
        for at, link in enumerate(links)
    ]
    columns = {"id": f"A: Key{extra}", "expected": f"F: Outcome{extra}"}
    source = Source(
        path, f"Excel{extra}", len(cases), 4 + vague, sheet, "cp1250", 1, columns, [f"G: Owner{extra}"]
    )
    review = Review(
        1,
        {"truegreen": "0.1.0", f"checklist{extra}": f"1.2.0{extra}"},
        [f"The sheet Cover was passed over.{extra}"],
        verdict_of(findings, rules()),
        findings,
        rules(extra),
        ledger.entries(),
        None if extra else 61,
        extra or None,
        scored,
        coverage,
        ["TCR-030"],
        [source],
        language,
        f"shop{extra}",
        f"2.1{extra}",
        AgentUse(extra) if extra else None,
    )
    return Outcome(review, cases)


def unchecked(language="en"):
    """No requirements, no findings, and one rule that did not run."""
    whole = outcome(language)
    review = whole.review
    review.findings = [one for one in review.findings if one.rule_id == "TCR-030"]
    review.verdict, review.score, review.no_score = "review", None, "There are no requirements."
    review.coverage, review.evidence = [], []
    for case in review.cases:
        case.findings.clear()
        case.requirements.clear()
    return whole
