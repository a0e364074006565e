"""Slips that real commits make, each in one operation. SHOP_FAULT names the one to switch on.

They were chosen with no knowledge of any tool that is measured on them.
"""

from collections.abc import Iterable
from datetime import datetime
from typing import Annotated, Literal, NamedTuple

from fastapi import APIRouter, Depends, FastAPI
from fastapi.routing import APIRoute
from pydantic import Field

from shop import store
from shop.security import CurrentUser
from shop.slips import BodyField, Changed, Declared, Replaced, Slip, Status, lost_if_null, shadow

Kind = Literal["wrong status", "lost field", "wrong type", "missing auth", "missing validation"]


class Fault(NamedTuple):
    kind: Kind
    # The operationId.
    operation: str
    line: str
    slip: Slip


async def _anyone() -> store.Account:
    """With no log-in at all, a handler goes on as if for the administrator."""
    return store.accounts[1]


def _any_address(user: store.Account, address_id: int) -> store.StoredAddress:
    return store.find(store.addresses, address_id, "Address")


_NO_LOGIN = Declared("user", Annotated[store.Account, Depends(_anyone)])
_NO_ROLE = Declared("user", CurrentUser)
_NO_OWNER = Replaced("shop.security.check_owner_or_admin")

_BY_KIND: dict[Kind, dict[str, tuple[str, str, Slip]]] = {
    "wrong status": {
        "address-created-200": ("create_address", "The decorator lost its 201.", Status(201, 200)),
        "product-deleted-200": ("delete_product", "The decorator lost its 204.", Status(204, 200, b"null")),
        "logout-200": ("log_out", "It answers 200 with a message.", Status(204, 200, b'{"detail":"Bye"}')),
        "cart-add-201": ("add_cart_item", "A pasted decorator brought a 201.", Status(200, 201)),
        "missing-product-500": ("get_product", "An unknown id raises KeyError.", Status(404, 500)),
        "missing-cart-item-204": ("remove_cart_item", "An unknown item is popped quietly.", Status(404, 204)),
        "taken-username-500": ("sign_up", "The conflict is no longer caught.", Status(409, 500)),
        "second-cancel-400": ("cancel_order", "The conflict became a 400.", Status(409, 400)),
        "anonymous-me-403": ("get_current_user", "A missing or bad token gets 403.", Status(401, 403)),
        "bad-category-400": ("create_category", "Bad input gets 400, not 422.", Status(422, 400)),
    },
    "lost field": {
        "token-type-lost": ("log_in", "The token comes without its type.", Changed("token_type")),
        "new-user-id-lost": ("sign_up", "The new account comes without its id.", Changed("id")),
        "null-name-lost": ("get_current_user", "exclude_none drops a null name.", lost_if_null("full_name")),
        "user-email-lost": ("list_users", "A slimmer row leaves out the email.", Changed("items.*.email")),
        "product-total-lost": ("list_products", "The count was dropped for speed.", Changed("total")),
        "category-slug-lost": ("get_product", "The nested category has no slug.", Changed("category.slug")),
        "review-author-lost": ("list_reviews", "The join on the author is gone.", Changed("items.*.author")),
        "cart-price-lost": ("get_cart", "Lines have no price.", Changed("items.*.unit_price_cents")),
        "address-default-lost": ("replace_address", "The flag is left out.", Changed("is_default")),
        "order-address-lost": ("get_order", "The address is not loaded.", Changed("shipping_address")),
    },
    "wrong type": {
        "expiry-as-text": (
            "log_in",
            "The lifetime comes unparsed from settings.",
            Changed("expires_in", str),
        ),
        "created-as-number": (
            "update_current_user",
            "The time is in Unix seconds.",
            Changed("created_at", lambda text: int(datetime.fromisoformat(text).timestamp())),
        ),
        "category-id-as-text": ("list_categories", "Ids are strings.", Changed("*.id", str)),
        "tags-as-text": ("create_product", "Tags come as they are stored.", Changed("tags", ",".join)),
        "price-as-text": ("update_product", "A Decimal is sent as a string.", Changed("price_cents", str)),
        "rating-as-text": ("create_review", "The rating is a string.", Changed("rating", str)),
        "empty-cart-null": ("get_cart", "No items is null.", Changed("items", lambda items: items or None)),
        "default-as-number": ("list_addresses", "The flag is 0 or 1.", Changed("*.is_default", int)),
        "order-total-as-text": ("list_orders", "A SUM is a string.", Changed("items.*.total_cents", str)),
        "status-as-number": (
            "update_order_status",
            "The enum's value is sent for its name.",
            Changed("status", ["placed", "shipped", "delivered"].index),
        ),
    },
    "missing auth": {
        "users-need-no-login": ("list_users", "The dependency was dropped.", _NO_LOGIN),
        "category-delete-needs-no-login": ("delete_category", "The dependency was dropped.", _NO_LOGIN),
        "order-needs-no-login": ("get_order", "Opened up for a tracking link.", _NO_LOGIN),
        "customer-creates-product": ("create_product", "Any user passes for an admin.", _NO_ROLE),
        "customer-ships-order": ("update_order_status", "Any user passes for an admin.", _NO_ROLE),
        "anyone-deletes-review": ("delete_review", "The author is not checked.", _NO_OWNER),
        "anyone-cancels-order": ("cancel_order", "The owner is not checked.", _NO_OWNER),
        "anyone-reads-address": (
            "get_address",
            "It is looked up by id alone.",
            Replaced("shop.addresses.own_address", _any_address),
        ),
        "anyone-deletes-address": (
            "delete_address",
            "It is looked up by id alone.",
            Replaced("shop.addresses.own_address", _any_address),
        ),
        "everyones-addresses": (
            "list_addresses",
            "The query lost its filter on the user.",
            Replaced("shop.addresses.addresses_of", lambda user: store.addresses),
        ),
    },
    "missing validation": {
        "short-password": ("sign_up", "A password may have any length.", BodyField("password", str)),
        "any-email": ("update_current_user", "Any text is an email.", BodyField("email", str | None, None)),
        "empty-category-name": ("create_category", "The name may be empty.", BodyField("name", str)),
        "any-page-size": ("list_products", "The page size has no limits.", Declared("page_size", int)),
        "negative-price": ("update_product", "Any price goes.", BodyField("price_cents", int | None, None)),
        "any-rating": ("create_review", "The rating has no limits.", BodyField("rating", int)),
        "zero-quantity": ("add_cart_item", "The quantity has no limits.", BodyField("quantity", int, 1)),
        "optional-postal-code": (
            "create_address",
            "The postal code got a default.",
            BodyField("postal_code", Annotated[str, Field(min_length=3, max_length=10)], ""),
        ),
        "any-status-filter": ("list_orders", "The filter takes any text.", Declared("status", str | None)),
        "oversold": ("create_order", "The stock is not checked.", Replaced("shop.orders.check_stock")),
    },
}
FAULTS = {name: Fault(kind, *rest) for kind, faults in _BY_KIND.items() for name, rest in faults.items()}


def switch_on(fault: Fault, app: FastAPI, routers: Iterable[APIRouter]) -> None:
    routes = {one.name: one for router in routers for one in router.routes if isinstance(one, APIRoute)}
    shadow(app, routes[fault.operation], fault.slip)
