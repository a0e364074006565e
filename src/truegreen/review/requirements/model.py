"""What `truegreen requirements` prints, and a review reads."""

import msgspec


class Requirement(msgspec.Struct, frozen=True):
    id: str
    text: str  # word for word
    section: str = ""  # its headings, joined with " > "
    line: int | None = None  # in a spreadsheet the row, in Word the paragraph, in a PDF the line of its page
    to_confirm: list[str] = []  # the source's own words around each limit that has no value
    conflicts_with: list[str] = []
    has_own_id: bool = True
    under: list[str] = []  # other names that a case may cite: the ids and numbers of what it stands under
    context: str = ""  # the source's words that it cannot be read without: a lead-in, or a table's headers
    page: int | None = None
    sheet: str | None = None
    path: str = ""

    @property
    def wording(self) -> str:
        """With the lead-in that it completes."""
        return f"{self.context} {self.text}" if self.context.endswith((":", "：")) else self.text


class Requirements(msgspec.Struct):
    schema_version: int
    versions: dict[str, str]
    warnings: list[str]
    requirements: list[Requirement]
