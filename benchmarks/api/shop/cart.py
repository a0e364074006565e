"""Each user's cart."""

from fastapi import APIRouter

from shop import store
from shop.common import errors
from shop.schemas import Cart, CartItemAdd, Line
from shop.security import CurrentUser

router = APIRouter(tags=["cart"], responses=errors(401))


def cart_of(user: store.Account) -> Cart:
    chosen = [(store.products[key], quantity) for key, quantity in store.carts[user.id].items()]
    lines = [
        Line(
            product_id=product.id, name=product.name, quantity=quantity, unit_price_cents=product.price_cents
        )
        for product, quantity in chosen
    ]
    return Cart(items=lines, total_cents=sum(line.quantity * line.unit_price_cents for line in lines))


@router.get("/cart")
async def get_cart(user: CurrentUser) -> Cart:
    return cart_of(user)


@router.post("/cart/items", responses=errors(404))
async def add_cart_item(body: CartItemAdd, user: CurrentUser) -> Cart:
    """Adds to the quantity if the product is already in the cart. Stock is checked at checkout."""
    store.find(store.products, body.product_id, "Product")
    cart = store.carts[user.id]
    cart[body.product_id] = cart.get(body.product_id, 0) + body.quantity
    return cart_of(user)


@router.delete("/cart/items/{product_id}", status_code=204, responses=errors(404))
async def remove_cart_item(product_id: int, user: CurrentUser) -> None:
    store.find(store.carts[user.id], product_id, "Cart item")
    del store.carts[user.id][product_id]
