"""Talk, notices and newsletters: most of any mailbox."""

from datetime import timedelta

from ..firms import FIRMS, STAFF, colleague
from ..model import Month, day
from .deliver import logo, post, sender

# mailbox | from | subject | message | follow-up
THREADS = """
anna|jagodnik|Stoisko na luty|Czy zmieścimy ladę chłodniczą na 24 m2?|Wymiary lady doślę jutro.
anna|jesionka|Kolor ścian|Prezes woli jednak ciemną zieleń.|Zostajemy przy RAL 6005, dziękuję.
anna|muzeum|Dane do faktury|Proszę dopisać na fakturze numer umowy.|Księgowość potwierdza, że jest dobrze.
anna|kosmelia|Reklamacja|Jeden element przyjechał porysowany.|Prosimy o korektę, resztę zapłacimy.
anna|dzwonek|Płatność|Obie faktury zapłacimy jednym przelewem.|Przelew czeka na podpis zarządu.
anna|szprycha|Stojaki|Ile kosztowałoby jeszcze sześć sztuk?|Wrócimy do tematu po Nowym Roku.
anna|zrenica|Witryna|Klienci chwalą nową witrynę!|Czy da się przyciemnić światło?
anna|moewenkorn|Messe im März|Können wir nächste Woche telefonieren?|Dienstag um 10 Uhr passt gut.
anna|fjallglimt|Delivery address|Please use gate B at the venue.|The crates have arrived, thank you.
anna|piotr|Urlop|Biorę wolne między świętami.|Igor też, więc zamykamy halę.
anna|wierzbieta|Poprawki|Naniosłam uwagi, pliki są na dysku.|Logo powiększone, proszę zerknąć.
anna|office|Wigilia firmowa|Rezerwuję stolik na 18 grudnia.|Wychodzi 140 zł od osoby.
piotr|debnik|Dostawa|Kierowca będzie między 8 a 10.|Auto stoi w korku, dojedzie w południe.
piotr|zurawik|Załadunek|Ile palet jedzie tym razem?|Podstawię auto z windą.
piotr|lakmal|Ramy gotowe|Można odbierać od jutra.|Przypominam o odbiorze, brakuje nam miejsca.
piotr|cwiklak|Przyłącze|Potrzebuję schematu rozdzielni.|Już mam, dziękuję.
piotr|standbouw|Crew passes|We need the names for the badges.|Passes are at the north entrance.
piotr|auerbruch|Aufbauzeiten|Die Halle öffnet um 7 Uhr.|Bitte die Kaution für die Einfahrt mitbringen.
piotr|anna|Bus|Czy bus jest wolny w czwartek?|Nieaktualne, pojadę pociągiem.
piotr|office|Paragony|Oddaj proszę faktury za paliwo i parking.|Nadal kilku brakuje.
piotr|slojewicz|Lada|Olejuję blat, będzie na piątek.|Fakturę wyślę zwykłą pocztą.
piotr|frezomat|Dobór frezu|Do MDF polecamy diament.|Obroty: 18 000, posuw 6 m/min.
office|saldonia|Dokumenty|Prosimy o komplet faktur i wyciągi.|Dziękujemy, resztę uzupełnimy później.
office|lozina|Przegląd gaśnic|Serwisant przyjdzie we wtorek.|Przegląd przesunięty na środę.
office|agrotryb|Prośba o raty|Czy możemy zapłacić fakturę w dwóch częściach?|Dziękujemy za zgodę.
office|ekokosz|Harmonogram|Zmieniamy dzień odbioru na czwartek.|Prosimy nie zastawiać pojemników.
office|rozdzka|Umowa ramowa|Mam dwie uwagi do kar umownych.|Druga strona przyjęła poprawki.
office|anna|Klucze|Kto ma zapasowy klucz do magazynu?|Znalazł się.
"""
# mailbox | from | subject | text; each comes several times
MAILINGS = """
anna|spinaczyk|Tydzień rabatów|Papier A4 już od 15,99 zł. Faktura VAT do każdego zamówienia.
anna|czapla|Nowości w drukarni|Drukujemy na tkaninach z recyklingu. Zamów próbnik.
piotr|bajtownia|Black Weeks|Monitory taniej nawet o 400,00 zł. Raty 0%.
piotr|boardlark|Your weekly digest|Your team closed 14 cards. Three are overdue.
piotr|lichtquell|Neuheiten|Neue Strahler ab 29,90 €. Kauf auf Rechnung möglich.
office|saldonia|Biuletyn podatkowy|Faktura korygująca w KSeF: pięć częstych błędów.
office|chyzo|Twoja paczka jest w drodze|Kurier doręczy przesyłkę dziś do 16:00.
office|naftella|Punkty w programie Flota|Odbierz kawę za 300 punktów.
"""


def tell(m: Month) -> None:
    for row in THREADS.strip().splitlines():
        box, key, subject, text, more = row.split("|")
        who = colleague(key) if key in STAFF else sender(FIRMS[key], "kontakt")
        signed = [logo(FIRMS[key])] if key in FIRMS and m.rng.random() < 0.4 else []
        when = day(m.rng.randint(18, 22) if key in ("kosmelia", "agrotryb") else m.rng.randint(2, 31))
        first = post(m, box, when, who, subject, f"{text}\n\n{who[0]}", *signed, html=bool(signed))
        later = when + timedelta(m.rng.randint(1, 3))
        post(m, box, later, who, f"Re: {subject}", f"{more}\n\n> {text}", answers=first)
    for row in MAILINGS.strip().splitlines():
        box, key, subject, text = row.split("|")
        firm = FIRMS[key]
        for n in range(m.rng.randint(1, 7), 36, 7):
            body = f"{text}\nhttps://{firm.domain}/n/{n}"
            post(m, box, day(n), sender(firm, "news"), subject, body, logo(firm), html=True, bulk=True)
