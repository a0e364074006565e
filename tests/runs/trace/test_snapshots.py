import pytest

from tests.support.pages import find
from tests.support.recordings import RELEASES, trace_of
from tests.support.traces import snapshot, trace_from, trace_with
from truegreen.core import limits
from truegreen.runs.dom.node import outline
from truegreen.runs.dom.visibility import hidden_by
from truegreen.runs.trace.snapshots import Pages


@pytest.fixture(scope="module", params=[*RELEASES, "pytest"])
def trace(recorded, request):
    return trace_from(trace_of(recorded(request.param), "saves").read_bytes())


@pytest.fixture(scope="module")
def page(trace):
    pages = Pages(trace)
    document = pages.after(trace.failing_step)
    assert not pages.incomplete
    return document


def texts(page, selector):
    return [node.text for node in find(page, selector)]


def test_the_page_at_the_failing_step(page):
    assert (page.title, page.url, page.width) == ("Kiosk", "http://127.0.0.1:4390/", 360)
    assert texts(page, "button") == ["Save", "Crash", "Archive", "Under"]
    assert texts(page, 'internal:testid=[data-testid="total"s]') == ["Total: $12"]


def test_a_frame_is_entered_only_on_request(page):
    pay = 'internal:role=button[name="Pay"i]'
    assert texts(page, pay) == []
    assert texts(page, f"#card >> internal:control=enter-frame >> {pay}") == ["Pay"]
    assert [frame.url for frame in page.frames()] == ["http://127.0.0.1:4390/frame"]


@pytest.mark.parametrize("selector", [".stars", "star-rating > b", 'internal:text="4 stars"s'])
def test_a_shadow_root_is_pierced(page, selector):
    assert [(node.tag, node.text) for node in find(page, selector)] == [("b", "4 stars")]


def test_recorded_style_sheets_tell_what_is_hidden(page):
    assert hidden_by(find(page, ".gone")[0]) == "display: none in the rule .gone"
    assert hidden_by(find(page, "#save")[0]) is None


def test_before_and_after_a_step(trace):
    fill, pages = next(step for step in trace.steps if step.method == "fill"), Pages(trace)
    assert [find(page, "#pw")[0].value for page in (pages.during(fill)[0], pages.after(fill))] == [
        "",
        "typed-hunter22",
    ]


def test_a_typed_password_is_not_shown(page):
    assert outline(find(page, "#pw")[0], str) == '<input type="password" id="pw" value="***">'


@pytest.mark.parametrize("release", RELEASES)
def test_a_call_that_the_timeout_cut_short_has_a_page(recorded, release):
    trace = trace_from(trace_of(recorded(release), "times-out").read_bytes())
    assert texts(Pages(trace).after(trace.failing_step), "h1") == ["Kiosk"]


def test_references_count_back_from_the_snapshot_that_holds_them():
    first = snapshot(["BODY", {}, ["P", {}, "a"], ["P", {}, "b"]], 1)
    second = snapshot(["BODY", {}, ["DIV", {}, [[1, 3]], "c"]], 2)
    third = snapshot(["BODY", {}, [[1, 1]], [[2, 1]]], 3)
    assert Pages(trace_with(first, second, third)).last().body.text == "bca"


@pytest.mark.parametrize("reference", [[[0, 0]], [[5, 0]], [[1, 99]], [["a"]]])
def test_a_reference_to_nothing_costs_only_its_element(reference):
    pages = Pages(trace_with(snapshot(["BODY"], 1), snapshot(["BODY", {}, reference, "kept"], 2)))
    assert (pages.last().body.text, pages.incomplete) == ("kept", True)


def test_depth_limit():
    tree = "deep"
    for _ in range(limits.DOM_DEPTH + 20):
        tree = ["DIV", {}, tree]
    pages = Pages(trace_with(snapshot(["BODY", {}, "shallow", tree])))
    assert (len(pages.last().elements), pages.incomplete) == (limits.DOM_DEPTH + 1, True)
    assert texts(pages.last(), "text=shallow") == texts(pages.last(), "html body, body") == ["shallow"]


def test_node_limit(monkeypatch):
    monkeypatch.setattr(limits, "DOM_NODES", 1_000)
    doubling = [snapshot(["DIV", {}, [[1, 0]], [[1, 0]]], time) for time in range(1, 60)]
    pages = Pages(trace_with(snapshot(["DIV"]), *doubling))
    assert (len(pages.last().elements), pages.incomplete) == (1_000, True)
