"""Pages that are slow or never quiet. They mostly wait, so all are inspected at the same time."""

import asyncio
from urllib.parse import quote

import pytest

from truegreen.core.errors import InputError
from truegreen.webapp.inspection.engine import inspect_in
from truegreen.webapp.inspection.model import Request

FRAME = """<h1>Page</h1><p id=note>…</p><ul id=list></ul><div id=out></div>
<script>const show = () => { out.innerHTML = '<button>Ready</button>' }; %s</script>"""
SETTLING = {
    "slow data": "fetch('/html?after=1').then(() => fetch('/html?after=0.8')).then(show)",
    "a timer": "setTimeout(show, 1500)",
    "a late page that says so": """note.textContent = 'Loading…';
        setTimeout(() => { note.remove(); show() }, 3200)""",
    "polling that redraws": "setInterval(() => fetch(`/html?t=${Date.now()}`).then(show), 50)",
    "polling with a cursor": """let n = 0;
        (async () => { for (;;) { await fetch(`/html?after=0.2&c=${n++}`); show() } })()""",
    "polling with no pause": "(async () => { for (;;) { await fetch('/html'); show() } })()",
    "a shared worker": "new SharedWorker('/html?type=text/javascript'); show()",
    "a long poll": "fetch('/html?after=600'); show()",
    "a ticking clock": "setInterval(() => note.textContent = new Date().toISOString(), 30); show()",
    "server-sent events": "new EventSource('/events').onmessage = show",
    "a feed over a socket": """new WebSocket(`ws://${location.host}/socket`).onmessage = ({data}) => {
        list.insertAdjacentHTML('beforeend', `<li>${data}</li>`); show() }""",
    "a redirect by script": "setTimeout(() => location = '/html?body=<button>Ready</button>', 800)",
}
OTHERS = {
    "restless": (
        "let n = 0; show(); setInterval(() => list.innerHTML = `<x-${n++}>a</x>`, 20)",
        {"seconds": 5},
    ),
    "silent and late": ("setTimeout(show, 3200)", {"wait_for": "getByRole('button')"}),
    "never there": ("", {"wait_for": "button", "seconds": 5}),
}


@pytest.fixture(scope="module")
def inspected(shared, site):
    few = asyncio.Semaphore(6)

    async def look(script, options):
        async with few:
            url = f"{site}/html?body={quote(FRAME % script)}"
            return await inspect_in(shared.browser, Request(url, **{"seconds": 60} | options))

    pages = OTHERS | {name: (script, {}) for name, script in SETTLING.items()}
    begun = {name: shared.begin(look(*page)) for name, page in pages.items()}
    return lambda name: begun[name].result(120)


@pytest.mark.parametrize("name", [*SETTLING, "silent and late"])
def test_it_settles_with_its_content(inspected, name):
    found = inspected(name)
    assert (found.settled, [one.name for one in found.controls]) == (True, ["Ready"])
    assert [one.split(":")[0] for one in found.warnings] == ["Still unanswered"] * (name == "a long poll")


def test_a_page_that_never_settles_is_shown_with_a_warning(inspected):
    found = inspected("restless")
    assert (found.settled, [one.name for one in found.controls]) == (False, ["Ready"])
    assert "did not settle in 5 s" in found.warnings[0]


def test_so_is_one_where_the_awaited_element_never_comes(inspected):
    found = inspected("never there")
    assert (found.settled, found.warnings) == (False, ["button did not appear in 5 s."])


def test_an_endless_loop_is_an_error_and_no_hang(shared, site, monkeypatch):
    monkeypatch.setattr("truegreen.webapp.inspection.holding._ANSWER_SECONDS", 0.3)
    url = f"{site}/html?body={quote('<script>for (;;);</script>')}"
    with pytest.raises(InputError, match="does not respond"):
        shared.run(inspect_in(shared.browser, Request(url, seconds=2)))
