"""Purchases with the company's card."""

from dataclasses import replace

from ..firms import FIRMS, colleague
from ..goods import item
from ..model import Attachment, Month, day
from ..pdf import render
from ..pdf.papers import paper, scan
from .deliver import attach, download, link_only, post, send, sender, to_ksef
from .issue import correct, cost, draft
from .pay import by_card


def _on_the_road(m: Month) -> None:
    litres = m.rng.sample(range(31, 70), 6)
    for n, amount in zip((2, 7, 13, 19, 24, 29), litres, strict=True):
        fuel = cost(m, "naftella", n, [item("Olej napędowy", "5.07", 23, amount, "l")], paid="karta")
        if n in (7, 24):
            to_ksef(m, fuel)
        elif n == 13:
            download(m, fuel, "paliwo 13.11.pdf")
        else:
            send(m, fuel, "piotr")
        by_card(m, fuel)
    for n, paid in ((5, "karta"), (14, "gotówka"), (21, "karta")):
        paint = cost(m, "majsterio", n, paid=paid)
        if n == 21:
            download(m, paint, "dokument (3).pdf")
        else:
            send(m, paint, "piotr")
        if paid == "karta":
            by_card(m, paint)
    rows = [item("Nocleg ze śniadaniem", "361.11", 8, 2), item("Parking", "48.78", 23, 2)]
    stay = cost(m, "mewia", 19, rows, paid="karta")
    send(m, stay, "piotr")
    by_card(m, stay)

    tyres = cost(m, "felga", 9, paid="karta", readable=False, routes=["scan"])
    file = Attachment("SKM_C22726111009120.pdf", scan(tyres))
    post(m, "office", day(10), ("Skaner", "skaner@swietlik.example"), "Message from KM_C227", "", file)
    by_card(m, tyres)


def _shops(m: Month) -> None:
    for seller, n in (
        ("spinaczyk", 4),
        ("spinaczyk", 17),
        ("spinaczyk", 26),
        ("bajtownia", 10),
        ("bajtownia", 28),
    ):
        invoice = cost(m, seller, n, paid="karta")
        firm, title = invoice.seller, f"Potwierdzenie zamówienia nr {invoice.order}"
        text = "Dziękujemy za zakupy. Fakturę wystawimy w dniu wysyłki."
        order = Attachment("zamowienie.pdf", paper(firm, title, text, replace(invoice, issued=day(n - 1))))
        post(m, "anna", day(n - 1), sender(firm, "sklep"), title, text, order, html=True)
        if n == 28:
            download(m, invoice, "Faktura (1).PDF")
        else:
            send(m, invoice, "anna")
        by_card(m, invoice, early=1)
        if n == 10:
            refund = correct(m, invoice, 20, "KI-2026-000418", "Zwrot towaru")
            send(m, refund, "anna")
            by_card(m, refund, "card refund")


def _subscriptions(m: Month) -> None:
    seats = [item("Boardlark Team, monthly", "12.00", "np", 4)]
    for n, number in ((3, "7C41E9B2-0019"), (33, "7C41E9B2-0020")):
        invoice = cost(m, "boardlark", n, seats, number=number)
        receipt = Attachment(
            f"Receipt-2841-{invoice.order[:4]}.pdf", render(replace(invoice, layout="receipt"))
        )
        send(m, invoice, "piotr", attach(invoice, "mail, with receipt"), receipt)
        by_card(m, invoice, "card, recurring amount")

    credits = [item("Render credits, 500 pack", "35.00", "np")]
    for n, serial in ((6, 7), (16, 0), (27, 9)):
        make = cost if serial else draft
        invoice = make(m, "rendermoth", n, credits, number=f"RM5F20AA-{serial:04}")
        if serial:
            download(m, invoice, f"Invoice-{invoice.number}.pdf")
        by_card(m, invoice, "card, recurring amount")

    suite = [item("Workspace Standard", "13.80", "np", 6)]
    invoice = cost(m, "nimbrel", 1, suite)
    send(m, invoice, "piotr", attach(invoice, name=f"{invoice.number}.pdf"))
    download(m, invoice, "nimbrel listopad.pdf")
    by_card(m, invoice, "card, recurring amount")
    link_only(m, FIRMS["nimbrel"], 31, "Your December invoice is ready in the admin console.", "piotr")
    by_card(m, draft(m, "nimbrel", 31, suite), "card, recurring amount")
    question = "Piotr, ściągniesz grudniową fakturę z Nimbrela? Nie mam dostępu do konsoli."
    post(m, "piotr", day(34), colleague("office"), "brakująca faktura", question)


def tell(m: Month) -> None:
    _on_the_road(m)
    _shops(m)
    _subscriptions(m)
