"""An invoice's gross total. Where its figures disagree and arithmetic does not settle it, there is none."""

import re
from collections.abc import Iterable
from decimal import Decimal
from itertools import permutations
from typing import NamedTuple

from collector.money import Money, currencies_in, money_in
from collector.reading.page import Label, Page
from collector.reading.titles import CORRECTION, CREDIT_NOTE

_GROSS = (
    r"(?:(?:razem|suma|ogolem|lacznie|laczna|wartosc|kwota|faktury|naleznosci?) )+(?:brutto|z vat)"
    r"|brutto(?: razem)?|kwota naleznosci ogolem|naleznosc ogolem"
    r"|(?:wartosc|kwota|suma)(?: biezacej)? faktury|biezaca faktura|(?:grand|gross|invoice) total"
    r"|total (?:\(?(?:incl|including|inc|with)\.? (?:vat|tax|btw|gst)\)?|gross|ttc)|invoice amount"
    r"|gross amount|total(?: amount)? for this invoice|(?:gesamt|rechnungs|brutto|end"
    r"|gutschrifts)(?:betrag|summe)(?! ?\(?netto| ohne| der )(?: brutto)?|(?:summe|gesamt) brutto"
    r"|montant ttc|(?:totaal|factuurbedrag) incl\.? btw|factuur ?totaal"
)
_TO_PAY = (
    r"(?:(?:razem|kwota|suma|lacznie|pozostalo|pozostaje|ogolem|naleznosc) )*do zaplaty"
    r"|(?:total )?amount (?:due|payable)|(?:total|balance|due) (?:due|payable|to pay)|(?:amount )?to pay"
    r"|zu zahlen(?:der betrag)?|zahlbetrag|(?:net|total|montant|somme|solde) a payer|te betalen"
)
_TOTAL = (
    r"(?:razem|ogolem|suma|lacznie|(?:laczna kwota|kwota koncowa)(?: w [a-z]{3})?|total(?: amount| paid"
    r"| charged| in [a-z]{3})?|amount paid|gesamt|summe|totaal)(?=\W*$|\W*[-\d$€£]|\W+[a-z]{2,3}\W*(?:$"
    r"|\d))(?!\W+(?:vat|ptu|tax|net|ht|tva|btw|ust))"
)
_EARLIER = (
    r"saldo (?:z )?poprzedni.*?(?=\d|$)|zaleglosc|niedoplata|nadplata|(?:previous|prior) balance|arrears"
)
_PAID = r"(?:kwota )?(?:zaplacon[oa]|oplacon[oa]|wplacon[oa])|(?:amount )?paid|bezahlt"
_TAX = r".*\b(?:vat|tax|mwst|ust|umsatzsteuer|tva|btw|gst|podatek)\b"
_REFUND = (
    r"(?:(?:razem|kwota|suma|pozostalo) )*do zwrotu|(?:kwota )?zmniejszeni\w+(?: brutto)?|total credit|refund"
)
_DIFFERENCE = (
    r"(?:(?:razem|kwota|suma) )*do doplaty|(?:(?:razem|kwota|suma|wartosc) )*(?:roznic[ay]"
    r"|korekt[ay])(?: brutto| razem)?(?=\W*$|\W*[-\d])|(?:kwota )?zwiekszeni\w+(?: brutto)?|difference"
    r"|differenz"
)
_OTHER_DOLLARS = re.compile(r"\b(?:canada|australia|new zealand|singapore|hong kong|gst|abn)\b")


class Total(NamedTuple):
    amount: Decimal | None
    currency: str = ""
    payable: Decimal | None = None
    doubt: str = ""


def _row(page: Page, label: Label) -> list[Money]:
    """The amounts after a label, up to the next label."""
    text = label.rest
    for cell in page.right_of(label.cell):
        if re.search(r"[^\W\d]{5}", cell.text) and not re.match(r"[-\d(]", cell.text):
            break
        # A currency may have a cell of its own, but two figures must not be joined.
        text += (" " if currencies_in(cell.text) and not money_in(cell.text) else "  ") + cell.text
    return money_in(text)


def _one_of(row: list[Money]) -> Money | None:
    """The only figure, or the gross of net, tax and gross."""
    if len({one.amount for one in row if one.amount}) <= 1:
        return max(row, key=lambda one: abs(one.amount), default=None)
    sums = [gross for net, tax, gross in permutations(row[-4:], 3) if net.amount + tax.amount == gross.amount]
    if sums:
        return max(sums, key=lambda one: abs(one.amount))
    return row[0] if len({one.currency for one in row}) > 1 else None


def amounts_at(page: Page, labels: Iterable[Label], look_below: bool = True) -> list[Money]:
    found = []
    for label in labels:
        row = _row(page, label)
        # Under the heading of a table's column stands the first item, not the total.
        if not row and look_below and not label.rest and not _is_column_heading(page, label):
            row = [money for cell in list(page.below(label.cell))[:1] for money in money_in(cell.text)]
        if money := _one_of(row):
            named = currencies_in(label.cell.text)
            found.append(money._replace(currency=money.currency or (named.pop() if len(named) == 1 else "")))
    return found


def _is_column_heading(page: Page, label: Label) -> bool:
    lines = page.lines[max(label.cell.line - 1, 0) : label.cell.line + 1]
    words = r"\b(?:lp|poz|ilosc|qty|quantity|menge|cena|price|preis|stawka|description|opis|nazwa)\b"
    has_rows = sum(bool(money_in(one.text)) for one in page.below(label.cell)) > 1
    return has_rows or any(re.search(words, one.folded) for line in lines for one in line)


def find_total(page: Page, what: str) -> Total:
    to_pay = [one for one in amounts_at(page, page.labels(_TO_PAY)) if one.amount]
    if what == CORRECTION:
        return _difference(page, to_pay)
    total = _gross(page, to_pay)
    if what == CREDIT_NOTE and (total.amount or 0) > 0 and _may_be_self_billed(page):
        return Total(
            None, total.currency, doubt=f"the amount (is {total.amount} given back, or self-billed?)"
        )
    if what == CREDIT_NOTE and total.amount is None:
        total = _difference(page, to_pay)
    return Total(-abs(total.amount), total.currency) if what == CREDIT_NOTE and total.amount else total


def _may_be_self_billed(page: Page) -> bool:
    """In German tax law a Gutschrift is an invoice that the buyer writes."""
    cites_an_invoice = re.search(
        (r"(?:zu[rm]?|bezug|betrifft|ursprung\w*|original)\W+(?:\w+ )?rechnung|storno"), page.folded
    )
    return "gutschrift" in page.folded and not cites_an_invoice


def _difference(page: Page, to_pay: list[Money]) -> Total:
    refunds = [one._replace(amount=-abs(one.amount)) for one in amounts_at(page, page.labels(_REFUND))]
    stated = amounts_at(page, page.labels(_DIFFERENCE), look_below=False)
    totals = amounts_at(page, page.labels(_TOTAL)) + amounts_at(page, page.labels(_GROSS))
    negative = [one for one in totals if one.amount < 0]
    for found in ([one for one in refunds if one.amount], stated, to_pay, negative):
        if found:
            return Total(found[-1].amount, currency_of(page, found[-1]))
    return Total(None, doubt="the difference that it makes")


def _gross(page: Page, to_pay: list[Money]) -> Total:
    sums = [label for label in page.labels(_TOTAL) if len(_row(page, label)) >= 3]
    gross = amounts_at(page, page.labels(_GROSS)) + amounts_at(page, sums)
    asked, everything = {one.amount for one in to_pay}, {abs(one.amount) for one in money_in(page.text)}
    paid = {one.amount for one in amounts_at(page, page.labels(_PAID))}
    plain = _plain_totals(page, asked, everything)
    # Arrears or an advance stand on the page. Any other gap is a conversion, or our misreading.
    explained = [one for one in gross if any(abs(one.amount - other) in everything for other in asked)]
    for found in (
        [one for one in gross if one.amount in (asked or paid)],
        explained,
        [one for one in plain if one.amount in asked],
        gross and gross + to_pay,
        plain,
        to_pay,
    ):
        if chosen := _settled(found):
            if chosen.amount in asked and chosen not in gross and (arrears := _arrears(page)):
                doubt = f"the amount (does {chosen.amount} hold an earlier balance of {arrears}?)"
                return Total(None, currency_of(page, chosen), doubt=doubt)
            payable = next((one.amount for one in reversed(to_pay) if one.amount != chosen.amount), None)
            priced = next((one for one in found + to_pay if _is_priced(one, chosen)), chosen)
            return Total(chosen.amount, currency_of(page, priced), payable)
        if found:
            figures = " and ".join(dict.fromkeys(str(one.amount) for one in found))
            return Total(None, currency_of(page, found[0]), doubt=f"the amount (it has the totals {figures})")
    return Total(None, currency_of(page, None))


def _arrears(page: Page) -> Decimal | None:
    return next((one.amount for one in amounts_at(page, page.labels(_EARLIER), False) if one.amount), None)


def _plain_totals(page: Page, asked: set[Decimal], everything: set[Decimal]) -> list[Money]:
    """A total that tax is then added to was the net. And whatever its label, net plus tax is a total."""
    found = amounts_at(page, page.labels(_TOTAL), look_below=False)
    taxes = {one.amount for label in page.labels(_TAX) for one in _row(page, label)} - {0}
    final = [one for one in found if not any(one.amount + tax in everything for tax in taxes - {one.amount})]
    ends = [[money for cell in line[-1:] for money in money_in(cell.text)][-1:] for line in page.lines]
    added = [
        total
        for at in (label.cell.line for label in page.labels(_TAX))
        if 0 < at < len(ends) - 1
        for net, tax, total in zip(*ends[at - 1 : at + 2], strict=False)
        if tax.amount < net.amount and net.amount + tax.amount == total.amount
    ]
    return final or [one for one in found if one.amount in asked] or added


def _is_priced(money: Money, chosen: Money) -> bool:
    return money.amount == chosen.amount and bool(money.currency)


def _settled(found: list[Money]) -> Money | None:
    """One figure, or the sum of the others, or the first where the rest are its conversions."""
    if not found:
        return None
    found = [one for one in found if one.currency in ("", found[0].currency) or not found[0].currency]
    largest = max(found, key=lambda one: abs(one.amount))
    others = {one.amount for one in found} - {largest.amount, 0}
    return largest if not others or sum(others) == largest.amount else None


def currency_of(page: Page, money: Money | None) -> str:
    stated = [
        currencies_in(text) for label in page.labels("waluta|currency|wahrung") for text in page.values(label)
    ]
    if money and money.currency and any(stated) and not any(money.currency in one for one in stated):
        return ""
    for found in ({money.currency} - {""} if money else set(), *stated, currencies_in(page.text)):
        if len(found) == 1:
            code = found.pop()
            is_unsure = code == "USD" and "usd" not in page.folded and _OTHER_DOLLARS.search(page.folded)
            return "" if is_unsure else code
    return ""
