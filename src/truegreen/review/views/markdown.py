"""The review for a pull request or a wiki."""

from truegreen.core.findings import Finding
from truegreen.core.markdown import document
from truegreen.core.text import shorten
from truegreen.review.model import Coverage, Review
from truegreen.review.views.markup import bullets, escaped, heading, table
from truegreen.review.views.summary import WHOLE_FORMATS, Summary
from truegreen.review.views.tally import COVERAGES, MARKS, Group

_MOST_FINDINGS = 50  # of one rule
_MOST_REQUIREMENTS = 300
_MOST_SOURCES = _MOST_WARNINGS = 20
_MOST_CASES = 8
_MOST_RELATED = 3
_LONGEST_REQUIREMENT = 200


def to_markdown(review: Review) -> str:
    summary = Summary(review)
    say = summary.say
    facts = [
        summary.score(),
        say.labelled(say("scope"), summary.scope()),
        say.labelled(say("findings"), summary.counts()),
        say.labelled(say("coverage"), summary.coverage()),
    ]
    warnings = [
        bullets(review.warnings[:_MOST_WARNINGS]),
        _rest(summary, len(review.warnings) - _MOST_WARNINGS),
    ]
    groups = [part for group in summary.tally.in_full() for part in _group(summary, group)]
    return document(
        [
            heading(2, say("report")),
            f"**{escaped(summary.headline())}**",
            bullets(facts),
            *_section(say("not_checked"), [bullets(summary.not_checked())]),
            *_section(say("warnings"), warnings),
            *_section(say("findings"), groups),
            *_section(say("suggestions"), [_suggestions(summary)]),
            *_section(say("coverage"), _coverage(summary)),
            *_section(say("sources"), _sources(summary)),
            escaped(say.labelled(say("versions"), summary.versions())),
        ]
    )


def _section(title: str, parts: list[str]) -> list[str]:
    return [heading(3, title), *parts] if any(parts) else []


def _rest(summary: Summary, count: int, phrase: str = "rest") -> str:
    return escaped(summary.say(phrase, count, formats=WHOLE_FORMATS)) if count > 0 else ""


def _group(summary: Summary, group: Group) -> list[str]:
    say = summary.say
    return [
        heading(4, say.labelled(summary.tally.rule_name(group.id), summary.group_facts(group))),
        escaped(group.rule.summary),
        table(
            [say("subject"), say("place"), say("excerpt"), say("message")],
            (_finding(summary, finding) for finding in group.findings[:_MOST_FINDINGS]),
        ),
        _rest(summary, len(group.findings) - _MOST_FINDINGS, "findings.more"),
    ]


def _finding(summary: Summary, finding: Finding) -> list[str]:
    say, places, cited = summary.say, summary.places, summary.review.cited(finding)
    mark = "" if finding.status == "fail" else f"[{say(f'kind.{finding.status}')}]"
    related = say.joined(map(places.quotation, cited[1 : 1 + _MOST_RELATED]), "semicolon")
    message = f"{mark} {finding.message} {say.labelled(say('related'), related) if related else ''}"
    if not cited:
        return ["", "", "", message]
    return [cited[0].subject or "", places(cited[0]), cited[0].excerpt, message]


def _suggestions(summary: Summary) -> str:
    say, groups = summary.say, summary.tally.only_counted()
    rows = [
        [
            say.aside(summary.tally.rule_name(one.id), summary.unusual_layer(one.rule)),
            one.rule.summary,
            say.number(len(one.findings)),
        ]
        for one in groups
    ]
    return table([say("rule"), say("checks"), say("findings")], rows) if rows else ""


def _coverage(summary: Summary) -> list[str]:
    """The gaps come first, so that a cut takes only what is covered."""
    say, review = summary.say, summary.review
    if not review.coverage:
        return []
    rows = sorted(review.coverage, key=lambda one: COVERAGES.index(one.status))[:_MOST_REQUIREMENTS]
    present = (status for status in COVERAGES if summary.tally.coverage[status])
    return [
        table(
            [say("status"), say("requirement"), say("text"), say("cases")],
            (_requirement(summary, one) for one in rows),
        ),
        _rest(summary, len(review.coverage) - _MOST_REQUIREMENTS),
        bullets(say.labelled(_status(summary, status), say(f"meaning.{status}")) for status in present),
    ]


def _status(summary: Summary, status: str) -> str:
    return f"{MARKS[status]} {summary.say(f'coverage.{status}')}"


def _requirement(summary: Summary, row: Coverage) -> list[str]:
    names = [summary.review.cases[at].id for at in row.cases or row.likely_cases]
    text = shorten(row.text, _LONGEST_REQUIREMENT)
    return [_status(summary, row.status), row.id, text, summary.say.some(names, _MOST_CASES)]


def _sources(summary: Summary) -> list[str]:
    sources, lines = summary.review.sources, []
    for source in sources[:_MOST_SOURCES]:
        lines.append(bullets([summary.source(source)]))
        lines += [f"  {bullets([columns])}"] if (columns := summary.columns_line(source)) else []
    return ["\n".join(lines), _rest(summary, len(sources) - _MOST_SOURCES)]
