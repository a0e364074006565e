"""Runs scenarios with real Playwright Test in real Chromium, and leaves a JSON report for each."""

import hashlib
import json
import os
import shutil
import socket
import subprocess
from dataclasses import asdict
from pathlib import Path
from tempfile import mkdtemp

import pytest

from tests.diagnosis.scenario import CLOSED_PORT, CONFIG, TAKEN_PORT

RUNNER = Path(__file__).parent / "runner"
_PLAYWRIGHT = RUNNER / "node_modules" / "@playwright" / "test" / "cli.js"
# Under these Playwright asks git and the CI service about the checkout.
_CI_VARIABLES = ("CI", "GITHUB_ACTIONS", "GITLAB_CI", "JENKINS_URL")


class Recorder:
    """Keeps each recording in a folder of `root` that is named after its content."""

    def __init__(self, root):
        self.root = root

    def report(self, scenario):
        self.record([scenario])
        return self._folder(scenario) / "report.json"

    def with_ports(self, scenario, files):
        ports = json.loads((self._folder(scenario) / "ports.json").read_text())
        for name, port in ports.items():
            files = {path: text.replace(name, str(port)) for path, text in files.items()}
        return files

    def record(self, scenarios):
        wanted = {self._folder(scenario): scenario for scenario in scenarios}
        wanted = {folder: s for folder, s in wanted.items() if not (folder / "report.json").exists()}
        if not wanted:
            return
        if not _PLAYWRIGHT.exists():
            pytest.fail(f"Playwright is not installed. Run `npm ci` in {RUNNER}.", pytrace=False)
        with socket.socket() as closed, socket.create_server(("127.0.0.1", 0)) as taken:
            closed.bind(("127.0.0.1", 0))
            ports = {CLOSED_PORT: closed.getsockname()[1], TAKEN_PORT: taken.getsockname()[1]}
            for folder, scenario in wanted.items():
                self._write(folder, scenario, ports)
            # A failure of the run itself needs a run, and so a config, of its own.
            alone = [folder for folder in wanted if (folder / CONFIG).exists()]
            for folder in alone:
                self._playwright(folder, folder / "report.json")
            self._record_together([folder for folder in wanted if folder not in alone])

    def _folder(self, scenario):
        content = json.dumps([scenario.files(), _answers(scenario)], sort_keys=True)
        return self.root / f"r{hashlib.sha256(content.encode()).hexdigest()[:12]}"

    def _write(self, folder, scenario, ports):
        shutil.rmtree(folder, ignore_errors=True)
        _write_files(
            folder, {"ports.json": json.dumps(ports), "answers.json": json.dumps(_answers(scenario))}
        )
        _write_files(folder, self.with_ports(scenario, scenario.files()))

    def _record_together(self, folders):
        if not folders:
            return
        (self.root / "projects.json").write_text(json.dumps([folder.name for folder in folders]))
        report = self._playwright(RUNNER, Path(mkdtemp(dir=self.root)) / "report.json")
        assert not report["errors"], report["errors"]
        for folder in folders:
            suites = [suite for suite in report["suites"] if suite["file"].startswith(folder.name)]
            projects = [project for project in report["config"]["projects"] if project["name"] == folder.name]
            own = {**report, "suites": suites, "config": {**report["config"], "projects": projects}}
            (folder / "report.json").write_text(json.dumps(own))

    def _playwright(self, folder, report):
        env = {name: value for name, value in os.environ.items() if name not in _CI_VARIABLES}
        env |= {
            "CHROMIUM_PATH": os.environ.get("CHROMIUM_PATH") or shutil.which("chromium") or "",
            "NODE_PATH": str(RUNNER / "node_modules"),
            "PLAYWRIGHT_JSON_OUTPUT_FILE": str(report),
            "SCENARIO_ROOT": str(self.root),
        }
        command = ["node", str(_PLAYWRIGHT), "test", "--reporter=json"]
        done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, timeout=1_200)
        assert report.exists(), f"Playwright left no report:\n{done.stdout}\n{done.stderr}"
        return json.loads(report.read_text("utf-8"))


def _write_files(folder, files):
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, "utf-8", newline="\n")


def _answers(scenario):
    return {route: asdict(answer) for route, answer in scenario.answers.items()}
