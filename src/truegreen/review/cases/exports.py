"""Which tool wrote a table, and that tool's habits."""

from dataclasses import replace

from truegreen.review.cases.drafts import Draft, Origin
from truegreen.review.cases.headers import key_of

# Any one set of headers is enough.
_SIGNATURES = {
    "Qase": ["steps_actions"],
    "TestRail": ["Steps (Step)", "Section Hierarchy", "Section Depth", "Title+Template+Section"],
    "Zephyr Scale": ["Test Script (Step-by-Step) - Step", "Test Script (Plain Text)", "Test Script (BDD)"],
    "Zephyr Squad": ["issuekey+TestStep+Test Result"],
    "Xray": ["Test Type+Action+Result", "TCID+Action+Result", "Issue ID+Action+Result"],
    "MeterSphere": ["编辑模式", "Case edit type"],
    "ZenTao": ["所属模块+用例标题+步骤+预期"],
}


def with_habits(origin: Origin, header: list[str]) -> tuple[Origin, bool]:
    """Also says whether the tool is a known one."""
    keys = set(map(key_of, header))
    for tool, signatures in _SIGNATURES.items():
        if any(keys.issuperset(map(key_of, signature.split("+"))) for signature in signatures):
            name = f"{tool} {origin.format}"
            return replace(origin, format=name, is_home_made=False, quotes_steps=tool == "Qase"), True
    return origin, False


def fold_preconditions(drafts: list[Draft]) -> tuple[list[Draft], list[Draft]]:
    """Xray lists preconditions as rows, and cases name them by id. Returns the cases, and those rows."""
    cases: list[Draft] = []
    shared: list[Draft] = []
    for draft in drafts:
        types = (key_of(text) for name, text in draft.others.items() if key_of(name) == "issuetype")
        (shared if "precondition" in types else cases).append(draft)
    texts = {one.first("id"): one.text("description") or one.text("title") for one in shared}
    for draft in cases if shared else ():
        names = draft.text("preconditions").replace(";", ",").split(",")
        if all(name.strip() in texts for name in names):
            draft.texts["preconditions"] = [texts[name.strip()] for name in names]
    return cases, shared
