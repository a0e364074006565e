"""Which changes to the tests touch the code that failed."""

import re

from truegreen.core.text import one_line, path_parts, same_file
from truegreen.diagnosis.changes.change import Change
from truegreen.diagnosis.scene import Scene

_DEEPEST_FRAME = 3


def wrote_the_failing_check(scene: Scene, change: Change) -> bool:
    """As against a step on the way there."""
    lines = [one_line(scene.line_at(frame)) for frame in scene.stack[:_DEEPEST_FRAME]]
    return (
        any(line in change.new for line in lines)
        or any(value in change.new_text for value in _asked_for(scene))
        or _defines_locator(change, lines)
    )


def edits_to_failing_code(scene: Scene) -> list[Change]:
    """First those that wrote the failing line, its locator or its value; then those on the way there."""
    known = scene.derived.get("edits")
    if isinstance(known, list):
        return known
    tests = [change for change in reversed(scene.changes.tests) if change.risk > 0.35]
    found: list[Change] = []
    if tests:
        frames = [*scene.stack[:_DEEPEST_FRAME]]
        frames += [
            frame
            for step in reversed(scene.earlier)
            if step.phase == "test"
            for frame in step.stack[:_DEEPEST_FRAME]
        ]
        ran = [(frame, one_line(scene.line_at(frame))) for frame in dict.fromkeys(frames)]
        wrote = [
            c
            for frame, line in ran
            for c in tests
            if line in c.new and same_file(c.path, frame.file) and _is_near(c, frame.line, scene)
        ]
        named = [
            c
            for value in _asked_for(scene)
            for c in scene.changes.introducing(value, "test")
            if c.old and _is_shared(c)
        ]
        inside = [change for change in tests if _is_inside_test(change, scene)]
        found = list(
            dict.fromkeys(
                (
                    *named,
                    *wrote,
                    *inside,
                    *(c for c in tests if _defines_locator(c, [line for _, line in ran[:_DEEPEST_FRAME]])),
                )
            )
        )
    scene.derived["edits"] = found
    return found


def _asked_for(scene: Scene) -> list[str]:
    """The locator's terms and the expected value, where they are long enough to search for."""
    asked = [term.value for term in scene.terms if term.kind != "tag"] + [scene.symptom.expected or ""]
    return [value for value in asked if len(value) > 2]


def _is_near(change: Change, line: int, scene: Scene) -> bool:
    """The same statement may stand in another test. Later edits to the file shift the lines a little."""
    later = [
        c
        for c in scene.changes.tests
        if c.path == change.path and c.order > change.order and c.commit is not change.commit
    ]
    slack = sum(len(c.hunk.lines) for c in later)
    return change.hunk.line - slack <= line <= change.hunk.last_line + slack


def _is_shared(change: Change) -> bool:
    """A page object or a constant, not the body of some other test."""
    return not any(
        re.match(r"(?:test|it)(?:\.only)?\(|(?:async )?def test_", line)
        for line in (*change.scopes, *change.new)
    )


def _is_inside_test(change: Change, scene: Scene) -> bool:
    test = scene.result.test if scene.result else None
    if test is None or not same_file(change.path, test.file):
        return False
    title = test.title.partition("[")[0]
    return any(
        re.search(rf"[\"'`]{re.escape(title)}[\"'`]|def {re.escape(title)}\(", line) for line in change.scopes
    )


def _defines_locator(change: Change, failing_lines: list[str]) -> bool:
    """It edits a helper or constant that the failing lines name."""
    if not change.old or not _is_shared(change) or path_parts(change.path)[-1].startswith("playwright"):
        return False
    lines = " ".join(failing_lines)
    edited = "\n".join(new for _, new in change.pairs)
    names = re.findall(r"(?m)^(?:export |const |this\.|self\.|readonly )*(\w{3,})\s*[=:]", edited)
    names += (
        re.findall(r"^(?:async |get |def |export |function )*(\w{3,})\(", change.scopes[0])
        if change.scopes
        else []
    )
    return any(re.search(rf"\b{re.escape(name)}\b", lines) for name in names)
