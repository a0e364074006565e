"""The ordinary run of materials and services, paid by transfer."""

from ..goods import basket, item
from ..model import Month
from .deliver import as_xml, attach, forward, send, to_ksef, zipped
from .issue import cost
from .pay import transfer

EXACT, SLOPPY, BARE, SPLIT = "exact number", "sloppy number", "no number", "split VAT"
# seller, day, mailboxes, KSeF schema, how it is paid (if at all)
PLAIN = [
    ("debnik", -2, "office", 0, EXACT),
    ("debnik", 17, "office piotr", 0, SLOPPY),
    ("debnik", 30, "office", 3, ""),
    ("czapla", 3, "anna", 0, EXACT),
    ("czapla", 12, "anna office", 0, SLOPPY),
    ("czapla", 27, "anna", 0, EXACT),
    ("alprofex", 4, "office", 3, SPLIT),
    ("alprofex", 25, "office", 2, EXACT),
    ("plexor", 6, "", 3, EXACT),
    ("plexor", 13, "piotr", 3, SLOPPY),
    ("plexor", 26, "", 2, BARE),
    ("ekokosz", 5, "", 2, EXACT),
    ("ekokosz", 30, "", 3, EXACT),
    ("lakmal", 9, "piotr", 0, BARE),
    ("lakmal", 24, "piotr", 0, EXACT),
    ("zrodlanka", 16, "office", 0, EXACT),
    ("zurawik", 27, "piotr", 0, ""),
    ("chyzo", 2, "office", 0, EXACT),
    ("chyzo", 9, "office", 0, EXACT),
]


def _odd_attachments(m: Month) -> None:
    for n, how in ((3, EXACT), (10, SLOPPY), (18, BARE), (26, "")):
        invoice = cost(m, "gwintex", n)
        send(
            m, invoice, "office", attach(invoice, "same name", "faktura.pdf", mime="application/octet-stream")
        )
        if how:
            transfer(m, invoice, how=how)
    for seller, n, name, mime in (
        ("lakmal", 17, "C:\\Wydruki\\2026\\FS.PDF", "application/x-pdf"),
        ("zrodlanka", 2, "dokument", "application/octet-stream"),
        ("cwiklak", 24, "Faktura – Świetlik (montaż, Łódź).pdf", "application/pdf"),
        ("czapla", 19, "../wydruki/41/11/2026.pdf", "text/plain"),
    ):
        invoice = cost(m, seller, n, **({"number": "9/11/2026"} if seller == "cwiklak" else {}))
        send(m, invoice, "office", attach(invoice, "odd name", name, mime=mime))
        transfer(m, invoice)


def _bundles(m: Month) -> None:
    weekly = [cost(m, "chyzo", n, terms=21) for n in (16, 23)]
    send(m, weekly[1], "office", zipped("e-faktury_418822.zip", *(attach(i, "zip") for i in weekly)))
    transfer(m, weekly, 34, "combined", ", ".join(invoice.number for invoice in weekly))

    long = [cost(m, "debnik", n, basket(m.rng, "debnik", rows), terms=21) for n, rows in ((5, 46), (12, 31))]
    third = cost(m, "debnik", 13, terms=21)
    send(m, long[0], "office", attach(long[0], "mail, several pages"))
    send(m, third, "office", attach(long[1], "two in a mail, several pages"), attach(third, "two in a mail"))
    serials = ", ".join(invoice.number[3:].split("/")[0] for invoice in (*long, third))
    transfer(m, [*long, third], 26, "combined, shortened numbers", f"FS {serials}/MAG/2026")

    both = cost(m, "alprofex", 18)
    send(m, both, "office", attach(both), as_xml(both))
    transfer(m, both, how=SPLIT)
    bare = cost(m, "plexor", 19)
    send(m, bare, "office", as_xml(bare, "text/xml"))
    transfer(m, bare)


def tell(m: Month) -> None:
    for seller, n, boxes, version, how in PLAIN:
        invoice = cost(m, seller, n)
        if boxes:
            send(m, invoice, boxes)
        if version:
            to_ksef(m, invoice, version)
        if how:
            transfer(m, invoice, how=how)
    _odd_attachments(m)
    _bundles(m)

    advice = cost(m, "rozdzka", 20, [item("Opinia do umowy ramowej", "380.00", quantity=4, unit="godz.")])
    original = send(m, advice, "anna", attach(advice, "attached message"))
    original.boxes.clear()  # Anna deleted it after forwarding
    forward(m, original, "anna", enclose=True)
    transfer(m, advice)
    haul = cost(m, "zurawik", 18)
    forward(m, send(m, haul, "piotr", attach(haul, "mail, forwarded")), "piotr")
    transfer(m, haul, how=SLOPPY)
    lunch = cost(m, "zurek", 13, [item("Poczęstunek dla klientów", "640.00", "zw")], paid="gotówka")
    send(m, lunch, "anna")
