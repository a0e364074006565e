"""Asks the CRM for a product. For another CRM, this is the file to rewrite."""

import json
import os
import re
from decimal import Decimal
from http.client import HTTPException
from typing import Any, NamedTuple
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

SECONDS = 10


class Failure(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.answer = {"error": {"code": code, "message": message}}


class Product(NamedTuple):
    code: str
    name: str
    price: Decimal
    currency: str
    vat: Decimal  # in percent


def search(words: str) -> list[Product]:
    """Only an empty list from the CRM means that it has no such product. A 404 may be a wrong address."""
    address = os.environ.get("CRM_URL", "").rstrip("/")
    if not address.startswith(("http://", "https://")):
        raise Failure("no_crm", "Set CRM_URL to the CRM's address, such as https://crm.example.com/api.")
    try:
        request = Request(f"{address}/products?{urlencode({'q': words})}")
        if token := os.environ.get("CRM_TOKEN", "").strip():
            request.add_unredirected_header("Authorization", f"Bearer {token}")
        with urlopen(request, timeout=SECONDS) as reply:
            body = reply.read()
    except HTTPError as error:
        if error.code in (401, 403):
            raise Failure("crm_refused", f"The CRM answered {error.code}. Check CRM_TOKEN.") from error
        raise Failure("crm_down", f"The CRM answered {error.code}. No price is known.") from error
    except (OSError, HTTPException) as error:
        raise Failure("crm_down", f"The CRM did not answer: {error}. No price is known.") from error
    except ValueError as error:  # its text could hold the token
        raise Failure("no_crm", "CRM_URL or CRM_TOKEN has a character that cannot be sent.") from error
    try:
        products = json.loads(body, parse_float=str)["products"]
        if not isinstance(products, list):
            raise TypeError
        return [_product(one) for one in products]
    except (ValueError, KeyError, TypeError) as error:
        raise Failure("crm_down", "The CRM's answer is no list of priced products.") from error


def _product(entry: dict[str, Any]) -> Product:
    price, vat, currency = str(entry["price"]), str(entry["vat"]), entry["currency"]
    if not re.fullmatch(r"\d{1,12}(\.\d\d?0*)? \d\d?(\.\d+)? [A-Z]{3}", f"{price} {vat} {currency}"):
        raise ValueError(entry)
    return Product(
        str(entry["code"]), " ".join(str(entry["name"]).split()), Decimal(price), currency, Decimal(vat)
    )
