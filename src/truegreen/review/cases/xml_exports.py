"""The XML exports of TestRail, TestLink and Zephyr Scale."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from truegreen.review.cases.cells import plain
from truegreen.review.cases.drafts import Draft, Origin
from truegreen.review.cases.model import Reading, Step
from truegreen.review.cases.notes import NoCasesError, quoted
from truegreen.review.files.markup import Element, name_of

_TESTLINK_PRIORITIES = {"1": "Low", "2": "Medium", "3": "High"}


def read_export(root: Element, origin: Origin) -> Reading:
    for element in root.iter("{*}*"):
        element.tag = name_of(element)
    tool, tag, read = _TOOLS.get(name_of(root), ("", "", _testlink))
    # JUnit's results have TestLink's element names.
    elements = [one for one in root.iter(tag) if "classname" not in one.attrib] if tool else []
    if not elements:
        raise NoCasesError(
            f"No test cases found in {origin.path}, whose XML starts with {quoted(name_of(root))}. "
            "Give an export of cases from TestRail, TestLink or Zephyr Scale."
        )
    origin = replace(origin, format=f"{tool} XML", place_word="line", is_home_made=False)
    drafts = [read(element) for element in elements]
    if tool == "TestLink":  # which exports requirements only on request
        origin = replace(origin, can_refer=root.find(".//requirements") is not None)
    cases = [draft.finish(origin) for draft in drafts]
    return Reading(cases, [origin.source(cases)])


def _text(element: Element | None) -> str:
    if element is None:
        return ""
    return plain(("\n" if element.find("p") is not None else "").join(element.itertext()))


def _draft(element: Element, **paths: str) -> Draft:
    draft = Draft(element.sourceline or 0)
    for part, choices in paths.items():
        for found in (one for path in choices.split() for one in element.iterfind(path)):
            draft.add(part, _text(found))
    return draft


def _steps(elements: Iterable[Element], action: str, expected: str, data: str) -> list[Step]:
    return [
        Step(_text(one.find(action)), _text(one.find(expected)), _text(one.find(data)), one.sourceline)
        for one in elements
    ]


def _testrail(case: Element) -> Draft:
    draft = _draft(
        case,
        id="id",
        title="title",
        references="references",
        priority="priority",
        type="type template",
        preconditions="custom/preconds",
        description="custom/mission custom/goals",
        script="custom/testrail_bdd_scenario",
        expected="custom/expected",
    )
    if (text := case.find("custom/steps")) is not None and text.find("step") is None:
        draft.add("steps", _text(text))
    draft.step_rows = _steps(case.iterfind("custom/*/step"), "content", "expected", "additional_info")
    for section in reversed(list(case.iterancestors("section"))):
        draft.add("module", _text(section.find("name")))
    known = ("preconds", "mission", "goals", "steps", "expected", "steps_separated", "testrail_bdd_scenario")
    for field in (*case.iterfind("type"), *case.iterfind("custom/*")):
        value = _text(field if field.find("value") is None else field.find("value"))
        if value and field.tag not in known:
            draft.others[name_of(field)] = value
    return draft


def _testlink(case: Element) -> Draft:
    draft = _draft(
        case,
        id="fullexternalid externalid",
        description="summary",
        preconditions="preconditions",
        references="requirements/requirement/doc_id",
        expected="expectedresults",
    )
    draft.add("id", case.get("internalid", ""))
    draft.add("title", plain(case.get("name", "")))
    draft.add("priority", _TESTLINK_PRIORITIES.get(_text(case.find("importance")), ""))
    draft.add("type", "automated" if _text(case.find("execution_type")) == "2" else "")
    draft.step_rows = _steps(case.iterfind("steps/step"), "actions", "expectedresults", "data")
    if not draft.step_rows:  # before version 1.9, all steps were one text
        draft.add("steps", _text(case.find("steps")))
    for keyword in case.iterfind("keywords/keyword"):
        draft.add("tags", keyword.get("name", ""))
    for suite in reversed(list(case.iterancestors("testsuite"))):
        draft.add("module", suite.get("name", ""))
    for field in case.iterfind("custom_fields/custom_field"):
        if value := _text(field.find("value")):
            draft.others[_text(field.find("name"))] = value
    return draft


def _zephyr(case: Element) -> Draft:
    draft = _draft(
        case,
        title="name",
        description="objective",
        preconditions="precondition",
        references="issues/issue/key",
        priority="priority",
        tags="labels/label",
        script="testScript/details",
    )
    draft.add("id", case.get("key", ""))
    draft.add("module", _text(case.find("folder")).strip("/").replace("/", " > "))
    draft.add("type", "bdd" if case.find("testScript[@type='bdd']") is not None else "")
    draft.step_rows = _steps(
        case.iterfind("testScript/steps/step"), "description", "expectedResult", "testData"
    )
    for row in (*case.iterfind("testDataWrapper/testDataRow/testDataColumns"), *case.iterfind("parameters")):
        values = ((one.find("name"), one.find("value"), one.find("defaultValue")) for one in row)
        draft.add("data", ", ".join(f"{_text(name)}: {_text(a) or _text(b)}" for name, a, b in values))
    for field in case.iterfind("customFields/customField"):
        if value := _text(field):
            draft.others[field.get("name", "")] = value
    return draft


_TOOLS: dict[str, tuple[str, str, Callable[[Element], Draft]]] = {
    **dict.fromkeys(("suite", "sections", "cases"), ("TestRail", "case", _testrail)),
    **dict.fromkeys(("testsuite", "testcases", "testcase"), ("TestLink", "testcase", _testlink)),
    **dict.fromkeys(("project", "testCases"), ("Zephyr Scale", "testCase", _zephyr)),
}
