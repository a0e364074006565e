"""The hook as the real pre-commit installs it, run by real commits."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.hooks.shop import SPEC, STRICTER, STRONG, WEAK
from tests.support.repos import GitRepo

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    """The working tree's package as a repository. pre-commit keeps its environment beside it."""
    repo = GitRepo.create(tmp_path_factory.mktemp("pre-commit") / "truegreen")
    for folder in ("src", "skills"):
        shutil.copytree(ROOT / folder, repo.path / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in (".pre-commit-hooks.yaml", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, repo.path)
    repo.commit("Release")
    return repo


@pytest.fixture
def commit(shop, published):
    """Runs `git commit`, and returns whether a commit was made and what was printed."""
    source = {"repo": str(published.path), "rev": published.git("rev-parse", "HEAD")}
    config = {"repos": [source | {"hooks": [{"id": "truegreen-guard"}]}]}
    shop.commit("Add the hook", {".pre-commit-config.yaml": json.dumps(config)})
    env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")} | {
        "GIT_CONFIG_GLOBAL": os.devnull,
        "GIT_CONFIG_NOSYSTEM": "1",
        "PRE_COMMIT_HOME": str(published.path.parent / "store"),
        "VIRTUALENV_OVERRIDE_APP_DATA": str(published.path.parent / "virtualenv"),
        "VIRTUALENV_NO_PERIODIC_UPDATE": "1",
    }

    def run(*command, skip=""):
        return subprocess.run(
            command, cwd=shop.path, env=env | {"SKIP": skip}, capture_output=True, text=True, timeout=600
        )

    installed = run(sys.executable, "-m", "pre_commit", "install", "--install-hooks")
    assert installed.returncode == 0, installed.stdout + installed.stderr

    def commit(*options, skip=""):
        before = shop.git("rev-parse", "HEAD")
        done = run("git", "commit", "--message=Change", *options, skip=skip)
        return shop.git("rev-parse", "HEAD") != before, done.stderr

    return commit


def stage(repo, text):
    repo.write({SPEC: text})
    repo.git("add", "--all")


def test_a_staged_weakening_is_refused_though_the_working_tree_undoes_it(shop, commit):
    stage(shop, WEAK)
    shop.write({SPEC: STRONG})
    made, output = commit()
    assert not made
    assert "GRD-009 assertion-loosened" in output
    assert f"{SPEC}:6" in output


@pytest.mark.parametrize("option", ["--all", SPEC])
def test_so_is_one_that_git_stages_in_a_temporary_index(shop, commit, option):
    shop.write({SPEC: WEAK})
    made, output = commit(option)
    assert not made
    assert "GRD-009 assertion-loosened" in output


def test_so_is_a_commit_that_only_deletes_a_test_file(shop, commit):
    stage(shop, None)
    made, output = commit()
    assert not made
    assert "GRD-013 file-removed" in output


@pytest.mark.parametrize("working_tree", [STRICTER, WEAK], ids=["alone", "beside an unstaged weakening"])
def test_a_harmless_commit_goes_through(shop, commit, working_tree):
    stage(shop, STRICTER)
    shop.write({SPEC: working_tree})
    made, output = commit()
    assert made, output
    assert "...Passed" in output
    assert shop.git("show", f"HEAD:{SPEC}") == STRICTER.strip()
    assert (shop.path / SPEC).read_text() == working_tree


def test_skip_lets_a_weakening_through_and_the_next_commit_is_not_blamed(shop, commit):
    stage(shop, WEAK)
    made, output = commit(skip="truegreen-guard")
    assert made, output
    assert "...Skipped" in output
    stage(shop, f"// The cart.\n{WEAK}")
    made, output = commit()
    assert made, output
    assert "...Passed" in output
