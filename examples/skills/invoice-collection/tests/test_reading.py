"""Fields from documents. What is unclear is held, and never guessed."""

import datetime
import io
from decimal import Decimal

import msgspec
import pypdf
import pytest
from books import COMPANY
from collector.cases import fields_of
from collector.money import money_in
from collector.reading.content import content_of
from collector.reading.verdict import interpret
from collector.records import Company, Content, Origin
from collector.sources.interface import Item
from collector.unpacking import unpack
from hypothesis import given
from hypothesis import strategies as st
from papers import SELLER_ACCOUNT, US, invoice, ksef, page, pdf

WE = msgspec.convert(COMPANY, Company)
ENGLISH = (
    f"#Invoice\nInvoice number  A-1042\nDate of issue  {{}}\nNimbus Inc.  Bill to\n1 Main Street  {US}\n{{}}"
)
LETTER = (
    f"Holz GmbH · Weg 1 · 10115 Berlin\n{US}\n#{{}} Nr. R-77\nDatum: 3. November 2026\nGesamtbetrag  "
    f"1.190,00 €\n{{}}"
)
CROSS_INDUSTRY = f"""<CrossIndustryInvoice
xmlns="urn:un:unece:uncefact:data:standard:CrossIndustryInvoice:100">
<ExchangedDocument><ID>X-9</ID><TypeCode>{{}}</TypeCode>
<IssueDateTime><DateTimeString>20261105</DateTimeString></IssueDateTime></ExchangedDocument>
<SellerTradeParty><Name>Holz GmbH</Name></SellerTradeParty>
<BuyerTradeParty><Name>{US}</Name></BuyerTradeParty>
<InvoiceCurrencyCode>EUR</InvoiceCurrencyCode><GrandTotalAmount>10.1</GrandTotalAmount>
</CrossIndustryInvoice>"""


def read(data, **origin):
    reading = interpret("x", content_of(data)[1], Origin(**origin), WE, [])
    return {"status": reading.status, "reason": reading.reason, **fields_of(reading)}


def test_a_polish_invoice_is_read_whole():
    assert read(invoice()) == {
        "status": "invoice",
        "reason": "",
        "number": "FV/1/11/2026",
        "date": "2026-11-03",
        "party": "Papirus sp. z o.o.",
        "amount": "123.00",
        "currency": "PLN",
        "kind": "cost",
    }


def test_with_the_roles_swapped_it_is_income():
    found = read(pdf(page().replace("Sprzedawca  Nabywca", "Nabywca  Sprzedawca")))
    assert (found["kind"], found["party"]) == ("income", "Papirus sp. z o.o.")


@pytest.mark.parametrize(
    ("total", "amount"),
    [
        ("Razem  1 000,00  230,00  1 230,00\nZapłacono: 1 230,00 zł\nDo zapłaty: 0,00 zł", "1230.00"),
        ("Razem  100,00  23,00  123,00\nZaległość  50,00 zł\nRazem do zapłaty  173,00 zł", "123.00"),
        ("Saldo  50,00 zł\nŁącznie  173,00 zł\nDo zapłaty  173,00 zł\nSuma  100,00  23,00  123,00", "123.00"),
        ("Opis  Netto  Brutto\nRata  60,00  73,80\nOdsetki  40,00  49,20\nRazem PLN  123,00", "123.00"),
        ("Pozycje  100,00\nPodatek  23,00\nCałość  123,00 zł", "123.00"),
        ("Zamówienie  Brutto\nPortal  900,00\nWartość brutto  123,00 zł\nZapłacono  123,00 zł", "123.00"),
        ("Netto  100,00\nSaldo poprzednie  50,00\nDo zapłaty  173,00 zł", ""),
        ("SUMA PTU  23,00\nSUMA PLN  123,00", "123.00"),
        ("Total  €100.00\nVAT 23%  €23.00\nAmount due  €123.00", "123.00"),
        ("Razem brutto: 123,00 zł\nWartość brutto: 150,00 zł", ""),
        ("Netto 100,00 zł", ""),
    ],
)
def test_the_amount_is_the_gross_total_or_nothing(total, amount):
    found = read(invoice(total=total))
    assert (found["amount"], found["status"]) == (amount, "invoice" if amount else "held")


@pytest.mark.parametrize(
    ("total", "amount"),
    [
        ("Przed korektą: 123,00 zł\nDo zwrotu: 24,60 zł", "-24.60"),
        ("Różnica  20,00  4,60  24,60 zł", "24.60"),
    ],
)
def test_a_correction_has_its_own_number_and_its_difference(total, amount):
    found = read(invoice("KOR/1 do faktury FV/9 z dnia 2026-10-01", total=total, title="Faktura korygująca"))
    assert (found["number"], found["date"], found["amount"]) == ("KOR/1", "2026-11-03", amount)


@pytest.mark.parametrize(
    "title", ["Faktura pro forma", "PROFORMA", "Wezwanie do zapłaty", "Potwierdzenie zamówienia"]
)
def test_what_only_looks_like_an_invoice_is_passed_over(title):
    assert (
        read(invoice(title=title, total="Faktura zostanie wystawiona.\nDo zapłaty: 1,00 zł"))["status"]
        == "skipped"
    )


@pytest.mark.parametrize(
    "line", ["Zamówienie nr 12", "Lieferschein-Nr: 5", "Zapłacono na podstawie proformy 7"]
)
def test_an_invoice_that_cites_such_a_paper_is_not(line):
    assert read(pdf(line + page().replace("#", "")))["status"] == "invoice"


@pytest.mark.parametrize(
    ("written", "more", "received", "date"),
    [
        ("November 3, 2026", "", None, "2026-11-03"),
        ("11/03/2026", "Due date  11/17/2026", None, "2026-11-03"),
        ("03/11/2026", "", datetime.date(2026, 11, 4), "2026-11-03"),
        ("03/11/2026", "", None, ""),
    ],
)
def test_a_date_with_two_readings_needs_evidence(written, more, received, date):
    found = read(pdf(ENGLISH.format(written, f"Total  $1,200.50\n{more}")), received=received)
    assert (found["date"], found["amount"], found["currency"]) == (date, "1200.50", "USD")
    assert ("2026-11-03 or 2026-03-11" in found["reason"]) == (not date)


@pytest.mark.parametrize(
    ("account", "kind"),
    [
        (SELLER_ACCOUNT, "cost"),
        (COMPANY["accounts"][0], "income"),
        (f"Lastschrift von {COMPANY['accounts'][0]}", ""),
        ("", ""),
    ],
)
def test_without_headings_the_account_tells_cost_from_income_or_nothing_does(account, kind):
    found = read(pdf(LETTER.format("Rechnung", account)))
    assert (found["kind"], found["party"], found["amount"]) == (kind, "Holz GmbH", "1190.00")
    assert ("cost or income?" in found["reason"]) == (not kind)


def test_a_gutschrift_is_negative_only_where_it_cites_an_invoice():
    assert (
        read(pdf(LETTER.format("Gutschrift", f"zur Rechnung R-70\n{SELLER_ACCOUNT}")))["amount"] == "-1190.00"
    )
    assert "self-billed?" in read(pdf(LETTER.format("Gutschrift", SELLER_ACCOUNT)))["reason"]


@pytest.mark.parametrize("heading", ["Dla:", "Komu:", ""])
def test_a_buyer_under_the_seller_is_not_taken_for_the_seller(heading):
    parties = f"Wystawca:\nHalina Drozd\nNIP 5260250274\n{heading}\n{US}\nNIP {COMPANY['tax_id']}"
    found = read(pdf(f"Toruń, 3 listopada 2026\n#RACHUNEK NR 21/2026\n{parties}\nOgółem: 640,00 zł"))
    assert (found["status"], found["kind"], found["party"]) == ("invoice", "cost", "Halina Drozd")


@pytest.mark.parametrize(
    ("head", "number"),
    [
        ("#Faktura sprzedaży (S)FS-7/11/2026\nData: 03.11.2026", "(S)FS-7/11/2026"),
        ("#Faktura VAT\nnr FA/7\nData: 03.11.2026\nNr rachunku: PL27 1140 2004 0000 3002 0135 5387", "FA/7"),
        ("#VAT Invoice\nVAT Invoice Number:  EU-26-4\nVAT Invoice Date:  3 Nov 2026", "EU-26-4"),
        ("#Credit Note\nCredit note  A-9-CN-01\nInvoice number  A-9\nDate  3 Nov 2026", "A-9-CN-01"),
        ("Datum:  03.11.2026\nBeleg-Nr.:  G-6\n#Rechnungskorrektur\nzur Rechnung R-1 vom 01.10.2026", "G-6"),
        ("#Faktura\nNumer / Data dokumentu\n8100 / 03.11.2026", "8100"),
        ("Type  Number  Date\nFATTURA / INVOICE  11/E  03.11.2026", "11/E"),
        (
            "Numer Faktury:\nFS/4\nFaktura podstawowa\nData wystawienia, z zastrzeżeniem art. 106na: "
            "03.11.2026",
            "FS/4",
        ),
    ],
)
def test_the_number_and_the_date_in_other_places(head, number):
    found = read(pdf(head + page().partition("2026-11-03")[2]))
    assert (found["number"], found["date"]) == (number, "2026-11-03")


def test_the_files_name_finds_a_number_that_has_no_label():
    data = pdf("#Faktura\nData: 03.11.2026\nZnak sprawy  KX-2026-0457" + page().partition("2026-11-03")[2])
    assert (read(data)["number"], read(data, name="kx_2026_0457.pdf")["number"]) == ("", "KX-2026-0457")


def test_a_sole_trader_with_no_heading_is_named():
    head = "Kwiaciarnia Irena Sroka\nul. Polna 1\nNIP 5260250274\n#F A K T U R A\nnr 7/26\nData: 03.11.2026"
    assert read(pdf(f"{head}\nNabywca:\n{US}\nRazem: 50,00 zł"))["party"] == "Kwiaciarnia Irena Sroka"


def test_another_companys_invoice_is_held():
    text = page().replace(US, "Czapla S.A.").replace(COMPANY["tax_id"], "7740001454")
    assert "neither its seller nor its buyer" in read(pdf(text))["reason"]


def test_a_cover_page_belongs_to_the_invoice_after_it():
    cover = "Dzień dobry, oto Twoje rozliczenie\ndata wystawienia  02.11.2026"
    found = read(
        pdf(
            cover,
            page().replace("Data wystawienia: 2026-11-03", "Data  Numer\n01.10.2026  600\n02.10.2026  601"),
        )
    )
    assert (found["status"], found["date"]) == ("invoice", "2026-11-02")


@pytest.mark.parametrize("version", ["2023/06/29/12648", "2025/06/25/13775"])
def test_ksef_fa2_and_fa3(version):
    found = read(ksef("K/2", "-24.6", version, "KOR"))
    assert [found[key] for key in ("status", "number", "amount", "kind")] == [
        "invoice",
        "K/2",
        "-24.60",
        "cost",
    ]


@pytest.mark.parametrize(
    ("code", "status", "amount"),
    [(380, "invoice", "10.10"), (381, "invoice", "-10.10"), (325, "skipped", "10.10")],
)
def test_factur_x_is_read_from_its_xml(code, status, amount):
    writer, data = pypdf.PdfWriter(clone_from=io.BytesIO(pdf(""))), io.BytesIO()
    writer.add_attachment("factur-x.xml", CROSS_INDUSTRY.format(code).encode())
    writer.write(data)
    found = read(data.getvalue())
    assert (found["status"], found["number"], found["date"], found["amount"]) == (
        status,
        "X-9",
        "2026-11-05",
        amount,
    )


def test_xml_reads_no_other_file(tmp_path):
    (tmp_path / "private").write_text("FV/666")
    doctype = f'?><!DOCTYPE Faktura [<!ENTITY x SYSTEM "{(tmp_path / "private").as_uri()}">]>'
    found = read(ksef("&x;").replace(b"?>", doctype.encode()), is_announced=True)
    assert (found["status"], found["number"]) == ("held", "")


@given(st.integers(-(10**11), 10**11), st.sampled_from([" ,", ".,", ",.", "'.", "\xa0,"]))
def test_an_amount_is_exact_in_every_notation(cents, marks):
    amount = Decimal(cents).scaleb(-2)
    text = f"{amount:,.2f}".translate(str.maketrans(",.", marks))
    assert [one[:2] for one in money_in(f"Razem: {text} PLN")] == [(amount, "PLN")]


@given(
    st.lists(
        st.sampled_from([*page().split(), "\n", "  ", "\f", ":", "Total", "Korekta", "99/99/9999"]),
        min_size=1,
    )
)
def test_no_text_crashes_the_reader(words):
    content = Content("pdf", " ".join(words))
    assert interpret("x", content, Origin(), WE, []).status in ("invoice", "held", "skipped")


@given(
    st.lists(
        st.sampled_from(
            [
                b"From: ",
                b"Date: ",
                b"Subject: =?x?b?",
                b"\xff",
                b"\n",
                b"<",
                b'"',
                b"@",
                b"Content-Type: ",
                b"multipart/mixed",
                b"message/rfc822",
                b"text/html; charset=",
                b"; name*=",
            ]
        )
    )
)
def test_no_message_crashes_the_unpacking(pieces):
    assert all(one.extension.isalnum() for one in unpack(Item(b"".join(pieces))))
