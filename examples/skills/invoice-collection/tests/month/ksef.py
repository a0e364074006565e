"""KSeF invoices in the FA(2) and FA(3) schemas."""

from .ids import digits
from .markup import DECLARATION, leaf, leaves, node
from .model import Invoice, Party

NAMESPACES = {2: "http://crd.gov.pl/wzor/2023/06/29/12648/", 3: "http://crd.gov.pl/wzor/2025/06/25/13775/"}
RATE_FIELDS = {23: 1, 8: 2, 5: 3}


def reference(invoice: Invoice) -> str:
    """The number that KSeF gives an invoice. It ends in a CRC-8 of the rest."""
    serial = int(digits(invoice.seller.name + invoice.number, 14))
    body, crc = f"{invoice.seller.tax_id}-{invoice.issued:%Y%m%d}-{serial:012X}", 0
    for byte in body.encode():
        crc ^= byte
        for _ in range(8):
            crc = (crc << 1 ^ (7 if crc & 0x80 else 0)) & 0xFF
    return f"{body}-{crc:02X}"


def _party(tag: str, party: Party, *extra: str) -> str:
    return node(
        tag,
        node("DaneIdentyfikacyjne", leaves(NIP=party.tax_id, Nazwa=party.name)),
        node("Adres", leaves(KodKraju="PL", AdresL1=party.street, AdresL2=party.city)),
        *extra,
    )


def _kind(invoice: Invoice) -> list[str]:
    if not (old := invoice.corrects):
        return [leaf("RodzajFaktury", "VAT")]
    corrected = leaves(
        DataWystFaKorygowanej=old.issued,
        NrFaKorygowanej=old.number,
        NrKSeF=1,
        NrKSeFFaKorygowanej=reference(old),
    )
    return [
        leaves(RodzajFaktury="KOR", PrzyczynaKorekty=invoice.note, TypKorekty=2),
        node("DaneFaKorygowanej", corrected),
    ]


def _body(invoice: Invoice) -> str:
    sums = sorted((RATE_FIELDS[rate], net, vat) for rate, net, vat in invoice.by_rate())
    rows = [
        leaves(NrWierszaFa=n, P_7=x.name, P_8A=x.unit, P_8B=x.quantity, P_9A=x.price, P_11=x.net, P_12=x.rate)
        for n, x in enumerate(invoice.lines, 1)
    ]
    paid = leaves(Zaplacono=1, DataZaplaty=invoice.issued)
    return node(
        "Fa",
        leaves(KodWaluty=invoice.currency, P_1=invoice.issued, P_1M=invoice.seller.town),
        leaves(P_2=invoice.number, P_6=invoice.sold),
        *(leaves(**{f"P_13_{n}": net, f"P_14_{n}": vat}) for n, net, vat in sums),
        leaf("P_15", invoice.gross),
        node(
            "Adnotacje",
            leaves(P_16=2, P_17=2, P_18=2, P_18A=2),
            node("Zwolnienie", leaf("P_19N", 1)),
            node("NoweSrodkiTransportu", leaf("P_22N", 1)),
            leaf("P_23", 2),
            node("PMarzy", leaf("P_PMarzyN", 1)),
        ),
        *_kind(invoice),
        *(node("FaWiersz", row) for row in rows),
        node(
            "Platnosc",
            paid if invoice.paid else node("TerminPlatnosci", leaf("Termin", invoice.due)),
            leaf("FormaPlatnosci", {"gotówka": 1, "karta": 2}.get(invoice.paid, 6)),
            node("RachunekBankowy", leaf("NrRB", invoice.seller.iban[2:])),
        ),
    )


def render(invoice: Invoice, version: int) -> bytes:
    document = node(
        f'Faktura xmlns="{NAMESPACES[version]}"',
        node(
            "Naglowek",
            leaf(f'KodFormularza kodSystemowy="FA ({version})" wersjaSchemy="1-0E"', "FA"),
            leaves(WariantFormularza=version, DataWytworzeniaFa=f"{invoice.issued}T09:12:40Z"),
        ),
        _party("Podmiot1", invoice.seller),
        _party("Podmiot2", invoice.buyer, leaves(JST=2, GV=2) if version == 3 else ""),
        _body(invoice),
    )
    if invoice.layout == "erp":  # some programs give every element a prefix
        document = document.replace("<", "<tns:").replace("<tns:/", "</tns:").replace("xmlns=", "xmlns:tns=")
    return (DECLARATION + document).encode()
