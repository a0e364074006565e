"""What SwaggerForge and Schemathesis find on the same servers, and on each fault of the shop.

Every run has a new server, and one runs at a time, under `nice`. A fault is caught where a tool reports a
failure that it reports in none of its runs on the clean shop.
"""

import argparse
import base64
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import httpx
import servers
from installs import from_npm, from_pypi
from servers import Server
from shop.faults import FAULTS

SWAGGERFORGE, SCHEMATHESIS, SWAGGER2OPENAPI = "0.4.3", "4.32.5", "7.0.8"
SEED, EXAMPLES, CLEAN_RUNS = 1, 20, 3
# These can end the tool's own log-in, or the repository that it was given, so they run after all others.
LAST = {
    "kinto": r"^(POST|PUT|PATCH|DELETE) /accounts",
    "gitea": r"^(PATCH|DELETE) /(admin/users|repos/[^/]+)/[^/]+$|/(rename|transfer)$",
    "shop": r"^POST /auth/logout$",
}
# Gitea would contact another host for these.
NEVER = r"migrate|mirror|/hooks|/cron|/activitypub"
# Beside SwaggerForge's tests, which it leaves as they are: it orders them, and notes answers and results.
CONFTEST = """
import json, os, re, requests

def note(*row):
    with open("notes.jsonl", "a") as file:
        print(json.dumps(row), file=file)

def send(session, request, original=requests.Session.send, **options):
    response = original(session, request, **options)
    note("answer", request.method, request.url, response.status_code)
    return response

requests.Session.send = send

def pytest_collection_modifyitems(items):
    label = lambda item: item.function.__doc__.split(" - ")[0]
    items[:] = [item for item in items if not re.search(os.environ["NEVER"], label(item))]
    items.sort(key=lambda item: bool(re.search(os.environ["LAST"], label(item))))

def pytest_runtest_logreport(report):
    note("test", report.nodeid, report.passed)
"""


class Result(NamedTuple):
    # For Schemathesis, which leaves no suite, a test is a generated case that was sent.
    tests: int
    passing: int
    reached: set[str]
    failures: set[str]


class Installed(NamedTuple):
    swaggerforge: Path
    schemathesis: Path
    converter: Path


class Refused(Exception):
    """The tool cannot work with the document."""


Tool = Callable[[str, Server, Path], Result]


@cache
def installed() -> Installed:
    return Installed(
        from_pypi("swaggerforge", f"swaggerforge=={SWAGGERFORGE}", "pytest==9.2.0"),
        from_pypi("schemathesis", f"schemathesis=={SCHEMATHESIS}"),
        from_npm("swagger2openapi", SWAGGER2OPENAPI),
    )


def run(folder: Path, *command: str | Path, **variables: str) -> subprocess.CompletedProcess[str]:
    env = {"PATH": os.environ["PATH"], "HOME": str(folder), "PYTHONHASHSEED": str(SEED), **variables}
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, timeout=1800)


def lines_of(path: Path) -> list[Any]:
    with path.open() as file:
        return [json.loads(line) for line in file]


def document_of(server: Server) -> Any:
    return httpx.get(server.document_url, trust_env=False, timeout=60).raise_for_status().json()


def operations_of(server: Server) -> list[str]:
    paths = document_of(server)["paths"]
    return [f"{method.upper()} {path}" for path in paths for method in paths[path] if method != "parameters"]


def authorization(name: str, server: Server, username: str) -> str:
    """Signs the user up first, unless it is the administrator."""
    if name != "shop":
        return "Basic " + base64.b64encode(f"{username}:{server.password}".encode()).decode()
    account = {"username": username, "password": server.password}
    with httpx.Client(base_url=server.base_url, trust_env=False, timeout=60) as client:
        if username != server.username:
            client.post(
                "/auth/signup", json=account | {"email": f"{username}@example.org"}
            ).raise_for_status()
        return f"Bearer {client.post('/auth/login', json=account).raise_for_status().json()['access_token']}"


def swaggerforge(name: str, server: Server, folder: Path, *, add_basic: bool = False) -> Result:
    """As the administrator. It sends credentials only where a document asks for them, which Kinto's does
    not: `add_basic` puts that in."""
    programs = installed().swaggerforge
    document, spec = document_of(server), folder / "spec.json"
    if add_basic:
        document["securityDefinitions"] = {"basic": {"type": "basic"}}
        for method, path in map(str.split, operations_of(server)):
            document["paths"][path][method.lower()]["security"] = [{"basic": []}]
    spec.write_text(json.dumps(document))
    if "swagger" in document:
        converter = installed().converter
        run(folder, converter, "--patch", "--warnOnly", spec, "--outfile", spec).check_returncode()
    if name == "shop":
        auth = f'[auth.bearer]\ntoken = "{authorization(name, server, server.username).split()[1]}"'
    else:
        auth = f'[auth.basic]\nusername = "{server.username}"\npassword = "{server.password}"'
    (folder / "swaggerforge.toml").write_text(f'base_url = "{server.base_url}"\ntimeout = 30\n{auth}\n')
    generated = run(folder, programs / "swaggerforge", "generate", "--spec", spec.name)
    if generated.returncode:
        raise Refused(generated.stderr.partition("\n")[0].partition(" trying to")[0])
    (folder / "conftest.py").write_text(CONFTEST)
    run(folder, programs / "pytest", "--tb=no", "tests_generated", LAST=LAST[name], NEVER=NEVER)
    notes = lines_of(folder / "notes.jsonl")
    tests = {note[1] for note in notes if note[0] == "test"}
    failures = {note[1] for note in notes if note[0] == "test" and not note[2]}
    answered = {
        f"{note[1]} {note[2].removeprefix(server.base_url).partition('?')[0]}"
        for note in notes
        if note[0] == "answer" and 200 <= note[3] < 300
    }
    patterns = {one: re.sub(r"\\{.*?\\}", "[^/]+", re.escape(one)) for one in operations_of(server)}
    reached = {one for one in patterns if any(re.fullmatch(patterns[one], sent) for sent in answered)}
    return Result(len(tests), len(tests - failures), reached, failures)


def schemathesis_settings(name: str, server: Server, folder: Path) -> str:
    """It is given a bucket or a repository, as its warnings advise. On the shop, it has two customers for
    its check of ownership, and turns to the administrator where they are refused."""
    basic = f'[auth.basic]\nusername = "{server.username}"\npassword = "{server.password}"\n'
    if name == "kinto":
        return f'{basic}[parameters]\n"path.bucket_id" = "default"\n'
    if name == "gitea":
        fields, login = {"name": "given", "auto_init": True}, (server.username, server.password)
        with httpx.Client(base_url=server.base_url, auth=login, trust_env=False, timeout=60) as client:
            client.post("/user/repos", json=fields).raise_for_status()
        given = f'[parameters]\n"path.owner" = "{server.username}"\n"path.repo" = "given"\n'
        # Its other schemes, such as Sudo, would get made-up values.
        return f"{basic}{given}[generation]\nwith-security-parameters = false\n"
    users = [
        {
            "name": user,
            "fixedHeaders": [{"name": "Authorization", "value": authorization(name, server, user)}],
        }
        for user in ("ann", "bob", server.username)
    ]
    (folder / "users.json").write_text(json.dumps({"auth": users}))
    return '[auth.wfc]\npath = "users.json"\npeers = ["ann", "bob"]\n'


def schemathesis(name: str, server: Server, folder: Path) -> Result:
    """With all its phases and checks. A failure is a check, an operation and a status."""
    program = installed().schemathesis / "schemathesis"
    (folder / "schemathesis.toml").write_text(schemathesis_settings(name, server, folder))
    operations, report = operations_of(server), folder / "events.ndjson"
    flags = f"""--url {server.base_url} --checks all --seed {SEED} --max-examples {EXAMPLES} --no-shrink
        --continue-on-failure --generation-database none --suppress-health-check all""".split()
    tests, failing, reached, failures = 0, 0, set[str](), set[str]()
    for only in (
        ("--exclude-name-regex", f"{NEVER}|{LAST[name]}"),
        ("--exclude-name-regex", NEVER, "--include-name-regex", LAST[name]),
    ):
        done = run(folder, program, "run", server.document_url, *flags, *only, "--report-ndjson-path", report)
        recorders = [
            one["ScenarioFinished"]["recorder"] for one in lines_of(report) if "ScenarioFinished" in one
        ]
        if done.returncode > 1 or not recorders:
            raise RuntimeError(done.stdout + done.stderr)
        for recorder in recorders:
            for key, sent in recorder.get("interactions", {}).items():
                case = recorder["cases"][key]["value"]
                operation = f"{case['method'].upper()} {case['path']}"
                status = (sent.get("response") or {}).get("status_code", 0)
                checks = recorder.get("checks", {}).get(key, [])
                failed = {
                    f"{one['name']}: {operation} {status}" for one in checks if one["status"] == "failure"
                }
                tests, failing, failures = tests + 1, failing + bool(failed), failures | failed
                if 200 <= status < 300 and operation in operations:
                    reached.add(operation)
    return Result(tests, tests - failing, reached, failures)


def attempt(tool: Tool, name: str, fault: str | None = None) -> tuple[Result, int, float]:
    """Also the number of operations, and the seconds without the server's start."""
    running = servers.shop(fault) if fault else servers.SERVERS[name]()
    with running as server, tempfile.TemporaryDirectory() as folder:
        count, start = len(operations_of(server)), time.monotonic()
        return tool(name, server, Path(folder)), count, time.monotonic() - start


def print_server(title: str, tool: Tool, name: str) -> None:
    try:
        result, count, seconds = attempt(tool, name)
    except Refused as refusal:
        print(f"{title} on {name}: writes nothing. {refusal}")
        return
    print(
        f"{title} on {name}: {result.passing} of {result.tests} tests pass, {len(result.failures)} distinct "
        f"failures, {len(result.reached)} of {count} operations answered 2xx, {seconds:.0f} s"
    )


def print_faults(title: str, tool: Tool, show: bool) -> None:
    start = time.monotonic()
    clean = [attempt(tool, "shop")[0].failures for _ in range(CLEAN_RUNS)]
    known, caught = set[str]().union(*clean), Counter[str]()
    for name, fault in FAULTS.items():
        new = attempt(tool, "shop", name)[0].failures - known
        caught[fault.kind] += bool(new)
        if show:
            print(f"  {name}: {'; '.join(sorted(new)) or 'missed'}")
    kinds = Counter(fault.kind for fault in FAULTS.values())
    print(
        f"{title} catches {caught.total()} of {len(FAULTS)} faults, {time.monotonic() - start:.0f} s in all"
    )
    print("  " + ", ".join(f"{kind} {caught[kind]} of {count}" for kind, count in kinds.items()))
    print(f"  distinct failures on the clean shop: {[len(one) for one in clean]}, together {len(known)}")


def main() -> None:
    tools: dict[str, tuple[str, Tool]] = {
        "swaggerforge": (f"SwaggerForge {SWAGGERFORGE}", swaggerforge),
        "schemathesis": (f"Schemathesis {SCHEMATHESIS}", schemathesis),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tools", nargs="+", choices=tools, default=list(tools))
    parser.add_argument("--on", nargs="+", choices=[*LAST, "faults"], default=[*LAST, "faults"])
    parser.add_argument("--show", action="store_true", help="name each fault, with the failures it brought")
    options = parser.parse_args()
    os.nice(10)
    # Before any clock starts.
    installed()
    sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
    print(f"One run at a time, under nice. Schemathesis: seed {SEED}, {EXAMPLES} examples an operation.")
    for title, tool in (tools[key] for key in options.tools):
        for name in options.on:
            if name == "faults":
                print_faults(title, tool, options.show)
            else:
                print_server(title, tool, name)
            if (tool, name) == (swaggerforge, "kinto"):
                print_server(
                    f"{title}, with Basic added to the document,", partial(swaggerforge, add_basic=True), name
                )


if __name__ == "__main__":
    main()
