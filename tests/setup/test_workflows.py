"""The workflows that `init` writes: their linters, and their steps in order on the example shop."""

import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest
import yaml

from tests.setup.runners.github import Actions
from tests.setup.runners.gitlab import Pipeline, jobs_in
from tests.setup.runners.machine import logs, results
from tests.support.commands import truegreen
from tests.support.example_shop import ROOT, ExampleShop
from tests.support.forges.github import GitHub
from tests.support.forges.gitlab import GitLab
from tests.support.repos import GitRepo
from tests.support.services import PROGRAMS, program
from truegreen.setup.workflows import AGENT_PACKAGES, GITLAB_OURS

MAIN, GUARD = ".github/workflows/truegreen.yml", ".github/workflows/truegreen-guard.yml"
SOURCE = f"--source=https://git.example.com/tools/truegreen.git@{'0' * 40}"
SCRIPTS = Path(sysconfig.get_path("scripts"))
CONFIG = "export default { use: { trace: 'on-first-retry' } };\n"
PROJECTS = {
    "npm": ({"playwright.config.ts": CONFIG, "package-lock.json": "{}"}, []),
    "a folder of a pnpm workspace": (
        {"apps/web e2e/playwright.ci.config.ts": CONFIG, "pnpm-lock.yaml": "", ".nvmrc": "v24.1.0\n"},
        ["--shards=3", "--agent=claude"],
    ),
    "yarn": ({"playwright.config.js": CONFIG, "yarn.lock": "__metadata:\n"}, ["--agent=codex"]),
    "pytest": (
        {"requirements/dev.txt": "pytest-playwright\n", "requirements-dev.txt": "pytest-playwright\n"},
        ["--agent=claude"],
    ),
    "pytest with uv": (
        {
            "e2e/pyproject.toml": 'dependencies = ["pytest-playwright"]',
            "e2e/uv.lock": "",
            "e2e/.python-version": "3.12",
        },
        [],
    ),
}


def check(folder, *words, given=None):
    done = subprocess.run(words, cwd=folder, input=given, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("project", PROJECTS)
def test_the_workflows_pass_their_linters(git_repo, project):
    files, words = PROJECTS[project]
    git_repo.commit("Start", files)
    for ci in ("github", "gitlab"):
        truegreen(git_repo.path, "init", f"--ci={ci}", SOURCE, *words)
    check(git_repo.path, program("actionlint"), f"-shellcheck={PROGRAMS / 'shellcheck'}", MAIN, GUARD)
    check(
        git_repo.path,
        SCRIPTS / "zizmor",
        "--offline",
        "--persona=pedantic",
        "--strict-collection",
        MAIN,
        GUARD,
    )
    schema = ("--builtin-schema=vendor.gitlab-ci", "--data-transform=gitlab-ci")
    check(git_repo.path, SCRIPTS / "check-jsonschema", *schema, ".gitlab-ci.yml", GITLAB_OURS)
    for job in jobs_in((git_repo.path / GITLAB_OURS).read_text()).values():
        check(
            git_repo.path,
            program("shellcheck"),
            "--shell=bash",
            "--exclude=SC2164",
            "-",
            given="\n".join(job["lines"]),
        )


def test_only_the_job_that_publishes_can_write_and_the_tests_get_no_secret(git_repo):
    git_repo.commit("Start", PROJECTS["npm"][0])
    truegreen(git_repo.path, "init", SOURCE, "--agent=claude")
    main, guard = (yaml.safe_load((git_repo.path / file).read_text()) for file in (MAIN, GUARD))
    jobs = main["jobs"] | guard["jobs"]
    assert [name for name, job in jobs.items() if "write" in job["permissions"].values()] == ["publish"]
    assert [name for name, job in jobs.items() if "secrets." in str(job)] == ["record", "diagnose", "publish"]
    assert [name for name, job in jobs.items() if "npm " in str(job)] == ["test", "diagnose"]
    assert [step["name"] for step in jobs["diagnose"]["steps"] if "secrets." in str(step)] == [
        "Diagnose and propose"
    ]
    assert (main["permissions"], guard["permissions"], "pull_request_target" in str([main, guard])) == (
        {},
        {},
        False,
    )


@pytest.mark.parametrize("agent", AGENT_PACKAGES)
def test_the_agents_step_installs_the_release_that_we_test(git_repo, tmp_path, agent):
    git_repo.commit("Start", PROJECTS["npm"][0])
    truegreen(git_repo.path, "init", SOURCE, f"--agent={agent}")
    steps = yaml.safe_load((git_repo.path / MAIN).read_text())["jobs"]["diagnose"]["steps"]
    (script,) = (step["run"] for step in steps if step.get("name") == "Install the agent")
    check(tmp_path, "env", f"RUNNER_TEMP={tmp_path}", f"GITHUB_PATH={tmp_path}/path", "bash", "-ec", script)
    installed = Path((tmp_path / "path").read_text().strip(), agent)
    env = {"HOME": str(tmp_path), "PATH": str(Path(shutil.which("node")).parent)}
    name, _, version = AGENT_PACKAGES[agent].rpartition("@")
    assert version in subprocess.run([installed, "--version"], env=env, capture_output=True, text=True).stdout
    assert f'"{name}": "{version}"' in (ROOT / "tests/tools/package.json").read_text()
    shutil.rmtree(tmp_path / "agent")


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """This working tree as a git repository of its own, which the install line really installs."""
    repo = GitRepo.create(tmp_path_factory.mktemp("source"))
    for folder in ("src", "skills"):
        shutil.copytree(ROOT / folder, repo.path / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, repo.path)
    return f"--source={repo.path.as_uri()}@{repo.commit('Release')}"


def weaken_a_test(shop):
    return shop.land("Expect less", "e2e/constants.ts", "$4.95", "$59.50", branch="feature")


def test_the_github_workflows_run_in_order_on_the_example_shop(tmp_path, source):
    with GitHub(tmp_path) as site:
        shop = ExampleShop(tmp_path, site)
        truegreen(shop.path, "init", "--ci=github", "--shards=2", source)
        actions = Actions(shop, tmp_path / "runner")
        green = shop.land("Open the shop")
        jobs = actions.play(MAIN, green)
        assert list(results(jobs).values()) == ["success", "success", "skipped", "success"], logs(jobs)
        assert "19 passed. Shards: 1/2, 2/2." in jobs["record"].log

        bug = shop.land_a_rename_and_a_bug()
        jobs = actions.play(MAIN, bug, "schedule")
        assert list(results(jobs).values()) == ["failure", "success", "success", "success"], logs(jobs)
        (issue,), (pull,) = site.issues(), site.pulls()
        assert (bug in issue.body, pull.labels, f"at {green[:8]}" in issue.body) == (
            True,
            ["truegreen"],
            True,
        )
        assert ("App regression" in jobs["diagnose"].summary, pull.url in jobs["publish"].summary) == (
            True,
            True,
        )
        assert [name for name, job in jobs.items() if site.token in job.variables.values()] == ["publish"]

        change = {
            "github__event__pull_request__base__sha": bug,
            "github__event__pull_request__head__sha": weaken_a_test(shop),
        }
        label, other = ({"github__event__label__name": one} for one in ("truegreen-accept", "ui"))
        guards = [
            actions.play(GUARD, bug, "pull_request", github__event__action=action, **change, **more)["guard"]
            for action, more in (("synchronize", {}), ("labeled", label), ("labeled", other))
        ]
        assert [one.result for one in guards] == ["failure", "success", "failure"], guards[1].log
        assert ("::error" in guards[0].log, "A maintainer set the label" in guards[1].summary) == (True, True)


def test_nothing_is_published_for_a_fork(git_repo, tmp_path, monkeypatch):
    git_repo.commit("Start", PROJECTS["npm"][0])
    for ci in ("github", "gitlab"):
        truegreen(git_repo.path, "init", f"--ci={ci}", SOURCE)
    monkeypatch.setattr(Actions, "_job", lambda *_: True)
    monkeypatch.setattr(Pipeline, "_job", lambda *_: True)
    with GitHub(tmp_path) as site:
        git_repo.site, git_repo.env = site, {"PATH": ""}
        actions, pipeline = Actions(git_repo, tmp_path / "a"), Pipeline(git_repo, tmp_path / "b")
        heads = [
            {"github__event__pull_request__head__repo__full_name": name}
            for name in (site.path, "stranger/shop")
        ]
        assert [actions.play(MAIN, "", "pull_request", **one)["publish"].result for one in heads] == [
            "success",
            "skipped",
        ]
        request = {"CI_MERGE_REQUEST_IID": "1", "CI_MERGE_REQUEST_PROJECT_ID": "5", "CI_COMMIT_BRANCH": ""}
        own, fork = (
            pipeline.play(GITLAB_OURS, "", **request, CI_MERGE_REQUEST_SOURCE_PROJECT_ID=one) for one in "56"
        )
        assert (len(own), list(fork)) == (5, ["truegreen:test", "truegreen:guard"])


def test_the_gitlab_pipeline_runs_in_order_on_the_example_shop(tmp_path, source, postgres):
    """With its history in PostgreSQL, where the GitHub test has it in the cache."""
    with GitLab(tmp_path) as site:
        shop = ExampleShop(tmp_path, site)
        truegreen(shop.path, "init", "--ci=gitlab", source)
        pipeline = Pipeline(shop, tmp_path / "runner")
        scoped = {
            "TRUEGREEN_TOKEN": ("truegreen/forge", site.token),
            "TRUEGREEN_HISTORY_URL": ("truegreen/*", postgres.new_database()),
        }
        green = shop.land("Open the shop")
        jobs = pipeline.play(GITLAB_OURS, green, scoped)
        assert list(results(jobs).values()) == ["success", "success", "skipped", "success"], logs(jobs)

        bug = shop.land_a_rename_and_a_bug()
        jobs = pipeline.play(GITLAB_OURS, bug, scoped)
        assert list(results(jobs).values()) == ["failure", "success", "success", "success"], logs(jobs)
        (issue,), (pull,) = site.issues(), site.pulls()
        assert (bug in issue.body, pull.labels, f"at {green[:8]}" in issue.body) == (
            True,
            ["truegreen"],
            True,
        )
        assert ("App regression" in jobs["truegreen:diagnose"].log, pipeline.cache.exists()) == (True, False)
        assert [name for name, job in jobs.items() if site.token in job.variables.values()] == [
            "truegreen:record",
            "truegreen:publish",
        ]

        request = {
            "CI_MERGE_REQUEST_IID": "1",
            "CI_MERGE_REQUEST_DIFF_BASE_SHA": bug,
            "only": "truegreen:guard",
        }
        head = weaken_a_test(shop)
        guards = [
            pipeline.play(GITLAB_OURS, head, **request, CI_MERGE_REQUEST_LABELS=one)
            for one in ("ui", "ui,truegreen-accept")
        ]
        assert [one["truegreen:guard"].result for one in guards] == ["failure", "success"]
