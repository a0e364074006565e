"""What a test's error says went wrong, from the wordings of Playwright for Node and for Python."""

import re
from typing import Literal

import msgspec

from truegreen.core.text import first_line, one_line
from truegreen.runs.dom.selector import pattern_text, unquote
from truegreen.runs.trace.model import Step

Kind = Literal[
    "absent",
    "hidden",
    "disabled",
    "covered",
    "unreachable",  # moving, detached or outside the viewport
    "ambiguous",
    "lingering",  # still there, though it should be gone
    "value",
    "screenshot",
    "waiting",  # for a navigation, a response or an event
    "timeout",
    "thrown",
]

_LOCATOR = r"(?:locator|frame_?[lL]ocator|get_?[bB]y\w+)\(.*"
_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""


class Symptom(msgspec.Struct, frozen=True):
    kind: Kind
    headline: str
    matcher: str = ""  # in lower case, without separators: tohavetext, tobe, assert
    negated: bool = False
    locator: str = ""
    expected: str | None = None
    received: str | None = None
    is_pattern: bool = False  # `expected` is the plain text of a regular expression
    waits: bool = False  # it kept trying until a timeout
    elements: tuple[str, ...] = ()  # as the message prints them: the cover, or the several matches

    @property
    def compares_values(self) -> bool:
        return self.expected is not None and self.received is not None


def read_symptom(message: str, step: Step | None = None) -> Symptom:
    message = message.partition("\nAria snapshot:")[0]
    head, _, log = message.partition("Call log:")
    if step and not log:
        log = "\n".join(step.log)
    matcher, negated = _matcher(head, step)
    named = re.search(rf"(?m)^Locator: +({_LOCATOR})", head) or re.search(rf"waiting for ({_LOCATOR})", log)
    locator = re.sub(r" to be \w+$", "", named[1].strip()) if named else ""
    expected, received = _values(head)
    if step and step.method == "expect":
        expected = expected if expected is not None else _expected_by(step)
    if received is None and (seen := re.findall(r'unexpected value "(.*)"', log)):
        received = seen[-1]
    if received is not None and re.fullmatch(r"<element\(s\) not found>", received):
        received = None
    pattern = re.fullmatch(r"/(.+)/[a-z]*|re\.compile\(['\"](.*)['\"](?:, .*)?\)", expected or "", re.DOTALL)
    is_pattern = pattern is not None and (
        "Expected pattern" in head
        or pattern[2] is not None
        or ("Expected" not in head and "expected" not in head)
    )
    if pattern and is_pattern:
        expected = pattern_text(pattern[1] or pattern[2].replace("\\\\", "\\"))
    kind, elements = _kind(head, log, matcher, negated, locator, expected, received)
    waits = bool(log.strip()) or "waiting on the predicate" in message
    return Symptom(
        kind, first_line(head), matcher, negated, locator, expected, received, is_pattern, waits, elements
    )


def _matcher(head: str, step: Step | None) -> tuple[str, bool]:
    if found := re.search(r"expect(?:\.\w+)?(?:\([\w .]*\))?\.(not\.)?(to[A-Z]\w*)", head):
        return found[2].lower(), bool(found[1])
    if found := re.search(
        r"(Locator|Page URL|Page title|Response status) expected (not )?to (\w+) ?([a-zA-Z]*)", head
    ):
        subject = {"Page URL": "tohaveurl", "Page title": "tohavetitle", "Response status": "tobeok"}
        return subject.get(found[1], f"to{found[3]}{found[4].lower()}"), bool(found[2])
    if step and step.method == "expect":
        return str(step.params.get("expression", "")).replace(".", "").removesuffix("array"), bool(
            step.params.get("isNot")
        )
    if re.search(r"Screenshot comparison failed|pixels \(ratio", head):
        return "tohavescreenshot", False
    return ("assert" if re.search(r"(?m)^(?:AssertionError\b|assert )", head) else ""), False


def _plain(value: str) -> str:
    value = value.strip()
    if value.startswith(("['", '["')) and value.endswith("]"):
        # A list of texts, as Python prints it.
        return "\n".join(one_line(unquote(item.replace("\\n", " "))) for item in re.findall(_QUOTED, value))
    return unquote(value) if len(value) > 1 and value[0] == value[-1] and value[0] in "\"'" else value


def _listed(value: str) -> str:
    return _plain(value) if value.startswith("[") else one_line(value)


def _values(head: str) -> tuple[str | None, str | None]:
    if diff := re.search(r"(?ms)^- Expected.*?\n\+ Received.*?\n(.*)", head):
        rows = [
            row
            for row in diff[1].splitlines()
            if not re.fullmatch(r"[-+ ] *(?:(?:Array|Object) [\[{]\]?|[\]}],?)|@@.*|Timeout:.*|", row)
        ]
        item = (
            (lambda text: _plain(text.removesuffix(",")))
            if re.search(r"(?m)^[-+ ] Array \[", diff[1])
            else str
        )
        sides = ["\n".join(item(row[1:].strip()) for row in rows if row[0] != other) for other in "+-"]
        return sides[0], sides[1]
    fields = r"(?ms)^{}(?: \w+)?: +(?:not )?(\"(?:[^\"\\]|\\.)*\"$|[^\n]*)"
    expected, received = (re.search(fields.format(name), head) for name in ("Expected", "Received"))
    if expected or received:
        return (_plain(expected[1]) if expected else None), (_plain(received[1]) if received else None)
    claim, has_actual, rest = head.partition("\nActual value:")
    if has_actual:
        actual = rest.partition("\nError: ")[0].strip()
        wanted = re.search(r"(?s) expected (?:not )?to [\w ]*+'(.*)'\Z", claim.rstrip())
        return (_listed(wanted[1]) if wanted else None), (None if actual == "None" else _listed(actual))
    return _asserted(head)


def _asserted(head: str) -> tuple[str | None, str | None]:
    """By pytest's convention the actual value stands on the left."""
    # An operator inside quotes is text. A value that pytest shortened may have lost a quote.
    pattern = r"(?m)^(?:AssertionError: )?assert ({}+?) (==|!=|in|not in|[<>]=?|is) (.+)$"
    compared = re.search(pattern.format(rf"(?>{_QUOTED}|[^'\"\n])"), head) or re.search(
        pattern.format("."), head
    )
    if not compared:
        falsy = re.search(r"(?m)^(?:AssertionError: )?assert (False|None|not True|\[\]|0|'')$", head)
        return ("true", falsy[1].lower()) if falsy else (None, None)
    left, right = _plain(compared[1]), _plain(compared[3])
    if "..." in compared[0]:
        # pytest shortens long values, but spells out where they differ.
        if item := re.search(r"At index \d+ diff: (.+) != (.+)", head):
            return _plain(item[2]), _plain(item[1])
        sides = ["\n".join(re.findall(rf"(?m)^ *\{sign} (?! *(?:where|and) )(.*)", head)) for sign in "-+"]
        if all(sides):
            return sides[0], sides[1]
    return (left, right) if compared[2].endswith("in") else (right, left)


def _expected_by(step: Step) -> str | None:
    texts = [text for text in step.params.get("expectedText") or () if isinstance(text, dict)]
    if texts:
        return "\n".join(text.get("string") or f"/{text.get('regexSource', '')}/" for text in texts)
    number = step.params.get("expectedNumber")
    return None if number is None else f"{number:g}"


def _kind(
    head: str, log: str, matcher: str, negated: bool, locator: str, expected: str | None, received: str | None
) -> tuple[Kind, tuple[str, ...]]:
    if "strict mode violation" in head:
        return "ambiguous", tuple(
            one_line(found) for found in re.findall(r"(?m)^[ \t]+\d+\) (<.*?)(?: aka .*)?$", head)
        )
    if (
        matcher in ("tohavescreenshot", "tomatchsnapshot")
        and "waiting for" not in log.rstrip().rpartition("\n")[2]
    ):
        return "screenshot", ()
    timed_out = re.search(r"(?i)time(?:d )?out|Test ended|has been closed|did not finish", head) is not None
    if locator and (matcher or timed_out):
        if (state := _element_state(log, matcher, negated)) is not None:
            return state
        found = re.search(r"resolved to (?!0 elements)", log) and "element(s) not found" not in head
        if not found and not (negated and received):
            return "absent", ()
        if not matcher:
            return "timeout", ()
    if matcher:
        return "value", ()
    if timed_out and re.search(
        r"(?i)wait_?for|waiting for (?:event|navigation)|navigating to|expect_\w+|→ [A-Z]+ ", head + log
    ):
        return "waiting", ()
    return (
        "timeout"
        if re.match(r"(?:\w*Error: )?(?:Test timeout|.*hook timeout|Failed: Timeout)", head)
        else "thrown"
    ), ()


def _element_state(log: str, matcher: str, negated: bool) -> tuple[Kind, tuple[str, ...]] | None:
    """The last thing that the log says stood in the way."""
    present = ("tobevisible", "tobeattached", "tobeinviewport")
    gone = ("tobehidden", "tobedetached")
    if matcher in (present if negated else gone) or re.search(r"\) to be (?:hidden|detached)", log):
        return "lingering", ()
    if "resolved to" not in log:
        return None
    if matcher in (gone if negated else present) or (not matcher and "resolved to hidden" in log):
        return "hidden", ()
    if matcher in (("tobedisabled",) if negated else ("tobeenabled", "tobeeditable")):
        return "disabled", ()
    for line in reversed(log.splitlines()):
        cover, intercepts, _ = line.replace("> subtree", ">").rpartition(" intercepts pointer events")
        if intercepts and "<" in cover:
            return "covered", tuple(re.split(r"(?<=>) from (?=<)", cover[cover.index("<") :]))
        if "element is not visible" in line:
            return "hidden", ()
        if re.search(r"element is not (?:enabled|editable)|being selected is not enabled", line):
            return "disabled", ()
        if re.search(r"element is not stable|outside of the viewport|element was detached", line):
            return "unreachable", ()
    return None
