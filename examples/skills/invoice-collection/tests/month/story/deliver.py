"""The ways in which a document reaches the company."""

import io
import zipfile
from datetime import date, datetime, time, timedelta, timezone

from .. import ksef, pdf
from ..firms import address, colleague
from ..model import Attachment, Invoice, Mail, Month, Party, day
from ..pdf.papers import picture
from ..spelling import dotted, money, plain, slug

WINTER = timezone(timedelta(hours=1))
COVERS = [
    ("Faktura {number}", "Dzień dobry,\n\nw załączeniu faktura {number}. Termin płatności: {due}.\n\n{name}"),
    ("Dokumenty od {name}", "Szanowni Państwo,\n\nprzesyłamy dokument sprzedaży.\n\nZ poważaniem\n{name}"),
    ("Twoja e-faktura jest gotowa", "Wystawiliśmy dokument na kwotę {amount} zł.\nDziękujemy!\n\n{name}"),
    ("fv", "Witam,\npodsyłam, jak się umawialiśmy.\n\nPozdrawiam\n{name}"),
]
COVER_DE = ("Ihr Beleg {number}", "Guten Tag,\n\nanbei erhalten Sie Ihren Beleg.\n\nViele Grüße\n{name}")
COVER_EN = ("Your invoice from {name}", "Hello,\n\nplease find your invoice attached.\n\nThanks,\n{name}")


def sender(firm: Party, user: str = "faktury") -> tuple[str, str]:
    return firm.name, f"{user}@{firm.domain}"


def post(m: Month, boxes: str, when: date, who: tuple[str, str], subject: str, body: str, *files, **more):
    """`boxes` names the mailboxes that get the message, such as "anna office"."""
    clock = time(m.rng.randint(7, 17), m.rng.randrange(60), m.rng.randrange(60))
    sent = datetime.combine(min(max(when, day(1)), day(35)), clock, WINTER)
    if (earlier := more.get("answers") or more.get("enclosed")) and sent <= earlier.sent:
        sent = earlier.sent + timedelta(minutes=25)
    to = more.pop("to", []) + [address(box) for box in boxes.split()]
    m.mails.append(Mail(boxes.split(), sent, who, to, subject, body, list(files), **more))
    return m.mails[-1]


def logo(firm: Party) -> Attachment:
    return Attachment("image001.png", picture(firm.domain), "image/png", inline=True)


def attach(invoice: Invoice, route: str = "mail", name: str = "", stamp: str = "", **more) -> Attachment:
    invoice.routes.append(route)
    word = {"PL": "Faktura", "DE": "Rechnung"}.get(invoice.seller.country, "Invoice")
    return Attachment(name or f"{word}_{slug(invoice.number)}.pdf", pdf.render(invoice, stamp), **more)


def as_xml(invoice: Invoice, mime: str = "application/xml") -> Attachment:
    invoice.routes.append("xml in mail")
    return Attachment(f"{ksef.reference(invoice)}.xml", ksef.render(invoice, 3), mime)


def zipped(name: str, *files: Attachment) -> Attachment:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for file in files:
            archive.writestr(
                zipfile.ZipInfo(file.name, (2026, 11, 1, 8, 0, 0)), file.data, zipfile.ZIP_DEFLATED
            )
    return Attachment(name, out.getvalue(), "application/x-zip-compressed")


def send(m: Month, invoice: Invoice, boxes: str = "office", *files: Attachment) -> Mail:
    """The seller's usual covering mail, with the PDF unless other files are given."""
    firm = invoice.seller
    habit = len(plain(firm.name)) % len(COVERS)
    cover = {"PL": COVERS[habit], "DE": COVER_DE}.get(firm.country, COVER_EN)
    facts = {"number": invoice.number, "due": dotted(invoice.due), "amount": money(invoice.gross)}
    subject, body = (text.format(name=firm.name, **facts) for text in cover)
    attachments = [*(files or [attach(invoice)]), *([logo(firm)] if habit == 1 else [])]
    who = sender(firm, "faktury" if firm.country == "PL" else "billing")
    if invoice.layout == "minimal":  # the web app sends on its user's behalf
        who = ("Fakturka", "no-reply@fakturka.example")
    when = invoice.issued + timedelta(m.rng.choice([0, 0, 1]))
    return post(m, boxes, when, who, subject, body, *attachments, html=habit in (1, 2))


def forward(m: Month, mail: Mail, by: str, enclose: bool = False) -> None:
    when, subject = mail.sent.date() + timedelta(1), f"Fwd: {mail.subject}"
    if enclose:
        post(m, "office", when, colleague(by), subject, "Przyszło do mnie, do zaksięgowania.", enclosed=mail)
        return
    body = f"Do zapłaty.\n\n---------- Przekazana wiadomość ----------\nOd: {mail.sender[1]}\n\n{mail.body}"
    post(m, "office", when, colleague(by), subject, body, *mail.attachments, html=mail.html)


def link_only(m: Month, firm: Party, n: int, text: str, box: str = "office") -> None:
    body = f"{text}\n\nhttps://panel.{firm.domain}/dokumenty\n\n{firm.name}"
    post(m, box, day(n), sender(firm, "no-reply"), "Nowa faktura w panelu klienta", body, html=True)


def to_ksef(m: Month, invoice: Invoice, version: int = 3) -> None:
    invoice.routes.append(f"ksef FA({version})")
    m.files[f"ksef/{ksef.reference(invoice)}.xml"] = ksef.render(invoice, version)


def download(m: Month, invoice: Invoice, name: str) -> None:
    m.files[f"inbox/{name}"] = attach(invoice, "inbox").data
