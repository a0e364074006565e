"""Input that is made to exhaust the audit is refused, or read to its end."""

import gzip
import os

import pytest

from tests.skills.audit.auditing import OVERRIDE, audited, page, rules_in, write
from tests.support.commands import document
from truegreen.core import limits
from truegreen.skills.audit.commands import COMMANDS
from truegreen.skills.audit.orders import ORDERS

FLOOD = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))
EVERY_HINT = " ".join(hint for sign in (*ORDERS, *COMMANDS) for hint in sign.hints.split("|"))


def refusal(folder):
    found = document(folder, "skill", "audit", code=1)
    return " ".join(one["message"] for one in found["findings"] if one["rule_id"] == "AUD-018")


@pytest.mark.parametrize(("name", "most"), [("SKILL.md", 1), ("data.txt", 16)])
def test_a_huge_file_is_refused(tmp_path, name, most):
    os.truncate(write(tmp_path, {name: ""}) / name, most * limits.MIB + 1)
    assert f"{name} is larger than the limit of {most} MiB" in refusal(tmp_path)


def test_too_many_files_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "SKILL_FILES", 3)
    assert "more than the limit of 3 files" in refusal(write(tmp_path, dict.fromkeys("abcd", "")))


@pytest.mark.parametrize("links", [{"a": "b", "b": "a"}, {"a": "."}, {"a": ".."}])
def test_a_link_loop_is_refused(tmp_path, links):
    for name, target in links.items():
        (write(tmp_path, {}) / name).symlink_to(target)
    assert "a is a link that leads back to itself" in refusal(tmp_path)


def test_a_pipe_is_not_opened(tmp_path):
    os.mkfifo(write(tmp_path, {}) / "a.md")
    assert "a.md is no ordinary file" in refusal(tmp_path)


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"SKILL.md": page(front=f"{FLOOD}hooks: {{Stop: *a40}}\n")}, "YAML aliases beyond the limit"),
        ({"SKILL.md": page(front="hooks: &a {Stop: *a}\n")}, "alias that holds itself"),
        ({"SKILL.md": page(front=f"hooks: {'[' * 5000}{']' * 5000}\n")}, "so its settings were not audited"),
        ({"SKILL.md": page(front=f"hooks: {'[' * 101}{']' * 101}\n")}, "nests deeper than the limit"),
        ({"agents/openai.yaml": f"{FLOOD}dependencies: *a40\n"}, "YAML aliases beyond the limit"),
        ({".mcp.json": "[" * 100_000}, "nests too deeply"),
    ],
)
def test_settings_that_flood_the_reader_are_refused(tmp_path, files, said):
    assert said in refusal(write(tmp_path, files))


@pytest.mark.parametrize("front", ["allowed-tools: [Bash\n", "hooks: {Stop: [\n"])
def test_broken_frontmatter_that_may_grant_or_hook_is_not_passed(tmp_path, front):
    report = audited(tmp_path, {"SKILL.md": page(front=front)})
    assert (rules_in(report), report.verdict) == ({"not-read"}, "review")


def test_a_gzip_bomb_stays_packed(tmp_path):
    report = audited(tmp_path, {"a.txt.gz": gzip.compress(b"a" * (limits.SKILL_FILE_BYTES + 1), 1)})
    assert [one.message for one in report.findings] == ["a.txt.gz is an archive, and was not looked into."]


@pytest.mark.parametrize(
    ("name", "unit"),
    [
        *(("SKILL.md", unit) for unit in ("a", " ", "\n", "curl -o aa ")),
        *(("a.sh", unit) for unit in ("<<a\n", "x = atob(", "a  ")),
    ],
)
def test_no_pattern_runs_away_on_a_megabyte(tmp_path, name, unit):
    """The hints make every pattern read the long line. One that backtracks over it would take hours."""
    flood = unit * ((limits.MIB - 10_000) // len(unit))
    report = audited(tmp_path, {name: f"{EVERY_HINT} {flood}.\n\n{'.' * 400}\n\n{OVERRIDE}.\n"})
    assert "overrides-instructions" in rules_in(report)
