"""A one-time read, and the sleep before it, as an assertion that waits."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from truegreen.repair.patches import reads
from truegreen.repair.patches.model import Candidate, Spot
from truegreen.repair.patches.reads import Assertion
from truegreen.repair.patches.style import Argument, Style
from truegreen.repair.sources import Edit, Sources
from truegreen.testcode import terms
from truegreen.testcode.locators import links_of
from truegreen.testcode.steps import Check, Step
from truegreen.testcode.syntax import parts_of, text_of
from truegreen.testcode.terms import Site, Term

_MATCHERS = {
    ("text", "equals"): "toHaveText",
    ("text", "matches"): "toHaveText",
    ("text", "contains"): "toContainText",
    ("value", "equals"): "toHaveValue",
    ("count", "equals"): "toHaveCount",
    ("url", "equals"): "toHaveURL",
    ("url", "matches"): "toHaveURL",
    ("title", "equals"): "toHaveTitle",
    ("visible", "is"): "toBeVisible",
    ("enabled", "is"): "toBeEnabled",
    ("checked", "is"): "toBeChecked",
}


def candidates(spot: Spot) -> Iterator[Candidate]:
    steps = spot.sources.steps_of(spot.selected)
    for position in spot.positions[:1]:
        step, style = steps[position], Style(spot.sources, steps[position].site.path)
        acted = max((at for at in range(position) if steps[at].kind == "action"), default=-1)
        since = max((site.line for site in _lines_beside(steps[acted], step)), default=0) if acted >= 0 else 0
        found = reads.assertion_at(spot.sources, step.site, since)
        if not step.check or step.check.polls or found is None:
            continue
        sleeps = [
            node
            for one in steps[acted + 1 : position]
            if one.kind == "sleep"
            for node in _beside(spot.sources, one, step, found)
        ]
        for text in (
            _in_python(spot, step.check, found, style)
            if spot.is_python
            else _in_script(step.check, found, style)
        ):
            edits = (style.replacing(found.statement, text), *map(style.deleting, (*found.spent, *sleeps)))
            edits += (
                tuple(_imports(spot.sources.edited(edits), spot.sources, style)) if spot.is_python else ()
            )
            after = spot.sources.edited(edits).steps_of(spot.selected)
            if sum(_waits_for(one, step.check) for one in after) > sum(
                _waits_for(one, step.check) for one in steps
            ):
                yield Candidate(
                    edits, f"The check{' and the sleep before it' * bool(sleeps)} became {text.rstrip(';')}."
                )


def _waits_for(step: Step, check: Check) -> bool:
    return step.check is not None and step.check.polls and step.subject.text == check.subject.text


def _lines_beside(other: Step, step: Step) -> list[Site]:
    """Where the function that holds `step` leads to `other`."""
    depth = len(step.callers)
    return [*other.callers, other.site][depth : depth + 1] if other.callers[:depth] == step.callers else []


def _beside(sources: Sources, sleep: Step, step: Step, found: Assertion) -> list[Node]:
    """A sleep inside a helper that does more is left alone."""
    nodes = (node for site in _lines_beside(sleep, step) for node in sources.nodes_at(site))
    own = [node for node in nodes if node.parent == found.statement.parent and node != found.statement]
    return [
        node
        for node in own
        if re.search(r"(?i)wait_?for_?timeout|sleep|setTimeout|delay|pause", text_of(node))
    ][:1]


def _matcher(check: Check, found: Assertion, style: Style) -> str | None:
    """Such as `not.toHaveText(x)`."""
    name, negated, given = _MATCHERS.get((check.aspect, check.relation)), check.negated, found.expected
    if check.aspect == "attached":
        name, negated, given = "toHaveCount", not negated, "0"
    elif check.aspect.startswith("attribute ") and check.relation == "equals":
        name, given = "toHaveAttribute", f"{style.value(check.aspect[11:-1])}, {given}"
    elif (check.aspect, check.relation) == ("url", "contains") and style.is_python:
        name, given = "toHaveURL", f"re.compile(re.escape({given}))"
    is_one_of_many = check.relation == "contains" and re.search(r"(?i)all_?(?:inner|text)", found.actual)
    if name is None or is_one_of_many:
        return None
    prefix = ("not_" if style.is_python else "not.") * negated
    return f"{prefix}{style.name(name)}({'' if name.startswith('toBe') else given})"


def _in_script(check: Check, found: Assertion, style: Style) -> Iterator[str]:
    end = ";" * text_of(found.statement).endswith(";")
    locator, matcher = reads.locator_in(found.actual, "ts"), _matcher(check, found, style)
    if locator and matcher:
        yield f"await expect({locator}).{matcher}{end}"
    plain = found.actual.removeprefix("await ")
    reading = f"async () => {found.actual}" if "await " in plain else f"() => {plain}"
    yield f"await expect.poll({reading}){found.matcher}{end}"


def _in_python(spot: Spot, check: Check, found: Assertion, style: Style) -> Iterator[str]:
    helpers = sorted(spot.sources.suite.project.closure([style.path]))
    expressions = [found.actual, *reads.inlined(found.actual, spot.sources, helpers)]
    locators = [locator for one in expressions if (locator := reads.locator_in(one, "py"))]
    # The page object hides its locator, so the test must spell it out.
    pages = ["page", *(f"{name}.page" for name in re.findall(r"(?<![\w.])(\w+)\.", found.actual))]
    locators += [f"{page}.{chain}" for page in pages if (chain := _spelled_out(check.subject, style))]
    matcher = _matcher(check, found, style)
    for locator in dict.fromkeys(locators) if matcher else ():
        yield f"{'await ' * ('await ' in found.actual)}expect({locator}).{matcher}"


def _spelled_out(locator: Term, style: Style) -> str:
    calls = []
    for link in links_of(locator)[1]:
        given = [one for one in link.parts[1:] if one.op != "object"]
        options = terms.fields_of(link.parts[-1])
        if any(one.op != "const" for one in (*given, *options.values())):
            return ""
        named: dict[str, Argument] = {key: one.value for key, one in options.items()}
        calls.append(style.call(link.value, *(one.value for one in given), **named))
    return ".".join(calls)


def _imports(after: Sources, before: Sources, style: Style) -> Iterator[Edit]:
    """Adds those that the new line needs, and drops `time` with its last use."""
    text = after.suite.project.text(style.path)
    root = next(before.nodes_at(Site(style.path, 1, style.raw.count(b"\n") + 1)))
    imports = [node for node in root.named_children if node.type.startswith("import")]
    top = imports[0].start_byte if imports else root.named_children[0].start_byte
    if "re.compile(" in text and not re.search(r"(?m)^import re\b", text):
        yield style.inserting(top, "import re\n")
    if not re.search(r"import [^\n]*\bexpect\b|import \([^)]*\bexpect\b|playwright\S* import \*", text):
        own = next(
            (one for one in imports if re.match(r"from playwright\.\w+_api import", text_of(one))), None
        )
        line = f"from playwright.{'a' * ('async def' in text)}sync_api import expect\n"
        if own:
            yield style.inserting(parts_of(own)[-1].end_byte, ", expect")
        else:
            others = [one for one in imports if re.match(r"from |import pytest", text_of(one))]
            ahead = next(
                (one for one in others if text_of(one) > "from playwright" and text_of(one)[0] == "f"), None
            )
            end = style.raw.find(b"\n", imports[-1].end_byte) + 1 if imports else top
            yield style.inserting(ahead.start_byte if ahead else end, line + "\n\n" * (not imports))
    if not re.search(r"\btime\.", text) and b"time.sleep" in style.raw:
        for unused in (one for one in imports if text_of(one) == "import time"):
            edit = style.deleting(unused)
            gap = re.match(rb"\r?\n", style.raw[edit.end :]) if unused == imports[0] and imports[1:] else None
            yield Edit(edit.path, edit.start, edit.end + (gap.end() if gap else 0), "")
