"""Who sells and who buys, and so whether an invoice is a cost or income."""

import re
from typing import NamedTuple

from stdnum.eu import vat
from stdnum.pl import nip

from collector.names import LEGAL_FORM, has_brand, names_company, tax_key
from collector.reading.page import Cell, Label, Page
from collector.reading.titles import speaks_of_invoice
from collector.records import Company, Kind, Party
from collector.words import account_key, accounts_in, fold, squash

_HEADINGS = {
    "seller": (
        r"(?:dane )?(?:sprzedawc[ay]|sprzedajacy|wystawc[ay]|dostawca|uslugodawca|wykonawca|wynajmujacy)"
        r"|sprzedane przez|seller|supplier|vendor|(?:bill(?:ed)? |invoice )?from|(?:sold|issued|billed) by"
        r"|service provider|verkaufer|rechnungssteller|lieferant|fournisseur|vendeur"
    ),
    "buyer": (
        r"(?:dane )?(?:nabywc[ay]|kupujacy|abonent|klient|uslugobiorca|zleceniodawca|najemca)|buyer"
        r"|customer|client|(?:bill(?:ed)?|sold|invoiced?|issued) to|bill(?:ing)? address|to(?=:|$)|kaufer"
        r"|kunde|acheteur|rechnungs(?:empfanger|adresse|anschrift)|rechnung an|adresse de facturation"
        r"|factuuradres|adres rozliczeniowy|dane do faktury|(?:faktura )?dla"
        r"|(?:odbiorca|platnik)(?: i | ?/ ?)\w+"
    ),
    "receiver": r"odbiorca|platnik|adresat|recipient|empfanger|ship(?:ped)? to|deliver to|lieferadresse",
}
_ONLY_A_HEADING = r"(?=(?: details| ?/ ?[a-z ]+| ?\([a-z ]+\))?(?: ?:|$))"
_TAX_ID = re.compile(
    r"(?<![a-z])(?:nip|vat|ust|uid|tax|tva|btw|ein|dic)[a-z .#°/()-]{0,28}?:? *"
    r"((?-i:[A-Z]{2}U? ?)?\d[\d -]{5,14}\d(?-i:[A-Z]{1,2}\d{0,2})?)(?![\w,.]\d)",
    re.IGNORECASE,
)
_OTHER_FIELD = re.compile(r"(?i)(?!nazwa|name|firma)[^:]{2,24}:|(?:nip|regon|gln|vat)\b")
_BY_DEBIT = re.compile(r"lastschrift|abgebucht|direct debit|polecenie zaplaty|prelevement|incasso")
_SHARED_HOSTS = ("gmail", "outlook", "hotmail", "yahoo", "interia", "icloud", "stripe", "paypal", "facebook")
_BLOCK_LINES = 7


class Parties(NamedTuple):
    kind: Kind | None
    other: Party
    is_for_others: bool = False


def tax_ids_in(text: str) -> list[str]:
    found = []
    for match in _TAX_ID.finditer(text):
        written = re.sub(r"[ -]", "", match[1])
        # The pattern may have run on into a postcode.
        valid = (written[:size] for size in range(len(written), 7, -1))
        found.append(next((one for one in valid if nip.is_valid(one) or vat.is_valid(one)), written))
    return found


def _blocks(page: Page) -> dict[str, list[str]]:
    """The lines under the first heading of each role."""
    headings = {
        role: next((one for one in page.labels(f"(?:{words}){_ONLY_A_HEADING}") if _leads(one, words)), None)
        for role, words in _HEADINGS.items()
    }
    cells = [one.cell for one in headings.values() if one]
    return {role: _block(page, one, cells) for role, one in headings.items() if one}


def _leads(label: Label, words: str) -> bool:
    """And is not a field such as "Customer: 10442" or "From: 1 November"."""
    return bool(re.match(words, label.cell.folded)) and not re.match(r"\S*\d{3}|\d+\b", label.rest)


def _block(page: Page, heading: Label, headings: list[Cell]) -> list[str]:
    start, lines = heading.cell, [heading.rest] * bool(heading.rest)
    beside = [
        one for one in headings if abs(one.line - start.line) <= 1 and abs(one.column - start.column) > 20
    ]
    following = page.lines[start.line + 1 : start.line + 1 + _BLOCK_LINES]
    right = page.right_of(start)[:1]
    is_under = any(
        abs(one.column - start.column) <= 4 and one not in headings for line in following[:2] for one in line
    )
    # The name may stand to the right of its heading, with the address under it.
    if (
        not lines
        and right
        and right[0] not in headings
        and (not is_under or right[0].column - start.column < 30)
    ):
        start, lines = right[0], [right[0].text]
    for line in following:
        ours = [one for one in line if _belongs(one, start, beside)]
        if any(
            one in headings and one not in beside and abs(one.column - heading.cell.column) <= 20
            for one in line
        ):
            break
        # A heading that we do not know ends it too, and so does a second party's tax id.
        text = "  ".join(one.text for one in ours)
        is_heading = lines and re.fullmatch(r"(?i)(?!adres|nip|vat)[^\d:]+:", text)
        if is_heading or (tax_ids_in(text) and tax_ids_in("\n".join(lines))):
            break
        lines += [text] * bool(text)
    return lines


def _belongs(cell: Cell, start: Cell, beside: list[Cell]) -> bool:
    def middle(one: Cell) -> float:
        return one.column + 0.8 * len(one.text)

    def away(heading: Cell) -> float:
        return min(abs(cell.column - heading.column), abs(middle(cell) - middle(heading)))

    return away(start) <= 45 and all(away(start) < away(one) for one in beside) and cell not in beside


def _name_in(text: str) -> str:
    """A line may go on with the address."""
    text = re.sub(r"(?i)^(?:nazwa|name|firma)\s*:\s*", "", text).split("  ")[0]
    text = re.split(r"(?i) [|·•●] |,? (?:ul\.|al\.|nip\b)", text)[0]
    legal = list(re.finditer(LEGAL_FORM, fold(text)))
    return (text[: legal[-1].end()] if legal and legal[-1].start() else re.split(", | [–-] ", text)[0]).strip(
        " ,"
    )


def _party_in(block: list[str]) -> Party:
    named = [line for line in block if re.search(r"[^\W\d]{2}", line) and not _OTHER_FIELD.match(line)]
    name = _name_in(named[0]) if named else ""
    rest = named[1].split("  ")[0] if named[1:] and block.index(named[1]) == block.index(named[0]) + 1 else ""
    # A long name wraps.
    if not re.search(LEGAL_FORM, fold(name)) and re.fullmatch(rf"\D*{LEGAL_FORM}", fold(rest)):
        name = f"{name} {rest}"
    return Party(name, next(iter(tax_ids_in("\n".join(block))), ""))


def _letterhead(page: Page, company: Company, headlines: tuple[str, ...]) -> Party:
    """The party that no heading names: the first firm on the page that is not ours."""

    def whole(cell: Cell) -> str:
        wrapped = [one.text for one in page.below(cell, 1) if re.fullmatch(LEGAL_FORM, one.folded)]
        return " ".join([cell.text, *wrapped])

    cells = (cell for cell in page.cells if not re.search(r"(?i)\bbank|sparkasse|:", cell.text[:25]))
    names = [_name_in(whole(cell)) for cell in cells]
    names = [name for name in names if re.match(r"\w", name) and not names_company(company, name)]
    firms = (name for name in names if re.search(rf".{LEGAL_FORM}$", fold(name)) and len(name) < 70)
    large = (
        name
        for name in headlines
        if name in names and not speaks_of_invoice(squash(name)) and not re.search(r"\d", name)
    )
    tax_id = other_tax_id(page, company)
    return Party(next(firms, "") or next(large, "") or _above_tax_id(page, tax_id, names), tax_id)


def _above_tax_id(page: Page, tax_id: str, names: list[str]) -> str:
    """A sole trader has no legal form, but a name, an address and then a tax id."""
    for cell in (one for one in page.cells if tax_id and tax_id in tax_ids_in(one.text)):
        column = [one for one in page.cells if 0 < cell.line - one.line <= 4 and cell in page.below(one, 4)]
        plain = [one.text for one in column if one.text in names and not re.search(r"\d", one.text)]
        return next((one for one in reversed(plain) if not speaks_of_invoice(one)), "")
    return ""


def other_tax_id(page: Page, company: Company) -> str:
    """Empty unless there is exactly one."""
    found = {tax_key(one): one for one in tax_ids_in(page.text) if tax_key(one) != tax_key(company.tax_id)}
    return next(iter(found.values())) if len(found) == 1 and company.tax_id else ""


def find_parties(page: Page, company: Company, headlines: tuple[str, ...], sender: str) -> Parties:
    blocks = _blocks(page)
    seller, buyer = blocks.get("seller"), blocks.get("buyer") or blocks.get("receiver")
    we_sell, we_buy = (_is_ours(company, one or []) for one in (seller, buyer))
    if we_sell and we_buy:
        return Parties(None, Party())
    is_named = names_company(company, page.text)
    if we_buy or (seller and not we_sell and not buyer and is_named):
        return Parties("cost", _completed(_party_in(seller or []), page, company, headlines))
    if we_sell:
        is_sure = buyer or _by_account(page, company) != "cost"
        return Parties(
            "income" if is_sure else None, _completed(_party_in(buyer or []), page, company, headlines)
        )
    if not is_named or seller:
        return Parties(
            None, _party_in(seller) if seller else _letterhead(page, company, headlines), not is_named
        )
    other = _completed(_party_in(buyer or []), page, company, headlines)
    kind = _by_account(page, company) or _by_letterhead(page, company, other, sender, headlines)
    if buyer:
        # Another is the buyer and we are on the page, so we sell, unless the account is not ours.
        return Parties(None if kind == "cost" else "income", other)
    return Parties(kind, other)


def _is_ours(company: Company, block: list[str]) -> bool:
    """By its start: further down, another party may follow under no heading."""
    tax_id = _party_in(block).tax_id
    if tax_id and company.tax_id:
        return tax_key(tax_id) == tax_key(company.tax_id) or names_company(company, block[0])
    return names_company(company, "\n".join(block[:4]))


def _completed(party: Party, page: Page, company: Company, headlines: tuple[str, ...]) -> Party:
    head = _letterhead(page, company, headlines)
    return Party(party.name or head.name, party.tax_id or head.tax_id)


def _by_account(page: Page, company: Company) -> Kind | None:
    """An invoice names the account of the one who is to be paid."""
    ours, printed = set(map(account_key, company.accounts)), set(accounts_in(page.text))
    if not ours or not printed:
        return None
    if not printed & ours:
        return "cost"
    return "income" if printed <= ours and not _BY_DEBIT.search(page.folded) else None


def _by_letterhead(
    page: Page, company: Company, other: Party, sender: str, headlines: tuple[str, ...]
) -> Kind | None:
    """The other's name is its logo and ours is not, or they sent it and their address is on it."""
    large, domain = " ; ".join(headlines), sender.rpartition("@")[2]
    has_their_logo = has_brand(other.name, large) and not has_brand(company.name, large)
    is_from_them = (
        domain and ".".join(domain.split(".")[-2:]) in page.folded and has_brand(other.name, domain)
    )
    return "cost" if (has_their_logo and not accounts_in(page.text)) or is_from_them else None


def brands_of(page: Page, company: Company, sender: str) -> tuple[str, ...]:
    """The names in the web and mail addresses on it, and in the sender's."""
    addresses = re.findall(r"(?:@|www\.|://)([a-z0-9.-]+)", page.folded)
    addresses += [sender.rpartition("@")[2]]
    brands = (one for one in map(_brand, addresses) if len(one) >= 5 and one not in _SHARED_HOSTS)
    return tuple(dict.fromkeys(one for one in brands if squash(one) not in squash(company.name)))


def _brand(host: str) -> str:
    labels = [one for one in host.strip(".").split(".")[:-1] if one not in ("com", "co", "net", "org")]
    return labels[-1] if labels else ""
