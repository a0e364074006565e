"""The text of a proposal, in Markdown. A person should need five minutes for it."""

import msgspec

from truegreen.core.classes import CLASS_NAMES
from truegreen.core.evidence import Evidence
from truegreen.core.markdown import block, bullets, code, document, plain
from truegreen.core.text import counted, shorten
from truegreen.diagnosis.model import Failure
from truegreen.diagnosis.views import wording
from truegreen.diagnosis.views.markdown import evidence_within
from truegreen.repair.fixing import Fixed
from truegreen.repair.model import Gate
from truegreen.repair.proof import Proof
from truegreen.runs.place import Place

_MOST_TESTS = 10
_EVIDENCE_BYTES = 2_500
_LONGEST_DIFF = 120  # lines
_QUESTIONS = (
    "Does the class agree with the app's diff?",
    "Does the test still mean the same?",
    "Is no assertion looser than before?",
)
_RULED_OUT = {
    ("again", "failed"): "Chance: it fails every time.",
    ("again", "passed"): "A steady fault in the code: it passes at the same commit.",
    ("again", "flaky"): "A steady fault: it passes now and then.",
    ("in-order", "passed"): "Other tests: it passes after them too.",
    ("at-base", "failed"): "The commits since the base: it fails there too.",
    ("at-base", "passed"): "This machine, the data and the date: it passes at the base.",
}


class Story(msgspec.Struct):
    """What is known of one group. All texts are masked."""

    failures: list[Failure]
    evidence: list[Evidence]
    experiments: list[tuple[str, str]]  # kind and result
    steps: list[str] = []
    expected: str = ""
    actual: str = ""
    screenshot: str | None = None
    picture: Place | None = None  # the same, to read it from

    @property
    def lead(self) -> Failure:
        return self.failures[0]

    @property
    def subject(self) -> str:
        more = f" and {len(self.failures) - 1} more" * (len(self.failures) > 1)
        return f"“{shorten(wording.name_of(self.lead), 60)}”{more}" if self.lead.test else "the run"


def of_fix(story: Story, fixed: Fixed, diff: str, caveat: str) -> str:
    changes = fixed.patch.changes if fixed.patch else ()
    author = (
        f"Written by {plain(fixed.patch.author)}." if fixed.patch and fixed.patch.author != "rules" else ""
    )
    return document(
        [
            *_opening(story),
            "### The change",
            bullets([*map(plain, changes), author, caveat]),
            _diff(diff),
            *_elements(fixed.verified.proofs if fixed.verified else []),
            *_gates(fixed.verified.gates if fixed.verified else []),
            *_evidence(story),
            "### Before you merge",
            bullets([f"[ ] {question}" for question in _QUESTIONS]),
        ]
    )


def of_bug(story: Story) -> str:
    steps = "\n".join(f"{number}. {code(step)}" for number, step in enumerate(story.steps, 1))
    outcome = [
        f"**{name}:** {code(text)}"
        for name, text in (("Expected", story.expected), ("Actual", story.actual))
        if text
    ]
    return document(
        [
            *_opening(story),
            *(["### Steps", steps] if steps else []),
            bullets(outcome),
            *_evidence(story),
            f"**Next:** {plain(story.lead.next_step)} No test was changed.",
        ]
    )


def of_note(story: Story, fixed: Fixed | None, diff: str) -> str:
    ruled_out = [_RULED_OUT[one] for one in dict.fromkeys(story.experiments) if one in _RULED_OUT]
    others = [plain(one) for one in story.lead.would_decide if one != story.lead.next_step]
    return document(
        [
            *_opening(story),
            *(["### Why there is no fix", plain(fixed.why_not), _diff(diff)] if fixed else []),
            *_gates(fixed.verified.gates if fixed and fixed.verified else []),
            "### Ruled out",
            bullets(ruled_out) or "Nothing: no experiment gave a result.",
            *_evidence(story),
            "### Next",
            bullets([plain(story.lead.next_step), *others]),
        ]
    )


def _opening(story: Story) -> list[str]:
    lead = story.lead
    facts = [
        f"{code(wording.name_of(one))} in {code(wording.place_of(one))}"
        for one in story.failures[:_MOST_TESTS]
        if one.test
    ]
    facts += [f"and {counted(len(story.failures) - _MOST_TESTS, 'more test')}"] * (
        len(story.failures) > _MOST_TESTS
    )
    facts += [f"**Commit:** {sha}" for sha in lead.suspect_commits[:1]]
    facts += [f"**History:** {plain(lead.history.summary)}"] if lead.history else []
    facts += [f"**Screenshot:** {code(story.screenshot)}"] if story.screenshot else []
    head = f"**{CLASS_NAMES[lead.classification]}**: {lead.cause}, {lead.confidence} confidence."
    return [f"{head} {plain(lead.summary)}", bullets(facts)]


def _diff(diff: str) -> str:
    lines = diff.splitlines()
    return (
        block("\n".join(lines[:_LONGEST_DIFF] + ["…"] * (len(lines) > _LONGEST_DIFF)), "diff") if diff else ""
    )


def _elements(proofs: list[Proof]) -> list[str]:
    parts = ["### The same element"] * bool(proofs)
    for proof in proofs:
        parts += [f"Before, in the green run, {code(proof.old)} found:", block(proof.before, "html")]
        parts += [f"After, {code(proof.new)} finds:", block(proof.after, "html")]
        parts += [f"The step has the same effect: {plain(proof.effect)}."] * bool(proof.effect)
    return parts


def _gates(gates: list[Gate]) -> list[str]:
    rows = [
        f"{one.number}. **{one.name}:** {'passed' if one.passed else 'FAILED'}. {plain(one.detail)}"
        for one in gates
    ]
    return ["### Gates", "\n".join(rows)] if rows else []


def _evidence(story: Story) -> list[str]:
    runs = [item for item in story.evidence if item.kind == "experiment"]
    rest = [
        item for item in story.evidence if item.kind not in ("experiment", "screenshot", "element", "history")
    ]
    rows = [f"**{item.id}** {plain(item.excerpt.partition(chr(10))[0])}" for item in runs]
    return ["### Evidence", bullets(rows), *evidence_within(rest, _EVIDENCE_BYTES)]
