"""What the audit says that a skill can do."""

import pytest

from tests.skills.audit.auditing import audited, block, page, printed, write
from tests.support.commands import document

HOOK = "hooks:\n  PreToolUse:\n    - hooks:\n        - {type: command, command: ./check.sh --fast}\n"


@pytest.mark.parametrize(
    ("kind", "files", "expected"),
    [
        ("scripts", {"a.py": "", "bin/go": "#!/bin/sh\n", "a.txt": ""}, ["a.py", "bin/go"]),
        ("commands", block("git log | jq . && FAST=1 sudo make all"), ["git", "jq", "make", "sudo"]),
        ("commands", "Run `npm test`, and read `the log`.", ["npm"]),
        (
            "commands",
            {"a.py": "subprocess.run(['ffmpeg', name])", "b.js": "execSync('zip a')"},
            ["ffmpeg", "zip"],
        ),
        (
            "commands",
            {"a.sh": "tidy() {\n cat <<END\nplain words\nEND\n}\n# a note\ntidy 'a; b c'\n"},
            ["cat"],
        ),
        ("commands", block("import this", "python"), []),
        (
            "hosts",
            "See https://Docs.example.com/a and wss://me@live.example.com.",
            ["docs.example.com", "live.example.com"],
        ),
        (
            "hosts",
            {"a.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>', "LICENSE": "https://example.com"},
            [],
        ),
        (
            "variables",
            {"a.py": "os.getenv('ONE')", "a.js": "process.env.TWO", "a.ps1": "$env:SIX"},
            ["ONE", "SIX", "TWO"],
        ),
        (
            "variables",
            {"a.sh": 'OWN=1\nPORT="${PORT:-80}"\necho $OWN $REGION $ARGUMENTS'},
            ["PORT", "REGION"],
        ),
        (
            "files",
            "Edit ~/.config/notes.toml, /etc/hosts, .env and src/a.py.",
            [".env", "/etc/hosts", "~/.config/notes.toml"],
        ),
        ("files", {"SKILL.md": page(), "a.py": "run(job).env['A'] = jobs[0].env"}, []),
        ("files", "See [more](../other/SKILL.md#top) and [less](a.md).", ["../other/SKILL.md"]),
        (
            "granted_tools",
            {"SKILL.md": page(front="allowed-tools: Read, Bash(git log:*)\n")},
            ["Bash(git log:*)", "Read"],
        ),
        ("hooks", {"SKILL.md": page(front=HOOK)}, ["PreToolUse: ./check.sh --fast"]),
        ("shell_on_load", "Now: !`date -u`\n\n```!\ngit status\n```", ["date -u", "git status"]),
        ("commands", "Now: !`date -u`", ["date"]),
    ],
)
def test_an_ability_is_named(tmp_path, kind, files, expected):
    found = document(write(tmp_path, files), "skill", "audit")
    assert found["audited"][0]["abilities"][kind] == expected


@pytest.mark.parametrize("form", ["text", "markdown"])
def test_abilities_are_printed_for_a_skill_that_passes(tmp_path, form):
    shown = printed(write(tmp_path, block("curl https://api.example.com/$REGION")), form, 0).replace("`", "")
    assert all(line in shown for line in ("commands: curl", "hosts: api.example.com", "variables: REGION"))


def test_plain_prose_has_no_ability(tmp_path):
    assert audited(tmp_path, "Tidy the notes.").audited[0].abilities.entries() == []
    assert "no script, command, host" in printed(tmp_path, "text", 0)
