import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_demo_has_several_kinds_of_cause(truegreen):
    document = truegreen.json("demo")
    assert [(group["classification"], group["cause"], group["failures"]) for group in document["groups"]] == [
        ("app_regression", "value-drift", 2),
        ("environment", "third-party-down", 3),
        ("test_problem", "locator-renamed", 1),
        ("test_problem", "intended-change", 1),
    ]
    messages = {e["ref"]: e["excerpt"] for e in document["evidence"] if e["kind"] == "commit"}
    assert messages[document["failures"][0]["suspect_commits"][0]].startswith("Raise the shipping fee")
    assert document["warnings"] == []


def test_the_readme_shows_the_demos_real_output(truegreen):
    shown = re.search(
        r"```text\n\$ truegreen demo\n(.*?)(?:\n\n…)?\n```", (ROOT / "README.md").read_text(), re.DOTALL
    )
    assert truegreen("demo", env={"COLUMNS": "100"}).stdout.startswith(shown[1])


def test_the_wheel_works_outside_the_checkout(tmp_path):
    uv = os.environ.get("UV") or shutil.which("uv")
    assert uv, "Run the tests with `make test`, which provides uv."
    environment = tmp_path / "environment"
    subprocess.run([uv, "build", "--quiet", "--wheel", "--out-dir", tmp_path, ROOT], check=True)
    subprocess.run([uv, "venv", "--quiet", "--python", sys.executable, environment], check=True)
    subprocess.run(
        [uv, "pip", "install", "--quiet", "--python", environment, *tmp_path.glob("*.whl")], check=True
    )
    command = next(environment.glob("*/truegreen*"))

    def run(*arguments, cwd):
        env = {**os.environ, "TMPDIR": str(tmp_path)}
        return subprocess.run(
            [command, *arguments], cwd=cwd, env=env, capture_output=True, check=True
        ).stdout.decode()

    run("demo", "--format", "html", "--output", "demo.html", cwd=tmp_path)
    assert "value-drift" in (tmp_path / "demo.html").read_text(encoding="utf-8")
    (project,) = tmp_path.glob("truegreen-demo-*")
    assert run("diagnose", "--base", "last-green", cwd=project).startswith("7 failed, 12 passed: 4 causes.")
    assert list(environment.rglob("truegreen/schemas/diagnosis.schema.json"))
