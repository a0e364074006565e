"""Brings the archive and the register up to what was decided.

It writes only what they lack. So it finishes an interrupted run, and fills a new or damaged one."""

import msgspec

from collector.filing import place_of
from collector.records import Document
from collector.registers.rows import Sheet, row_of
from collector.words import counted, short_hash
from collector.workspace import Workspace


def probe_register(space: Workspace) -> str:
    register = space.config.register.open(space.folder)
    sheet = Sheet(register.read())
    register.write(sheet.cells_for([]))
    return f"can write to the sheet {space.config.register.sheet}"


def bring_up_to_date(space: Workspace) -> list[str]:
    """Returns what the user should know."""
    return _fill_archive(space) + _fill_register(space)


def _fill_archive(space: Workspace) -> list[str]:
    archive = space.config.archive.open(space.folder)
    there, lost = archive.places(), 0
    for document in list(space.documents.all.values()):
        place = place_of(document)
        if not place or (place == document.place and place in there):
            continue
        if document.place in there and place not in there:
            archive.rename(document.place, place)
        archive.put(space.copy_of(document), place)
        lost += place == document.place
        document.place = place
        space.documents.put(document.id, document)
        space.commit()
    return [f"The archive lacked {counted(lost, 'earlier file')}, now put back."] * bool(lost)


def _fill_register(space: Workspace) -> list[str]:
    copies: dict[str, list[Document]] = {}
    for document in space.documents.all.values():
        copies.setdefault(document.same_as, []).append(document)
    register = space.config.register.open(space.folder)
    sheet, owed, notes = Sheet(register.read()), [], []
    for document in (one for one in space.documents.all.values() if one.place):
        row = row_of(document, copies.get(document.id, []))
        stamp = short_hash(msgspec.json.encode(row))
        if stamp != document.row or document.id not in sheet.rows:
            owed.append((document, row, stamp))
        elif edits := sheet.edits_in(row):
            notes.append(
                f"The register's {edits[0]} of {document.id} was edited. Only `correct` changes what is "
                "matched."
            )
    if owed:
        register.write(sheet.cells_for([row for _, row, _ in owed]))
    lost = sum(bool(document.row) and document.id not in sheet.rows for document, _, _ in owed)
    for document, _, stamp in owed:
        document.row = stamp
        space.documents.put(document.id, document)
    space.commit()
    return notes + [f"The register lacked {counted(lost, 'earlier row')}, now put back."] * bool(lost)
