"""Failures with one cause form one group."""

from collections import defaultdict

from truegreen.diagnosis.verdict import Verdict

_ORDER = {"app_regression": 0, "unknown": 1, "environment": 2, "test_problem": 3}


def follow_crashes(verdicts: list[Verdict]) -> None:
    """Once a commit has crashed the server, later tests find nobody there. That is the same regression."""
    crashes = {
        key.removeprefix("crash "): v for v in verdicts if v.cause == "server-crash" for key in v.keys[:1]
    }
    for verdict in verdicts:
        crash = next((crashes.get(key.removeprefix("server-unreachable ")) for key in verdict.keys[:1]), None)
        if crash and verdict.classification == "environment":
            verdict.classification, verdict.cause, verdict.confidence = (
                crash.classification,
                crash.cause,
                "medium",
            )
            verdict.summary += f" The server had crashed in another test: {crash.summary}"
            verdict.suspect_commits, verdict.keys = crash.suspect_commits, crash.keys
            verdict.evidence = verdict.evidence + [
                e for e in crash.evidence if e.kind in ("request", "hunk", "commit")
            ]


def group(verdicts: list[Verdict]) -> list[list[int]]:
    """The verdicts' indexes in groups: regressions first, then by size."""
    parent = list(range(len(verdicts)))

    def root(index: int) -> int:
        while parent[index] != index:
            parent[index] = parent[parent[index]]
            index = parent[index]
        return index

    first_with: dict[tuple[str, str], int] = {}
    for index, verdict in enumerate(verdicts):
        for key in verdict.keys:
            parent[root(index)] = root(first_with.setdefault((verdict.classification, key), index))
    members = defaultdict(list)
    for index in range(len(verdicts)):
        members[root(index)].append(index)
    return sorted(
        members.values(), key=lambda found: (_ORDER[verdicts[found[0]].classification], -len(found), found[0])
    )
