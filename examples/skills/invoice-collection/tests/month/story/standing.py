"""Bills that come every month."""

from ..goods import item
from ..model import Month
from ..pdf.papers import locked
from .deliver import attach, download, link_only, send, to_ksef
from .issue import cost
from .pay import transfer


def _premises(m: Month) -> None:
    rent = [item("Najem hali i biura", "7400.00"), item("Opłata eksploatacyjna", "860.00")]
    for n, title in ((2, "Czynsz listopad 2026"), (31, "Czynsz grudzień 2026")):
        invoice = cost(m, "lozina", n, rent, terms=10)
        send(m, invoice)
        transfer(m, invoice, n + 7, "recurring amount, no number", title)
    water = cost(m, "lozina", 12, [item("Woda i ścieki", "16.42", 8, m.rng.randint(9, 20), "m3")])
    send(m, water)
    transfer(m, water)

    used = m.rng.randint(1500, 2400)
    rows = [item("Energia czynna", "0.71", 23, used, "kWh"), item("Dystrybucja", "0.38", 23, used, "kWh")]
    power = cost(m, "pradolina", 6, [*rows, item("Opłata handlowa", "39.00")])
    link_only(m, power.seller, 6, f"Faktura {power.number} czeka w eBOK.")
    download(m, power, "pobrane.pdf")
    transfer(m, power)


def _lines(m: Month) -> None:
    plan = item("Abonament Firma L", "65.00", quantity=4, unit="szt.")
    first = cost(m, "falmera", 3, [plan, item("Roaming poza UE", "41.87")])
    download(m, first, f"{first.number.split('/')[0]}.pdf")
    link_only(m, first.seller, 3, "Twoja faktura jest już dostępna po zalogowaniu.")
    second = cost(m, "falmera", 33, [plan, item("SMS specjalne", "6.15")], arrears=first.gross)
    send(m, second, "office", attach(second, "mail, with arrears"))
    transfer(m, [first, second], 39, "combined, one number", second.number)

    fibre = cost(m, "nitkanet", 4, [item("Internet światłowodowy 1 Gb/s", "179.00")], readable=False)
    file = attach(fibre, "password")
    file.data = locked(file.data, "48120937")
    send(m, fibre, "office", file).body += "\n\nHasłem do pliku jest PIN abonenta podany w umowie."
    transfer(m, fibre)


def tell(m: Month) -> None:
    _premises(m)
    _lines(m)
    for n, rate, capital, interest in ((2, 32, "1874.12", "312.55"), (32, 33, "1886.40", "300.27")):
        rows = [item(f"Rata {rate}/48, kapitał", capital), item(f"Rata {rate}/48, odsetki", interest)]
        lease = cost(m, "karetto", n, rows)
        file = attach(lease, "mail, locked against editing only")
        file.data = locked(file.data, "")
        send(m, lease, "office", file)
        transfer(m, lease)
    for n, month in ((-1, "październik"), (30, "listopad")):
        books = cost(m, "saldonia", n, [item(f"Obsługa księgowa za {month}", "1650.00")], terms=10)
        send(m, books, "anna office")
        transfer(m, books, how="recurring amount, exact number")
    to_ksef(m, books)
