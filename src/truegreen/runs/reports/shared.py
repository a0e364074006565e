"""The shapes that Playwright's JSON, HTML and blob reports have in common."""

import binascii
from datetime import datetime
from typing import Any, TypeVar

import msgspec

from truegreen.core.errors import InputError
from truegreen.core.nested import value_at
from truegreen.core.redaction import secrets_in
from truegreen.core.text import decode
from truegreen.runs.attachments import Attachments
from truegreen.runs.error_text import parse_error
from truegreen.runs.json_lines import well_formed
from truegreen.runs.model import Attempt, Frame, GitInfo, TestError
from truegreen.runs.place import Place

T = TypeVar("T")
LONGEST_OUTPUT = 8_000
_MOST_SHARDS = 1_000


class Error(msgspec.Struct):
    message: str | None = None
    stack: str | None = None
    value: str | None = None
    location: Frame | None = None
    snippet: str | None = None  # the code frame, where the message lacks it


class Attachment(msgspec.Struct):
    name: str = ""
    path: str | None = None
    body: str | None = None


class Shard(msgspec.Struct):
    current: int
    total: int


class Output(msgspec.Struct):
    text: str = ""


class Result(msgspec.Struct, rename="camel"):
    id: str = ""
    status: str = "interrupted"
    retry: int = 0
    start_time: str | float | None = None
    duration: float | None = 0  # JavaScript writes NaN as null
    error: Error | None = None
    errors: list[Error | str] = []
    attachments: list[Attachment] = []
    stdout: list[Output] = []
    stderr: list[Output] = []


def decode_json(data: bytes, shape: type[T], place: Place, what: str) -> T:
    try:
        try:
            return msgspec.json.decode(data, type=shape, strict=False)
        except (msgspec.DecodeError, UnicodeDecodeError):
            # A report redirected from the terminal has npm's lines around it, and may be UTF-16.
            text = decode(data)
            start = 0 if text.lstrip().startswith("{") else text.find("\n{") + 1
            return msgspec.json.decode(well_formed(text[start:]), type=shape, strict=False)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{place} is not a readable {what} ({error}). If it is cut off, download or record it again."
        ) from error


def from_base64(text: str | bytes) -> bytes:
    try:
        return binascii.a2b_base64(text)
    except (binascii.Error, ValueError):
        return b""


def epoch_seconds(moment: str | float | None) -> float | None:
    if not isinstance(moment, str):
        return moment / 1000 if moment else None
    try:
        return datetime.fromisoformat(moment).timestamp()
    except (ValueError, OverflowError, OSError):
        return None


def to_error(error: Error | str) -> TestError:
    if isinstance(error, str):
        return parse_error(error)
    message = error.message or error.value or ""
    text = error.stack if error.stack and message in error.stack else message
    return parse_error(text, error.location, error.snippet or "")


def to_attempt(result: Result, report: Place, files: Attachments) -> Attempt:
    errors = result.errors or ([result.error] if result.error else [])
    output = "".join(chunk.text for chunk in (*result.stdout, *result.stderr))
    attempt = Attempt(
        result.status,
        [to_error(error) for error in errors],
        result.retry,
        epoch_seconds(result.start_time),
        result.duration or 0,
    )
    for attachment in result.attachments:
        if attachment.path:
            files.attach(attempt, report, attachment.name, attachment.path)
        elif attachment.name in ("stdout", "stderr"):
            output += attachment.body or ""
    attempt.output = output[-LONGEST_OUTPUT:] if attempt.failed else ""
    return attempt


def shards_of(shard: Shard | None) -> set[tuple[int, int]]:
    return {(shard.current, shard.total)} if shard and 0 < shard.total <= _MOST_SHARDS else set()


def git_info(metadata: dict[str, Any]) -> GitInfo:
    def text(*keys: str) -> str | None:
        value = value_at(metadata, *keys)
        return value if isinstance(value, str) and value else None

    commit = text("gitCommit", "hash") or text("ci", "commitHash")
    branch = text("ci", "branch") or text("gitCommit", "branch")
    return GitInfo(
        commit,
        text("ci", "prBaseHash"),
        text("gitDiff"),
        branch if branch != "HEAD" else None,
    )


def config_secrets(*parts: object) -> list[str]:
    return [secret for secret in secrets_in(list(parts)) if len(secret) >= 4]
