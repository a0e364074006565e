"""What every report says of its document, and how a document's text is made fit to print."""

import msgspec

from truegreen import __version__
from truegreen.api.document.model import Document
from truegreen.core.documents import SCHEMA_VERSION
from truegreen.core.redaction import Redactor
from truegreen.core.text import one_line, shorten

_BY_LOOKS = Redactor()


class About(msgspec.Struct, frozen=True):
    source: str
    title: str
    version: str
    dialect: str
    operations: int

    @property
    def name(self) -> str:
        return " ".join(filter(None, (self.title or self.source, self.version)))


def shown(text: str, limit: int = 300, redactor: Redactor = _BY_LOOKS) -> str:
    """On one line, so that it cannot pass for a line of ours."""
    return shorten(one_line(redactor.mask(text)), limit)


def about(document: Document) -> About:
    return About(
        shown(document.source),
        shown(document.title, 80),
        shown(document.version, 40),
        document.dialect,
        len(document.operations),
    )


def heading(document: Document, *warnings: str) -> tuple[int, dict[str, str], list[str], About]:
    """The fields that each of our JSON documents starts with."""
    return SCHEMA_VERSION, {"truegreen": __version__}, [*warnings, *document.warnings], about(document)
