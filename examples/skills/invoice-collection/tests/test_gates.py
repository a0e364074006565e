"""The rules above the tools: the interview, consent, the probe and the dry run."""

import itertools
import re
import shlex
import subprocess
import sys

import pytest
from books import INBOX, SCRIPT, USER
from collector.arguments import parser
from collector.commands import COMMANDS
from dovecot import free_ports
from papers import invoice, numbered_mail

PIOTR = "Piotr Wolski"
_users = (f"user{at}" for at in itertools.count())


@pytest.fixture
def box(dovecot):
    name = next(_users)
    dovecot.deliver(name, numbered_mail(12))
    return name


@pytest.mark.parametrize("command", ["probe", "trial", "collect --month=2026-11", "match", "status"])
def test_nothing_runs_before_the_interview(books, command):
    books("init")
    refusal = books.refusal(*command.split())
    assert refusal["code"] == "interview_needed"
    assert all(
        one in refusal["message"] for one in ("How many mailboxes", "whose", "Where do the documents go")
    )
    assert sorted(one.name for one in books.folder.iterdir()) == ["inbox", "invoices.toml"]


def test_the_template_is_valid_once_its_examples_are_uncommented(books):
    books("init")
    path = books.folder / "invoices.toml"
    path.write_text(
        re.sub(r"(?m)^# (?=\[|(?!token_file.*sheets)\w+ = )", "", path.read_text()).replace('""', '"A"', 1)
    )
    assert books("status")["status"] == "consent_needed"
    assert books.refusal("init")["code"] == "bad_input"


@pytest.mark.parametrize(
    ("answers", "told"),
    [
        ({"mailboxes": 2}, "is 2, but 0 are listed"),
        ({"version": 2}, "Upgrade the skill"),
        ({"archive": {"kind": "folder", "pth": "a"}}, "unknown field `pth`"),
        ({"archive": {"kind": "folder", "path": "inbox/filed"}}, "holds the workspace or the archive"),
        ({"archive": {"kind": "Drive"}}, "The kinds are folder, rclone"),
        ({"company": {"name": "A", "tax_id": "PL1234563219"}}, "fails its check digit"),
        ({"sources": [INBOX, INBOX]}, "a plain name of its own"),
    ],
)
def test_answers_that_do_not_fit_are_named(books, answers, told):
    assert told in books.answer(INBOX, **answers).text("status", code=2)


def test_another_persons_mailbox_stays_closed_until_they_consent(books, dovecot, box):
    books.drop(**{"a.pdf": invoice()}).answer(dovecot.source(box, PIOTR), INBOX)
    logins = dovecot.logins(box)
    assert [one["code"] for one in books("probe", code=1)["problems"]] == ["consent_needed"]
    books("trial", "--month=2026-11", code=1)
    books("approve", "--by", USER)
    assert books("collect", "--month=2026-11", code=1)["problems"][0]["code"] == "consent_needed"
    assert books.refusal("consent", box, "--by", USER, "--how", "I am the boss")["code"] == "not_the_owner"
    assert (dovecot.logins(box), len(books.register())) == (logins, 1)

    books("consent", box, "--by", PIOTR, "--how", "by mail")
    books("probe")
    assert dovecot.logins(box) == logins + 1
    assert books("collect", "--month=2026-11", code=1)["problems"][0]["code"] == "trial_needed"


@pytest.mark.parametrize("change", ["withdrawn", "ended", "settings have changed"])
def test_consent_does_not_last_for_ever_or_stretch(books, dovecot, box, change):
    agree = ("consent", box, "--by", PIOTR, "--how", "by mail")
    books.answer(dovecot.source(box, PIOTR))(*agree)
    books.ready()
    if change == "settings have changed":
        books.answer(dovecot.source(box, PIOTR, folders=["INBOX", "Private"]))
    else:
        books(*agree, "--withdraw" if change == "withdrawn" else "--until=2020-01-01")
    logins, refusal = dovecot.logins(box), books.refusal("collect", "--month=2026-11")
    assert (refusal["code"], dovecot.logins(box)) == (
        "declined" if change == "withdrawn" else "consent_needed",
        logins,
    )
    assert change in refusal["message"]


def test_an_owners_no_is_told_and_is_no_problem(books, dovecot, box):
    books.drop(a=invoice()).answer(dovecot.source(box, PIOTR), INBOX)
    books("consent", box, "--by", PIOTR, "--how", "by mail", "--withdraw")
    (run,) = books.ready().collect()
    assert (run["status"], "is not read" in run["warnings"][0]) == ("done", True)


def test_a_password_in_the_wrong_place_is_not_repeated(books, dovecot):
    assert "hunter2" not in books.answer(dovecot.source("anna", USER, password_env="hunter2")).text(
        "probe", code=2
    )


def test_the_first_run_is_a_dry_run_on_ten_messages(books, dovecot, box):
    books.answer(dovecot.source(box, USER))
    assert books.refusal("trial")["code"] == "probe_needed"
    books("probe")
    assert books.refusal("collect", "--month=2026-11")["code"] == "trial_needed"
    assert books.refusal("trial", "--month=2020-01")["code"] == "nothing_found"
    assert books.refusal("approve", "--by", USER)["code"] == "trial_needed"

    tried = books("trial", "--month=2026-11")["documents"]
    assert [one["action"] for one in tried] == ["would file"] * 10
    assert (books.archived(), books.register(), books.archived("documents")) == ([], [], [])
    assert books.refusal("collect", "--month=2026-11")["code"] == "trial_needed"
    assert books.refusal("approve", "--by", "The agent")["code"] == "not_the_user"

    books("approve", "--by", USER)
    books.collect()
    assert {one["place"] for one in tried} < set(books.archived())
    assert len(books.register()) == 12


def test_the_probe_checks_every_access_and_says_what_is_wrong_with_each(books, dovecot, box):
    (books.folder / "register.xlsx").write_text("my notes")
    books.env |= {"WRONG": "guess", "RCLONE_CONFIG": str(books.folder / "none.conf")}
    faults = {
        "is not set": {"password_env": "UNSET"},
        "Authentication failed": {"password_env": "WRONG"},
        "certificate": {"ca_file": ""},
        "Cannot reach": {"port": free_ports(1)[0]},
        "Cannot open the folder Faktury": {"folders": ["Faktury"]},
    }
    books.answer(
        *(dovecot.source(box, USER, name=f"m{at}", **fault) for at, fault in enumerate(faults.values())),
        dovecot.source(box, USER, name="starttls", security="starttls", port=dovecot.plain),
        dovecot.source(box, USER, name="plain", security="none", port=dovecot.plain),
        INBOX | {"path": "gone"},
        archive={"kind": "rclone", "remote": "nowhere:a"},
    )
    result = books("probe", code=1)
    told = [*faults, "No such file", "didn't find section", "cannot be used as a workbook"]
    assert [
        words for words, one in zip(told, result["problems"], strict=True) if words not in one["message"]
    ] == []
    assert [one["name"] for one in result["working"]] == ["starttls", "plain"]
    assert (books.folder / "register.xlsx").read_text() == "my notes"


def test_a_password_does_not_leave_the_computer_in_the_clear(books, dovecot):
    books.answer(dovecot.source("anna", USER, host="imap.example.invalid", security="none"))
    assert "would show the password" in books.text("status", code=2)


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help_with_an_example_that_parses(command, capsys):
    with pytest.raises(SystemExit):
        parser("").parse_args([command, "--help"])
    example = capsys.readouterr().out.partition("example:\n  invoices.py")[2].partition("<")[0]
    assert parser("").parse_args(shlex.split(example)).command == command


def test_without_its_libraries_it_has_help_and_says_what_to_install(tmp_path):
    bare = [sys.executable, "-S", SCRIPT]
    assert b"collect" in subprocess.run([*bare, "--help"], capture_output=True, check=True).stdout
    done = subprocess.run([*bare, "status"], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, "pip install 'filelock>=" in done.stderr) == (2, True)
