"""A transaction's description in which labels mark the parts, as mBank and PKO BP write it."""

import re
from typing import NamedTuple

from collector.words import accounts_in, fold

_LABELS = {
    "title": r"tyt\.|tytul(?:em| operacji)?|oryginalna kwota operacji",
    "name": r"od|dla|nazwa (?:odbiorcy|nadawcy|kontrahenta)|odbiorca|nadawca|lokalizacja",
    "account": r"(?:z|na) rach\.|rachunek (?:odbiorcy|nadawcy|kontrahenta)",
    "": r"tnr|id iph|adres (?:odbiorcy|nadawcy)|referencje[a-z ]*|numer (?:karty|referencyjny)|data[a-z .]*",
}
_LABEL = re.compile(r"(?<![a-z])(?:" + "|".join(f"({words})" for words in _LABELS.values()) + r") ?:")


class Details(NamedTuple):
    title: str
    name: str = ""
    account: str = ""
    type: str = ""


def labelled_details(text: str) -> Details:
    """Text without labels is all title."""
    labels = list(_LABEL.finditer(fold(text)))
    parts = dict.fromkeys(_LABELS, "")
    for label, end in zip(labels, [*(one.start() for one in labels[1:]), len(text)], strict=False):
        parts[list(_LABELS)[(label.lastindex or 1) - 1]] += " " + text[label.end() : end].strip(" ;\xa0")
    lead = text[: labels[0].start()].strip(" ;") if labels else text
    if not parts["title"].strip():
        parts["title"], lead = lead, lead.partition(";")[0] * bool(labels)
    accounts = accounts_in(parts["account"].replace(" ", "") or text)
    name = re.sub(r"Kraj ?:.*?Adres ?:|^ *Adres ?:", "", parts["name"])  # where a card was used
    return Details(parts["title"].strip(), name.strip(), next(iter(accounts), ""), lead)
