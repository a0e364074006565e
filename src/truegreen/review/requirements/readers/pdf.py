"""A PDF that has text."""

import io
import logging

from truegreen.core.errors import InputError
from truegreen.review.requirements.blocks import Document


def read_pdf(data: bytes, path: str) -> Document:
    try:
        import pdfplumber
        from pdfminer.pdfdocument import PDFEncryptionError
    except ImportError as error:
        raise InputError(f"Reading {path} needs the PDF extra. Run: pip install 'truegreen[pdf]'") from error
    from truegreen.review.requirements.readers.pdf_layout import blocks_of
    from truegreen.review.requirements.readers.pdf_page import Piece, pieces_of

    logging.getLogger("pdfminer").setLevel(logging.CRITICAL)  # it remarks on every odd font
    pieces: list[Piece] = []
    try:
        with pdfplumber.open(io.BytesIO(data)) as pdf:
            pages = range(1, len(pdf.pages) + 1)
            for page in pdf.pages:
                pieces += pieces_of(page)
                page.close()
    except Exception as error:  # a broken file makes pdfminer raise errors of any class
        if any(isinstance(cause, PDFEncryptionError) for cause in (error, *error.args)):
            raise InputError(f"{path} is encrypted. Save a copy without the password.") from error
        raise InputError(f"{path} is damaged or is no PDF. Export it again from its source.") from error
    blocks = list(blocks_of(pieces))
    if not blocks:
        raise InputError(
            f"{path} has no text, so it is probably a scan. Run text recognition (OCR) on it, "
            "or give the document that it was made from."
        )
    read = {block.place.page for block in blocks}
    read |= {place.page for block in blocks for _, place in block.wraps}
    read |= {row.place.page for block in blocks for row in block.rows}
    unread = ", ".join(str(page) for page in pages if page not in read)
    warning = (
        f"No text on page{'s' * (',' in unread)} {unread}: any rule in a scan or a picture there is missing."
    )
    return Document(blocks, [warning] if unread else [])
