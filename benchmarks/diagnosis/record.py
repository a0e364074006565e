"""Build each case's git history and record its red run with real Playwright."""

import argparse
import os
import random
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import msgspec
from cases import APPS, WORK, App, Case, Commit, Edit, Recording, app_names, load_app

RUN_SECONDS = 600


def git(repo: Path, *args: str) -> str:
    identity = ["-c", "user.name=Example", "-c", "user.email=dev@example.com", "-c", "commit.gpgsign=false"]
    done = subprocess.run(["git", *identity, *args], cwd=repo, check=True, capture_output=True, text=True)
    return done.stdout.strip()


def apply_edit(repo: Path, edit: Edit) -> None:
    path = repo / edit.file
    if edit.delete:
        path.unlink()
    elif edit.move_to:
        (repo / edit.move_to).parent.mkdir(parents=True, exist_ok=True)
        path.rename(repo / edit.move_to)
    elif edit.old is None:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("ab" if edit.append else "wb") as file:
            file.write(edit.new.encode())
    else:
        text = path.read_bytes().decode()
        count = text.count(edit.old)
        if count == 0 or (count > 1 and not edit.every):
            raise ValueError(f"{edit.file}: {edit.old!r} occurs {count} times")
        path.write_bytes(text.replace(edit.old, edit.new).encode())


def land(repo: Path, commit: Commit) -> str:
    for edit in commit.edits:
        apply_edit(repo, edit)
    git(repo, "add", "-A")
    git(repo, "commit", "-m", commit.message)
    return git(repo, "rev-parse", "HEAD")


def prepare(app: App) -> Path:
    """The app with its dependencies installed. Installing happens once; our own files are copied anew."""
    template = WORK / app.name / ".template"
    done = template.with_name(".prepared")
    ignore = shutil.ignore_patterns("test-results", "playwright-report", "__pycache__", *app.shared)
    shutil.copytree(APPS / app.name / app.source, template, ignore=ignore, dirs_exist_ok=True)
    if not done.exists():
        for command in app.prepare:
            subprocess.run(command, shell=True, cwd=template, check=True)
        done.touch()
    return template


def new_project(app: App, template: Path, name: str) -> Path:
    repo = WORK / app.name / name / "project"
    shutil.rmtree(repo.parent, ignore_errors=True)
    shutil.copytree(template, repo, ignore=lambda at, _: app.shared if Path(at) == template else [])
    git(repo, "init", "-b", "main")
    (repo / ".git/info").mkdir(exist_ok=True)
    (repo / ".git/info/exclude").write_text("".join(f"/{folder}\n" for folder in app.shared))
    for folder in app.shared:
        (repo / folder).symlink_to(template / folder, target_is_directory=True)
    land(repo, Commit("Import the project", []))
    return repo


def run_tests(repo: Path, command: str, env: dict[str, str]) -> int:
    browser = os.environ.get("CHROMIUM_PATH") or shutil.which("chromium") or ""
    inherited = {name: value for name, value in os.environ.items() if name != "CI"}
    with (repo.parent / "run.log").open("w") as log:
        return subprocess.run(
            command,
            shell=True,
            cwd=repo,
            env={**inherited, "CHROMIUM_PATH": browser, **env},
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=subprocess.STDOUT,
            timeout=RUN_SECONDS,
        ).returncode


def mixed_history(app: App, case: Case) -> list[Commit]:
    """The case's commits in their order, with unrelated ones at seeded random places."""
    dice = random.Random(f"{app.name}/{case.id}")
    history = list(case.commits)
    for commit in dice.sample(app.unrelated, min(case.unrelated, len(app.unrelated))):
        history.insert(dice.randint(0, len(history)), commit)
    return history


def record(app: App, template: Path, case: Case) -> Path:
    repo = new_project(app, template, case.id)
    for commit in case.before:
        land(repo, commit)
    base = git(repo, "rev-parse", "HEAD")
    culprit = None
    for commit in mixed_history(app, case):
        sha = land(repo, commit)
        culprit = sha if commit.culprit else culprit
    run_tests(repo, f"{case.command or app.command} {shlex.join(case.select)}", case.env)
    reports = case.reports or app.reports
    if missing := [report for report in reports if not (repo / report).exists()]:
        raise ValueError(f"the run left no {missing[0]}; see {repo.parent / 'run.log'}")
    recording = Recording(app.name, case.id, case.label, case.how, base, culprit, reports)
    (repo.parent / "recording.json").write_bytes(msgspec.json.encode(recording))
    return repo


def is_green(app: App, template: Path) -> bool:
    """The labels hold only if the suite passes with every unrelated commit applied."""
    repo = new_project(app, template, ".green")
    for commit in app.unrelated:
        land(repo, commit)
    green = run_tests(repo, app.command, {}) == 0
    print(f"{app.name}: {'green' if green else 'RED'} with all unrelated commits ({repo.parent / 'run.log'})")
    return green


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("apps", nargs="*", default=app_names())
    parser.add_argument("--case", action="append", help="record only this case (repeatable)")
    parser.add_argument("--missing", action="store_true", help="keep the recordings that exist")
    parser.add_argument("--green", action="store_true", help="only check that the unbroken suite passes")
    options = parser.parse_args()
    sound = True
    for name in options.apps:
        app = load_app(name)
        template = prepare(app)
        if options.green:
            sound &= is_green(app, template)
            continue
        for case in app.cases:
            recorded = (WORK / name / case.id / "recording.json").exists()
            if (options.case and case.id not in options.case) or (options.missing and recorded):
                continue
            try:
                print(f"{name}/{case.id}: {record(app, template, case).parent / 'run.log'}", flush=True)
            except (ValueError, OSError, subprocess.SubprocessError) as error:
                print(f"{name}/{case.id}: NOT RECORDED: {error}", flush=True)
                sound = False
    return 0 if sound else 1


if __name__ == "__main__":
    sys.exit(main())
