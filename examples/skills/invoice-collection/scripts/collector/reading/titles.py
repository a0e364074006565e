"""What a document calls itself, in Polish, English, German, French and Dutch."""

import re
from typing import NamedTuple

from collector.reading.page import Cell, Page
from collector.words import fold

INVOICE, CORRECTION, CREDIT_NOTE, RECEIPT = "invoice", "correction", "credit note", "a receipt"
_PRO_FORMA = r"pro[ -]?forma\w*"

# The first that fits a cell's start counts.
_TITLES = {
    "a pro-forma": rf"(?:(?:faktura|invoice|rechnung|facture)(?: vat)?[ (-]+)?{_PRO_FORMA}",
    "a reminder": r"(?:(?:ostateczne|przedsadowe|ponowne|pierwsze|drugie) )*wezwanie|przypomnienie|upomnienie"
    r"|monit|(?:(?:payment|final|first|second|friendly|invoice) )*reminder|overdue notice|past due notice"
    r"|(?:\d\. |letzte )?mahnung|zahlungserinnerung|relance|rappel|herinnering|aanmaning",
    "an offer": (
        r"oferta|wycena|kosztorys|cennik|quot(?:e|ation)|estimate|offer|price list|angebot|devis|offerte"
    ),
    "an order": r"potwierdzenie (?:przyjecia )?zamowienia|zamowienie(?= nr| ?$| \S*\d)|order confirmation"
    r"|purchase order|auftragsbestatigung|bestellbestatigung|bon de commande|potwierdzenie rezerwacji",
    "a statement": r"wyciag|(?:potwierdzenie|uzgodnienie) sald\w*|zestawienie (?:faktur|naleznosci)"
    r"|statement of account|account statement|kontoauszug|potwierdzenie (?:\w+ )?(?:przelewu|transakcji)",
    "a delivery note": r"wydanie zewnetrzne|list przewozowy|protokol|delivery note|packing (?:slip|list)"
    r"|lieferschein",
    "terms": r"regulamin|ogolne warunki|umowa(?= o | najmu| zlecen| ?$)|aneks|terms (?:and|&|of) "
    r"(?:conditions|service|use)|allgemeine geschaftsbedingungen|polityka prywatnosci",
    RECEIPT: (
        r"(?:payment )?receipt|paragon|potwierdzenie (?:platnosci|zaplaty|wplaty)|quittung|zahlungsbeleg"
    ),
    CREDIT_NOTE: r"credit (?:note|memo)|nota kredytowa|gutschrift|storno-?rechnung|(?:facture d')?avoir"
    r"|creditnota|creditfactuur",
    CORRECTION: r"faktura(?: vat)?[ -]+(?:korygujaca|korekta)|korekta(?: faktury(?: vat)?)?"
    r"|correct(?:ive|ion|ing) invoice|rechnungs-?korrektur|korrekturrechnung",
    INVOICE: (
        r"(?:e-?)?faktura(?: (?:vat|zaliczkowa|koncowa|uproszczona|sprzedazy|rozliczeniowa|marza"
        r"|eksportowa))*|faktury(?: vat)?(?= nr)|rachunek(?= nr ?:? ?(?!\d\d ?\d{4} ?\d{4})| ?$)|(?:(?:tax"
        r"|vat|commercial|sales|retail|final|original) )?invoice|(?:ihre )?(?:schluss|abschlags|teil"
        r"|handels)?rechnung|(?:votre )?facture|factuur|fattura|factura"
    ),
}
_PATTERNS = {
    what: re.compile(rf"(?:(?:duplikat|kopia|oryginal|duplicate|copy)[ :–-]+)?(?:{words})(?![a-z])")
    for what, words in _TITLES.items()
}
_DENIAL = re.compile(
    r"nie (?:jest|stanowi) (?:to )?faktur|\bnot an? (?:tax |vat )?invoice|(?:ist|stellt) keine rechnung"
)
_INVOICE_WORD = re.compile(
    r"faktur|invoice|(?<!be)rechnung|factuu?r|(?<![a-z])fv(?![a-z])|credit note|receipt"
)
_SENTENCE = re.compile(
    r" (?!nr|no\b|num|n°|do |za |z |vo[mn] |zur? |for |of )[a-ząćęłńóśźż]+ [a-ząćęłńóśźż]+\b"
)
_TOP_LINES = 30


class Title(NamedTuple):
    what: str
    cell: Cell
    rest: str  # of its cell

    @property
    def is_invoice(self) -> bool:
        return self.what in (INVOICE, CORRECTION, CREDIT_NOTE)


def speaks_of_invoice(text: str) -> bool:
    return bool(_INVOICE_WORD.search(fold(text)))


def subject_is_other(subject: str) -> bool:
    """A reminder or a pro-forma also speaks of an invoice."""
    others = (_TITLES[one] for one in ("a pro-forma", "a reminder", "an offer"))
    return bool(re.search(rf"(?<![a-z])(?:{'|'.join(others)}|zaleg\w+|overdue)(?![a-z])", fold(subject)))


def _title_in(cell: Cell) -> Title | None:
    is_spaced = re.fullmatch(r"(?:[a-z] ){4,}[a-z]", cell.folded)  # F A K T U R A
    text = cell.folded.replace(" ", "") if is_spaced else cell.folded
    for start in (0, *(dash.end() for dash in re.finditer(r" [-|/] ", text))):
        for what, pattern in _PATTERNS.items():
            if match := pattern.match(text, start):
                title = Title(what, cell, "" if is_spaced else cell.text[match.end() :])
                return None if title.is_invoice and _SENTENCE.match(title.rest) else title
    return None


def title_of(page: Page, headlines: tuple[str, ...] = ()) -> Title | None:
    """In the largest print, or else the first on the page. After a cover page it may be far down."""
    large = [cell for text in headlines for cell in page.cells if cell.text == text]
    titles = [one for one in map(_title_in, large + page.cells) if one]
    titles = [one for one in titles if one.cell.line < _TOP_LINES or _is_numbered_invoice(one)]
    # In small print these words also start a line of an invoice: "Order: 12", "Offer no. 3".
    firm = [one for one in titles if one.cell in large or one.is_invoice or _stands_alone(one, titles)]
    if not (title := next(iter(firm), None)) or not title.is_invoice:
        return title
    beside = [title.cell, *page.right_of(title.cell)[:1], *page.below(title.cell, 1)]
    is_pro_forma = any(re.fullmatch(rf"\W*{_PRO_FORMA}(?: nr.*| \S*\d.*)?\W*", one.folded) for one in beside)
    if is_pro_forma or re.search(rf"(?<!do )(?<!do faktury ){_PRO_FORMA}", title.cell.folded):
        return title._replace(what="a pro-forma")
    if _DENIAL.search(" ".join(page.folded.split())) and not any(
        one.is_invoice for one in titles if one.cell in large
    ):
        return title._replace(what="by its own words no invoice")
    return title


def _stands_alone(title: Title, titles: list[Title]) -> bool:
    is_field = title.what in ("an order", "an offer", "terms", "a delivery note", RECEIPT)
    return not (is_field and (title.rest.startswith(("-", ":")) or any(one.is_invoice for one in titles)))


def _is_numbered_invoice(title: Title) -> bool:
    return title.is_invoice and bool(re.match(r"(?i) (?:nr|no)\b.*\d", title.rest))
