"""Our own skills: their form, their commands, and the three ways to install them."""

import json
import os
import re
import shlex
import shutil
import subprocess
import tomllib
import zipfile
from pathlib import Path
from typing import get_args

import click
import pytest

from tests.hooks.shop import SPEC, STRONG, WEAK
from tests.skills.clients import run, session, text_of
from tests.skills.making import files_in, put
from tests.support.agent_clients import environment
from tests.support.commands import document, truegreen
from tests.support.example_shop import ROOT
from tests.support.model_server import ModelServer, say, use
from tests.support.repos import GitRepo
from truegreen.bundle import changelog
from truegreen.bundle.cases import Kind, read_cases, read_inputs
from truegreen.bundle.expectations import Expected
from truegreen.bundle.finding import shipped_skills
from truegreen.bundle.folder import Bundle
from truegreen.cli import main
from truegreen.core.tokens import tokens
from truegreen.skills.levels import body_of

SKILLS = {name: Bundle(folder) for name, folder in shipped_skills().items()}
ONLY_LOOK = ["e2e-failure-triage", "test-change-guard"]
PLAYWRIGHTS = {"--repeat-each", "--retries"}
each_skill = pytest.mark.parametrize("name", SKILLS)


def test_the_first_four_are_there():
    assert {*ONLY_LOOK, "e2e-test-repair", "skill-authoring"} <= SKILLS.keys()


def test_they_pass_our_own_lint_and_audit():
    linted = document(ROOT, "skill", "lint", "skills", "--fail-on=review")
    assert (linted["skills"], linted["verdict"]) == (len(SKILLS), "pass")
    assert document(ROOT, "skill", "audit", "skills")["findings"] == []


@each_skill
def test_each_is_short_and_has_a_version_a_changelog_and_every_kind_of_case(name):
    bundle = SKILLS[name]
    assert tokens(bundle.text("SKILL.md")) < 1_000
    assert changelog.entries(bundle)[bundle.front.version]
    assert re.search(r"(?s)## Steps.*## Self-check.*## Stop and hand over", body_of(bundle))
    cases = read_cases(bundle)[0]
    assert {case.kind for case in cases if case.mode == "tool"} == set(get_args(Kind))
    assert {case.expected.triggers for case in cases} == {True, False, None}


@each_skill
def test_its_tool_cases_pass(name, project):
    result = document(project, "skill", "eval", name)
    assert {(case["mode"] == "tool", case["status"]) for case in result["cases"]} == {
        (True, "passed"),
        (False, "not_run"),
    }


def unknown_words(text):
    """Of each `truegreen ...` and each lone flag in backticks. A lone flag is of a command on its page."""
    unknown, flags = [], {"--help"}
    spans = [" ".join(one.split()) for one in re.findall(r"`([^`]+)`", re.sub(r"(?s)```.*?```", "", text))]
    for span in (one for one in spans if one.startswith("truegreen ")):
        command, words = main.truegreen, shlex.split(span)[1:]
        while isinstance(command, click.Group) and words:
            command = command.commands.get(words.pop(0))
        try:
            if command is None:
                raise click.UsageError("no such command")
            flags |= {flag for parameter in command.params for flag in parameter.opts}
            command.make_context("truegreen", words)
        except click.UsageError:
            unknown.append(span)
    lone = [flag for span in spans if span.startswith("--") for flag in re.findall(r"--[\w-]+", span)]
    return unknown + [flag for flag in lone if flag not in flags | PLAYWRIGHTS]


@each_skill
def test_every_command_and_flag_that_it_mentions_exists(name):
    pages = [SKILLS[name].text(path) for path in SKILLS[name].files if path.endswith(".md")]
    assert "`truegreen " in SKILLS[name].text("SKILL.md")
    assert [word for text in pages for word in unknown_words(text)] == []


@pytest.mark.parametrize(
    "wrong",
    ["truegreen heal", "truegreen skill fix", "truegreen guard --fast", "truegreen trace T video", "--fast"],
)
def test_and_a_wrong_one_would_show(wrong):
    assert unknown_words(f"Run `truegreen guard`, or `{wrong}`.") == [wrong]


def test_the_flags_that_are_playwrights_are():
    runner = ROOT / "tests/diagnosis/runner/node_modules/@playwright/test/cli.js"
    told = subprocess.run(
        ["node", runner, "test", "--help"], capture_output=True, text=True, check=True
    ).stdout
    assert set(re.findall(r"--[\w-]+", told)) >= PLAYWRIGHTS


def test_the_format_that_authoring_teaches_is_the_one_that_is_read():
    bundle = SKILLS["skill-authoring"]
    text = bundle.text("references/evals.md")
    cases = read_inputs(bundle, re.search(r"(?s)```json\n(.*?)```", text)[1])
    assert [case.mode for case in cases] == ["tool", "agent", "trigger"]
    assert [word for word in (*Expected.__struct_fields__, *get_args(Kind)) if f"`{word}`" not in text] == []


def test_the_wheel_holds_them(tmp_path):
    uv = os.environ.get("UV") or shutil.which("uv") or ROOT / ".tools/bin/uv"
    subprocess.run([uv, "build", "--quiet", "--wheel", f"--out-dir={tmp_path}", ROOT], check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        names = set(wheel.namelist())
    assert {f"truegreen/shipped/{name}/{path}" for name, one in SKILLS.items() for path in one.files} <= names
    templates = files_in(ROOT / "src/truegreen/skills/templates")
    assert {f"truegreen/skills/templates/{path}" for path in templates if "__pycache__" not in path} <= names


def a_line_of(name):
    return next(line for line in body_of(SKILLS[name]).splitlines() if line.startswith("1. "))


def check_claude_lists_and_loads_them(project, home, prefix=""):
    model = session("claude", project, home, steps=[use("Skill", skill=prefix + name) for name in SKILLS])
    first = text_of(model.requests[0])
    for number, (name, bundle) in enumerate(SKILLS.items(), 1):
        assert f"- {prefix}{name}: {bundle.front.word('description')}" in first
        assert a_line_of(name) not in first
        assert a_line_of(name) in model.heard(number)


def check_codex_lists_and_loads_them(project, home):
    unasked = text_of(session("codex", project, home).requests[0])
    asked = text_of(session("codex", project, home, " ".join(f"${name}" for name in SKILLS)).requests[0])
    for name in SKILLS:
        assert f"{name}/SKILL.md" in unasked
        assert a_line_of(name) not in unasked
        assert a_line_of(name) in asked


@pytest.mark.parametrize("scope", ["project", "user"])
def test_after_skill_add_both_clients_list_and_load_them(project, home, scope):
    truegreen(project, "skill", "add", "--all", f"--scope={scope}")
    check_claude_lists_and_loads_them(project, home)
    check_codex_lists_and_loads_them(project, home)


@pytest.fixture
def published(tmp_path):
    """Our repository as an installer would get it, with the templates that must not be taken for skills."""
    repo = GitRepo.create(tmp_path / "truegreen")
    for folder in ("skills", ".claude-plugin", "src/truegreen/skills/templates"):
        shutil.copytree(ROOT / folder, repo.path / folder)
    repo.commit("Publish", {})
    return repo.path


def test_after_npx_skills_add_too(project, home, published):
    installer = [ROOT / ".tools/services/bin/node", ROOT / "tests/tools/node_modules/skills/bin/cli.mjs"]
    with ModelServer([]) as model:
        env = environment(home, model) | {"DISABLE_TELEMETRY": "1"}
        words = ["add", published, "--skill", "*", "--agent", "claude-code", "codex", "--yes"]
        subprocess.run([*installer, *words], cwd=project, env=env, check=True, timeout=120)
    assert sorted(path.name for path in (project / ".agents/skills").iterdir()) == sorted(SKILLS)
    check_claude_lists_and_loads_them(project, home)
    check_codex_lists_and_loads_them(project, home)


@pytest.fixture
def with_plugin(project, home, published):
    with ModelServer([]) as model:
        env = environment(home, model)
        run("claude", project, env, "plugin", "validate", published, "--strict")
        run("claude", project, env, "plugin", "marketplace", "add", published)
        run("claude", project, env, "plugin", "install", "truegreen@truegreen")
    return project


def test_the_plugin_brings_them_to_claude_code(with_plugin, home):
    check_claude_lists_and_loads_them(with_plugin, home, "truegreen:")
    seen = document(with_plugin, "skill", "list", "--client=claude")["skills"]
    assert [(one["name"], one["state"]) for one in seen] == [
        (f"truegreen:{name}", "listed") for name in SKILLS
    ]


def test_the_plugin_brings_the_guard(with_plugin, home):
    GitRepo(with_plugin).commit(
        "Test the cart", {"playwright.config.ts": "export default {};\n", SPEC: STRONG}
    )
    weaken = use("Bash", command=f"printf %s {shlex.quote(WEAK)} > {SPEC}")
    model = session(
        "claude", with_plugin, home, steps=[weaken, say("Green."), use("Bash", command=f"git restore {SPEC}")]
    )
    assert "your changes weaken the tests" in model.heard(2)


def test_which_is_silent_outside_a_repository(with_plugin, home, tmp_path):
    assert len(session("claude", put(tmp_path / "notes", {"a.txt": "a"}), home).requests) == 1


def test_the_plugin_has_the_version_of_the_package():
    """Claude Code updates a plugin only when this changes."""
    package = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert json.loads((ROOT / ".claude-plugin/plugin.json").read_text())["version"] == package["version"]


@pytest.mark.parametrize("name", [*ONLY_LOOK, "e2e-test-repair"])
@pytest.mark.parametrize("started_by", ["the agent", "the user"])
def test_a_skill_that_only_looks_takes_the_edit_tools_away(project, home, name, started_by):
    truegreen(put(project, {SPEC: STRONG}), "skill", "add", name)
    spec, new = str(project / SPEC), str(project / "new.txt")
    steps = [use("Skill", skill=name)] * (started_by == "the agent")
    steps += [use("Read", file_path=spec), use("Edit", file_path=spec, old_string=STRONG, new_string=WEAK)]
    steps += [use("Write", file_path=new, content="x")]
    session("claude", project, home, f"/{name} look" if started_by == "the user" else "Look.", steps)
    assert (Path(spec).read_text(), Path(new).exists()) == (
        (STRONG, False) if name in ONLY_LOOK else (WEAK, True)
    )


def test_init_installs_them_on_request(project):
    GitRepo(project).commit("Start", {"playwright.config.ts": "export default {};\n"})
    source = f"--source=https://git.example.com/truegreen.git@{'ab' * 20}"
    assert document(project, "init", source)["skills"] == []
    planned = truegreen(project, "init", source, "--skills", "--dry-run").stdout
    assert "would create the skill e2e-test-repair" in planned
    assert not (project / ".claude").exists()
    for action in ("create", "unchanged"):
        skills = document(project, "init", source, "--skills")["skills"]
        assert {one["name"]: one["action"] for one in skills} == dict.fromkeys(SKILLS, action)
    assert len(document(project, "skill", "verify")["copies"]) == 2 * len(SKILLS)
