"""All that publishing needs, as one file that a job with no token can hand to one with it."""

import os
import shutil
from typing import Annotated, Literal

import msgspec

from truegreen.core import home, limits
from truegreen.core.classes import Classification
from truegreen.core.documents import to_json
from truegreen.core.errors import InputError
from truegreen.core.paths import replace_file
from truegreen.core.text import decode, digest
from truegreen.history.entry import entry_of
from truegreen.history.origin import Origin
from truegreen.runs.model import Run
from truegreen.runs.place import Place

FORMAT_VERSION = 1
FILE_NAME, TEXTS = "handover.json", "proposals.md"
OUTBOX = os.path.join(home.NAME, "outbox")

# The file may come from a job that ran the project's code, so what reaches git or a link is checked.
_Sha = Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{7,64}\Z")]
_Key = Annotated[str, msgspec.Meta(pattern=r"^[\w-]{0,40}\Z")]
_Moment = Annotated[float, msgspec.Meta(ge=0, le=2**36)]
_Branch = Annotated[str, msgspec.Meta(pattern=r"^[^\x00-\x20\x7f~^:?*\[\\]{1,255}\Z")]
_Path = Annotated[str, msgspec.Meta(pattern=r"^[^\x00]+\Z")]


class Fix(msgspec.Struct, frozen=True):
    branch: Annotated[str, msgspec.Meta(pattern=r"^truegreen/[a-z0-9][a-z0-9-]{0,99}\Z")]
    parent: _Sha
    commit: _Sha  # which only the checkout that made it has
    message: str
    files: dict[_Path, bytes | None]
    meant: tuple[tuple[_Key, _Sha], ...]


class Offer(msgspec.Struct, frozen=True):
    """A proposal, with what tells its cause from another."""

    kind: Literal["fix", "bug", "note"]
    group: _Key
    title: str
    body: str
    classification: Classification
    cause: _Key
    failures: list[tuple[_Key, _Key]]  # a test's key, and its error's kind
    red_at: _Moment
    seen: list[_Key] = []  # its exact errors, the leading one first
    suspect: _Sha | None = None
    topic: _Key = ""
    is_flaky: bool = False
    passed_at: _Moment | None = None  # the last time, by the history
    fix: Fix | None = None
    screenshot: bytes | None = None


class Handover(msgspec.Struct, frozen=True):
    version: int
    run: _Key
    started: _Moment
    finished: _Moment
    commit: _Sha | None
    branch: _Branch | None
    ci_url: Annotated[str, msgspec.Meta(pattern=r"^https?://[\w.:/%~+-]{1,300}\Z")] | None
    is_dirty: bool
    passed: frozenset[_Key]  # tests, at the first attempt
    red: frozenset[_Key]
    offers: list[Offer] = []


def handover_of(run: Run, origin: Origin) -> Handover:
    """With no offers yet."""
    entry = entry_of(run, origin, reads_traces=False)
    passed = frozenset(key for key, one in entry.results.items() if one.outcome == "passed")
    red = frozenset(key for key, one in entry.results.items() if one.outcome in ("failed", "flaky"))
    name = digest(origin.commit or "", f"{entry.started:.0f}" if entry.is_timed else entry.digest)
    facts = (origin.commit, origin.branch, origin.ci_url, origin.is_dirty)
    return Handover(FORMAT_VERSION, name, entry.started, entry.finished, *facts, passed, red)


def write_handover(handover: Handover, folder: str) -> None:
    texts = "\n".join(f"# {offer.title}\n\n{offer.body}" for offer in handover.offers)
    home.make_folder(folder)
    for name, content in ((TEXTS, texts.encode(errors="replace")), (FILE_NAME, to_json(handover))):
        replace_file(os.path.join(folder, name), content)


def empty_outbox(folder: str) -> None:
    shutil.rmtree(folder, ignore_errors=True)


def handover_file(path: str) -> str | None:
    named = path if os.path.basename(path) == FILE_NAME else os.path.join(path, FILE_NAME)
    return named if os.path.isfile(named) else None


def read_handover(path: str) -> Handover:
    try:
        data = msgspec.json.decode(decode(Place(path).read(limits.FILE_BYTES)))
        if (
            isinstance(data, dict)
            and isinstance(data.get("version"), int)
            and data["version"] > FORMAT_VERSION
        ):
            raise InputError(f"{path} was written by a newer truegreen. Install the same one in both jobs.")
        return msgspec.convert(data, Handover)
    except (msgspec.MsgspecError, RecursionError) as error:
        raise InputError(
            f"{path} is not a readable handover ({error}). Run `truegreen repair` again."
        ) from error
