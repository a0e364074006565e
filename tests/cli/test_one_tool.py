"""What all commands have in common."""

import re
from collections import defaultdict

import click
import pytest

from tests.cli.tree import COMMANDS, LEAVES
from tests.support.commands import document, truegreen
from tests.support.recordings import NEWEST

CASES = "Id,Title,Steps,Expected\nTC-1,Pays,Press Pay,The receipt is shown\n"
OWN_MEANINGS = {"--to", "--rule", "--skill", "--only"}
NO_REPORT = {"history correct", "history prune", "app run", "mcp", "completion"}


def options_of(command):
    return {flag: one for one in command.params if isinstance(one, click.Option) for flag in one.opts}


def test_a_flag_is_spelled_the_same_everywhere():
    spellings = defaultdict(set)
    for command in LEAVES.values():
        for flag, option in options_of(command).items():
            if flag.startswith("--") and flag not in OWN_MEANINGS:
                spellings[flag].add((option.is_flag, *sorted(option.opts)))
                if not (option.is_flag or isinstance(option.type, click.Choice)):
                    spellings[f"{flag} VALUE"].add(option.make_metavar(click.Context(command)))
    assert {flag for flag, found in spellings.items() if len(found) > 1} == {"--case"}  # or --subject


@pytest.mark.parametrize("words", sorted(LEAVES.keys() - NO_REPORT))
def test_every_report_is_text_or_json_and_can_go_to_a_file(words):
    options = options_of(LEAVES[words])
    assert options["--format"].type.choices[:2] == ("text", "json")
    assert options["-o"] is options["--output"]
    by_suffix = words in ("requirements", "cases review", "api coverage")
    assert options["--format"].default == (None if by_suffix else "text")


def test_a_suffix_that_the_default_format_ignores_gets_a_warning(recorded, tmp_path):
    def warned(*words):
        return "Add --format" in truegreen(tmp_path, "diagnose", recorded(NEWEST), *words).stderr

    assert warned("-o", "report.html")
    assert "<html" not in (tmp_path / "report.html").read_text("utf-8")
    assert not warned("-o", "report.html", "--format", "text")
    assert not warned("-o", "report.txt")


@pytest.mark.parametrize("words", COMMANDS)
def test_a_bad_flag_is_one_line_with_the_next_step(words, tmp_path):
    done = truegreen(tmp_path, *words.split(), "--nonsense", code=2)
    called = f"truegreen {words}".strip()
    assert re.fullmatch(rf"error: No such option.*--nonsense.* See `{called} --help`\.\n", done.stderr)
    assert done.stdout == ""


@pytest.mark.parametrize(
    ("words", "cause", "command"),
    [
        ("diagnoze", "No such command 'diagnoze'.", "truegreen"),
        ("diagnose --base", "'--base' requires an argument.", "truegreen diagnose"),
        ("diagnose --format pdf", "'pdf' is not one of 'text', 'json'", "truegreen diagnose"),
        ("diagnose --budget nan", "nan is not a number.", "truegreen diagnose"),
        ("history show --days soon", "'soon' is not a valid whole number.", "truegreen history show"),
        ("repair --dry-run", "--dry-run is for --publish.", "truegreen repair"),
        ("completion", "Choose from: bash, zsh, fish.", "truegreen completion"),
    ],
)
def test_so_is_any_other_misuse(words, cause, command, tmp_path):
    (line,) = truegreen(tmp_path, *words.split(), code=2).stderr.splitlines()
    assert line.startswith("error: ")
    assert cause in line
    assert line.endswith(f" See `{command} --help`.")


@pytest.mark.parametrize("path", ["absent", "folder", "blank"])
@pytest.mark.parametrize(
    "words",
    "diagnose, repair, publish, trace, history record, requirements, cases review, api list, api generate, "
    "api check, skill lint, skill audit, skill show, skill eval, skill release".split(", "),
)
def test_an_unusable_path_is_one_line_that_names_it(words, path, git_repo):
    (git_repo.path / "folder").mkdir()
    (git_repo.path / "blank").touch()
    done = truegreen(git_repo.path, *words.split(), path, code=2)
    assert re.fullmatch(rf"error: .*\b{path}\b.*\n", done.stderr)
    assert done.stdout == ""


def test_the_case_store_takes_repo_like_the_review(git_repo, tmp_path_factory):
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    (elsewhere / "cases.csv").write_text(CASES)
    where = ("--project", "shop", "--version", "1", "--repo", git_repo.path)
    truegreen(elsewhere, "cases", "import", "cases.csv", *where)
    assert (git_repo.path / ".truegreen/cases.sqlite").exists()
    assert len(document(elsewhere, "cases", "query", "orphan-cases", *where)["rows"]) == 1
