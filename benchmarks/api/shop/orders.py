"""Checkout, and what happens to an order afterwards."""

from typing import Annotated
from uuid import UUID, uuid4

from fastapi import APIRouter, Header, HTTPException

from shop import security, store
from shop.addresses import own_address
from shop.cart import cart_of
from shop.common import PageNumber, PageSize, errors, paged
from shop.schemas import Cart, Order, OrderCreate, OrderStatus, OrderStatusUpdate, Page
from shop.security import Admin, CurrentUser

router = APIRouter(responses=errors(401))
IdempotencyKey = Annotated[
    str,
    Header(
        alias="Idempotency-Key",
        min_length=1,
        max_length=64,
        description="Repeating a request with the same key returns the first order and places no second one.",
    ),
]
_EXPRESS_CENTS = 900
_NEXT_STATUSES = {"placed": ("shipped", "cancelled"), "shipped": ("delivered",)}


def check_stock(cart: Cart) -> None:
    for line in cart.items:
        if line.quantity > store.products[line.product_id].stock:
            raise HTTPException(409, f"Not enough stock of product {line.product_id}")


def _own_order(user: store.Account, order_id: UUID) -> Order:
    order = store.find(store.orders, order_id, "Order")
    security.check_owner_or_admin(user, order.user_id)
    return order


def _move(order: Order, status: OrderStatus) -> Order:
    if status not in _NEXT_STATUSES.get(order.status, ()):
        raise HTTPException(409, f"An order that is {order.status} cannot be {status}")
    order.status = status
    return order


@router.post(
    "/orders",
    tags=["orders"],
    status_code=201,
    responses=errors(404, conflict="Empty cart, not enough stock, or the key was used with another body"),
)
async def create_order(body: OrderCreate, idempotency_key: IdempotencyKey, user: CurrentUser) -> Order:
    """Check out: turns the current user's cart into an order, and empties the cart."""
    if earlier := store.checkouts.get((user.id, idempotency_key)):
        if earlier[0] != body:
            raise HTTPException(409, "This Idempotency-Key was used with another body")
        return earlier[1]
    address, cart = own_address(user, body.address_id), cart_of(user)
    if not cart.items:
        raise HTTPException(409, "The cart is empty")
    check_stock(cart)
    for line in cart.items:
        store.products[line.product_id].stock -= line.quantity
    order = store.StoredOrder(
        id=uuid4(),
        user_id=user.id,
        status="placed",
        items=cart.items,
        shipping_address=address.model_copy(),
        shipping_method=body.shipping_method,
        note=body.note,
        total_cents=cart.total_cents + (_EXPRESS_CENTS if body.shipping_method == "express" else 0),
        created_at=store.now(),
    )
    store.orders[order.id] = order
    store.checkouts[user.id, idempotency_key] = (body, order)
    store.carts[user.id].clear()
    return order


@router.get("/orders", tags=["orders"])
async def list_orders(
    user: CurrentUser, status: OrderStatus | None = None, page: PageNumber = 1, page_size: PageSize = 20
) -> Page[Order]:
    """The current user's orders, newest first."""
    own = (order for order in reversed(store.orders.values()) if order.user_id == user.id)
    return paged([order for order in own if status in (None, order.status)], page, page_size)


@router.get("/orders/{order_id}", tags=["orders"], responses=errors(403, 404))
async def get_order(order_id: UUID, user: CurrentUser) -> Order:
    return _own_order(user, order_id)


@router.post(
    "/orders/{order_id}/cancel",
    tags=["orders"],
    responses=errors(403, 404, conflict="Already shipped or cancelled"),
)
async def cancel_order(order_id: UUID, user: CurrentUser) -> Order:
    order = _move(_own_order(user, order_id), "cancelled")
    for line in order.items:
        if product := store.products.get(line.product_id):
            product.stock += line.quantity
    return order


@router.patch(
    "/admin/orders/{order_id}", tags=["admin"], responses=errors(403, 404, conflict="Invalid status change")
)
async def update_order_status(order_id: UUID, body: OrderStatusUpdate, user: Admin) -> Order:
    """Admin only. Orders go from placed to shipped to delivered."""
    return _move(store.find(store.orders, order_id, "Order"), body.status)
