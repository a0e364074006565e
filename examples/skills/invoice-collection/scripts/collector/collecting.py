"""Goes through the sources: a dry run on ten messages, or a real one on a week."""

import datetime
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice, zip_longest
from typing import NamedTuple

from collector import gates
from collector.errors import Refusal, file_refusal
from collector.files import write_whole
from collector.filing import decide
from collector.outputs import bring_up_to_date
from collector.reading.verdict import interpret
from collector.records import Content, Document, Origin
from collector.sources.folders import Folder, Ksef
from collector.sources.interface import Item, Mailbox, Source, SourceSettings
from collector.unpacking import Found, unpack
from collector.words import short_hash
from collector.workspace import Progress, Workspace

TRIAL_MESSAGES = 10
UNDATED_FILES = 50  # in one run, since a folder has no weeks

Period = tuple[datetime.date, datetime.date]


class Tried(NamedTuple):
    source: str
    document: Document


class Collected(NamedTuple):
    week: Period | None
    items: int
    documents: list[Document]
    left: int
    notes: list[str]


@contextmanager
def noting(problems: dict[str, Refusal], name: str) -> Iterator[None]:
    """One source that is down must not stop the others, nor pass unnoticed."""
    try:
        yield
    except Refusal as error:
        problems[name] = error
    except OSError as error:
        problems[name] = file_refusal("no_access", error)


def _unpacked(item: Item) -> list[Found]:
    # Python's mail parser raises all manner of errors, and one bad message must not stop the week for ever.
    try:
        return unpack(item)
    except Exception as error:
        content = Content("other", problem=f"it could not be opened ({type(error).__name__})")
        return [
            Found(item.data, "bin" if item.name else "eml", Origin(item.name, is_announced=True), content)
        ]


def _document(space: Workspace, found: Found, source: str) -> Document:
    key = short_hash(found.data)
    reading = interpret(key, found.content, found.origin, space.config.company, space.rules)
    return Document(key, found.extension, found.origin, found.content, reading, [source])


def dry_run(space: Workspace, period: Period, problems: dict[str, Refusal]) -> list[Tried]:
    """The newest messages, in turns from each source that has had no dry run."""
    sources = sorted(space.config.sources, key=lambda one: not isinstance(one, Mailbox))
    tried: list[Tried] = []
    with ExitStack() as stack:
        queues = []
        for settings in [one for one in sources if not gates.is_approved(space, one)] or sources:
            with noting(problems, settings.name):
                gates.check_consent(space, settings)
                gates.check_probed(space, settings.name, settings)
                source = stack.enter_context(gates.open_source(space, settings))
                keys = source.keys(*period)[::-1]
                if not keys and isinstance(settings, Mailbox):
                    advice = "Name another period with --since."
                    raise Refusal(
                        "nothing_found", f"It has no message from {period[0]} to {period[1]}. {advice}"
                    )
                queues.append([(settings, source, key) for key in keys])
        in_turns = (one for turn in zip_longest(*queues) for one in turn if one)
        filed, covered = space.with_status("filed"), []
        for settings, source, key in islice(in_turns, TRIAL_MESSAGES):
            with noting(problems, settings.name):
                item = source.fetch(key)
                for found in _unpacked(item) if item else ():
                    document = _document(space, found, settings.name)
                    decide(document, filed)
                    if document.status == "filed" and any(one.id == document.id for one in filed):
                        document.status, document.reason = "duplicate", "it is the same file again"
                    filed += [document] * (document.status == "filed")
                    tried.append(Tried(settings.name, document))
                covered.append(settings)
    if tried:
        gates.note_trial(space, [one for one in covered if one.name not in problems])
    return tried


def weeks_of(period: Period) -> list[Period]:
    starts = (period[0] + datetime.timedelta(days) for days in range(0, (period[1] - period[0]).days + 1, 7))
    return [(start, min(start + datetime.timedelta(6), period[1])) for start in starts]


def collect(space: Workspace, period: Period, problems: dict[str, Refusal]) -> Collected:
    """The first week that has anything unseen. What was seen is stored message by message."""
    weeks = weeks_of(period)
    with ExitStack() as stack:
        unseen: dict[str, tuple[Source, list[list[str]]]] = {}
        # Of an invoice that is in KSeF and in the mail, the XML is the legal one.
        for settings in sorted(space.config.sources, key=lambda one: not isinstance(one, Ksef)):
            with noting(problems, settings.name):
                gates.check_ready(space, settings)
                source = stack.enter_context(gates.open_source(space, settings))
                listed = [source.keys(*week) for week in weeks]
                fresh = [
                    [key for key in keys if _key(settings, key) not in space.seen.all] for keys in listed
                ]
                unseen[settings.name] = source, fresh
        at = next((at for at in range(len(weeks)) if any(keys[at] for _, keys in unseen.values())), None)
        left = {(name, key) for name, (_, fresh) in unseen.items() for keys in fresh for key in keys}
        before, items = len(space.documents.all), 0
        for name, (source, fresh) in unseen.items() if at is not None else ():
            settings = space.config.source(name)
            keys = fresh[at or 0][: UNDATED_FILES if type(settings) is Folder else None]
            if keys:
                print(f"Reading {len(keys)} from {name}", file=sys.stderr)
            with noting(problems, name):
                for key in keys:
                    if item := source.fetch(key):
                        _take(space, settings, key, item)
                        items += 1
                    left.discard((name, key))
    new = list(space.documents.all.values())[before:]
    reconsider(space, space.with_status("held"))
    notes = []
    with noting(problems, "filing"):
        notes = bring_up_to_date(space)
    is_whole = not left and all(one.code == gates.DECLINED for one in problems.values())
    for key, earlier in list(space.progress.all.items()):
        if is_whole and period[0] <= earlier.since and earlier.until <= period[1] and not earlier.is_whole:
            space.progress.forget(key)
    # Mail may still come in a period that has not ended.
    space.progress.put(
        f"{period[0]}/{period[1]}", Progress(period[0], min(period[1], datetime.date.today()), is_whole)
    )
    space.commit()
    return Collected(None if at is None else weeks[at], items, new, len(left), notes)


def _key(settings: SourceSettings, key: str) -> str:
    """Another account under the same name has other messages under the same keys."""
    account = settings.account() if isinstance(settings, Mailbox) else ""
    return f"{settings.name}/{short_hash(account.encode())}/{key}"


def _take(space: Workspace, settings: SourceSettings, key: str, item: Item) -> None:
    all_found = _unpacked(item)
    for found in all_found:
        if document := space.documents.all.get(short_hash(found.data)):
            document.sources += [settings.name] * (settings.name not in document.sources)
        else:
            document = _document(space, found, settings.name)
            if document.reading.is_unrelated:
                continue
            decide(document, space.with_status("filed"))
            write_whole(space.copy_of(document), found.data)
        space.documents.put(document.id, document)
    space.seen.put(_key(settings, key), sorted({one.origin.sender for one in all_found}))
    space.commit()


def reconsider(space: Workspace, documents: list[Document]) -> list[Document]:
    """Reads them again under today's rules, and returns those that changed."""
    changed = []
    for document in documents:
        before = (document.status, document.reading.invoice)
        document.reading = interpret(
            document.id, document.content, document.origin, space.config.company, space.rules
        )
        decide(document, space.with_status("filed"))
        space.documents.put(document.id, document)
        changed += [document] * (before != (document.status, document.reading.invoice))
    space.commit()
    return changed
