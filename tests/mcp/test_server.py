"""The real command over stdio: with the official client, and with bare lines."""

import asyncio
import base64
import json
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from mcp import MCPError
from mcp.extensions.skills.client import SkillsClientExtension

from tests.mcp.calls import SHIPPING, call
from tests.mcp.client import COMMAND, page_of, talk
from tests.review.store.suites import KEY, fill
from tests.support.commands import truegreen
from tests.support.reports import absent, report
from tests.support.zips import files_in, write_files
from truegreen import __version__
from truegreen.bundle.finding import shipped_skills
from truegreen.mcp.tools import TOOLS

NOISY = """
import subprocess, sys
from truegreen.cli.main import main
from truegreen.guard import engine

def guard(request, real=engine.guard):
    print("own noise", flush=True)
    subprocess.run([sys.executable, "-c", "print('noise of a child')"])
    return real(request)

engine.guard = guard
main()
"""


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_the_official_client_lists_and_calls_each_tool(shop, mode):
    asked = {"diagnose": {"base": "last-green"}, "trace": {"path": SHIPPING}, "guard": {}, "history": {}}
    asked["query_orphan_test_cases"] = KEY
    fill(shop)

    async def conversation(client):
        assert (client.server_info.name, client.server_info.version) == ("truegreen", __version__)
        tools = (await client.list_tools()).tools
        assert {tool.name: tool.input_schema for tool in tools} == {n: TOOLS[n].input_schema for n in asked}
        assert all(tool.annotations.read_only_hint for tool in tools)
        # All at once, as a model may ask.
        results = await asyncio.gather(*(client.call_tool(name, asked[name] or None) for name in asked))
        assert list(map(page_of, results)) == [call(shop, name, **asked[name]) for name in asked]
        assert not any(result.is_error for result in results)

        text, image = (await client.call_tool("trace", {"path": SHIPPING, "view": "screenshot"})).content
        assert "screenshot" not in json.loads(text.text)
        assert (image.mime_type, base64.b64decode(image.data)[:4]) == ("image/png", b"\x89PNG")

    talk(shop, conversation, mode=mode)


def test_refusals_reach_the_model_and_the_server_goes_on(weakened, tmp_path):
    async def conversation(client):
        for name, arguments, code in (
            ("guard", {"accept": "It is fine"}, "schema_rejected"),
            ("diagnose", {"paths": [str(tmp_path)]}, "outside_project"),
            ("diagnose", {}, "bad_input"),
        ):
            result = await client.call_tool(name, arguments)
            assert (result.is_error, page_of(result)["error"]) == (True, code)
        with pytest.raises(MCPError, match="There is no tool repair"):
            await client.call_tool("repair", {})
        result = await client.call_tool("guard", {})
        assert (result.is_error, page_of(result)["verdict"]) == (False, "block")

    talk(tmp_path, conversation, "--repo", weakened.path.name)


def test_each_call_reads_the_newest_run_even_on_all_cores(tmp_path):
    async def conversation(client):
        for count in (40, 50):
            write_files(
                tmp_path, {"results.json": report({f"case {n}": absent("pay") for n in range(count)})}
            )
            assert sum(page_of(await client.call_tool("diagnose"))["classifications"].values()) == count

    talk(tmp_path, conversation)


def test_the_app_may_have_a_checkout_of_its_own(shop, tmp_path):
    tests = write_files(tmp_path / "tests", files_in(shop, "results.json", "test-results"))

    async def conversation(client):
        page = page_of(await client.call_tool("diagnose", {"base": "last-green"}))
        assert any(item.get("path") == "server/pricing.js" for item in page["evidence"])
        refused = await client.call_tool("trace", {"path": str(shop / SHIPPING)})
        assert page_of(refused)["error"] == "outside_project"

    talk(tests, conversation, "--app-repo", str(shop))


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_the_skills_are_plain_resources_without_their_evals(tmp_path, mode):
    shipped = {
        f"skill://{name}/{path}": content
        for name, folder in shipped_skills().items()
        for path, content in files_in(Path(folder)).items()
        if "__pycache__" not in path
    }
    evals = [uri for uri in shipped if uri.split("/")[3] == "evals"]
    main = "skill://e2e-failure-triage/SKILL.md"

    async def conversation(client):
        listed = [resource.uri for resource in (await client.list_resources()).resources]
        assert sorted(listed) == sorted(set(shipped) - set(evals))
        assert (await client.read_resource(main)).contents[0].text.encode() == shipped[main]
        climbing = main.replace("SKILL.md", "../../pyproject.toml")
        for uri in (evals[0], climbing, (write_files(tmp_path, {"a.txt": "a"}) / "a.txt").as_uri()):
            with pytest.raises(MCPError, match="Unknown resource"):
                await client.read_resource(uri)

    talk(tmp_path, conversation, mode=mode)


def test_the_skills_extension_serves_files_that_match_their_digests(tmp_path):
    async def conversation(client):
        skills, folders = client.extension(SkillsClientExtension), shipped_skills()
        listed = (await skills.list_skills()).skills
        assert sorted(skill.name for skill in listed) == sorted(folders) != []
        for skill in listed:
            assert (await skills.get_skill(skill.uri)).skill == skill
            for resource in skill.resources:
                path = resource.uri.split("/", 3)[3]
                file = await skills.read_file(skill, path)
                assert file.content == Path(folders[skill.name], path).read_bytes()

    talk(tmp_path, conversation)


@contextmanager
def greeted(folder, *words):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, *words], cwd=folder, encoding="utf-8", **pipes) as server:
        try:
            hello = {"protocolVersion": "2025-06-18", "clientInfo": {"name": "bare", "version": "1"}}
            assert "result" in ask(server, "initialize", capabilities={}, **hello)
            print('{"jsonrpc": "2.0", "method": "notifications/initialized"}', file=server.stdin, flush=True)
            yield server
        finally:
            server.kill()


def ask(server, method, **params):
    request = {"jsonrpc": "2.0", "id": method, "method": method, "params": params}
    print(json.dumps(request), file=server.stdin, flush=True)
    return json.loads(server.stdout.readline())


def test_stdout_holds_only_the_protocol_and_the_server_ends_with_stdin(weakened):
    with greeted(weakened.path, "-c", NOISY, "mcp") as server:
        assert '"verdict":"block"' in ask(server, "tools/call", name="guard")["result"]["content"][0]["text"]
        rest, errors = server.communicate(timeout=120)
        assert (server.returncode, rest, errors) == (0, "", "own noise\nnoise of a child\n")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_the_server_while_stdin_is_open(tmp_path, number):
    with greeted(tmp_path, *COMMAND) as server:
        server.send_signal(number)
        assert (server.wait(120), server.stderr.read()) == (128 + number, "")


@pytest.mark.parametrize("option", ["--repo", "--app-repo"])
def test_a_missing_folder_is_bad_input(tmp_path, option):
    done = truegreen(tmp_path, "mcp", option, "absent", code=2)
    assert (done.stdout, f"{option} absent is not a folder" in done.stderr) == ("", True)


def test_without_the_extra_the_table_works_and_the_command_names_it(weakened):
    script = (
        "import sys; sys.modules['mcp'] = None\n"
        "from truegreen.mcp.tools import TOOLS; print(TOOLS['guard'].call({}, '.')['verdict'])\n"
        "from truegreen.cli.main import main; main()"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, "mcp"], cwd=weakened.path, capture_output=True, encoding="utf-8"
    )
    assert (done.returncode, done.stdout) == (2, "block\n")
    assert "truegreen[mcp]" in done.stderr
