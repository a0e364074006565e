"""What `init` finds, offers and writes."""

import json
import os
import subprocess
import sys

import pytest
import yaml

from tests.support.commands import document, truegreen
from tests.support.example_shop import ROOT
from truegreen.setup import source

MAIN, GUARD = ".github/workflows/truegreen.yml", ".github/workflows/truegreen-guard.yml"
SHA = "ab" * 20
SOURCE = f"--source=https://git.example.com/tools/truegreen.git@{SHA}"
CONFIG = "playwright.config.ts"
GOOD = (ROOT / "examples/shop" / CONFIG).read_text()
JSON, HTML = "['json', { outputFile: 'results.json' }]", "['html', { open: 'never' }]"
ALL = f"reporter: [['list'], {JSON}, {HTML}]"
RECORDS = "trace: 'retain-on-failure', screenshot: 'only-on-failure'"
EDITS = {
    "as Playwright scaffolds it": (
        "export default defineConfig({\n  reporter: 'html',\n  use: {\n    // baseURL: 'x',\n"
        "    trace: 'on-first-retry', // see the docs\n  },\n});\n",
        f"export default defineConfig({{\n  reporter: [['html'], {JSON}],\n  use: {{\n    // baseURL: 'x',\n"
        "    trace: 'retain-on-failure', // see the docs\n    screenshot: 'only-on-failure',\n  },\n});\n",
    ),
    "empty": ("export default {};\n", f"export default {{ use: {{ {RECORDS} }}, {ALL} }};\n"),
    "in a variable, with no last comma": (
        "const config: Config = {\n\ttimeout: 5 // short\n} satisfies X;\nexport default config;\n",
        f"const config: Config = {{\n\ttimeout: 5, // short\n\tuse: {{ {RECORDS} }},\n\t{ALL}\n}} satisfies "
        "X;\nexport default config;\n",
    ),
    "CommonJS with double quotes and a condition": (
        'module.exports = { reporter: process.env.CI ? "dot" : [["html"]], '
        'use: { trace: "on", screenshot: { mode: "on", fullPage: true } } };',
        f"module.exports = {{ reporter: process.env.CI ? [['dot'], {JSON}, {HTML}] : [['html'], {JSON}], "
        f"use: {{ trace: 'retain-on-failure', "
        "screenshot: { mode: 'only-on-failure', fullPage: true } } };".replace("'", '"'),
    ),
    "turned off in a project": (
        f"export default {{ {ALL}, use: {{ {RECORDS} }}, projects: [{{ name: 'a', use: {{ trace: 'off' }} "
        "}] };",
        f"export default {{ {ALL}, use: {{ {RECORDS} }}, projects: [{{ name: 'a', use: "
        f"{{ trace: 'retain-on-failure' }} }}] }};",
    ),
    "spread from a base": (
        f"import base from './base';\nexport default {{ ...base, {ALL} }};",
        f"import base from './base';\nexport default {{ ...base, {ALL}, use: {{ ...base.use, {RECORDS} }} "
        "};",
    ),
    "in shorthand": (
        "const use = { baseURL: '/' }, reporter = [['dot']];\nexport default { use, reporter };",
        f"const use = {{ baseURL: '/' }}, reporter = [['dot']];\nexport default {{ use: {{ ...use, "
        f"{RECORDS} }}, reporter: [...reporter, {JSON}, {HTML}] }};",
    ),
}


def init(repo, *words):
    return document(repo.path, "init", SOURCE, *words)


def actions(outcome):
    return {one["path"]: one["action"] for one in outcome["changes"]}


def files(repo):
    return {
        path: (path.read_bytes(), path.stat().st_mtime_ns) for path in repo.path.rglob("*") if path.is_file()
    }


@pytest.mark.parametrize("words", [[], ["--ci=gitlab", "--hooks", "--apply-edits"]])
def test_running_it_twice_changes_nothing(git_repo, words):
    git_repo.write({CONFIG: EDITS["empty"][0]})
    init(git_repo, *words)
    before = files(git_repo)
    assert set(actions(init(git_repo, *words)).values()) <= {"unchanged", "offer"}
    assert files(git_repo) == before


def test_applying_the_edits_later_ends_as_applying_them_at_once(git_repo):
    git_repo.write({CONFIG: EDITS["empty"][0]})
    init(git_repo)
    assert "Nothing to write" not in truegreen(git_repo.path, "init", SOURCE).stdout
    assert actions(init(git_repo, "--apply-edits"))[MAIN] == "edit"
    assert set(actions(init(git_repo)).values()) == {"unchanged"}


def test_it_never_overwrites_and_a_dry_run_writes_nothing(git_repo):
    git_repo.write({CONFIG: EDITS["empty"][0], MAIN: "name: mine\n", ".claude/settings.json": "{}"})
    before = files(git_repo)
    shown = truegreen(git_repo.path, "init", SOURCE, "--hooks", "--dry-run", "--apply-edits").stdout
    assert (
        files(git_repo),
        f"would create {GUARD}" in shown,
        "truegreen guard" in shown,
        "-name: mine" in shown,
    ) == (before, True, True, True)
    done = actions(init(git_repo, "--hooks"))
    assert [done[path] for path in (CONFIG, MAIN, GUARD, ".claude/settings.json")] == [
        "offer",
        "keep",
        "create",
        "offer",
    ]
    assert files(git_repo).items() >= before.items()


@pytest.mark.parametrize("name", EDITS)
def test_the_exact_edit_of_a_config(git_repo, name):
    old, new = EDITS[name]
    git_repo.write({CONFIG: old, "base.ts": "export default { use: { baseURL: '/' } };"})
    offered = init(git_repo, "--dry-run")["changes"][0]
    assert (offered["action"], offered["content"]) == ("offer", new)
    init(git_repo, "--apply-edits")
    assert ((git_repo.path / CONFIG).read_text(), actions(init(git_repo))[CONFIG]) == (new, "unchanged")


def test_an_edit_keeps_a_windows_files_form(git_repo):
    old, new = (
        ("\ufeff// żółć\n" + text).replace("\n", "\r\n").encode()
        for text in EDITS["as Playwright scaffolds it"]
    )
    git_repo.write({CONFIG: old})
    init(git_repo, "--apply-edits")
    assert (git_repo.path / CONFIG).read_bytes() == new


@pytest.mark.parametrize(
    "config",
    [
        GOOD,
        "import base from './base';\nexport default defineConfig(base, { timeout: 5 });",
        f"const ci = !!process.env.CI;\nexport default {{ reporter: [['html'], ...(ci ? [{JSON}] : [])], "
        f"use: {{ {RECORDS} }} }};",
        f"export default {{ {ALL}, use: "
        f"{{ screenshot: 'only-on-failure', trace: !process.env.CI ? 'off' : 'retain-on-failure' }} }};",
    ],
)
def test_a_config_that_is_right_in_ci_needs_no_edit(git_repo, config):
    git_repo.write({CONFIG: config, "base.ts": GOOD})
    assert actions(init(git_repo))[CONFIG] == "unchanged"
    assert "--reporter" not in (git_repo.path / MAIN).read_text()


def test_where_no_edit_is_sure_it_says_what_is_needed_and_the_workflow_makes_up_for_it(git_repo):
    git_repo.write({CONFIG: "import { preset } from '@acme/e2e';\nexport default preset();"})
    outcome = init(git_repo, "--apply-edits", "--ci=github")
    assert (CONFIG in actions(outcome), "the json reporter" in outcome["warnings"][0]) == (False, True)
    assert "--trace=retain-on-failure --reporter=list,json,html" in (git_repo.path / MAIN).read_text()


@pytest.mark.parametrize(
    ("remote", "path"),
    [("git@github.com:team/shop.git", MAIN), ("https://gitlab.example.com/a/b/shop", ".gitlab-ci.yml")],
)
def test_the_remote_chooses_the_ci(git_repo, remote, path):
    git_repo.commit("Start", {CONFIG: GOOD})
    git_repo.git("remote", "add", "origin", remote)
    outcome = init(git_repo)
    assert (actions(outcome)[path], outcome["warnings"]) == ("create", [])


def test_an_existing_pipeline_is_offered_an_include_and_keeps_its_stages(git_repo):
    old = "stages: [build, verify e2e]\ninclude:\n  # shared\n  - project: a/b\n    file: c.yml\n"
    git_repo.write({CONFIG: GOOD, ".gitlab-ci.yml": old})
    init(git_repo, "--apply-edits")
    assert yaml.safe_load((git_repo.path / ".gitlab-ci.yml").read_text())["include"] == [
        {"local": ".gitlab/truegreen.gitlab-ci.yml"},
        {"project": "a/b", "file": "c.yml"},
    ]
    assert 'stage: "verify e2e"' in (git_repo.path / ".gitlab/truegreen.gitlab-ci.yml").read_text()
    assert "merge_request_event" in str(
        yaml.safe_load((git_repo.path / ".gitlab-ci.yml").read_text())["workflow"]
    )
    git_repo.write({".gitlab-ci.yml": "workflow:\n  rules: [if: $CI_COMMIT_BRANCH]\n"})
    assert "do not name merge requests" in init(git_repo)["warnings"][0]
    git_repo.write({".gitlab-ci.yml": "include: other.yml\n"})
    assert "by hand" in init(git_repo, "--apply-edits")["warnings"][0]


def test_the_hooks_join_those_that_are_there_and_work(git_repo):
    theirs = {"model": "opus", "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "say done"}]}]}}
    spec = (
        "import { test, expect } from '@playwright/test';\ntest('a', async () => { expect(f()).toBe(1); });\n"
    )
    hook = "repos:\n- repo: local\n  hooks: [{id: mine, name: mine, entry: 'true', language: system}]\n"
    git_repo.write(
        {
            CONFIG: GOOD,
            ".claude/settings.json": json.dumps(theirs),
            ".pre-commit-config.yaml": hook,
            "e2e/a.spec.ts": spec,
        }
    )
    init(git_repo, "--hooks", "--apply-edits")
    settings = json.loads((git_repo.path / ".claude/settings.json").read_text())
    commands = {
        name: [one["hooks"][0]["command"] for one in many] for name, many in settings["hooks"].items()
    }
    ours = "truegreen guard --hook claude"
    assert (settings["model"], commands) == ("opus", {"Stop": ["say done", ours], "SessionStart": [ours]})
    git_repo.commit("Start")
    git_repo.write({"e2e/a.spec.ts": spec.replace("toBe(1)", "toBe(2)")})
    git_repo.git("add", "--all")
    env = os.environ | {
        "PRE_COMMIT_HOME": str(git_repo.path.parent / "home"),
        "PATH": f"{os.path.dirname(sys.executable)}:{os.environ['PATH']}",
    }
    done = subprocess.run(
        [sys.executable, "-m", "pre_commit", "run"],
        cwd=git_repo.path,
        env=env,
        capture_output=True,
        text=True,
    )
    assert (done.returncode, "GRD-001" in done.stdout, "mine" in done.stdout) == (1, True, True)


@pytest.mark.parametrize(
    ("noted", "wanted"),
    [
        (
            {"url": "https://ada:secret@git.example.com/t/g.git", "vcs_info": {"commit_id": SHA}},
            f"git+https://git.example.com/t/g.git@{SHA}",
        ),
        (
            {"url": "ssh://git@github.com/t/g", "vcs_info": {"commit_id": SHA}},
            f"git+https://github.com/t/g.git@{SHA}",
        ),
        ({"url": "file:///wheels/truegreen.whl", "archive_info": {}}, "${{ vars.TRUEGREEN_SOURCE }}"),
        (
            {"url": "file://localhost/srv/g", "vcs_info": {"commit_id": SHA}},
            f"git+file://localhost/srv/g@{SHA}",
        ),
        ({"dir_info": {}}, "git+https://git.example.com/t/clone.git@{head}"),
    ],
)
def test_the_install_line_is_pinned_to_where_this_truegreen_came_from(git_repo, monkeypatch, noted, wanted):
    head = git_repo.commit("Start", {CONFIG: GOOD})
    git_repo.git("remote", "add", "origin", "git@git.example.com:t/clone.git")
    text = json.dumps({"url": git_repo.path.as_uri()} | noted)
    monkeypatch.setattr(
        source.metadata, "distribution", lambda _: type("Found", (), {"read_text": lambda _: text})
    )
    truegreen(git_repo.path, "init")
    assert yaml.safe_load((git_repo.path / MAIN).read_text())["env"]["TRUEGREEN_SOURCE"] == wanted.replace(
        "{head}", head
    )


@pytest.mark.parametrize(
    ("given", "words", "told"),
    [
        ({}, [], "Found no Playwright config"),
        ({f"a/{CONFIG}": GOOD, f"b/{CONFIG}": GOOD}, [], "several suites"),
        ({CONFIG: GOOD}, ["--source=https://example.com/t.git@main"], "full commit hash"),
        ({CONFIG: GOOD}, [f"--source=https://token@example.com/t.git@{SHA}"], "no credentials"),
        ({f"${{{{ x }}}}/{CONFIG}": GOOD}, [], "read as code"),
        ({"requirements.txt": "pytest-playwright"}, ["--shards=2"], "no shards"),
    ],
)
def test_what_cannot_be_set_up_is_refused_before_any_write(git_repo, given, words, told):
    git_repo.write(given)
    assert told in truegreen(git_repo.path, "init", SOURCE, *words, code=2).stderr
    assert not (git_repo.path / ".github").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")
@pytest.mark.parametrize(("answer", "is_written"), [(b"n\n", False), (b"\n", True)])
def test_on_a_terminal_it_shows_the_files_and_asks(git_repo, answer, is_written):
    git_repo.write({CONFIG: GOOD})
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "truegreen", "init", SOURCE]
    with subprocess.Popen(command, cwd=git_repo.path, stdin=theirs, stdout=theirs, stderr=theirs):
        shown = b""
        while b"[Y/n]" not in shown:
            shown += os.read(ours, 65_536)
        assert (b"workflow_dispatch" in shown, (git_repo.path / MAIN).exists()) == (True, False)
        os.write(ours, answer)
    os.close(ours)
    os.close(theirs)
    assert (git_repo.path / MAIN).exists() == is_written


def test_a_config_of_any_name_can_be_named(git_repo):
    git_repo.write({"settings/e2e.ts": GOOD})
    assert actions(init(git_repo, "--config=settings/e2e.ts"))["settings/e2e.ts"] == "unchanged"
    assert "--config=e2e.ts" in (git_repo.path / MAIN).read_text()
