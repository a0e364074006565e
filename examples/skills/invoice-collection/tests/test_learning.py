"""A mistake may happen once."""

import json
import shutil
import sqlite3

import pytest
from books import COMPANY, INBOX, SCRIPT, Books
from papers import US, invoice, mail, page, pdf, statement

ODD = "Suma netto: 10,00 zł\nDo uregulowania  {} zł"


def cases(books):
    return [json.loads(line) for line in (books.folder / "cases.jsonl").read_text().splitlines()]


def held(books):
    return books("review")["documents"]


def collected(books):
    books.answer(INBOX).ready().collect()
    return held(books)


def test_a_corrected_amount_teaches_the_issuers_label(books):
    books.drop(a=invoice("A/1", total=ODD.format("12,30")), b=invoice("A/2", total=ODD.format("24,60")))
    first, _ = collected(books)
    result = books("correct", first["id"], "--amount=12,30")
    assert result["rules"] == [
        {"rule": "issuer", "mark": "5260250274", "field": "amount", "label": "do uregulowania"}
    ]
    assert [one["amount"] for one in result["also_changed"]] == ["24.60"]

    strangers = invoice("A/4", total=ODD.format("1,00"), seller="Toner S.A.", tax_id="7740001454")
    books.drop(c=invoice("A/3", total=ODD.format("36,90")), d=strangers).collect()
    assert [row["Amount"] for row in books.register()] == [12.3, 24.6, 36.9]
    assert [one["number"] for one in held(books)] == ["A/4"]

    (case,) = cases(books)
    assert (case["input"]["rules"], case["args"]) == (result["rules"], ["replay"])
    assert '"amount": "12.30"' in case["expected"]["contains"]
    assert books("recheck")["status"] == "passed"
    (books.folder / "rules.json").write_text('{"version": 1, "rules": []}')
    assert books("recheck", code=1)["problems"] == [f"{case['id']} no longer gets its corrected answer"]


def test_a_scan_is_filed_only_once_every_field_is_given(books):
    (scan,) = collected(books.drop(scan=pdf("")))
    assert "the date, the amount" in books.refusal("correct", scan["id"], "--number=7/26")["message"]
    assert not (books.folder / "rules.json").exists()
    fields = "--number=7/26 --date=2026-11-09 --amount=860 --currency=pln --party=Felga --kind=cost"
    assert books("correct", scan["id"], *fields.split())["rules"] == []
    assert books.archived() == [f"2026/11/2026-11-09_cost_felga_7-26_{scan['id']}.pdf"]
    assert books("recheck")["summary"] == "1 of 1 cases pass."


@pytest.mark.parametrize(
    "archive", [{"kind": "folder", "path": "archive"}, {"kind": "rclone", "remote": "archive"}]
)
def test_a_filed_invoice_is_moved_by_a_correction_and_never_deleted(books, archive):
    books.env["RCLONE_CONFIG"] = str(books.folder / "rclone.conf")
    books.drop(a=invoice(total="Sprzedano dnia 30.10.2026\nDo zapłaty: 1,00 zł")).answer(
        INBOX, archive=archive
    )
    books.ready().collect()
    key = books.register()[0]["Id"]
    books("correct", key, "--date=2026-10-30")
    assert [one[:8] for one in books.archived()] == ["2026/10/"]
    books("correct", key, "--ignore=a private purchase")
    (row,) = books.register()
    assert (row["Kind"], row["Amount"], row["Note"]) == ("withdrawn", None, "a private purchase")
    assert books.archived() == [row["File"]]

    books.drop(copy=invoice(total="Do zapłaty: 1,00 zł"), next=invoice("FV/2/11/2026")).collect()
    assert [row["Kind"] for row in books.register()] == ["withdrawn", "cost"]


@pytest.mark.parametrize("answer", ["--ignore=not ours", "--kind=cost"])
def test_an_answer_about_another_companys_invoice_does_not_settle_the_next(books, answer):
    def theirs(number):
        return pdf(page(number).replace(US, "Czapla S.A.").replace(COMPANY["tax_id"], "7740001454"))

    first, second = collected(books.drop(a=theirs("A/1"), b=theirs("A/2")))
    books("correct", first["id"], answer)
    assert held(books) == [second]


def test_a_new_rule_may_not_undo_an_earlier_correction(books):
    both = "Alfa  {},00 zł\nBeta  {},00 zł"
    books.drop(a=invoice("A/1", total=both.format(1, 2)), b=invoice("A/2", total=both.format(3, 4)))
    first, second = collected(books)
    books("correct", first["id"], "--amount=1")
    books("correct", second["id"], "--amount=4")
    assert [row["Amount"] for row in books.register()] == [1, 4]
    assert books("recheck")["summary"] == "2 of 2 cases pass."


def test_a_missed_sender_is_read_again_and_not_missed_twice(books):
    def notice(month):
        return {f"{month}.eml": bytes(mail(subject=f"Twoje konto: {month}", sender="bok@prad.example"))}

    books.drop(a=invoice()).answer(INBOX).ready().drop(**notice("listopad")).collect()
    assert held(books) == []
    assert books("missed", "nobody@else.example")["warnings"] != []
    assert books("missed", "@prad.example")["warnings"] == []
    books.drop(**notice("grudzień")).collect()
    assert [one["sender"] for one in held(books)] == ["bok@prad.example"] * 2
    assert [case["id"] for case in cases(books)] == ["sender-nobody@else.example", "sender-@prad.example"]


def test_settling_teaches_a_payees_name_and_what_needs_no_invoice(books):
    def month(at):
        return statement(
            (at, "-123,00", "SKLEP 77", "zakupy"), (at, "-50,00", "Fundacja Las", f"darowizna {at}")
        )

    books.drop(a=invoice("A/1"), b=invoice("A/2", "2026-11-24")).answer(INBOX).ready().collect()
    (books.folder / "first.csv").write_bytes(month(4))
    (books.folder / "later.csv").write_bytes(month(28))
    lists = books("match", "first.csv")
    shop, gift = lists["doubtful"][0], lists["missing"][0]
    books("settle", shop["id"], "--invoice", *shop["invoices"])
    assert books("settle", gift["id"], "--no-invoice", "a donation")["rules"] == []
    slip = books("settle", gift["id"], "--invoice", *shop["invoices"])
    assert (slip["rules"], "If that is a slip" in slip["warnings"][0]) == ([], True)
    books("settle", gift["id"], "--no-invoice", "a donation", "--always")
    lists = books("match", "later.csv")
    assert [(one["numbers"], one["why"]) for one in lists["matched"][2:]] == [
        (["A/2"], "amount, date, a stored rule"),
        ([], "a donation"),
    ]

    books("settle", shop["id"], "--missing")
    assert [one["id"] for one in books("match")["missing"]] == [shop["id"]]
    assert books("recheck")["summary"] == "2 of 2 cases pass."


def test_a_workspace_of_the_first_version_opens_whole(tmp_path):
    books = Books(tmp_path / "books")
    shutil.copytree(SCRIPT.parents[1] / "tests/workspace-1", books.folder, dirs_exist_ok=True)
    with sqlite3.connect(books.folder / "state.sqlite") as database:
        database.executescript((books.folder / "state.dump").read_text(encoding="utf-8"))
    status = books("status")
    assert status["summary"].startswith(
        "Documents: 1 filed, 1 held, 0 duplicate, 0 skipped. Transactions: 2."
    )
    assert (status["access"][1]["state"], status["consent"][0]["by"]) == ("ready", "Piotr Wolski")
    assert books("recheck")["summary"] == "3 of 3 cases pass."
    assert [one["numbers"] for one in books("match")["matched"]] == [["A/1"], []]
