"""Attachments that a hasty reader takes for invoices, and some that nobody would."""

from ..firms import FIRMS, colleague
from ..model import Attachment, Month, day
from ..pdf.papers import paper, picture
from .deliver import logo, post, sender, zipped
from .issue import draft

TERMS = (
    "§ 1. Sprzedawca wystawia fakturę VAT w dniu wydania towaru. Termin płatności wynosi 14 dni.\n"
    "§ 2. Zamówienia poniżej 500,00 zł netto obciążamy kosztem dostawy 35,00 zł.\n"
    "§ 3. Reklamacje przyjmujemy w ciągu 7 dni, za podaniem numeru faktury."
)
PRICED = [
    ("alprofex", 6, "Oferta nr OF/412/2026", "Oferta jest ważna 30 dni. Płatność: przelew 14 dni."),
    ("czapla", 10, "Wycena 88/11/2026", "Ceny obejmują przygotowanie plików do druku."),
    ("plexor", 23, "Oferta cenowa 1904/26", "Termin realizacji: 5 dni roboczych."),
    ("debnik", 19, "Potwierdzenie zamówienia ZK 2210/2026", "Faktura zostanie wystawiona po dostawie."),
    ("debnik", 25, "Wydanie zewnętrzne WZ 5127/MAG/2026", "Towar odebrano bez zastrzeżeń."),
    ("lakmal", 20, "Kosztorys 61/2026", "Prosimy o akceptację przed rozpoczęciem prac."),
]
LETTERS = [
    ("debnik", 2, "Ogólne warunki sprzedaży", TERMS, 3),
    ("spinaczyk", 12, "Regulamin sklepu", TERMS, 4),
    ("chyzo", 24, "Cennik od 1 stycznia 2027", "Paczka do 31,5 kg: 21,30 zł netto. Pobranie: 4,50 zł.", 1),
    ("lozina", 26, "Aneks nr 2 do umowy najmu", "Od 01.01.2027 czynsz wynosi 7 690,00 zł netto.", 1),
    ("parasolia", 18, "Propozycja odnowienia polisy", "Składka roczna: 2 418,00 zł, do 15.01.2027.", 2),
    ("saldonia", 17, "Podatki za październik", "PIT-4 płatny do 20.11.2026, VAT do 25.11.2026.", 1),
    ("karetto", 9, "Harmonogram spłat", "Rata 34: 2 186,67 zł netto. Rata 35: 2 186,67 zł netto.", 2),
    ("alprofex", 30, "Informacja o fakturach w KSeF", "Faktury VAT udostępniamy także w KSeF.", 1),
    ("muzeum", 26, "Protokół odbioru", "Prace odebrano. Protokół jest podstawą do wystawienia faktury.", 1),
]


def tell(m: Month) -> None:
    for seller, n, title, text in PRICED:
        firm = FIRMS[seller]
        file = Attachment(f"{title.split()[0]}.pdf", paper(firm, title, text, draft(m, seller, n)))
        post(m, "piotr", day(n), sender(firm, "handel"), title, text, file, logo(firm), html=True)
    for seller, n, title, text, pages in LETTERS:
        firm = FIRMS[seller]
        file = Attachment(f"{title}.pdf", paper(firm, title, text, pages=pages))
        post(
            m,
            "office",
            day(n),
            sender(firm, "biuro"),
            title,
            "Prosimy o zapoznanie się z załącznikiem.",
            file,
        )

    photos = [
        Attachment(f"IMG_41{n}.jpg", picture(f"hala {n}", "JPEG", (640, 480)), "image/jpeg") for n in (7, 8)
    ]
    post(m, "anna", day(5), colleague("piotr"), "Zdjęcia z montażu", "Tak to wyszło.", *photos)
    post(
        m,
        "piotr",
        day(21),
        sender(FIRMS["kosmelia"], "marketing"),
        "Grafiki",
        "",
        zipped("pliki.zip", *photos),
    )
    hours = Attachment("godziny.csv", b"osoba;godziny\r\nIgor;168\r\nPiotr;176\r\n", "text/csv")
    post(m, "office", day(26), colleague("piotr"), "Godziny za listopad", "Do listy płac.", hours)
    event = b"BEGIN:VCALENDAR\r\nBEGIN:VEVENT\r\nDTSTART:20261208T090000Z\r\nEND:VEVENT\r\nEND:VCALENDAR\r\n"
    invite = Attachment("invite.ics", event, "text/calendar")
    post(
        m,
        "anna",
        day(32),
        sender(FIRMS["jagodnik"], "targi"),
        "Spotkanie: plan na 2027",
        "Zapraszam.",
        invite,
    )
