"""The diagnosis for an agent or a pull request, within a budget for each failure."""

from truegreen.core.classes import CLASS_NAMES
from truegreen.core.evidence import Evidence
from truegreen.core.markdown import block, code, document, plain, warning_list
from truegreen.core.text import counted, shorten
from truegreen.diagnosis.model import Diagnosis, Failure, Group
from truegreen.diagnosis.views import wording

# Code, paths and hashes take about three bytes a token, so this is about 800 tokens.
GROUP_BYTES = 2_300
_MOST_TESTS = 20
_MOST_WARNINGS = 5
_LANGUAGES = {"hunk": "diff", "dom": "html"}
# What is left out first when the budget is tight.
_LEAST_TELLING_LAST = (
    "correction",
    "rule",
    "request",
    "console",
    "output",
    "hunk",
    "commit",
    "divergence",
    "source",
    "error",
    "agent",
    "experiment",
    "dom",
)


def to_markdown(diagnosis: Diagnosis) -> str:
    evidence, members = wording.evidence_by_id(diagnosis), wording.members(diagnosis)
    parts = [f"## truegreen: {wording.headline(diagnosis)}", wording.comparison(diagnosis)]
    parts.append(warning_list(shorten(warning, 200) for warning in diagnosis.warnings[:_MOST_WARNINGS]))
    for group in diagnosis.groups:
        failures = members[group.id]
        parts += _group(group, failures, [evidence[number] for number in failures[0].evidence_ids])
    return document(parts)


def _group(group: Group, failures: list[Failure], cited: list[Evidence]) -> list[str]:
    lead = failures[0]
    facts = [f"**Next:** {plain(lead.next_step)}"]
    if lead.suspect_commits:
        facts.append(f"**Suspect commits:** {', '.join(sha[:10] for sha in lead.suspect_commits)}")
    if others := [option for option in lead.would_decide if option != lead.next_step]:
        facts.append(f"**Would also decide it:** {plain(' '.join(others[:3]))}")
    if lead.history:
        facts.append(f"**History:** {plain(lead.history.summary)}")
    if lead.missing:
        facts.append(f"**Missing evidence:** {', '.join(gap.source for gap in lead.missing)}")
    tests = [_test(failure, group) for failure in failures[:_MOST_TESTS] if failure.test]
    if len(failures) > _MOST_TESTS:
        tests.append(f"and {counted(len(failures) - _MOST_TESTS, 'more test')}")
    parts = [
        f"### {group.id} {CLASS_NAMES[group.classification]}: {group.cause} ({group.confidence} confidence)",
        plain(_clip(group.summary, 700)),
        "\n".join(f"- {line}" for line in (*tests, *facts)),
    ]
    # The further tests of a group bring their own budget.
    room = GROUP_BYTES - _size(*parts) + _size(*tests[1:])
    return parts + evidence_within(cited, room)


def _test(failure: Failure, group: Group) -> str:
    name, place = _clip(wording.name_of(failure), 200), _clip(wording.place_of(failure), 150)
    own = f": {plain(_clip(failure.summary, 300))}" if failure.summary != group.summary else ""
    return f"{code(name)} in {code(place)}{' (flaky)' * failure.flaky}{own}"


def evidence_within(cited: list[Evidence], room: int) -> list[str]:
    def rank(item: Evidence) -> int:
        return (
            _LEAST_TELLING_LAST.index(item.kind)
            if item.kind in _LEAST_TELLING_LAST
            else len(_LEAST_TELLING_LAST)
        )

    kept: dict[str, str] = {}
    for item in sorted(cited, key=rank):
        options = (_evidence(item, lines) for lines in (10, 4, 1))
        if text := next((option for option in options if _size(option) <= room), None):
            kept[item.id] = text
            room -= _size(text)
    return [kept[item.id] for item in cited if item.id in kept]


def _evidence(item: Evidence, most_lines: int) -> str:
    rows = item.excerpt.splitlines()
    if item.kind == "hunk" and len(rows) > most_lines:
        rows = [row for row in rows if not row.startswith(" ")]
    excerpt = "\n".join([shorten(row, 140) for row in rows[:most_lines]] + ["…"] * (len(rows) > most_lines))
    title = f"**{item.id}** {item.kind} {code(item.ref[:10] if item.kind == 'commit' else item.ref)}"
    if item.kind == "screenshot":
        return title
    if "\n" not in excerpt:
        return f"{title}: {code(excerpt)}"
    return f"{title}\n{block(excerpt, _LANGUAGES.get(item.kind, ''))}"


def _clip(text: str, most_bytes: int) -> str:
    return shorten(text, len(text.encode(errors="replace")[:most_bytes].decode(errors="ignore")))


def _size(*texts: str) -> int:
    return sum(len(text.encode(errors="replace")) + 2 for text in texts)
