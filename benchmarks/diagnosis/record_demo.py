"""Record the run that `truegreen demo` diagnoses: several of the shop's cases at once."""

import shutil
import tarfile
import tempfile
from pathlib import Path

import record
from cases import Edit, load_app

TARGET = Path(__file__).parents[2] / "src/truegreen/diagnosis/demo/run.tar.xz"
CASES = ("payment-provider-down", "shipping-fee-mistyped", "no-results-reworded", "greeting-tag-changed")
UNRELATED = 4
# It would be most of the package's size.
NO_FILM_STRIP = Edit(
    "playwright.config.ts", "'retain-on-failure'", "{ mode: 'retain-on-failure', screenshots: false }"
)


def anonymous(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member


def main() -> None:
    app = load_app("shop")
    cases = [case for name in CASES for case in app.cases if case.id == name]
    built = record.new_project(app, record.prepare(app), ".demo")
    # Reports hold absolute paths, so record under a neutral one, with its own node_modules.
    repo = Path(tempfile.gettempdir()) / "ci" / "shop"
    shutil.rmtree(repo, ignore_errors=True)
    shutil.copytree(built, repo)
    for commit in (commit for case in cases for commit in case.before):
        record.land(repo, commit)
    record.apply_edit(repo, NO_FILM_STRIP)
    record.git(repo, "add", "-A")
    record.git(repo, "checkout", "--orphan", "demo")
    record.git(repo, "commit", "-m", "Open the shop")
    record.git(repo, "branch", "-M", "main")
    record.git(repo, "tag", "last-green")
    unrelated = iter(app.unrelated[:UNRELATED])
    for case in cases:
        for commit in (*case.commits, next(unrelated)):
            record.land(repo, commit)
    record.run_tests(repo, cases[0].command or app.command, cases[0].env)
    record.git(repo, "bundle", "create", "history.bundle", "main", "last-green")
    with tarfile.open(TARGET, "w:xz") as archive:
        for name in ("history.bundle", "results.json", "test-results"):
            archive.add(repo / name, name, filter=anonymous)
    print(f"{TARGET}: {TARGET.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
