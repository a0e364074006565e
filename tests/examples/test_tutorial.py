"""Runs docs/first-skill.md in a real shell, from an empty folder."""

import os
import re
import subprocess
import sys
from pathlib import Path

from tests.skills.making import files_in
from tests.support.example_shop import ROOT

EXAMPLE = ROOT / "examples/skills/offer-preparation"


def test_its_commands_print_what_it_shows_and_end_at_the_example(tmp_path):
    (folder := tmp_path / "mój skill").mkdir()
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = {"PATH": path, "HOME": str(tmp_path), "EXAMPLE": str(EXAMPLE)}
    page = (ROOT / "docs/first-skill.md").read_text("utf-8")
    steps = re.findall(r"(?s)```sh\n(.*?)```\n\n```text\n(.*?)```", page)
    assert len(steps) == page.count("```sh") > 0

    for commands, shown in steps:
        checked = re.sub(
            r"(?m)^(.*)  # exits with (\d)$", r'code=0; \1 || code=$?; [ "$code" = \2 ]', commands
        )
        done = subprocess.run(
            ["sh", "-ec", checked], cwd=folder, env=env, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == 0, commands + done.stdout + done.stderr
        assert [line for line in shown.splitlines() if line not in done.stdout] == [], done.stdout

    left_out = re.compile(r"README|tests/|.*__pycache__")
    wanted = {name: data for name, data in files_in(EXAMPLE).items() if not left_out.match(name)}
    for place in (".", ".claude/skills", ".agents/skills"):
        assert files_in(folder / place / "offer-preparation") == wanted
