"""Transactions that never have an invoice."""

import re

from collector.matching.evidence import is_by_card, payee_of
from collector.names import LEGAL_FORM, own_words
from collector.reading.titles import speaks_of_invoice
from collector.records import Company, Transaction
from collector.rules import ForPayee
from collector.words import account_key, fold, shape, squash

WAGES = "wages"
_FEE_CODE = r"\b[nf]?(?:chg|com|int|chrg|fees|comm|intr)\b"
_PURCHASE = r"(?:platnosc|transakcja|zakup)\b.*kart|card.?(?:payment|purchase)|kartenzahlung|\bpos[dc]\b"
_FEE = (
    r"prowizj|odset[ek]|kapitalizacj|oplat\w* (?:\w+ ){0,2}(?:prowadzen|rachun|kont[oa]|kart|przelew"
    r"|pakiet|wyciag|bankow|przewalut|obslug)|oplata[ -]*(?:miesieczna|$)|oplaty i prowizje|(?:bank"
    r"|account|card|transfer|monthly|service|maintenance|transaction|conversion) (?:\w+ )?(?:fee"
    r"|charge)|\binterest\b|entgelt|kontofuhrung|gebuhr|zinsen"
)
_AUTHORITY = (
    r"urzad skarbowy|\bus\b.*\b(?:vat|pit|cit)|zaklad ubezpieczen spol|\bzus\b|\bkrus\b|finanzamt|\bhmrc\b"
    r"|pfron"
)
_STATE_ACCOUNT = r"PL\d\d(?:10100071222|60000002026)"  # each taxpayer's own, for tax and for ZUS
_TAX = (
    r"/sfp/|\b(?:vat-?7k?|pit-?(?:4r?|5l?|8ar|28|36l?)|cit-?8|jpk_?v7[mk])\b|skladk[ai] zus"
    r"|przelew (?:podatk|do (?:us|zus))"
)
_WAGES = r"wynagrodzeni|pensj|lista plac|wyplata za|\bsalary\b|payroll|\bwages\b|\bgehalt\b|\blohn\b|\bsala\b"
_OWN = (
    r"przelew wlasny|miedzy (?:wlasnymi |swoimi )?rachunkami|own (?:account )?transfer|umbuchung"
    r"|rachun\w+ vat"
)


def exemption(payment: Transaction, company: Company, rules: list[ForPayee]) -> str:
    """Why it needs none. A supplier's "fee for the internet" does, so the other side counts too."""
    for rule in rules:
        if rule.no_invoice and (rule.payee, rule.title) == (payee_of(payment), shape(payment.title)):
            return rule.no_invoice
    name, said = fold(payment.name), fold(f"{payment.type} {payment.title}").strip()
    is_of_the_bank = re.search(r"bank|sparkasse", name) or not (name or payment.account)
    if not payment.amount:
        return "no money moved"
    if (
        is_of_the_bank
        and not re.search(_PURCHASE, fold(payment.type))
        and re.search(f"{_FEE}|{_FEE_CODE}", said)
    ):
        return "a bank fee or interest"
    if (
        re.search(_AUTHORITY, name)
        or re.match(_STATE_ACCOUNT, payment.account)
        or (re.search(_TAX, said) and not name)
    ):
        return "tax or social insurance"
    if speaks_of_invoice(payment.title):
        return ""
    is_own = payment.account in map(account_key, company.accounts) or _is_the_company(company, payment.name)
    if is_own or (is_of_the_bank and re.search(_OWN, said)):
        return "a transfer between the company's accounts"
    is_to_a_person = payment.amount < 0 and not re.search(LEGAL_FORM, name) and not is_by_card(payment)
    return WAGES if is_to_a_person and re.search(_WAGES, said) and not re.search(r"uslug|b2b", said) else ""


def _is_the_company(company: Company, name: str) -> bool:
    """An address may follow the whole name. Another word of a name may not: that is a namesake."""
    ours = (company.name, *company.other_names)
    return any(
        own_words(re.split(LEGAL_FORM, fold(name))[0]) == own_words(one) for one in ours if name
    ) or any(re.search(LEGAL_FORM, fold(one)) and squash(name).startswith(squash(one)) for one in ours)
