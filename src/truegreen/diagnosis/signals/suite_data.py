"""Does the test depend on what other tests left behind?"""

import re
from collections import Counter

from truegreen.core.text import same_file
from truegreen.diagnosis.blame import app_could_explain, relatedness
from truegreen.diagnosis.changes.change import Change
from truegreen.diagnosis.changes.ranking import CLOSELY_RELATED, RELATED
from truegreen.diagnosis.changes.words import words
from truegreen.diagnosis.citing import by
from truegreen.diagnosis.claim import Claim, Strength, outdated_by
from truegreen.diagnosis.scene import Scene
from truegreen.runs.model import Frame, TestResult

_ISOLATION = (
    r"(?i)reset|seed|clean|teardown|truncate|rollback|(?:before|after)(?:Each|All)"
    r"|scope\W{1,4}(?:module|session|class|worker|function)|autouse|serial|parallel|workers"
    r"|storage_?state"
)
_MUTATES = r"(?i)\b(?:cancel|delet|remov|creat|updat|renam|submit|order|buy|book|clos|archiv|assign)"
_WRITES = r"(?i)\.(?:post|put|patch|delete|fill|click|check)\(|\.(?:add|create|save|remove|place)\w*\("
_SPEC = r"[._](?:spec|test)\.|test_\w+\.py"
_CLEANS = r"(?i)reset|seed|truncate|rollback|beforeEach|afterEach|autouse"
_SHARES = r"\b(?:beforeAll|worker|module|session)\b"


def shared_state(scene: Scene) -> Claim | None:
    """An earlier test left something behind."""
    if scene.result is None or scene.symptom.kind in ("thrown", "screenshot", "covered"):
        return None
    before = _ran_before(scene, scene.result)
    if not before:
        return None
    return _less_isolation(scene, scene.result) or _new_neighbour(scene, before) or _leftover(scene)


def _less_isolation(scene: Scene, result: TestResult) -> Claim | None:
    for change in reversed(scene.changes.tests):
        reaches = same_file(change.path, result.test.file) or not re.search(_SPEC, change.path)
        if not reaches or not _touches_isolation(change):
            continue
        commit = [change, *scene.changes.beside(change)]
        old, new = "\n".join(c.old_text for c in commit), "\n".join(c.new_text for c in commit)
        cleans_less = len(re.findall(_CLEANS, old)) > len(re.findall(_CLEANS, new))
        cleans_sometimes = change.gained["if"] and re.search(_CLEANS, change.old_text)
        if cleans_less or cleans_sometimes or re.search(_SHARES, " ".join(change.gained)):
            strength = Strength.STRONG
        elif Counter(re.findall(_ISOLATION, old.lower())) == Counter(re.findall(_ISOLATION, new.lower())):
            # The clean-up has a new name or place, and is still there.
            continue
        else:
            strength = Strength.WEAK if relatedness(scene) >= RELATED else Strength.FAIR
        summary = (
            f"The test meets what earlier tests left behind: {by(change)} changed how tests are kept "
            f"apart, in {change.path}."
        )
        return outdated_by(change, "shared-state", summary, scene.cite.change(change), strength)
    return None


def _touches_isolation(change: Change) -> bool:
    touched = " ".join((*change.lost, *change.gained))
    if change.gained["if"] or re.search("fixture|scope", change.new_text):
        touched += change.old_text + change.new_text
    goes_parallel = "arallel" in touched and "serial" not in touched
    return bool(change.old or goes_parallel) and re.search(_ISOLATION, touched) is not None


def _new_neighbour(scene: Scene, before: list[TestResult]) -> Claim | None:
    """A commit added a test that runs earlier and changes the same data."""
    subject = scene.about | words(scene.symptom.received or "")
    typed = [s.typed for s in scene.earlier if s.phase == "test" and "passw" not in s.selector.lower()]
    for other in reversed(before):
        title = other.test.title.partition("[")[0]
        for change in scene.changes.introducing(title, "test"):
            code = change.new_text
            writes = re.search(_WRITES, code) or re.search(_MUTATES, code)
            same_data = words(code) & subject or any(len(text) > 3 and text in code for text in typed)
            if writes and same_data and not app_could_explain(scene):
                summary = (
                    f"The test fails after {scene.cite.quoted(title)}, which {by(change)} added and "
                    "which changes the same data."
                )
                return outdated_by(change, "shared-state", summary, scene.cite.change(change), Strength.FAIR)
    return None


def _ran_before(scene: Scene, failed: TestResult) -> list[TestResult]:
    results, position = scene.context.run.results, scene.context.position_of(failed)
    if scene.attempt.started is None:
        return [result for result in results[max(position - 50, 0) : position] if result.attempts]
    near = results[max(position - 50, 0) : position + 50]
    ended = scene.attempt.started + scene.attempt.duration / 1000
    return [
        r
        for r in near
        if r is not failed and r.attempts and (r.attempts[0].started or 0) < ended and r.outcome != "skipped"
    ]


def _leftover(scene: Scene) -> Claim | None:
    """The page shows what another test of this file types in."""
    if not scene.stack or scene.page is None or relatedness(scene) >= CLOSELY_RELATED:
        return None
    file = scene.stack[-1].file
    own = " ".join(f"{step.typed} {step.params.get('jsonData', '')}" for step in scene.earlier)
    shown = f"{scene.symptom.received or ''} {scene.page.body.text}"
    for number, line in enumerate((scene.source(file) or "").splitlines(), 1):
        if re.search(r"(?i)fill\(|\.(?:add|create|post)\w*\(|data[:=]", line):
            for _, text in re.findall(r"([\"'`])([^\"'`]{5,})\1(?=[^.]*$)", line):
                is_left_over = text in shown and text not in own
                if is_left_over and scene.changes.repo and not scene.changes.mentions(text):
                    summary = (
                        f"The page shows {scene.cite.quoted(text)}, which another test enters and leaves "
                        "behind."
                    )
                    evidence = [scene.cite.source(Frame(file, number), line.strip())]
                    return Claim(
                        "test_problem", "shared-state", Strength.FAIR, summary, evidence, [], [f"left {text}"]
                    )
    return None
