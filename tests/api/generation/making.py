"""Small documents, and suites generated from them."""

import json
import os
import re
import subprocess
import sys
from xml.etree import ElementTree

from tests.support.commands import document
from tests.support.example_shop import ROOT

MODULES = ROOT / "tests/api/runner/node_modules"
TEXT, NUMBER = {"type": "string"}, {"type": "integer"}
BEARER = {"type": "http", "scheme": "bearer"}


def fields(*required, **optional_and_typed):
    """`fields("name", size=NUMBER)` needs a name, which is text unless it is given a type too."""
    properties = dict.fromkeys(required, TEXT) | optional_and_typed
    return {"type": "object", "required": list(required), "properties": properties}


def content(schema):
    return {"content": {"application/json": {"schema": schema}}}


def operation(*statuses, takes=None, gives=None, **more):
    responses = {str(one): {"description": ""} for one in statuses or [200]}
    if gives:
        responses[next(iter(responses))] |= content(gives)
    return {"responses": responses, **({"requestBody": content(takes)} if takes else {}), **more}


def openapi(operations, scheme=None, **schemas):
    paths = {}
    for key, one in operations.items():
        method, path = key.split(" ", 1)
        paths.setdefault(path, {})[method.lower()] = one
    found = {"openapi": "3.1.0", "info": {"title": "T", "version": "1"}, "paths": paths}
    found |= {"servers": [{"url": "http://localhost:1"}], "components": {"schemas": schemas}}
    if scheme:
        found["components"]["securitySchemes"] = {"main": scheme}
        found["security"] = [{"main": []}]
    return found


def with_users(operations, **schemas):
    flow = {
        "POST /signup": operation(
            201, takes=fields("username", "password"), gives=fields("id", id=NUMBER), security=[]
        ),
        "POST /login": operation(takes=fields("username", "password"), gives=fields("token"), security=[]),
    }
    return openapi(flow | operations, BEARER, **schemas)


def generate(folder, source, *words, settings=None, framework="pytest"):
    folder.mkdir(exist_ok=True)
    if isinstance(source, dict):
        (folder / "openapi.json").write_text(json.dumps(source))
        source = "openapi.json"
    if settings is not None:
        (folder / "truegreen.toml").write_text(settings, encoding="utf-8")
    if framework == "playwright" and not (folder / "node_modules").exists():
        (folder / "node_modules").symlink_to(MODULES)
    return document(folder, "api", "generate", source, f"--framework={framework}", *words)


def plan_of(report, key):
    return next(one for one in report["operations"] if one["operation"] == key)


def run(folder, *words, **variables):
    """What went wrong in each test, by its name: nothing for one that passed."""
    report = folder / "junit.xml"
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "--tb=short",
        "-p",
        "no:playwright",
        f"--junitxml={report}",
    ]
    if (folder / "node_modules").exists():
        command = [MODULES / ".bin/playwright", "test", "--reporter=junit", "--trace=off", "--workers=1"]
    env = {key: one for key, one in os.environ.items() if not re.match("API_|PYTEST_", key)}
    env |= {"PLAYWRIGHT_JUNIT_OUTPUT_FILE": str(report), **variables}
    done = subprocess.run([*command, *words], cwd=folder, env=env, capture_output=True, text=True)
    cases = list(ElementTree.parse(report).iter("testcase"))
    assert cases, done.stdout + done.stderr
    return {
        f"{case.get('classname')} {case.get('name')}": " ".join(
            f"{one.tag}: {one.get('message')} {one.text}"
            for one in case
            if one.tag in ("failure", "error", "skipped")
        )
        for case in cases
    }


def failures(outcomes):
    return {name: problem for name, problem in outcomes.items() if problem}


def lint(folder):
    """What the linters complain of."""
    commands = [[sys.executable, "-m", "ruff", "check", "--isolated", "--extend-select=E4,E7,F,I,B,UP"]]
    if (folder / "node_modules").exists():
        commands = [[MODULES / ".bin/tsc", "--strict"], [MODULES / ".bin/eslint"]]
    done = [subprocess.run(one, cwd=folder, capture_output=True, text=True) for one in commands]
    return "".join(one.stdout + one.stderr for one in done if one.returncode)
