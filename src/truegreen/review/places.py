"""Where a case or a requirement stands, in the words of the program that opens its file."""

from truegreen.review.files.sheets import SUFFIXES


def place_of(path: str, sheet: str | None, row: int | None, page: int | None = None) -> str:
    name = path.lower()
    unit = "row" if name.endswith(SUFFIXES) or sheet else "paragraph" if name.endswith(".docx") else "line"
    parts = (path, sheet and f"sheet {sheet}", page and f"page {page}", row and f"{unit} {row}")
    return ", ".join(part for part in parts if isinstance(part, str) and part) or "the input"
