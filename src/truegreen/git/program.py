"""Starts git, with none of the user's settings that would change what we read."""

import os
import subprocess
from collections.abc import Mapping

# A hook that calls us exports these, and they would point git at another repository.
_INHERITED = (
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_COMMON_DIR",
    "GIT_PREFIX",
    "GIT_DIFF_OPTS",
    "GIT_LITERAL_PATHSPECS",
)
# The user's own settings must neither reshape the output nor start programs.
_SETTINGS = (
    "core.quotePath=false",
    "core.fsmonitor=false",
    "color.ui=never",
    "diff.suppressBlankEmpty=false",
    "diff.autoRefreshIndex=false",
    "log.showSignature=false",
    "grep.column=false",
    "i18n.logOutputEncoding=UTF-8",
)
NO_SIDE_EFFECTS = ("-c", f"core.hooksPath={os.devnull}", "-c", "gc.auto=0")  # for a command that writes


def plain_environment() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if name not in _INHERITED}


def invocation(args: tuple[str, ...]) -> tuple[list[str], dict[str, str]]:
    env = plain_environment() | {
        "GIT_OPTIONAL_LOCKS": "0",
        "GIT_TERMINAL_PROMPT": "0",
        "GIT_NO_LAZY_FETCH": "1",
    }
    return ["git", *(word for setting in _SETTINGS for word in ("-c", setting)), *args], env


def start(
    folder: str, args: tuple[str, ...], more_env: Mapping[str, str], stdin: int, stderr: int
) -> subprocess.Popen[bytes]:
    command, env = invocation(args)
    return subprocess.Popen(
        command, cwd=folder, env={**env, **more_env}, stdin=stdin, stdout=subprocess.PIPE, stderr=stderr
    )
