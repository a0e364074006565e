"""Turns what a signal saw into evidence: masked, short, and with a place to look."""

from truegreen.core.config import FILE_NAME
from truegreen.core.evidence import Evidence
from truegreen.core.redaction import Redactor
from truegreen.core.text import one_line, path_parts, seconds, shorten
from truegreen.diagnosis.changes.change import Change
from truegreen.diagnosis.context import Context
from truegreen.git.repo import Line
from truegreen.runs.dom.aria import name_of
from truegreen.runs.dom.node import Node, describe, outline
from truegreen.runs.model import Frame, TestError
from truegreen.runs.trace.model import Message, Request, Step

_LINE_WIDTH = 200
_MOST_LINES = 12
_HUNK_CONTEXT = 2


class Citer:
    def __init__(
        self, context: Context, redactor: Redactor, report: str, trace: str, subject: str | None
    ) -> None:
        self._context, self.redactor, self._report, self._trace = context, redactor, report, trace
        self._subject = redactor.mask_name(subject) if subject else None

    def short(self, text: str, limit: int = 80) -> str:
        """For a summary."""
        return shorten(one_line(self.redactor.mask(text[:5_000])), limit)

    def quoted(self, text: str | None) -> str:
        return f"“{self.short((text or '').strip().replace(chr(10), ', '), 70)}”"

    def error(self, error: TestError, at: Frame | None) -> Evidence:
        path = self._path(at.file) if at else None
        message = (
            error.message.partition("\nAria snapshot:")[0] or "The test failed without an error message."
        )
        ref = f"{path}:{at.line}" if at else self._report
        return self._own(
            "error",
            ref,
            "\n".join(dict.fromkeys(filter(str.strip, message.splitlines()))),
            path,
            at.line if at else None,
        )

    def step(self, step: Step, note: str = "") -> Evidence:
        took = f" ({seconds(step.end - step.start)})" if step.end is not None else ""
        return self._own("step", f"{self._trace} step {step.number}", f"{step.label}{took}\n{note}")

    def request(self, request: Request, body: str = "") -> Evidence:
        took = f" in {seconds(request.duration)}" if request.duration else ""
        line = f"{request.method} {self.short(request.url, 140)} → {request.result}{took}"
        return self._own("request", f"{self._trace} network", f"{line}\n{self.short(body, 300)}")

    def sent(self, body: str) -> Evidence:
        return self._own("request", f"{self._trace} network", f"Sent: {self.short(body, 300)}")

    def message(self, message: Message) -> Evidence:
        text = message.stack if message.text in message.stack else f"{message.text}\n{message.url}"
        return self._own("console", f"{self._trace} console", "\n".join(text.splitlines()[:4]))

    def dom(self, node: Node) -> Evidence:
        if not node.document.url:
            role = node.attrs.get("role", node.tag)
            return self._own("dom", f"{self._report} aria snapshot", f"{role}: {name_of(node) or node.text}")
        where = f"{self._trace} dom {describe(node)}"
        return self._own("dom", where, outline(node, self.redactor.mask, _MOST_LINES - 1))

    def source(self, frame: Frame, text: str) -> Evidence:
        path = self._path(frame.file)
        return self._own("source", f"{path}:{frame.line}", text, path, frame.line)

    def code(self, line: Line) -> Evidence:
        return self._shared("source", f"{line.path}:{line.number}", line.text.strip(), line.path, line.number)

    def note(self, kind: str, text: str, ref: str = "") -> Evidence:
        return self._own(kind, ref or self._report, text)

    def rule_for(self, host: str) -> list[Evidence]:
        if (rule := self._context.rule_for(host)) is None:
            return []
        whose = "the app's own" if rule.own_host else "a third party"
        return [self._shared("rule", FILE_NAME, f"{host} is {whose}: {rule.reason}")]

    def hunk(self, change: Change, around: str = "") -> Evidence:
        """Of a long hunk, the lines near `around`."""
        hunk = change.hunk
        lines = [*(f" {line}" for line in hunk.above[-_HUNK_CONTEXT:]), *hunk.lines]
        lines += [f" {line}" for line in hunk.below[:1]]
        if len(lines) > _MOST_LINES and around:
            at = next(
                (index for index, line in enumerate(lines) if around in one_line(line) and line[0] != " "), 0
            )
            lines = lines[max(at - _MOST_LINES // 2, 0) :]
        margin = min(
            (len(line[1:]) - len(line[1:].lstrip()) for line in lines if line[1:].strip()), default=0
        )
        text = "\n".join(line[0] + line[1 + margin :] for line in lines)
        moved = f"renamed from {hunk.old_path}" if hunk.old_path else f"file {hunk.status}"
        return self._shared(
            "hunk", f"{commit_name(change)} {hunk.path}:{hunk.line}", text or moved, hunk.path, hunk.line
        )

    def commit(self, change: Change) -> list[Evidence]:
        commit = change.commit
        return [self._shared("commit", commit.sha, commit.message)] if commit.sha else []

    def change(self, change: Change, around: str = "") -> list[Evidence]:
        return [self.hunk(change, around), *self.commit(change)]

    def _path(self, recorded: str) -> str:
        return self._context.locate(recorded) or "/".join(path_parts(recorded)[-2:])

    def _own(
        self, kind: str, ref: str, text: str, path: str | None = None, line: int | None = None
    ) -> Evidence:
        return self._shared(kind, ref, text, path, line, self._subject)

    def _shared(
        self,
        kind: str,
        ref: str,
        text: str,
        path: str | None = None,
        line: int | None = None,
        subject: str | None = None,
    ) -> Evidence:
        lines = self.redactor.mask(text[:20_000]).rstrip().splitlines()
        kept = [shorten(row.rstrip(), _LINE_WIDTH) for row in lines[:_MOST_LINES]] + ["…"] * (
            len(lines) > _MOST_LINES
        )
        name = self.redactor.mask_name
        return Evidence("", kind, name(ref), "\n".join(kept), name(path) if path else None, line, subject)


def commit_name(change: Change) -> str:
    return change.commit.sha[:8] or "uncommitted"


def by(change: Change) -> str:
    """Who made a change, for a sentence."""
    return f"commit {change.commit.sha[:8]}" if change.commit.sha else "an uncommitted change"
