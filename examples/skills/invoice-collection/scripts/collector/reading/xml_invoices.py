"""Structured invoices: KSeF's FA(2) and FA(3), Factur-X and ZUGFeRD, and UBL."""

import datetime
import re
from collections.abc import Callable
from decimal import Decimal

from collector.money import plain_amount
from collector.records import Invoice, Party
from collector.words import account_key, references_in
from collector.xml_files import Element, every, first, root_name, texts

# What it is (an invoice, or the reason to pass it over), and its fields.
Read = tuple[str, Invoice]

_CREDIT_NOTES = ("81", "83", "261", "262", "296", "308", "381", "396", "420", "458", "532")  # UNTDID 1001
_PRO_FORMA, _CORRECTED = "325", "384"


def _day(text: str) -> datetime.date | None:
    try:
        return datetime.date.fromisoformat(re.sub(r"\D", "", text)[:8])
    except ValueError:
        return None


def _other_than(amount: Decimal | None, payable: Decimal | None) -> Decimal | None:
    return payable if payable and payable != amount else None


def _ksef(root: Element) -> Read:
    def party(name: str) -> Party:
        at = f"{name}/DaneIdentyfikacyjne"
        number = first(root, f"{at}/KodUE") + first(root, f"{at}/NIP", f"{at}/NrVatUE", f"{at}/NrID")
        return Party(first(root, f"{at}/Nazwa"), number)

    amount = plain_amount(first(root, "Fa/P_15"))
    cited = texts(root, ".//NrZamowienia", ".//NrUmowy", "Fa/DodatkowyOpis/Wartosc")
    return "invoice", Invoice(
        number=first(root, "Fa/P_2"),
        date=_day(first(root, "Fa/P_1")),
        seller=party("Podmiot1"),
        buyer=party("Podmiot2"),
        amount=amount,
        currency=first(root, "Fa/KodWaluty"),
        due=_day(first(root, "Fa/Platnosc/TerminPlatnosci/Termin")),
        payable=_other_than(amount, plain_amount(first(root, "Fa/Rozliczenie/DoZaplaty"))),
        is_correction=first(root, "Fa/RodzajFaktury").startswith("KOR"),
        accounts=tuple(map(account_key, texts(root, "Fa/Platnosc/*/NrRB"))),
        references=references_in(" ".join(cited)),
    )


def _signed(code: str, text: str) -> Decimal | None:
    """A credit note states what it gives back as a positive amount."""
    amount = plain_amount(text)
    return -amount if amount and code in _CREDIT_NOTES else amount


def _cross_industry(root: Element) -> Read:
    def party(name: str) -> Party:
        ids = every(root, f".//{name}/SpecifiedTaxRegistration/ID")
        ids.sort(key=lambda one: one.get("schemeID") != "VA")
        return Party(first(root, f".//{name}/Name"), (ids[0].text or "").strip() if ids else "")

    def head(path: str) -> str:
        return first(root, f"ExchangedDocument/{path}", f"HeaderExchangedDocument/{path}")

    code = head("TypeCode")
    amount = _signed(code, first(root, ".//GrandTotalAmount"))
    return "a pro-forma" if code == _PRO_FORMA else "invoice", Invoice(
        number=head("ID"),
        date=_day(head("IssueDateTime/DateTimeString")),
        seller=party("SellerTradeParty"),
        buyer=party("BuyerTradeParty"),
        amount=amount,
        currency=first(root, ".//InvoiceCurrencyCode"),
        due=_day(first(root, ".//DueDateDateTime/DateTimeString")),
        payable=_other_than(amount, _signed(code, first(root, ".//DuePayableAmount"))),
        is_correction=code in (*_CREDIT_NOTES, _CORRECTED),
        accounts=tuple(map(account_key, texts(root, ".//PayeePartyCreditorFinancialAccount/IBANID"))),
        references=references_in(" ".join(texts(root, ".//PaymentReference", ".//IssuerAssignedID"))),
    )


def _ubl(root: Element) -> Read:
    def party(name: str) -> Party:
        names = (f"{name}/Party/PartyLegalEntity/RegistrationName", f"{name}/Party/PartyName/Name")
        return Party(first(root, *names), first(root, f"{name}/Party/PartyTaxScheme/CompanyID"))

    code = "381" if root_name(root) == "CreditNote" else first(root, "InvoiceTypeCode")
    amount = _signed(code, first(root, "LegalMonetaryTotal/TaxInclusiveAmount"))
    return "a pro-forma" if code == _PRO_FORMA else "invoice", Invoice(
        number=first(root, "ID"),
        date=_day(first(root, "IssueDate")),
        seller=party("AccountingSupplierParty"),
        buyer=party("AccountingCustomerParty"),
        amount=amount,
        currency=first(root, "DocumentCurrencyCode"),
        due=_day(first(root, "DueDate", "PaymentMeans/PaymentDueDate")),
        payable=_other_than(amount, _signed(code, first(root, "LegalMonetaryTotal/PayableAmount"))),
        is_correction=code in (*_CREDIT_NOTES, _CORRECTED),
        accounts=tuple(map(account_key, texts(root, "PaymentMeans/PayeeFinancialAccount/ID"))),
        references=references_in(" ".join(texts(root, "PaymentMeans/PaymentID", "OrderReference/ID"))),
    )


# By the root element, with its namespace.
READERS: dict[str, Callable[[Element], Read]] = {
    r"\{http://crd\.gov\.pl/wzor/(?:2023/06/29/12648|2025/06/25/13775)/\}Faktura": _ksef,
    r"\{urn:.*\}CrossIndustry(?:Invoice|Document)": _cross_industry,
    r"\{urn:oasis:names:specification:ubl:.*\}(?:Invoice|CreditNote)": _ubl,
}


def read_xml(root: Element) -> Read | None:
    return next((read(root) for name, read in READERS.items() if re.fullmatch(name, str(root.tag))), None)
