"""The `query_orphan_test_cases` tool."""

import json
import socket
from pathlib import Path

import pytest

from tests.mcp.calls import call, refusal
from tests.mcp.client import page_of, talk
from tests.review.store.suites import KEY, ORPHANS, fill, picked, shipped, skill_with
from tests.review.store.writers import HALF_WAY, start
from tests.support.commands import document
from tests.support.zips import files_in, write_files
from truegreen.mcp.tools import TOOLS
from truegreen.review.cases.model import Case
from truegreen.review.linking import linked

TOOL = "query_orphan_test_cases"
REJECTED = [
    KEY | {"version": "v1' OR 1=1 --"},
    *(KEY | {"version": version} for version in ("v1\n", "", "v" * 41, "第1版", 1)),
    *(KEY | {"project_id": project} for project in ("shop\n", "Shop", "", "../shop")),
    *(KEY | {"limit": limit} for limit in (True, 1.5, 0, 201, "5", None)),
    *(KEY | {name: "x"} for name in ("offset", "sql", "store")),
    {"project_id": "shop"},
]


@pytest.fixture
def project(tmp_path):
    return write_files(tmp_path / "project", {"notes.txt": ""})


def configure(project, **settings):
    lines = "".join(f"{name} = '{value}'\n" for name, value in settings.items())
    write_files(project, {"truegreen.toml": f"[review]\n{lines}"})


def test_it_takes_what_the_skills_schema_does_and_a_limit():
    schema = TOOLS[TOOL].input_schema
    skills = json.loads(shipped().text("schemas/query.params.schema.json"))
    limit = {"type": "integer", "minimum": 1, "maximum": 200, "default": 50}
    assert schema["properties"] == skills["properties"] | {"limit": limit}
    assert schema["required"] == skills["required"]


def test_the_official_client_is_refused_before_any_connection(project):
    """The store is a port of our own that only listens, so each attempt to connect would wait there."""

    async def conversation(client):
        for arguments in REJECTED:
            result = await client.call_tool(TOOL, arguments)
            assert (result.is_error, page_of(result)["error"]) == (True, "schema_rejected"), arguments
        with pytest.raises(BlockingIOError):
            listener.accept()
        assert page_of(await client.call_tool(TOOL, KEY))["error"] == "bad_input"
        listener.accept()[0].close()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        configure(project, store=f"postgresql://127.0.0.1:{listener.getsockname()[1]}/x?connect_timeout=2")
        talk(project, conversation)


@pytest.mark.parametrize("on_postgres", [False, True])
def test_the_answer_is_the_commands_json(project, request, on_postgres):
    if on_postgres:
        configure(project, store=request.getfixturevalue("postgres").new_database())
    fill(project)
    page = call(project, TOOL, **KEY)
    assert picked(page["rows"], "position", "reason", "reference") == ORPHANS
    words = ("cases", "query", "orphan-cases", "--project=shop", "--version=v1")
    assert page == document(project, *words) | {"omitted": []}
    assert refusal(project, TOOL, **KEY | {"version": "v2"}).endswith("It holds: shop v1.")


@pytest.mark.parametrize(
    ("title", "limit", "counts", "told"),
    [
        ("Pay", 2.0, [2], "raise limit"),
        ("Pay", 200, range(100, 200), "for size"),
        ("付款" * 20_000, 200, [1], "Texts are cut"),
    ],
    ids=["limit", "size", "one-huge-row"],
)
def test_a_page_says_when_it_is_cut(project, title, limit, counts, told):
    fill(project, linked([Case(f"TC-{n}", title if n < 2 else "Pay") for n in range(200)], None))
    page = call(project, TOOL, **KEY, limit=limit)
    assert (len(page["rows"]) in counts, page["truncated"]) == (True, True)
    assert told in page["omitted"][-1]
    assert "has no requirements" in page["warnings"][0]


@pytest.mark.parametrize("by_link", [True, False])
def test_only_the_servers_environment_can_name_a_store_outside(project, tmp_path, monkeypatch, by_link):
    fill(write_files(tmp_path / "other", {"notes.txt": ""}))
    outside = tmp_path / "other/.truegreen/cases.sqlite"
    if by_link:
        (project / ".truegreen").symlink_to(outside.parent)
    else:
        configure(project, store=outside)
    assert refusal(project, TOOL, **KEY).startswith("outside_project: The case store")
    monkeypatch.setenv("TRUEGREEN_CASES_URL", str(outside))
    assert len(call(project, TOOL, **KEY)["rows"]) == len(ORPHANS)


def test_a_skill_or_settings_outside_are_refused(project, tmp_path):
    fill(project)
    outside = Path(skill_with(tmp_path / "skill", {}).root)
    for named in (outside, "../absent"):
        configure(project, skill=named)
        assert refusal(project, TOOL, **KEY).startswith("outside_project: The copy of")
    configure(project)
    (project / ".agents/skills").mkdir(parents=True)
    (project / ".agents/skills/test-case-review").symlink_to(outside)
    assert refusal(project, TOOL, **KEY).startswith("outside_project: The copy of")
    outside.rename(project / "skill")
    configure(project, skill="skill")
    assert len(call(project, TOOL, **KEY)["rows"]) == len(ORPHANS)
    (project / "truegreen.toml").rename(tmp_path / "other.toml")
    (project / "truegreen.toml").symlink_to(tmp_path / "other.toml")
    assert refusal(project, TOOL, **KEY).startswith("outside_project: truegreen.toml is a link")


def test_it_writes_nothing_not_even_after_a_killed_import(project, request):
    def state():
        return files_in(project), {path: path.stat().st_mtime_ns for path in project.rglob("*")}

    before = state()
    assert refusal(project, TOOL, **KEY).startswith("bad_input: There is no case store")
    assert state() == before
    fill(project)
    before = state()
    call(project, TOOL, **KEY)
    assert state() == before
    with start(request, HALF_WAY, project) as writer:
        writer.stdout.readline()
        writer.kill()
    before = state()
    assert "was cut short" in refusal(project, TOOL, **KEY)
    assert state() == before
