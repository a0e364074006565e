"""What `api generate` prints. A large API stays short: the JSON has the rest."""

from collections import Counter, defaultdict

import click

from truegreen.api.generation.model import Generated
from truegreen.core.terminal import aligned, terminal_width, wrapped
from truegreen.core.text import counted, one_line, printable

_MOST_REASONS, _MOST_ITEMS = 12, 3
_KINDS = {
    "success": "success",
    "bad_input": "bad input",
    "no_auth": "no auth",
    "other_user": "another user",
    "other_parent": "another parent",
    "not_found": "not found",
    "repeated": "repeated",
    "rate_limit": "rate limit",
}


def to_text(report: Generated) -> str:
    kinds = Counter(test.kind for one in report.operations for test in one.tests)
    tested = sum(bool(one.tests) for one in report.operations)
    states = Counter(one.state.replace("_", " ") for one in report.files)
    head = (
        f"{counted(kinds.total(), 'test')} for {tested:,} of {counted(len(report.operations), 'operation')}"
    )
    rows = [
        ["tests", ", ".join(f"{kinds[kind]:,} {label}" for kind, label in _KINDS.items() if kinds[kind])],
        [
            "files",
            ", ".join(f"{count:,} {state}" for state, count in states.items())
            + f" in {report.root}/" * (report.root != "."),
        ],
        ["base URL", report.base_url or "from API_BASE_URL"],
        *_auth_rows(report),
    ]
    lines = [
        click.style(
            f"{head}, for {report.framework}" + " (a dry run: nothing was written)" * report.is_dry_run,
            bold=True,
        )
    ]
    lines += [
        f"  {row}" for row in aligned([[click.style(label, dim=True), _safe(text)] for label, text in rows])
    ]
    operations = report.operations
    lines += _section(
        "Not reached", [(one.unreachable, one.operation) for one in operations if one.unreachable]
    )
    lines += _section("Tested in part", [(gap, one.operation) for one in operations for gap in one.gaps])
    lines += _section(
        "Differences to report", [(text, one.operation) for one in operations for text in one.differences]
    )
    behind = "edited, while what would be generated has changed; compare it with a suite in another --out"
    kept = [
        (behind if one.is_behind else "edited, or not generated", one.path)
        for one in report.files
        if one.state == "kept"
    ]
    kept += [
        ("deleted; remove its line from generated.json to get it back", one.path)
        for one in report.files
        if one.state == "left_out"
    ]
    lines += _section("Left as they are", kept)
    if report.next_commands:
        lines += ["", click.style("Next" + f", in {_safe(report.root)}" * (report.root != "."), bold=True)]
        lines += [f"  {one}" for one in report.next_commands]
    return "\n".join(lines) + "\n"


def _safe(text: str) -> str:
    return printable(one_line(text))


def _auth_rows(report: Generated) -> list[list[str]]:
    auth = report.auth
    flow = {"signs up": auth.sign_up, "logs in": auth.log_in, "is removed": auth.remove}
    rows = [["auth", auth.scheme or "none; if the API needs a login, set `scheme` in [api.auth]"]]
    rows += [["", f"a user {verb} by {operation}"] for verb, operation in flow.items() if operation]
    for name, prefix in auth.accounts.items():
        rows.append(
            [name.replace("_", " "), f"set {prefix}_TOKEN, or {prefix}_USERNAME and {prefix}_PASSWORD"]
        )
    return rows


def _section(title: str, items: list[tuple[str, str]]) -> list[str]:
    by_reason = defaultdict(list)
    for reason, what in items:
        by_reason[reason].append(what)
    lines = ["", click.style(f"{title}: {len(items):,}", bold=True)] if items else []
    for reason, many in sorted(by_reason.items(), key=lambda item: -len(item[1]))[:_MOST_REASONS]:
        lines += [f"  {_safe(one)}" for one in many[:_MOST_ITEMS]]
        lines += [f"  and {len(many) - _MOST_ITEMS:,} more"] * (len(many) > _MOST_ITEMS)
        lines += [
            click.style(f"      {row}", dim=True) for row in wrapped(_safe(reason), terminal_width() - 6)
        ]
    if len(by_reason) > _MOST_REASONS:
        lines.append(
            f"  --format json lists them all, with {counted(len(by_reason) - _MOST_REASONS, 'more reason')}."
        )
    return lines
