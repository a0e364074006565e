"""Purchases that took more than one document or more than one payment."""

from dataclasses import replace
from datetime import timedelta

from ..firms import FIRMS, colleague
from ..goods import item
from ..model import Attachment, Invoice, Month, cents, day
from ..pdf import render
from ..pdf.papers import paper, scan
from ..spelling import domestic, dotted, money, slug
from .deliver import attach, post, send, sender, to_ksef
from .issue import correct, cost, draft
from .pay import transfer


def _remind(m: Month, invoice: Invoice, n: int, *files: Attachment, formal: bool = False) -> None:
    text = (
        f"Nie odnotowaliśmy wpłaty za fakturę nr {invoice.number} z dnia {dotted(invoice.issued)}.\n"
        f"Termin płatności: {dotted(invoice.due)}\nDo zapłaty: {money(invoice.gross)} zł\n"
        f"Prosimy o wpłatę na rachunek {domestic(invoice.seller.iban)}."
    )
    if formal:
        files = (*files, Attachment("wezwanie.pdf", paper(invoice.seller, "Wezwanie do zapłaty", text)))
    post(m, "office", day(n), sender(invoice.seller, "windykacja"), "Przypomnienie o płatności", text, *files)


def _late(m: Month) -> None:
    twice = cost(m, "lakmal", 3, terms=7)
    send(m, twice, "piotr")
    _remind(m, twice, 16, attach(twice, "copy in reminder"))
    transfer(m, twice, 16)
    transfer(m, twice, 19, "paid twice")

    late = cost(m, "alprofex", 9, terms=7)
    send(m, late)
    _remind(m, late, 20)
    _remind(m, late, 27, attach(late, "duplicate", "duplikat.pdf", "DUPLIKAT z dnia 27.11.2026"), formal=True)
    transfer(m, late, 30)

    lost = cost(m, "zurawik", -9, terms=14)
    _remind(m, lost, 12, attach(lost, "only in reminder"), formal=True)
    transfer(m, lost, 13)

    # September's invoice is nowhere in the data: only the demand for it is.
    old = draft(m, "gwintex", -36, number="00731/26")
    _remind(m, old, 5, formal=True)
    transfer(m, old, 6, "reminder only", f"FV {old.number}", invoices=[], expect="missing")


def _prepaid(m: Month) -> None:
    for seller, n, number, title, line in (
        (
            "frezomat",
            5,
            "PF/318/2026",
            "Faktura Pro Forma",
            item("Frez diamentowy 12 mm", "689.00", 23, 3, "szt."),
        ),
        ("chmurnik", 16, "P/77412/2026", "Proforma", item("Hosting i domena, 12 miesięcy", "429.00")),
    ):
        offer = draft(m, seller, n, [line], number=number, title=title, terms=7)
        body = "Fakturę VAT wystawimy po zaksięgowaniu wpłaty."
        file = Attachment(f"{slug(number)}.pdf", render(offer))
        post(m, "office", day(n), sender(offer.seller), f"{title} {number}", body, file)
        final = cost(
            m, seller, n + 4, [line], paid="przelew", note=f"Zapłacono na podstawie proformy {number}"
        )
        send(m, final)
        transfer(m, final, n + 1, "cites the pro-forma", f"proforma {number}")

    rows = [item("Wrzeciono 3,5 kW", "3140.00", unit="szt.")]
    open_offer = draft(m, "frezomat", 34, rows, number="PF/361/2026", title="Faktura Pro Forma")
    send(m, open_offer, "piotr", Attachment("PF_361_2026.pdf", render(open_offer)))
    transfer(m, open_offer, 38, "pro-forma only", "PF/361/2026", invoices=[], expect="missing")


def _corrected(m: Month) -> None:
    boards = cost(m, "debnik", 20, [item("Płyta MDF 18 mm 2800x2070", "168.40", 23, 14, "szt.")])
    fewer = correct(m, boards, 24, "KFS 88/MAG/2026", "Zwrot uszkodzonych płyt", -3)
    for invoice in (boards, fewer):
        send(m, invoice)
        to_ksef(m, invoice)
    transfer(m, [boards, fewer], 33, "net of a correction", f"{boards.number} minus korekta {fewer.number}")

    sheets = cost(m, "plexor", 2)
    more = correct(m, sheets, 17, "KOR-41/26", "Błędna ilość", 2)
    for invoice in (sheets, more):
        to_ksef(m, invoice, 2)
        transfer(m, invoice)


def tell(m: Month) -> None:
    _late(m)
    _prepaid(m)
    _corrected(m)

    big = cost(m, "alprofex", 13, [item("System modułowy AX, komplet", "15870.00", unit="kpl.")], terms=30)
    send(m, big, "piotr office")
    half = cents(8000)
    transfer(m, big, 17, "instalment", f"{big.number} I rata", amount=-half)
    transfer(m, big, 41, "instalment", f"{big.number} pozostała część", amount=half - big.gross)

    paper_copy = cost(m, "gwintex", 20, readable=False, routes=["scan"])
    file = Attachment("skan0007.pdf", scan(paper_copy))
    post(m, "office", paper_copy.issued + timedelta(3), colleague("piotr"), "skan", "Była w paczce.", file)
    transfer(m, paper_copy)

    stray = replace(draft(m, "czapla", 23), buyer=FIRMS["swietlica"])
    sent = send(m, stray, "office", Attachment(f"Faktura_{slug(stray.number)}.pdf", render(stray)))
    apology = "Przepraszamy, wczorajsza faktura była dla innego klienta. Prosimy ją usunąć."
    post(m, "office", day(25), sent.sender, f"Re: {sent.subject}", apology, answers=sent)
