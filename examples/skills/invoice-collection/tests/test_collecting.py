"""Filing: once, in the right place, and whole after an interruption."""

import io
import time
import zipfile

import openpyxl
import pytest
from books import INBOX, USER
from filelock import FileLock
from papers import invoice, ksef, mail, numbered_mail, page, pdf, statement


def zipped(**files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def test_one_invoice_from_many_sources_is_filed_once(books, dovecot):
    again = pdf(page("FV 1/11/2026") + "Duplikat z dnia 2026-11-20")
    reminder = pdf(
        "#Wezwanie do zapłaty\nFaktura FV/1/11/2026 na 123,00 zł nie została zapłacona w terminie", page()
    )
    copies = [
        mail(invoice()),
        mail(mail(invoice()), day=4),
        mail(zipped(a=again), day=20),
        mail(reminder, day=25),
    ]
    dovecot.deliver("copies", map(bytes, copies), "Faktury &AVs-wie&AXw-e")
    (books.folder / "ksef").mkdir()
    (books.folder / "ksef/a.xml").write_bytes(ksef())
    books.drop(pobrane=invoice()).answer(
        dovecot.source("copies", USER, folders=["Faktury świeże"]),
        INBOX,
        {"name": "ksef", "kind": "ksef", "path": "ksef"},
    )
    books.ready().collect()
    (row,) = books.register()
    assert (row["Sources"], books.archived()) == ("ksef, copies, inbox", [row["File"]])
    assert row["File"].endswith(".xml")
    assert (len(books("review", "--list=duplicate")["documents"]), books("review")["documents"]) == (3, [])


def test_the_same_number_is_another_invoice_from_another_seller_and_a_question_from_the_same(books):
    other = invoice(seller="Toner S.A.", tax_id="7740001454")
    books.drop(a=invoice(), b=other, c=invoice(total="Do zapłaty: 200,00 zł")).answer(INBOX).ready().collect()
    assert [row["Seller"] for row in books.register()] == ["Papirus sp. z o.o.", "Toner S.A."]
    assert "has its number, with 123.00 PLN" in books("review")["documents"][0]["reason"]


@pytest.mark.parametrize(
    "archive", [{"kind": "folder", "path": "archive"}, {"kind": "rclone", "remote": "archive"}]
)
def test_no_name_and_no_field_chooses_where_a_file_is_written(books, tmp_path, archive):
    names = [
        "../../escaped.pdf",
        f"{tmp_path}/escaped.pdf",
        "..\\escaped.exe",
        "invoices.toml",
        "-x",
        "ż" * 300,
    ]
    for at, name in enumerate(names):
        books.drop(**{f"{at}.eml": bytes(mail(invoice(f"FV/{at}"), name=name))})
    books.drop(z=zipped(**{"../../../escaped.xml": ksef("../../../escaped")}))
    books.env["RCLONE_CONFIG"] = str(tmp_path / "rclone.conf")
    books.answer(INBOX, archive=archive).ready().collect()
    assert len(books.archived()) == 7
    assert all(
        one.startswith("2026/11/2026-11-03_cost_papirus") and one.count("/") == 2 for one in books.archived()
    )
    assert list(tmp_path.rglob("escaped*")) == []


def test_a_killed_run_resumes_and_ends_as_an_unbroken_one(books, dovecot):
    dovecot.deliver("killed", numbered_mail(40, days=range(1, 8)))
    books.env["RCLONE_CONFIG"] = str(books.folder / "rclone.conf")
    books.answer(dovecot.source("killed", USER), archive={"kind": "rclone", "remote": "archive"}).ready()
    for stage in ("documents", "archive"):
        with books.start("collect", "--month=2026-11") as run:
            while len(books.archived(stage)) < 3 and run.poll() is None:
                time.sleep(0.002)
            run.kill()
        assert 3 <= len(books.archived(stage)) < 40
    books.collect()
    rows = books.register()
    assert sorted(row["Number"] for row in rows) == sorted(f"FV/{at}/2026" for at in range(1, 41))
    assert books.archived() == sorted(row["File"] for row in rows)


def test_a_mailbox_that_is_down_is_a_problem_and_is_caught_up_later(books, dovecot):
    dovecot.deliver("down", numbered_mail(2, days=[2]))
    books.drop(a=invoice()).answer(dovecot.source("down", USER), INBOX).ready()
    password, books.env["IMAP"] = books.env["IMAP"], "changed"
    result = books("collect", "--month=2026-11", code=1)
    assert (result["status"], result["problems"][0]["name"], len(books.register())) == (
        "incomplete",
        "down",
        1,
    )
    books.env["IMAP"] = password
    books.collect()
    assert len(books.register()) == 3


@pytest.mark.parametrize("kind", ["folder", "rclone"])
def test_a_new_or_damaged_archive_and_register_are_filled_again(books, kind):
    books.env["RCLONE_CONFIG"] = str(books.folder / "rclone.conf")
    books.drop(a=invoice("A/1"), b=invoice("A/2")).answer(INBOX).ready().collect()
    rows = books.register()
    books.answer(INBOX, archive={"kind": kind, "path" if kind == "folder" else "remote": "other"})("probe")
    (books.folder / "register.xlsx").unlink()
    assert [one.split(",")[0] for one in books.collect()[0]["warnings"]] == [
        "The archive lacked 2 earlier files",
        "The register lacked 2 earlier rows",
    ]
    assert (books.register(), books.archived("other")) == (rows, books.archived())


def test_an_edited_amount_or_heading_in_the_register_is_told(books):
    books.drop(a=invoice()).answer(INBOX).ready().collect()
    book = openpyxl.load_workbook(path := books.folder / "register.xlsx")
    book.active["I2"] = 9999
    book.save(path)
    assert "Amount of" in books.collect()[0]["warnings"][0]
    book.active["I1"] = "Kwota"
    book.save(path)
    assert "no column Amount" in books("collect", "--month=2026-11", code=1)["problems"][0]["message"]


def test_a_month_that_is_half_collected_does_not_pass_for_whole(books, dovecot):
    dovecot.deliver("half", numbered_mail(2, days=[2, 20]))
    (books.answer(dovecot.source("half", USER)).ready().folder / "a.csv").write_bytes(
        statement((4, "-1,00", "A", "b"))
    )
    books("collect", "--month=2026-11")
    assert "2026-11 is not collected" in books("match", "a.csv")["warnings"][0]
    assert books("status")["collected"] == ["2026-11-01 to 2026-12-10, not finished"]
    books.collect()
    assert (books("match")["warnings"], "match" in books("status")["next"]) == ([], True)


def test_a_reissued_invoice_is_filed_once_the_void_one_is_ignored(books):
    books.drop(a=invoice(), b=invoice(total="Do zapłaty: 200,00 zł")).answer(INBOX).ready().collect()
    (new,) = books("review")["documents"]
    assert books("correct", new["id"], "--amount=200", code=1)["problems"][0]["code"] == "still_held"
    books("correct", books.register()[0]["Id"], "--ignore=void")
    assert [row["Amount"] for row in books.register()] == [None, 200]


def test_a_private_scan_can_be_forgotten(books):
    books.drop(**{"a.eml": bytes(mail(pdf(""), subject="Poufne"))}).answer(INBOX).ready().collect()
    books("correct", books("review")["documents"][0]["id"], "--private")
    kept = b"".join(data for path, (_, data) in books.snapshot().items() if path.parent.name != "inbox")
    assert (b"Poufne" in kept, b"%PDF" in kept, books("review")["documents"]) == (False, False, [])


def test_a_second_run_at_once_is_refused(books):
    with FileLock(books.answer(INBOX).folder / ".lock"):
        assert books.refusal("probe")["code"] == "busy"


def test_nothing_of_private_mail_is_kept(books):
    letter = pdf("Wyniki badań krwi pacjenta są w normie, prosimy o kontakt z przychodnią.")
    books.drop(a=invoice()).answer(INBOX).ready()
    books.drop(**{"b.eml": bytes(mail(letter, subject="Poufne", body="Tajemnica"))}).collect()
    kept = b"".join(data for path, (_, data) in books.snapshot().items() if path.parent.name != "inbox")
    assert [word for word in (b"Poufne", b"Tajemnica", b"pacjenta", letter) if word in kept] == []


@pytest.mark.parametrize(("written", "folder"), [("~/papers", "../papers"), ("~papers", "~papers")])
def test_a_tilde_is_the_home_folder_only_where_it_names_one(books, written, folder):
    books.drop(a=invoice("0012")).answer(INBOX, archive={"kind": "folder", "path": written}).ready().collect()
    assert len(books.archived(folder)) == 1


def test_the_workbook_keeps_text_as_text_and_what_people_added(books):
    books.drop(a=invoice("0012", seller="=HYPERLINK(A1) S.A.")).answer(INBOX).ready().collect()
    path = books.folder / "register.xlsx"
    book = openpyxl.load_workbook(path)
    assert [
        (cell.value, cell.data_type) for cell in (book.active["C2"], book.active["E2"], book.active["I2"])
    ] == [
        ("0012", "s"),
        ("=HYPERLINK(A1) S.A.", "s"),
        (123, "n"),
    ]
    book.active.insert_cols(1)
    book.active["A1"], book.active["A2"] = "Checked", "=1+1"
    book.save(path)

    (books.folder / "~$register.xlsx").touch()
    books.drop(b=invoice("0013"))
    assert "is open in a spreadsheet" in books("collect", "--month=2026-11", code=1)["problems"][0]["message"]
    (books.folder / "~$register.xlsx").unlink()
    books.collect()
    assert [(row["Checked"], row["Number"]) for row in books.register()] == [("=1+1", "0012"), (None, "0013")]


@pytest.mark.parametrize(
    "archive", [{"kind": "folder", "path": "archive"}, {"kind": "rclone", "remote": "archive"}]
)
def test_a_file_that_is_in_the_way_is_not_overwritten(books, archive):
    books.env["RCLONE_CONFIG"] = str(books.folder / "rclone.conf")
    books.drop(a=invoice()).answer(INBOX, archive=archive).ready()
    theirs = books.folder / "archive" / books("trial", "--month=2026-11")["documents"][0]["place"]
    theirs.parent.mkdir(parents=True)
    theirs.write_bytes(b"x" * len(invoice()))
    assert "has another file" in books("collect", "--month=2026-11", code=1)["problems"][0]["message"]
    assert set(theirs.read_bytes()) == set(b"x")


def test_what_cannot_be_opened_is_held_with_its_reason(books):
    files = {
        "has a password": pdf(page(), encrypt="secret"),
        "PDF is damaged": invoice()[:300],
        "may be a scan": pdf(""),
        "a picture": b"\xff\xd8\xff\xe0" + bytes(99),
        "XML is damaged": ksef()[:200],
        "too large": zipped(a=bytes(51 * 2**20)),
        "office documents": zipped(**{"word/document.xml": ""}),
        "holds 2 invoices": pdf(page("A/1"), page("A/2")),
    }
    books.drop(**files).answer(INBOX).ready().collect()
    reasons = {one["name"]: one["reason"] for one in books("review")["documents"]}
    assert [name for name in files if name not in reasons[name]] == books.register() == []


def test_a_link_is_held_until_its_invoice_is_downloaded(books):
    notice = mail(subject="Faktura FV/1/11/2026", body="Pobierz: https://papirus.example/panel")
    books.drop(**{"notice.eml": bytes(notice)}).answer(INBOX).ready().collect()
    assert "not attached" in books("review")["documents"][0]["reason"]
    books.drop(a=invoice()).collect()
    assert books("review")["documents"] == []


def test_a_terminal_without_utf8_gets_the_list_and_no_control_codes(books):
    books.drop(**{"skan ż\x1b[2J.pdf": pdf("")}).answer(INBOX).ready().collect()
    books.env["PYTHONIOENCODING"] = "ascii"
    assert "skan ? [2J.pdf" in books.text("review")
