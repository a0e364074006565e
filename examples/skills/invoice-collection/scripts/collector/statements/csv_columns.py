"""Which column of a bank's CSV holds what."""

import re

from collector.errors import Refusal
from collector.words import fold

Columns = dict[str, list[int]]

# For each field, the likeliest header first.
_HEADERS = {
    "date": (
        "data ksiegowania|data zaksiegowania|data rozliczenia|booking date|buchungstag|buchungsdatum"
        "|buchung|date completed.*|completed date|post(?:ing|ed) date|data operacji|data transakcji"
        "|transaction date|date|data|datum|data waluty|value date"
    ),
    "amount": r"kwota transakcji waluta rachunku|kwota w walucie rachunku|kwota rozliczenia|kwota w pln|kwota"
    "|kwota operacji|kwota transakcji|amount|betrag|umsatz|kwota [a-z]{3}|amount [a-z]{3}|betrag [a-z]{3}",
    "debit": "obciazeni[ae]|wyplaty|debit|debit amount|paid out|money out|soll",
    "credit": "uznani[ae]|wplaty|credit|credit amount|paid in|money in|haben",
    "sign": "soll haben|s h|debit credit|credit debit|d c|af bij|strona",
    "currency": "waluta|waluta rachunku|waluta operacji|currency|wahrung|waehrung|payment currency",
    "title": (
        "tytul|tytulem|tytul (?:operacji|przelewu|platnosci|transakcji)|verwendungszweck"
        "|payment reference|reference|title|memo|opis|opis transakcji|opis operacji|description|szczegoly"
        "|details"
    ),
    "name": (
        "nadawca odbiorca|odbiorca nadawca|odbiorca zleceniodawca|dane kontrahenta|nazwa kontrahenta"
        "|kontrahent|nazwa (?:odbiorcy|nadawcy)|odbiorca|nadawca|begue?nstigter.*"
        "|name zahlungsbeteiligter|auftraggeber.*|zahlungsempfanger.*|counterparty(?: name)?"
        "|payee(?: name)?|payer(?: name)?|merchant|name"
    ),
    "account": (
        "(?:numer|nr) (?:konta|rachunku)(?: kontrahenta)?|rachunek (?:kontrahenta|docelowy|zrodlowy"
        "|odbiorcy|nadawcy)|na konto z konta|kontonummer iban|iban zahlungsbeteiligter"
        "|counterparty (?:account|iban)|iban|account"
    ),
    "type": (
        "typ (?:transakcji|operacji)|rodzaj (?:transakcji|operacji)|opis operacji|buchungstext"
        "|transaction type|type"
    ),
    "original": (
        "kwota platnosci w walucie|kwota w walucie(?: operacji| transakcji)?|kwota oryginalna"
        "|orig(?:inal)? amount"
    ),
}
_ALL_THAT_FIT = ("title", "name", "account")


def plain(header: str) -> str:
    return " ".join(re.findall(r"[a-z]+", fold(header)))


def columns_in(row: list[str]) -> Columns | None:
    """None unless this is the row of headers."""
    headers = list(map(plain, row))
    columns: Columns = {}
    for field, names in _HEADERS.items():
        choices = re.split(r"\|(?![^(]*\))", names)
        found = [at for name in choices for at, header in enumerate(headers) if re.fullmatch(name, header)]
        columns[field] = list(dict.fromkeys(found))[: None if field in (*_ALL_THAT_FIT, "date") else 1]
    if not columns["date"] or not (columns["amount"] or (columns["debit"] and columns["credit"])):
        return None
    if len(columns["title"]) > 1:
        columns["title"] = [at for at in columns["title"] if at not in columns["type"]]
    # ING has a currency after each amount, and PKO BP goes on with the description under no header.
    for field in ("amount", "original"):
        after = [at + 1 for at in columns[field] if headers[at + 1 : at + 2] in (["waluta"], ["currency"])]
        columns["currency" if field == "amount" else field] = (
            after or columns["currency"] if field == "amount" else columns[field] + after
        )
    if columns["title"] and not any(headers[columns["title"][0] + 1 :]):
        columns["title"] += range(columns["title"][0] + 1, len(headers) + 12)
    return columns


def columns_named(spec: str, rows: list[list[str]]) -> tuple[int, Columns]:
    """From --columns: the first row of data, and the columns."""
    columns: Columns = {field: [] for field in _HEADERS}
    start = 0
    for field, _, where in (map(str.strip, pair.partition("=")) for pair in spec.split(",")):
        if field not in columns:
            raise Refusal("bad_input", f"--columns takes {', '.join(columns)}, not {field!r}.")
        named = (
            (at, row.index(cell))
            for at, row in enumerate(rows)
            for cell in row
            if plain(cell) == plain(where)
        )
        if where.isdecimal() and int(where) > 0:
            columns[field].append(int(where) - 1)
        elif plain(where) and (found := next(named, None)):
            start = found[0] + 1
            columns[field].append(found[1])
        else:
            raise Refusal("bad_input", f"It has no column {where!r}.")
    if not columns["date"] or not (columns["amount"] or columns["debit"]):
        raise Refusal("bad_input", "--columns needs date, and amount or debit and credit.")
    return start, columns
