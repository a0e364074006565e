"""Cross Industry Invoice XML of the Factur-X BASIC WL profile, embedded in a PDF."""

import io

from pypdf import PdfWriter

from ..markup import DECLARATION, leaf, leaves, node
from ..model import Invoice, Party
from ..spelling import plain

STANDARD = "urn:un:unece:uncefact:data:standard"
ROOT = (
    f'rsm:CrossIndustryInvoice xmlns:rsm="{STANDARD}:CrossIndustryInvoice:100"'
    f' xmlns:ram="{STANDARD}:ReusableAggregateBusinessInformationEntity:100"'
    f' xmlns:udt="{STANDARD}:UnqualifiedDataType:100"'
)


def _party(tag: str, party: Party) -> str:
    postcode, town = party.city.split(" ", 1)
    place = leaves(
        "ram:", PostcodeCode=postcode, LineOne=party.street, CityName=town, CountryID=party.country
    )
    vat_id = party.country + party.tax_id.removeprefix(party.country)
    return node(
        f"ram:{tag}TradeParty",
        leaf("ram:Name", plain(party.name) if party.country == "PL" else party.name),
        node("ram:PostalTradeAddress", place),
        node("ram:SpecifiedTaxRegistration", leaf('ram:ID schemeID="VA"', vat_id)),
    )


def _settlement(i: Invoice) -> str:
    total = abs(i.gross)  # a credit note states positive sums; its type code gives the sign
    tax = {"CalculatedAmount": "0.00", "TypeCode": "VAT", "ExemptionReason": "Reverse charge"}
    return node(
        "ram:ApplicableHeaderTradeSettlement",
        leaf("ram:InvoiceCurrencyCode", i.currency),
        node(
            "ram:SpecifiedTradeSettlementPaymentMeans",
            leaf("ram:TypeCode", 58),
            node("ram:PayeePartyCreditorFinancialAccount", leaf("ram:IBANID", i.seller.iban)),
        ),
        node(
            "ram:ApplicableTradeTax",
            leaves("ram:", **tax, BasisAmount=total, CategoryCode="AE", RateApplicablePercent=0),
        ),
        node(
            "ram:SpecifiedTradeSettlementHeaderMonetarySummation",
            leaves("ram:", LineTotalAmount=total, TaxBasisTotalAmount=total),
            leaf(f'ram:TaxTotalAmount currencyID="{i.currency}"', "0.00"),
            leaves("ram:", GrandTotalAmount=total, DuePayableAmount=total),
        ),
        node("ram:InvoiceReferencedDocument", leaf("ram:IssuerAssignedID", i.corrects.number))
        if i.corrects
        else "",
    )


def embed(pdf: bytes, i: Invoice) -> bytes:
    document = node(
        ROOT,
        node(
            "rsm:ExchangedDocumentContext > ram:GuidelineSpecifiedDocumentContextParameter",
            leaf("ram:ID", "urn:factur-x.eu:1p0:basicwl"),
        ),
        node(
            "rsm:ExchangedDocument",
            leaves("ram:", ID=i.number, TypeCode=381 if i.corrects else 380),
            node("ram:IssueDateTime", leaf('udt:DateTimeString format="102"', f"{i.issued:%Y%m%d}")),
        ),
        node(
            "rsm:SupplyChainTradeTransaction",
            node("ram:ApplicableHeaderTradeAgreement", _party("Seller", i.seller), _party("Buyer", i.buyer)),
            "<ram:ApplicableHeaderTradeDelivery/>",
            _settlement(i),
        ),
    )
    writer, out = PdfWriter(clone_from=io.BytesIO(pdf)), io.BytesIO()
    writer.add_attachment("factur-x.xml", (DECLARATION + document).encode())
    writer.write(out)
    return out.getvalue()
