"""The shop's data, in memory. Every handler is async and never waits, so none needs a lock."""

import itertools
from collections import defaultdict
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import NamedTuple, TypeVar
from uuid import UUID

from fastapi import HTTPException

from shop.schemas import Address, Category, Order, OrderCreate, Product, Review, User

K = TypeVar("K")
V = TypeVar("V")


class Account(User):
    salt: bytes
    password_hash: bytes


class Session(NamedTuple):
    user_id: int
    expires: float


class StoredReview(Review):
    user_id: int


class StoredAddress(Address):
    user_id: int


class StoredOrder(Order):
    user_id: int


accounts: dict[int, Account] = {}
sessions: dict[str, Session] = {}
failed_logins: defaultdict[str, list[float]] = defaultdict(list)
categories: dict[int, Category] = {}
products: dict[int, Product] = {}
reviews: dict[int, StoredReview] = {}
# Each user's quantities, by product.
carts: defaultdict[int, dict[int, int]] = defaultdict(dict)
addresses: dict[int, StoredAddress] = {}
orders: dict[UUID, StoredOrder] = {}
# By user and Idempotency-Key.
checkouts: dict[tuple[int, str], tuple[OrderCreate, StoredOrder]] = {}
_ids: defaultdict[str, "itertools.count[int]"] = defaultdict(lambda: itertools.count(1))


def next_id(table: str) -> int:
    return next(_ids[table])


def now() -> datetime:
    return datetime.now(UTC)


def find(table: Mapping[K, V], key: K, what: str) -> V:
    if key not in table:
        raise HTTPException(404, f"{what} not found")
    return table[key]
