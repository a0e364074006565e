"""Small invoices, messages and statements for the tests."""

import io
import re
from email.message import EmailMessage

from books import COMPANY
from reportlab.pdfbase import pdfmetrics, ttfonts
from reportlab.pdfgen.canvas import Canvas

pdfmetrics.registerFont(ttfonts.TTFont("Sans", "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"))
US = COMPANY["name"]
SELLER_ACCOUNT = "27 1140 2004 0000 3002 0135 5387"


def pdf(*pages, **options):
    """Two spaces part a line's cells, which stand in columns. A line that starts with # is large."""
    data = io.BytesIO()
    canvas = Canvas(data, invariant=True, **options)
    for page in pages:
        for row, line in enumerate(page.strip("\n").splitlines()):
            canvas.setFont("Sans", 16 if line.startswith("#") else 8)
            cells = re.split(r" {2,}", line.lstrip("#"))
            for column, cell in enumerate(cells):
                canvas.drawString(40 + column * 520 / len(cells), 800 - row * 20, cell)
        canvas.showPage()
    canvas.save()
    return data.getvalue()


def page(
    number="FV/1/11/2026", date="2026-11-03", total="Do zapłaty: 123,00 zł", title="Faktura VAT", **more
):
    seller, tax_id = more.get("seller", "Papirus sp. z o.o."), more.get("tax_id", "5260250274")
    return f"""
#{title} nr {number}
Data wystawienia: {date}
Sprzedawca  Nabywca
{seller}  {US}
NIP {tax_id}  NIP {COMPANY["tax_id"]}
{total}
Konto: {SELLER_ACCOUNT}
"""


def invoice(*values, **named):
    return pdf(page(*values, **named))


def ksef(number="FV/1/11/2026", amount="123.00", version="2025/06/25/13775", kind="VAT", date="2026-11-03"):
    def party(tag, tax_id, name):
        data = f"<NIP>{tax_id}</NIP><Nazwa>{name}</Nazwa>"
        return f"<{tag}><DaneIdentyfikacyjne>{data}</DaneIdentyfikacyjne></{tag}>"

    return (
        f'<?xml version="1.0" encoding="UTF-8"?><Faktura xmlns="http://crd.gov.pl/wzor/{version}/">'
        + party("Podmiot1", "5260250274", "PAPIRUS SPÓŁKA Z OGRANICZONĄ ODPOWIEDZIALNOŚCIĄ")
        + party("Podmiot2", COMPANY["tax_id"], US)
        + f"<Fa><KodWaluty>PLN</KodWaluty><P_1>{date}</P_1><P_2>{number}</P_2><P_15>{amount}</P_15>"
        + f"<RodzajFaktury>{kind}</RodzajFaktury></Fa></Faktura>"
    ).encode()


def mail(
    *files, day=3, subject="Faktura", sender="biuro@papirus.example", body="W załączeniu.", name="f.pdf"
):
    message = EmailMessage()
    message["From"], message["Subject"] = sender, subject
    message["Date"] = f"{day} Nov 2026 12:00:00 +0100"
    message.set_content(body)
    for data in files:
        if isinstance(data, EmailMessage):
            message.add_attachment(data)
        else:
            message.add_attachment(data, "application", "octet-stream", filename=name)
    return message


def numbered_mail(count, days=range(1, 31)):
    days = [days[at * len(days) // count] for at in range(count)]
    return [
        bytes(mail(invoice(f"FV/{at}/2026", f"2026-11-{day:02}"), day=day)) for at, day in enumerate(days, 1)
    ]


def statement(*rows):
    """Each row is a day of November, an amount, a name and a title."""
    lines = [f"2026-11-{day:02};{amount};PLN;{name};{title}" for day, amount, name, title in rows]
    return "\n".join(["Data księgowania;Kwota;Waluta;Kontrahent;Tytuł", *lines]).encode("cp1250")
