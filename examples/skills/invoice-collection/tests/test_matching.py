"""Which transaction pays what. Each kind of match stands beside a look-alike that must not match."""

import datetime
from decimal import Decimal

import msgspec
import pytest
from books import COMPANY
from collector.matching.engine import match
from collector.records import Company, Invoice, Party, Transaction
from hypothesis import given
from hypothesis import strategies as st

WE = msgspec.convert(COMPANY, Company)
PAPIRUS, ACCOUNT = "Papirus sp. z o.o.", "PL27114020040000300201355387"
CARD = {"type": "Płatność kartą", "name": ""}


def day(number):
    return datetime.date(2026, 10, 31) + datetime.timedelta(number)


def bill(number, amount=100, on=3, seller=PAPIRUS, currency="PLN", kind="cost", **more):
    party = {"buyer" if kind == "income" else "seller": Party(seller)}
    return Invoice(
        number, day(on), amount=Decimal(str(amount)), currency=currency, kind=kind, **party, **more
    )


def pay(title, amount=-100, on=10, name=PAPIRUS, **more):
    return Transaction(day(on), Decimal(str(amount)), "PLN", title, name, **more)


def outcomes(bills, payments):
    payments = [msgspec.structs.replace(one, id=str(at)) for at, one in enumerate(payments)]
    found = match(payments, {str(at): one for at, one in enumerate(bills)}, WE, [])
    return [
        " + ".join(sorted(bill.invoice.number for bill in one.bills)) or "none"
        if one.status == "matched"
        else one.status
        for one in sorted(found, key=lambda one: int(one.payment.id))
    ]


@pytest.mark.parametrize(
    "title",
    ["FV/012/11/2026", "fv 12 11 2026", "za 12/11/2026", "FV012112026", "f-ra12-11-2026", "FV/012/11/20 26"],
)
def test_a_number_is_found_however_it_is_typed(title):
    assert outcomes([bill("FV/012/11/2026"), bill("FV/013/11/2026")], [pay(title)]) == ["FV/012/11/2026"]


CASES = {
    "a longer number": ([bill("FV/1/2026")], [pay("FV/11/2026/7")], ["doubtful"]),
    "another of their numbers": ([bill("FV/1/11/2026")], [pay("FV/9/10/2026")], ["doubtful"]),
    "another firm's same number": (
        [bill("1/11/2026", seller="Toner S.A.")],
        [pay("1/11/2026")],
        ["doubtful"],
    ),
    "an unusual number, paid to a factor": (
        [bill("X-8841-2207")],
        [pay("X-8841-2207", name="Faktor S.A.")],
        ["X-8841-2207"],
    ),
    "a cent short": ([bill("A/1")], [pay("A/1", "-99.99")], ["doubtful"]),
    "the wrong way": ([bill("A/1")], [pay("A/1", 100)], ["doubtful"]),
    "a customer": ([bill("A/1", kind="income")], [pay("A/1", 100)], ["A/1"]),
    "paid twice": ([bill("A/1")], [pay("A/1"), pay("A/1", on=12)], ["A/1", "doubtful"]),
    "an advance, the rest, and the advance again": (
        [bill("A/1", payable=Decimal(70))],
        [pay("A/1", -30, on=3), pay("A/1", -70), pay("A/1", -30, on=12)],
        ["A/1", "A/1", "doubtful"],
    ),
    "exact cents": ([bill("A/1", "0.1"), bill("A/2", "0.2")], [pay("A/1, A/2", "-0.3")], ["A/1 + A/2"]),
    "a shortened list": (
        [bill("1/11/26"), bill("2/11/26", 50)],
        [pay("fv 1 i 2/11/26", -150)],
        ["1/11/26 + 2/11/26"],
    ),
    "less a correction": (
        [bill("A/1"), bill("K/7", -20, is_correction=True)],
        [pay("A/1", -80)],
        ["A/1 + K/7"],
    ),
    "a refund": (
        [bill("A/1"), bill("K/7", -20, is_correction=True)],
        [pay("A/1"), pay("K/7 do A/1", 20, 12)],
        ["A/1", "K/7"],
    ),
    "instalments": ([bill("A/1")], [pay("A/1 rata 1", -60), pay("reszta", -40, 20)], ["A/1", "A/1"]),
    "one instalment": ([bill("A/1")], [pay("A/1 rata 1", -60)], ["doubtful"]),
    "after an advance": ([bill("A/1", payable=Decimal(70))], [pay("A/1", -70)], ["A/1"]),
    "with arrears": ([bill("A/1"), bill("A/2", 50, payable=Decimal(150))], [pay("A/2", -150)], ["A/1 + A/2"]),
    "with arrears that are not here": (
        [bill("A/2", 50, payable=Decimal(150))],
        [pay("A/2", -150)],
        ["doubtful"],
    ),
    "a shortened number": (
        [bill("9/XI/2026"), bill("24/XI/2026")],
        [pay("fv 24/11/26"), pay("f. 9", on=60)],
        ["24/XI/2026", "9/XI/2026"],
    ),
    "transposed digits": ([bill("01990/26")], [pay("FV 01909/26")], ["doubtful"]),
    "a customer's private account": (
        [bill("FV/17/11/2026", kind="income")],
        [pay("FV17112026", 100, name="Jan Sowa")],
        ["FV/17/11/2026"],
    ),
    "one order by card, in two invoices": (
        [bill("A/1"), bill("A/2", 50)],
        [pay("PAPIRUS", -150, 4, **CARD)],
        ["A/1 + A/2"],
    ),
    "there and back": (
        [bill("A/1"), bill("A/2", on=5)],
        [pay("PAPIRUS", on=5, **CARD), pay("PAPIRUS", on=7, **CARD)],
        ["A/1", "A/2"],
    ),
    "there and back, with one invoice": (
        [bill("A/1", on=5)],
        [pay("PAPIRUS", on=5, **CARD), pay("PAPIRUS", on=7, **CARD)],
        ["doubtful"] * 2,
    ),
    "a name run together": (
        [bill("A/1", seller="Bajt i Litera s.c.")],
        [pay("BAJTILITERA /GLIWICE", on=4, **CARD)],
        ["A/1"],
    ),
    "an unknown payment service": (
        [bill("A/1", brands=("papirus",))],
        [pay("X7 PAPIRUS.EXAMPLE", name="Płać S.A.", account=ACCOUNT)],
        ["A/1"],
    ),
    "a contractor who sends invoices": (
        [bill("A/1", seller="Jan Sowa")],
        [pay("Wynagrodzenie", name="Jan Sowa"), pay("Wynagrodzenie", -7, 50, "Jan Sowa")],
        ["A/1", "missing"],
    ),
    "with interest": ([bill("A/1", payable=Decimal(104))], [pay("A/1", -104)], ["A/1"]),
    "a firm's second word": (
        [bill("A/1", seller="Paliwa Orlik S.A.")],
        [pay("ORLIK ST 41", on=4, **CARD)],
        ["A/1"],
    ),
    "a town in its name": (
        [bill("A/1", seller="Paliwa Płock S.A.")],
        [pay("KIOSK PLOCK", on=4, **CARD)],
        ["doubtful"],
    ),
    "our namesake": ([], [pay("wigilia", name="Żuraw Studio Catering s.c.", account=ACCOUNT)], ["missing"]),
    "our name": (
        [],
        [pay("zasilenie", name="ZURAW STUDIO SPOLKA Z O.O. UL. DLUGA 1", account=ACCOUNT)],
        ["none"],
    ),
    "an accountant's fee": (
        [],
        [pay("Rozliczenie VAT-7", name="Biuro Bilans", account=ACCOUNT)],
        ["missing"],
    ),
    "by name": ([bill("A/1")], [pay("papier", name="PAPIRUS SPOLKA Z O.O. UL. DLUGA 1")], ["A/1"]),
    "by account": ([bill("A/1", accounts=(ACCOUNT,))], [pay("papier", name="P.", account=ACCOUNT)], ["A/1"]),
    "by amount alone": ([bill("A/1")], [pay("papier", name="Toner S.A.")], ["doubtful"]),
    "a namesake": ([bill("A/1", seller="Anna Kowalska")], [pay("x", name="Anna Wolska")], ["doubtful"]),
    "the same trade": (
        [bill("A/1", seller="Hurtownia Alfa")],
        [pay("x", name="Hurtownia Beta")],
        ["doubtful"],
    ),
    "two that fit": ([bill("A/1"), bill("A/2", on=5)], [pay("papier")], ["doubtful"]),
    "an order's number": (
        [bill("A/1"), bill("A/2", references=("zam4471",))],
        [pay("zamówienie ZAM/4471")],
        ["A/2"],
    ),
    "combined, with no numbers": (
        [bill("A/1"), bill("A/2", 50), bill("A/3", 7)],
        [pay("faktury", -150)],
        ["A/1 + A/2"],
    ),
    "split, with no numbers": ([bill("A/1")], [pay("zaliczka", -30, 4), pay("reszta", -70)], ["A/1", "A/1"]),
    "next month's rent": ([bill("A/1")], [pay("czynsz"), pay("czynsz", on=40)], ["A/1", "missing"]),
    "next month's rent alone": ([bill("A/1")], [pay("czynsz", on=40)], ["doubtful"]),
    "a subscription": (
        [bill("A/1")],
        [pay("PAPIRUS*PLAN", on=4, **CARD), pay("PAPIRUS*PLAN", on=34, **CARD)],
        ["A/1", "missing"],
    ),
    "a shop's brand": ([bill("A/1", brands=("zeszytowo",))], [pay("PAYU*zeszytowo", on=4, **CARD)], ["A/1"]),
    "abroad": ([bill("A/1", 25, currency="USD")], [pay("PAPIRUS 25.00 USD", on=4, **CARD)], ["A/1"]),
    "abroad, at an unknown rate": (
        [bill("A/1", currency="USD")],
        [pay("PAPIRUS", on=4, **CARD)],
        ["doubtful"],
    ),
    "a bank's fee": ([], [pay("Opłata za prowadzenie rachunku", name="")], ["none"]),
    "a fee that repeats a title": (
        [bill("X-8841-2207")],
        [pay("Prowizja: X-8841-2207", -5, name="")],
        ["none"],
    ),
    "a supplier's fee": (
        [],
        [pay("Opłata za pakiet internetu"), pay("Prowizja od sprzedaży")],
        ["missing"] * 2,
    ),
    "a shop's fee by card": ([], [pay("NIMBUS monthly fee", **CARD)], ["missing"]),
    "tax and insurance": (
        [],
        [pay("VAT-7", name="Urząd Skarbowy"), pay("składki", name="ZUS")],
        ["none"] * 2,
    ),
    "wages": ([], [pay("Wynagrodzenie 10/2026", name="Jan Sowa")], ["none"]),
    "a contractor's pay": (
        [],
        [pay("Wynagrodzenie wg faktury", name="Jan Sowa"), pay("Wynagrodzenie")],
        ["missing"] * 2,
    ),
    "our own account": ([], [pay("zasilenie", name="", account="PL61109010140000071219812874")], ["none"]),
}


@pytest.mark.parametrize(("bills", "payments", "wanted"), CASES.values(), ids=CASES)
def test_it_matches_only_on_evidence(bills, payments, wanted):
    assert outcomes(bills, payments) == wanted


_AMOUNTS, _DAYS = st.sampled_from([50, 100, 150]), st.integers(1, 40)


@given(
    st.lists(st.tuples(_AMOUNTS, _DAYS), max_size=5),
    st.lists(
        st.tuples(st.sampled_from(["A/0", "A/1", "A/0 A/1", "A/1 A/2", "x"]), _AMOUNTS, _DAYS), max_size=5
    ),
)
def test_whatever_is_matched_adds_up(billed, paid):
    bills = [bill(f"A/{at}", *one) for at, one in enumerate(billed)]
    found = outcomes(bills, [pay(title, -amount, on) for title, amount, on in paid])
    settled = [one.amount for one in bills if any(one.number in outcome for outcome in found)]
    assert sum(settled) == sum(one[1] for one, outcome in zip(paid, found, strict=True) if "A/" in outcome)
