"""An import and a query's rows, for the terminal."""

from truegreen.core.terminal import aligned
from truegreen.core.text import counted, one_line, shorten
from truegreen.review.store.documents import Imported, Part, Queried

_LONGEST_CELL = 80


def imported_text(imported: Imported) -> str:
    lines = [
        f"Version {imported.version} of {imported.project_id} is in {imported.store}:",
        f"  {_told(imported.cases, 'case')}",
        f"  {_told(imported.requirements, 'requirement')}",
    ]
    for source in imported.sources:
        place = source.path + (f", sheet {source.sheet}" if source.sheet else "")
        lines.append(f"{place}: {source.format}, {counted(source.cases, 'case')}")
        if source.columns:
            lines.append("  " + ", ".join(f"{part} = {column}" for part, column in source.columns.items()))
    return "".join(f"{line}\n" for line in lines)


def _told(part: Part, noun: str) -> str:
    return {
        "imported": f"{counted(part.count, noun)} imported",
        "replaced": f"{counted(part.count, noun)} replaced the {part.before or 0:,} stored before",
        "kept": f"{counted(part.count, noun)} kept, and linked anew",
        "absent": f"no {noun}s",
    }[part.effect]


def queried_text(queried: Queried) -> str:
    if not queried.rows:
        return "No rows.\n"
    whole = [
        ["" if value is None else one_line(str(value)) for value in row.values()] for row in queried.rows
    ]
    cells = [queried.columns, *([shorten(cell, _LONGEST_CELL) for cell in row] for row in whole)]
    lines = aligned(cells)
    if queried.query:
        told = f"{counted(len(whole), 'row')}{', and there are more: raise --limit' * queried.truncated}."
        lines += ["", told + " Long texts are whole in --format json." * (cells[1:] != whole)]
    return "".join(f"{line.rstrip()}\n" for line in lines)
