"""A recorded scenario beside its git history, as a user has them after a red run."""

import json

from tests.support.repos import GitRepo
from truegreen.diagnosis.engine import Request, diagnose


class Case:
    def __init__(self, scenario, recorder, folder):
        self.scenario, self.folder, self._recorder = scenario, folder, recorder
        self.report = recorder.report(scenario)
        self.repo, self.base, self.culprit = self.build("project")

    def build(self, name, keeps=lambda path: True):
        """A repository with the scenario's history, its last green commit and its culprit."""
        repo = GitRepo.create(self.folder / name)
        base = culprit = None
        for commit, files in self.scenario.history():
            kept = {path: text for path, text in files.items() if keeps(path)}
            sha = repo.commit(commit.message, self._recorder.with_ports(self.scenario, kept))
            base = base or sha
            culprit = sha if commit.is_culprit else culprit
        return repo, base, culprit

    def change_report(self, change):
        """From here on, diagnose a copy of the report that `change` has edited in place."""
        report = json.loads(self.report.read_text("utf-8"))
        change(report)
        self.report = self.report.with_name(f"{self.folder.name}.copy")
        self.report.write_text(json.dumps(report), "utf-8")

    def diagnose(self, **options):
        options = {"repo": str(self.repo.path), "base": self.base, **options}
        return diagnose(Request([str(self.report)], **options))[0]
