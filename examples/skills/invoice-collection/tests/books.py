"""A workspace, driven through the command line as a user drives it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import openpyxl
from dovecot import PASSWORD

SCRIPT = Path(__file__).parents[1] / "scripts/invoices.py"
USER = "Anna Nowak"
COMPANY = {
    "name": "Żuraw Studio sp. z o.o.",
    "tax_id": "1234563218",
    "accounts": ["PL61109010140000071219812874"],
}
INBOX = {"name": "inbox", "kind": "folder", "path": "inbox"}


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {toml(one)}" for key, one in value.items()) + "}"
    return f"[{', '.join(map(toml, value))}]" if isinstance(value, list) else json.dumps(value)


class Books:
    def __init__(self, folder):
        self.folder = folder
        (folder / "inbox").mkdir(parents=True)
        self.env = {"PATH": os.environ["PATH"], "HOME": str(folder.parent), "IMAP": PASSWORD}

    def answer(self, *sources, **more):
        settings = {
            "user": USER,
            "mailboxes": sum("owner" in one for one in sources),
            "company": COMPANY,
            "sources": list(sources),
            "archive": {"kind": "folder", "path": "archive"},
            "register": {"kind": "workbook", "path": "register.xlsx"},
        }
        text = "".join(f"{key} = {toml(value)}\n" for key, value in (settings | more).items())
        (self.folder / "invoices.toml").write_text(text, encoding="utf-8")
        return self

    def start(self, *words):
        command = [sys.executable, SCRIPT, *words]
        pipes = dict.fromkeys(("stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen(command, cwd=self.folder, env=self.env, encoding="utf-8", **pipes)

    def text(self, *words, code=0):
        process = self.start(*words)
        out, errors = process.communicate(timeout=600)
        assert process.returncode == code, out + errors
        return out if code != 2 or "--format=json" in words else errors

    def __call__(self, *words, code=0):
        return json.loads(self.text(*words, "--format=json", code=code))

    def refusal(self, *words):
        return self(*words, code=2)["error"]

    def ready(self):
        self("probe")
        self("trial", "--month=2026-11")
        self("approve", "--by", USER)
        return self

    def collect(self):
        runs = [self("collect", "--month=2026-11")]
        while runs[-1]["status"] == "more":
            runs.append(self("collect", "--month=2026-11"))
        return runs

    def drop(self, **files):
        for name, data in files.items():
            (self.folder / "inbox" / name).write_bytes(data)
        return self

    def register(self):
        header, *rows = openpyxl.load_workbook(self.folder / "register.xlsx").active.values
        return [dict(zip(header, row, strict=True)) for row in rows]

    def archived(self, folder="archive"):
        root = self.folder / folder
        return sorted(one.relative_to(root).as_posix() for one in root.rglob("[!.]*") if one.is_file())

    def snapshot(self):
        files = (one for one in self.folder.rglob("*") if one.is_file() and one.name != ".lock")
        return {one: (one.stat().st_mtime_ns, one.read_bytes()) for one in files}
