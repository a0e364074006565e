import os
import re
import shutil
import sys

import click
import pytest

from tests.cli.terminal import Terminal
from tests.cli.tree import LEAVES
from tests.support.commands import truegreen


@pytest.fixture(scope="module")
def completed(tmp_path_factory):
    """What a line in bash becomes after a tab."""
    folder = tmp_path_factory.mktemp("bash")
    (folder / "my shop").mkdir()
    (folder / "my run.zip").touch()
    (folder / "wyniki-żółte.json").touch()
    (folder / ".bashrc").write_text(
        truegreen(folder, "completion", "bash").stdout
        + """bind -x '"\\C-t": printf "<%s>%s\\n" "$READLINE_LINE" done; READLINE_LINE='\nPS1=ready:\n"""
    )
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    settings = {"PATH": path, "HOME": str(folder), "TERM": "dumb", "LC_ALL": "C.UTF-8"}
    with Terminal([shutil.which("bash"), "--rcfile", ".bashrc", "-i"], folder, settings) as bash:
        bash.read(until=b"ready:")

        def complete(line):
            bash.type(f"truegreen {line}\t\x14")
            return re.findall(r"<truegreen (.*)>done", bash.read(until=b">done").decode())[-1]

        yield complete


@pytest.mark.skipif(sys.platform != "linux", reason="needs a pseudo-terminal and bash 4.4")
@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("diagn", "diagnose "),
        ("skill aud", "skill audit "),
        ("guard --just", "guard --justified-by "),
        ("guard --format sa", "guard --format sarif "),
        ("guard --format=sa", "guard --format=sarif "),
        ("repair --agent cl", "repair --agent claude "),
        ("diagnose wyn", "diagnose wyniki-żółte.json "),
        (r"trace my\ r", r"trace my\ run.zip "),
        (r"trace my\ run.zip net", r"trace my\ run.zip network "),
        ("cases review a.csv -r wyn", "cases review a.csv -r wyniki-żółte.json "),
        ("diagnose --repo my", r"diagnose --repo my\ shop/"),
        ("diagnose --base wyn", "diagnose --base wyn"),
    ],
)
def test_bash_completes(completed, typed, line):
    assert completed(typed) == line


@pytest.mark.parametrize("words", LEAVES)
def test_whatever_names_a_path_completes_as_one(words):
    context = click.Context(LEAVES[words])
    for one in LEAVES[words].params:
        is_path = re.search(r"\b(?:PATH|FILE|DIR|DOC|SOURCE)\b", one.make_metavar(context))
        if is_path and (words, one.name) not in (("app run", "ready"), ("skill show", "file")):
            assert [item.type for item in one.shell_complete(context, "")] in (["file"], ["dir"]), one.name


@pytest.mark.parametrize("shell", ["zsh", "fish"])
def test_the_other_shells_get_their_own_script(shell, tmp_path):
    assert f"_TRUEGREEN_COMPLETE={shell}_complete" in truegreen(tmp_path, "completion", shell).stdout
