"""One error of one attempt, with everything that was recorded around it. Signals read it."""

import re
from functools import cached_property

from truegreen.core.addresses import is_loopback
from truegreen.core.errors import InputError
from truegreen.core.redaction import Redactor
from truegreen.core.text import decode, path_parts, same_file
from truegreen.diagnosis.changes.ranking import Topic
from truegreen.diagnosis.changes.words import words
from truegreen.diagnosis.citing import Citer
from truegreen.diagnosis.context import Context
from truegreen.runs.dom import selector
from truegreen.runs.dom.aria import aria_snapshot_in, parse_aria_snapshot
from truegreen.runs.dom.node import UNRENDERED, Document, Node
from truegreen.runs.dom.query import try_query
from truegreen.runs.dom.visibility import hidden_by
from truegreen.runs.model import Attempt, Frame, TestError, TestResult
from truegreen.runs.symptom import read_symptom
from truegreen.runs.trace.model import Request, Step, split_url
from truegreen.runs.trace.reader import Trace
from truegreen.runs.trace.snapshots import Pages
from truegreen.runs.trace.steps import failing_step
from truegreen.testcode.roles import STYLES

_FEW_MENTIONS = 3
_STALE_MS = 700
_COMPLAINT = (
    r"(?i)went wrong|\b(?:failed|unable) to|could(?: not|n.t)"
    r"|can(?:not|.t) (?:be )?(?:load|reach|connect|save)"
    r"|unavailable|not available|try again|timed out|\berror\b|too many requests"
)
_PAGE_FURNITURE = ("footer", "nav", "aside", "a", "button", "label", "option")


class Scene:
    """`result` is None for a failure of the run itself."""

    def __init__(
        self,
        context: Context,
        result: TestResult | None,
        attempt: Attempt,
        error: TestError,
        trace: Trace | None,
        redactor: Redactor,
        report: str,
    ) -> None:
        self.context, self.changes = context, context.changes
        self.result, self.attempt, self.error, self.trace = result, attempt, error, trace
        self.title = result.test.full_title if result else ""
        self.flaky = result is not None and result.outcome == "flaky"
        self.steps = trace.steps if trace else []
        self.requests = trace.requests if trace else []
        self.step = failing_step(self.steps, [error])
        self.symptom = read_symptom(error.message, self.step)
        if stuck := self._stuck_action():
            self.step, self.symptom = (
                stuck,
                read_symptom("Timeout\nCall log:\n" + "\n".join(stuck.log), stuck),
            )
        self.cite = Citer(context, redactor, report, trace.label if trace else "", self.title or None)
        self.derived: dict[str, object] = {}  # what several signals ask for

    def _stuck_action(self) -> Step | None:
        """A wait for a response ends first, but the click that should have caused it is what failed."""
        waiting = self.step
        if waiting is None or self.symptom.kind != "waiting":
            return None
        during = (s for s in self.steps if s is not waiting and s.selector and s.log and s.is_trigger)
        return next(
            (s for s in during if (s.error or s.end is None) and abs(s.number - waiting.number) <= 2), None
        )

    @cached_property
    def earlier(self) -> list[Step]:
        """The calls and assertions before the failing one."""
        calls = [step for step in self.steps if step.category != "group" and step.phase != "teardown"]
        return [step for step in calls if self.step is None or step.number < self.step.number]

    @cached_property
    def moment(self) -> float:
        """When the test gave up."""
        last = self.step or next(reversed(self.earlier), None)
        return last.end if last and last.end is not None else float("inf")

    @cached_property
    def trigger(self) -> Step | None:
        """The last thing that the test made the app do."""
        if self.step and (self.step.is_navigation or self.step.method == "fetch"):
            return self.step
        return next((step for step in reversed(self.earlier) if step.is_trigger), None)

    @cached_property
    def reading(self) -> Step | None:
        """The single read of the page whose result a plain assertion compared."""
        if self.symptom.kind not in ("value", "thrown") or (self.step and self.step.method):
            return None
        inside = [step for step in self.steps if self.step and step.parent is self.step and step.is_read]
        for step in reversed(inside or self.earlier):
            if step.is_read:
                return step
            if step.is_trigger:
                break
        return None

    @cached_property
    def parts(self) -> tuple[selector.Part, ...]:
        """The selector in question."""
        step = self.reading or self.step
        written = step.selector if step and step.selector else selector.from_locator(self.symptom.locator)
        return () if written == ":root" else selector.parse(written)

    @cached_property
    def terms(self) -> tuple[selector.Term, ...]:
        return selector.terms(self.parts)

    @property
    def locator(self) -> str:
        step = self.reading or self.step
        return self.symptom.locator or (step.locator or step.selector if step else "") or "the element"

    @cached_property
    def pages(self) -> Pages | None:
        return Pages(self.trace) if self.trace and self.trace.snapshots else None

    @cached_property
    def dom(self) -> Document | None:
        """The page at the failing step."""
        if self.pages is None:
            return None
        return self.pages.after(self.reading or self.step or next(reversed(self.earlier), None))

    @cached_property
    def dom_is_stale(self) -> bool:
        """A call that the test's timeout cut short has only the page as it was when the call began."""
        if self.dom is None or self.step is None or not self.step.call_ids:
            return False
        return self.dom.time < self.step.start + _STALE_MS < self.moment

    @cached_property
    def page(self) -> Document | None:
        """The DOM, or else the aria snapshot, which has roles and text but no hooks."""
        if self.dom and not self.dom_is_stale:
            return self.dom
        try:
            text = (
                decode(self.attempt.error_context.read())
                if self.attempt.error_context
                else self.error.message
            )
        except InputError:
            return self.dom
        snapshot = aria_snapshot_in(text)
        return parse_aria_snapshot(snapshot) if snapshot.strip() else self.dom

    @cached_property
    def targets(self) -> list[Node] | None:
        """What the selector finds, hidden or not. None where we cannot tell."""
        return try_query(self.dom, self.parts)

    @cached_property
    def is_absent(self) -> bool:
        if self.symptom.kind == "absent":
            return True
        return (
            self.reading is not None
            and self.targets == []
            and self.symptom.expected not in ("0", "false", "")
        )

    @cached_property
    def resolved_parts(self) -> int:
        """How many parts of the selector still find something."""
        return next(
            (n for n in range(len(self.parts)) if not try_query(self.dom, self.parts[: n + 1])),
            len(self.parts),
        )

    @cached_property
    def focus(self) -> Node | None:
        """The element in question, or the nearest thing to it that was found."""
        found = try_query(self.dom, self.parts[: self.resolved_parts])
        return found[0] if found else None

    @cached_property
    def complaint(self) -> Node | None:
        """An error message that the page shows its user."""
        for page in (self.page, *self.page.frames()) if self.page else ():
            for node in page.elements:
                alerts = node.attrs.get("role") == "alert" or "error" in node.attrs.get("class", "")
                text = node.text if alerts else node.own_text if node.tag not in UNRENDERED else ""
                complains = 8 < len(text) < 600 and re.search(_COMPLAINT, text) and not hidden_by(node)
                if complains and (alerts or not self._is_ordinary_text(node)):
                    return node
        return None

    def _is_ordinary_text(self, node: Node) -> bool:
        """Help texts speak of errors too. An error message stands in for what the page could not show."""
        if any(above.tag in _PAGE_FURNITURE for above in (node, *node.ancestors())):
            return True
        target = self.targets[0] if self.targets else None
        return target is not None and self.shows_a_value and target not in (node, *node.ancestors())

    @cached_property
    def shows_a_value(self) -> bool:
        """The element is there, with more than a placeholder in it."""
        text = self.targets[0].text if self.targets and not self.is_absent else ""
        return not re.fullmatch(r"(?i)[\W0]*|.{0,20}(?:loading|wait).*|.*(?:…|\.\.\.)", text[:200])

    @cached_property
    def own_hosts(self) -> frozenset[str]:
        visited = [str(step.params.get("url", "")) for step in self.steps if step.method == "goto"]
        urls = [self.trace.base_url if self.trace else "", *visited]
        hosts = {split_url(url)[0] for url in urls} - {""}
        return frozenset(hosts or [request.host for request in self.requests[:1]])

    def is_ours(self, host: str) -> bool:
        rule = self.context.rule_for(host) if host else None
        return bool(rule.own_host) if rule else self.is_of_the_site(host)

    def is_of_the_site(self, host: str) -> bool:
        """The app's own servers: those that the test visits, their sibling ports and subdomains."""
        return not host or _site(host) in map(_site, self.own_hosts)

    @cached_property
    def recent_requests(self) -> list[Request]:
        """Those that the last trigger can have caused."""
        since = self.trigger.start if self.trigger else 0
        return [request for request in self.requests if since <= request.start <= self.moment]

    @cached_property
    def loaded_paths(self) -> frozenset[str]:
        return frozenset(request.path for request in self.requests if request.path.startswith("/"))

    @cached_property
    def stack(self) -> tuple[Frame, ...]:
        """The test code that failed, innermost first."""
        frames = self.error.stack or (self.step.stack if self.step else ())
        return tuple(frame for frame in frames if "site-packages" not in frame.file)

    @cached_property
    def test_path(self) -> str | None:
        """In the project. Playwright's JUnit names a file from the test folder, which only a stack shows."""
        file = self.result.test.file if self.result else ""
        names = (file, *(frame.file for frame in self.stack if same_file(frame.file, file))) if file else ()
        return next(filter(None, map(self.context.locate, names)), None)

    def source(self, file: str) -> str | None:
        key = f"source {file}"
        if key not in self.derived:
            self.derived[key] = (self.trace.source(file) if self.trace else None) or self.context.source(file)
        found = self.derived[key]
        return found if isinstance(found, str) else None

    def line_at(self, frame: Frame) -> str:
        lines = (self.source(frame.file) or "").split("\n", frame.line)
        return lines[frame.line - 1].strip() if 0 < frame.line <= len(lines) else ""

    @cached_property
    def about(self) -> frozenset[str]:
        """What the test calls the thing that it checks."""
        return words(" ".join((self.title, *(term.value for term in self.terms if not term.is_generic))))

    @cached_property
    def topic(self) -> Topic:
        topic = Topic().add(" ".join(term.value for term in self.terms if not term.is_generic), 2.5)
        topic.add(" ".join(term.value for term in self.terms if term.is_generic), 0.5)
        # What fails during set-up would have failed any test.
        topic.add(self.title, 0.4 if self.step and self.step.phase == "setup" else 2)
        topic.add(f"{self.symptom.expected or ''} {self.symptom.received or ''}"[:300], 1)
        expected, received = (
            (text or "").splitlines() for text in (self.symptom.expected, self.symptom.received)
        )
        if expected != received and sorted(expected) == sorted(received):
            topic.add("sort reverse", 2.5)
        if self.result:
            topic.add(path_parts(self.result.test.file or ".py")[-1], 0.7)
        triggers = [step for step in self.earlier if step.is_trigger and step.phase == "test"]
        topic.add(" ".join(map(_step_text, triggers[-2:])), 1.2).add(
            " ".join(map(_step_text, triggers[-8:-2])), 0.5
        )
        calls = [r for r in self.recent_requests if r.is_data and self.is_ours(r.host)]
        topic.add(" ".join(request.url.partition(request.host)[2] for request in calls[-6:]), 0.7)
        if self.focus:
            nodes = (self.focus, *list(self.focus.ancestors())[:2])
            topic.add(
                " ".join(
                    node.attrs.get(name, "") for node in nodes for name in ("id", "class", "data-testid")
                ),
                1,
            )
        if self.symptom.kind in ("absent", "hidden", "disabled"):
            self._add_markup(topic)
        return topic.add(
            re.sub(r"(?i)\b\w*page\b", "", " ".join(map(self.line_at, self.stack[:3]))), 0.4
        ).with_synonyms()

    def _add_markup(self, topic: Topic) -> None:
        """The app's source lines that write the element name the code that feeds it."""
        names = searchable_terms(self.terms)
        self.changes.look_up(names)
        for lines in map(self.changes.mentions, names):
            written = [line for line in lines if len(line.text) < 400 and not line.path.endswith(STYLES)]
            if len(written) <= _FEW_MENTIONS:
                topic.add(" ".join(line.text for line in written), 1)
                topic.files |= {line.path for line in written}


def searchable_terms(terms: tuple[selector.Term, ...]) -> list[str]:
    return [term.value for term in terms if not term.is_generic and len(term.value) > 3][-2:]


def _step_text(step: Step) -> str:
    terms = selector.terms(selector.parse(step.selector)) if step.selector else ()
    address = split_url(str(step.params.get("url", "")))[1]
    return " ".join(
        (
            *(term.value for term in terms if not term.is_generic),
            address,
            str(step.params.get("key", "")),
        )
    )


def _site(host: str) -> str:
    name = re.sub(r":\d+$", "", host)
    if name == "0.0.0.0" or is_loopback(f"//{name}"):
        return "localhost"
    labels = name.split(".")
    # example.co.uk has one label more than example.com.
    keep = 3 if len(labels) > 2 and len(labels[-1]) == 2 and len(labels[-2]) <= 3 else 2
    return name if labels[-1].isdigit() else ".".join(labels[-keep:])
