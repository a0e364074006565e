"""The scripts in a CI file, each with all that its job says about it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product
from typing import Any

import msgspec
from msgspec.structs import replace

from truegreen.core.nested import mapping_at
from truegreen.testcode.data_files import load_yaml
from truegreen.testcode.settings.model import line_with
from truegreen.testcode.terms import Site

NAME = re.compile(
    r"\.(?:github|gitea|forgejo)/(?:workflows|actions)/.*\.ya?ml|(?:.*/)?(?:\.gitlab-ci|[\w.-]*-pipelines?"
    r"|\.travis|\.drone|\.woodpecker)\.ya?ml|\.(?:circleci|gitlab|buildkite|woodpecker|ci)/.*\.ya?ml"
    r"|(?:.*/)?Jenkinsfile"
)
_SCRIPT_KEYS = ("run", "script", "command", "commands", "bash", "pwsh", "cmd")
_LENIENT = ("continue-on-error", "allow_failure", "continueOnError", "soft_fail")
_CONDITIONS = ("if", "when", "rules", "only", "except", "condition", "enabled")
_TRIGGER_FILTERS = ("paths", "paths-ignore", "branches", "branches-ignore")
_ALWAYS = re.compile(
    r"(?:\$\{\{)?\s*(?:always\(\)|!\s*cancelled\(\)|success\(\)|True|always|on_success)\s*(?:\}\})?"
)
_MOST_JOBS = 256


class Script(msgspec.Struct, frozen=True):
    text: str = ""
    folder: str = "."
    sees_pipes: bool = True  # does a failure before a pipe fail it?
    variables: dict[str, str] = {}
    matrix: dict[str, str] = {}
    ignored_at: Site | None = None
    conditions: tuple[tuple[str, Site], ...] = ()
    reruns: tuple[int, Site] | None = None


def scripts_in(text: str, path: str) -> tuple[list[str], list[Script]]:
    """The occasions on which the file runs, and its scripts: one for each job of a matrix."""
    data: Any = None
    if path.endswith("Jenkinsfile"):
        found = re.findall(r"(?s)\b(?:sh|bat)\W{1,12}?('''|\"\"\"|['\"])(.*?)\1", text)
        data = {"script": [script for _, script in found]}
    with suppress(ValueError):
        data = data or load_yaml(text)
    events = data.get(True, data.get("on")) if isinstance(data, dict) else None  # YAML reads `on` as true
    names = " ".join(map(str, events if isinstance(events, dict | list) else [events or "pull_request"]))
    for_proposals = bool(re.search(r"pull_request|merge_group|workflow_call|workflow_run|deployment", names))
    occasions = [
        "CI",
        *["CI on a change"] * (for_proposals or "push" in names),
        *["CI on a pull request"] * for_proposals,
    ]
    start = Script(conditions=tuple(_triggers(events, text, path)))
    return occasions, list(_walk(data, start, text, path))


def _triggers(events: Any, text: str, path: str) -> Iterator[tuple[str, Site]]:
    """The filters that decide which changes start a workflow."""
    event = next((name for name in ("pull_request", "push") if name in mapping_at(events)), "")
    for key, value in mapping_at(events, event).items():
        if key in _TRIGGER_FILTERS:
            yield (
                f"{key}: {', '.join(map(str, value)) if isinstance(value, list) else value}",
                line_with(text, path, f"{key}:"),
            )


def _walk(node: Any, around: Script, text: str, path: str) -> Iterator[Script]:
    if isinstance(node, list):
        yield from (script for item in node for script in _walk(item, around, text, path))
    if not isinstance(node, dict):
        return
    for job in _jobs(node):
        here = _configured(replace(around, matrix=around.matrix | job), node, text, path)
        for key, value in node.items():
            is_lines = isinstance(value, list) and all(isinstance(line, str) for line in value)
            if key in _SCRIPT_KEYS and (isinstance(value, str) or is_lines):
                # Only GitHub's default shell misses a failure before a pipe.
                sees_pipes = key != "run" or "shell" in node or "shell: bash" in text
                script = _filled("\n".join(value) if is_lines else value, here)
                yield replace(here, text=script, sees_pipes=sees_pipes)
            else:
                yield from _walk(value, here, text, path)


def _jobs(node: dict[Any, Any]) -> list[dict[str, str]]:
    matrix = mapping_at(node, "strategy", "matrix")
    lists = {key: values for key, values in matrix.items() if isinstance(values, list) and values}
    included, excluded = (
        [one for one in lists.pop(key, []) if isinstance(one, dict)] for key in ("include", "exclude")
    )
    jobs = (
        [dict(zip(lists, row, strict=True)) for row in islice(product(*lists.values()), _MOST_JOBS)]
        if lists
        else []
    )
    jobs = [job for job in jobs if not any(all(job.get(key) == one[key] for key in one) for one in excluded)]
    return [{str(key): str(value) for key, value in job.items()} for job in jobs + included] or [{}]


def _filled(script: str, around: Script) -> str:
    def value(use: re.Match[str]) -> str:
        known = around.matrix if use[1] == "matrix" else around.variables
        return known.get(use[2] or use[3], use[0])

    return re.sub(r"\$\{\{\s*(matrix|env)\.([\w-]+)\s*\}\}|\$\{?([A-Z]\w*)\}?", value, script)


def _configured(script: Script, node: dict[Any, Any], text: str, path: str) -> Script:
    folder = node.get("working-directory") or mapping_at(node, "defaults", "run").get("working-directory")
    given = mapping_at(node, "env") | mapping_at(node, "variables")
    variables = {str(name): _filled(str(value), script) for name, value in given.items()}
    script = replace(script, folder=str(folder or script.folder), variables=script.variables | variables)
    for key, value in node.items():
        spelled = _filled(str(value), script) if key in (*_LENIENT, *_CONDITIONS) else ""
        if key in _LENIENT and spelled.lower() not in ("false", "none"):
            script = replace(script, ignored_at=line_with(text, path, f"{key}: {spelled.lower()}", key))
        elif key in _CONDITIONS and not _ALWAYS.fullmatch(spelled):
            site = line_with(text, path, f"{key}: {value}", f"{key}: {spelled.lower()}", f"{key}:")
            script = replace(script, conditions=(*script.conditions, (f"{key}: {value}", site)))
            if "'allow_failure': True" in spelled:
                script = replace(script, ignored_at=line_with(text, path, "allow_failure"))
        elif key in ("retry", "max_attempts", "retryCountOnTaskFailure"):
            reasons, times = (
                (value.get("when", "always"), value.get("max"))
                if isinstance(value, dict)
                else ("always", value)
            )
            if re.search("always|script_failure", str(reasons)):
                script = replace(
                    script, reruns=(times if isinstance(times, int) else 1, line_with(text, path, key))
                )
    return script
