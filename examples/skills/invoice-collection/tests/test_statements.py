"""MT940, CAMT.053 and CSV, in the encodings that banks use."""

import datetime
from decimal import Decimal
from pathlib import Path

import openpyxl
import pytest
from books import INBOX
from collector.errors import Refusal
from collector.statements import read_statement
from collector.statements.interface import Hints
from papers import statement

ACCOUNT = "27114020040000300201355387"
NAME, TITLE = "ŚLĄSKA ŁĄKA", "Zapłata FV/1/2026"
MT940 = (
    ":20:1\r\n:25:/PL61109010140000071219812874\r\n:60F:C261101PLN2000,00\r\n"
    ":61:2611031103D1230,10NTRFNONREF\r\n:86:{}\r\n:62F:C261130PLN769,90\r\n"
)
DETAILS = [
    f"944 PRZELEW; NA RACH.: {ACCOUNT[:20]}\r\n{ACCOUNT[20:]}; DLA: {NAME}; TYT.: {TITLE}; TNR: 1",
    f"020~00152\r\n~20{TITLE}~21\r\n~32{NAME}~33\r\n~38PL{ACCOUNT}",
    f"020<00PRZELEW<20{TITLE}<27{NAME}<38{ACCOUNT}",
    f"/TRTP/SEPA/IBAN/PL{ACCOUNT}/NAME/{NAME}/REMI/{TITLE}/EREF/1",
]
CSVS = [
    "mBank S.A.;\n#Waluta;\nPLN;\n\n"
    "#Data operacji;#Data księgowania;#Opis operacji;#Tytuł;#Nadawca/Odbiorca;#Numer konta;#Kwota;\n"
    f'2026-11-02;2026-11-03;PRZELEW;"{TITLE}";"{NAME}";\'{ACCOUNT}\';-1 230,10;\n\n'
    ";;;;;#Saldo końcowe;769,90 PLN;",
    "Data transakcji;Data księgowania;Dane kontrahenta;Tytuł;Nr rachunku;"
    "Kwota transakcji (waluta rachunku);Waluta;Saldo;Waluta\n"
    f"2026-11-03;2026-11-03;{NAME};{TITLE};'{ACCOUNT} ';-1230,10;PLN;1,00;PLN",
    '"Data operacji","Kwota","Waluta","Opis transakcji","",""\n'
    f'"2026-11-03","-1230.10","PLN","Rachunek odbiorcy: {ACCOUNT}","Nazwa odbiorcy: {NAME}","Tytuł: {TITLE}"',
    "Data rozliczenia\tNa konto/Z konta\tOdbiorca/Zleceniodawca\tOpis\tObciążenia\tUznania\tWaluta\n"
    f"03.11.2026\t{ACCOUNT}\t{NAME}\t{TITLE}\t1.230,10\t\tPLN",
]
ENTRY = """<Ntry><Amt Ccy='EUR'>{}</Amt><CdtDbtInd>DBIT</CdtDbtInd><Sts><Cd>{}</Cd></Sts>
<BookgDt><DtTm>2026-11-03T10:00:00</DtTm></BookgDt><NtryDtls>{}</NtryDtls></Ntry>"""
PART = """<TxDtls><AmtDtls><InstdAmt><Amt Ccy='USD'>99.00</Amt></InstdAmt>
<TxAmt><Amt Ccy='EUR'>{}</Amt></TxAmt></AmtDtls>
<RltdPties><Dbtr><Nm>We</Nm></Dbtr><Cdtr><Pty><Nm>{}</Nm></Pty></Cdtr></RltdPties>
<RmtInf><Ustrd>R-1</Ustrd></RmtInf></TxDtls>"""


@pytest.fixture
def read():
    def reading(text, encoding="utf-8", **hints):
        return read_statement(Path("file"), text.encode(encoding), Hints(**hints))

    return reading


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1250", "iso8859-2", "cp852"])
@pytest.mark.parametrize("text", [*map(MT940.format, DETAILS), *CSVS], ids=range(8))
def test_every_form_gives_the_same_transaction(read, text, encoding):
    (found,), warnings = read(text, encoding)
    assert (found.date, found.amount, found.currency) == (
        datetime.date(2026, 11, 3),
        Decimal("-1230.10"),
        "PLN",
    )
    assert (found.name, found.title, found.account, warnings) == (NAME, TITLE, f"PL{ACCOUNT}", [])


def test_a_reversed_credit_leaves_the_account_and_a_wrong_balance_is_told(read):
    (found,), warnings = read(MT940.format("x").replace("D1230,10", "RC1000,00"))
    assert (found.amount, "-230.10" in warnings[0]) == (-1000, True)


def test_camt_has_what_was_booked_and_splits_a_batch(read):
    entries = [
        ENTRY.format("90.10", "BOOK", PART.format("90.10", "Nimbus")),
        ENTRY.format("30", "BOOK", PART.format("10", "A") + PART.format("20", "B")),
        ENTRY.format("5", "PDNG", ""),
    ]
    body = f"<BkToCstmrStmt><Stmt>{''.join(entries)}</Stmt></BkToCstmrStmt>"
    found, warnings = read(
        f"<Document xmlns='urn:iso:std:iso:20022:tech:xsd:camt.053.001.08'>{body}</Document>"
    )
    assert [(str(one.amount), one.name) for one in found] == [
        ("-90.10", "Nimbus"),
        ("-10.00", "A"),
        ("-20.00", "B"),
    ]
    assert (found[0].title, "not booked" in warnings[0]) == ("R-1 (99.00 USD)", True)


@pytest.mark.parametrize(
    ("text", "told", "hints"),
    [
        ("Date,Amount,Currency\n03/11/2026,-5.00,EUR", "--date-order", {"date_order": "dmy"}),
        ("Date,Amount\n2026-11-03,-5.00", "--currency", {"currency": "eur"}),
        ("03-11-2026;x;-5,00 EUR", "--columns", {"columns": "date=1,title=2,amount=3"}),
        ("Dag;Bedrag\n03-11-2026;-5,00 EUR", "--columns", {"columns": "date=Dag,amount=Bedrag"}),
    ],
)
def test_what_a_csv_does_not_say_is_asked_for(read, text, told, hints):
    with pytest.raises(Refusal, match=told):
        read(text)
    (found,) = read(text, **hints).transactions
    assert (found.date, found.amount, found.currency) == (datetime.date(2026, 11, 3), -5, "EUR")


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("Data;Kwota;Waluta;Tytuł\n2026-11-03;dużo!;PLN;a", "Row 2: 'dużo!' is no amount"),
        ("Data;Kwota;Waluta;Tytuł\n2026-13-45;5,00;PLN;a", "Row 2: '2026-13-45' is no date"),
        ("Data;Kwota;Waluta;Tytuł\n2026-11-03;1.234;PLN;a", "thousands or decimals"),
        (MT940.format("x").replace("2611031103D", "oops"), "not valid MT940"),
        ("<Document/>", "no CAMT.053"),
        ("%PDF-1.4", "Export MT940"),
    ],
)
def test_no_transaction_is_dropped_or_guessed(read, text, told):
    with pytest.raises(Refusal, match=told):
        read(text)


def test_overlapping_statements_count_once_and_twins_in_one_count_twice(books):
    coffee = (4, "-9,00", "Kawiarnia", "Kawa")
    books.answer(INBOX).drop(
        a=MT940.format(DETAILS[1]).encode("cp852"),
        b=statement((3, "-1230,10", NAME, TITLE), coffee, coffee),
        c=statement(coffee, (4, "-9,00", "Parking", "Bilet 12")),
    )
    counts = [len(books("match", f"inbox/{name}")["missing"]) for name in "abcb"]
    assert counts == [1, 3, 4, 4]
    assert books.refusal("match", "--month=2026-10")["code"] == "nothing_found"


def test_a_statement_that_was_misread_is_replaced_and_can_be_forgotten(books):
    books.answer(INBOX).drop(a=b"Date,Amount,Title\n03/11/2026,-5.00,Coffee")
    books("match", "inbox/a", "--date-order=mdy", "--currency=EUR")
    (found,) = books("match", "inbox/a", "--date-order=dmy", "--currency=PLN")["missing"]
    assert (found["date"], found["currency"]) == ("2026-11-03", "PLN")
    assert books("match", "--forget", "inbox/a")["missing"] == []


def test_the_lists_replace_only_their_own_unedited_workbook(books):
    books.answer(INBOX).drop(a=statement((4, "-9,00", "=Kawiarnia", "Kawa")))
    for _ in range(2):
        books("match", "inbox/a", "-o", "lists.xlsx")
    book = openpyxl.load_workbook(books.folder / "lists.xlsx")
    assert (book.active["D2"].value, book.active["D2"].data_type) == ("=Kawiarnia", "s")
    book.active["K2"] = "asked Piotr"
    book.save(books.folder / "lists.xlsx")
    assert "has been edited" in books.refusal("match", "-o", "lists.xlsx")["message"]
