"""Runs truegreen in this process, which spares a test of many commands their start-up."""

import io
import json
import subprocess
from contextlib import chdir, redirect_stderr, redirect_stdout
from importlib.resources import files

import jsonschema_rs

from truegreen.cli import main

_SCHEMAS = {
    "diagnose": "diagnosis",
    **dict.fromkeys(("skill-add", "skill-update", "skill-remove"), "skill-changes"),
    **dict.fromkeys(("skill-promote", "skill-rollback"), "skill-switch"),
}


def truegreen(folder, *words, code=0):
    streams = [io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True) for _ in range(2)]
    with chdir(folder), redirect_stdout(streams[0]), redirect_stderr(streams[1]):
        returned = main.run(list(map(str, words)))
    done = subprocess.CompletedProcess(words, returned, *(one.buffer.getvalue().decode() for one in streams))
    assert returned == code, done.stderr
    return done


def document(folder, *words, code=0):
    """The JSON, which must fit the schema that ships with it."""
    found = json.loads(truegreen(folder, *words, "--format=json", code=code).stdout)
    command = "-".join(words[:2]) if words[0] in ("history", "skill", "cases", "api", "app") else words[0]
    name = _SCHEMAS.get(command, command)
    jsonschema_rs.validate(
        json.loads((files("truegreen") / "schemas" / f"{name}.schema.json").read_text()), found
    )
    return found
