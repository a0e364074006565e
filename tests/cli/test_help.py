import re
import shlex
import subprocess
import sys

import click
import pytest

from tests.cli.tree import COMMANDS, parsed
from tests.support.commands import truegreen

each_command = pytest.mark.parametrize("words", COMMANDS)


def help_of(words, folder):
    return truegreen(folder, *words.split(), "--help").stdout


def calls_in(examples):
    """The words that truegreen gets, also where another program starts it."""
    for line in "\n".join(examples).replace("\\\n", " ").splitlines():
        words = shlex.split(re.sub(r" >>? .*|^.* -- (?=truegreen )", "", line), comments=True)
        assert words[0] == "truegreen", line
        yield words[1:]


@each_command
def test_every_example_is_a_real_call_of_its_command(words):
    called = [parsed(one) for one in calls_in(COMMANDS[words].examples)]
    assert called
    assert all(f"{one} ".startswith(f"{words} ".lstrip()) for one in called)


@pytest.mark.parametrize("wrong", ["guard --fast", "skill fix", "trace", "history prune --keep-days soon"])
def test_and_a_wrong_example_would_show(wrong):
    with pytest.raises(click.UsageError):
        parsed(wrong.split())


@each_command
def test_help_has_one_shape(words, tmp_path, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    shown, command = help_of(words, tmp_path), COMMANDS[words]
    sections = re.findall(r"(?m)^(\w+):", shown)
    assert sections == ["Usage", *["Commands"] * isinstance(command, click.Group), "Options", "Examples"]
    assert shown.isascii()  # click prints it, to any terminal
    assert max(map(len, shown.splitlines())) <= 80
    assert re.fullmatch(r"[A-Z].{10,90}\.", command.short_help)
    for inner in getattr(command, "commands", {}).values():
        assert inner.short_help in " ".join(shown.split())


@each_command
def test_every_option_has_a_sentence(words):
    for option in (one for one in COMMANDS[words].params if isinstance(one, click.Option)):
        assert re.fullmatch(r"[A-Z\d].{5,}\.", option.help or ""), option.opts
        assert "default" not in option.help


def test_a_newcomer_is_told_where_to_start(tmp_path):
    assert "Start with `truegreen demo`" in " ".join(help_of("", tmp_path).split())
    assert truegreen(tmp_path, code=2).stderr == help_of("", tmp_path)


def test_a_diagnosis_loads_the_heavy_libraries_only_on_demand():
    program = "import sys, truegreen.diagnosis.engine; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout.split()
    assert "truegreen.diagnosis.signals" in loaded
    assert {"rapidfuzz", "lxml", "sqlalchemy", "tree_sitter", "jinja2", "rich", "httpx"}.isdisjoint(loaded)


def test_no_help_loads_a_library_but_click():
    program = (
        "import sys; before = set(sys.modules); from truegreen.cli.main import run\n"
        f"for words in {list(COMMANDS)}: run([*words.split(), '--help'])\n"
        "print(*set(sys.modules) - before, file=sys.stderr)"
    )
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stderr.split()
    assert {name.split(".")[0] for name in loaded} - sys.stdlib_module_names == {"click", "truegreen"}
    assert {name.split(".")[1] for name in loaded if name.startswith("truegreen.")} == {"cli", "core"}
