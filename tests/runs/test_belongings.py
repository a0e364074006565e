import os
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from truegreen.runs.rerun.belongings import Mover, belongings_among
from truegreen.runs.rerun.environment import environment_for


@pytest.fixture
def folders(tmp_path):
    checkout, worktree = tmp_path / "shop", tmp_path / "elsewhere/shop"
    for root in (checkout, worktree):
        write(root / "packages/ui/index.js", root.parent.name)
    return checkout, worktree


def write(path, text="x"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def bring(folders, path):
    Mover(*map(str, folders)).bring(path)
    return folders[1] / path


def test_dependencies_and_settings_are_found_but_no_build(tmp_path):
    for path in ("web/node_modules/a", "py/pyvenv.cfg", ".env.local", "dist/app.js", "auth/user.json"):
        write(tmp_path / path)
    untracked = ["web/node_modules/", "py/", ".env.local", "dist/", "auth/"]
    found = belongings_among(str(tmp_path), untracked, ("auth/user.json", "../outside"))
    assert found == [".env.local", "auth/user.json", "py", "web/node_modules"]


@pytest.mark.parametrize("is_absolute", [False, True])
def test_a_workspaces_package_is_the_worktrees(folders, is_absolute):
    (folders[0] / "node_modules/@shop").mkdir(parents=True)
    (folders[0] / "node_modules/@shop/ui").symlink_to(
        folders[0] / "packages/ui" if is_absolute else "../../packages/ui"
    )
    assert (bring(folders, "node_modules") / "@shop/ui/index.js").read_text() == "elsewhere"


def test_a_package_beside_the_checkout_stays_what_it_is(folders):
    write(folders[0].parent / "kit/index.js", "kit")
    (folders[0] / "node_modules").mkdir()
    (folders[0] / "node_modules/kit").symlink_to("../../kit")
    assert (bring(folders, "node_modules") / "kit/index.js").read_text() == "kit"


def test_a_write_to_a_package_does_not_reach_the_checkout(folders):
    write(folders[0] / "node_modules/left-pad/index.js", "theirs")
    (bring(folders, "node_modules") / "left-pad/index.js").write_text("ours")
    assert (folders[0] / "node_modules/left-pad/index.js").read_text() == "theirs"


def test_a_file_that_a_variable_names_is_a_copy(folders):
    checkout, worktree = map(str, folders)
    write(folders[0] / "data/dev.db", "rows")
    env = environment_for({"DB": f"{checkout}/data/dev.db"}, worktree, worktree, checkout)
    assert (env["DB"], Path(env["DB"]).read_text()) == (f"{worktree}/data/dev.db", "rows")


def test_paths_in_settings_lead_into_the_worktree(folders):
    write(folders[0] / ".env", f"DB={folders[0]}/db\nOTHER={folders[0]}-docs\n")
    assert bring(folders, ".env").read_text() == f"DB={folders[1]}/db\nOTHER={folders[0]}-docs\n"


@pytest.mark.parametrize("is_inside", [True, False], ids=["in the checkout", "active and elsewhere"])
def test_an_editable_install_imports_the_worktree(folders, tmp_path, monkeypatch, is_inside):
    checkout, worktree = folders
    home = checkout / ".venv" if is_inside else tmp_path / "environment"
    venv.create(home, symlinks=True)
    write(next(home.glob("lib/*/site-packages")) / "shop.pth", str(checkout / "src"))
    for root in folders:
        write(root / "src/shop.py", "")
        write(root / "pyproject.toml")
    monkeypatch.setenv("PATH", f"{home}/bin{os.pathsep}{os.defpath}")
    bring(folders, ".venv")
    env = environment_for(dict(os.environ), str(worktree), str(worktree), str(checkout))
    said = subprocess.run(
        "python -c 'import shop; print(shop.__file__)'", shell=True, env=env, capture_output=True
    )
    assert Path(said.stdout.decode(sys.getfilesystemencoding()).strip()) == worktree / "src/shop.py"
