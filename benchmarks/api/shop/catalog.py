"""Categories and products."""

from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Query

from shop import store
from shop.common import PageNumber, PageSize, errors, paged
from shop.schemas import Category, CategoryCreate, Page, Product, ProductCreate, ProductUpdate
from shop.security import Admin

router = APIRouter(tags=["catalog"])


def check_sku_free(sku: str) -> None:
    if any(product.sku == sku for product in store.products.values()):
        raise HTTPException(409, "SKU already in use")


@router.get("/categories")
async def list_categories() -> list[Category]:
    return list(store.categories.values())


@router.post("/categories", status_code=201, responses=errors(401, 403, conflict="Slug already in use"))
async def create_category(body: CategoryCreate, user: Admin) -> Category:
    """Admin only."""
    if any(category.slug == body.slug for category in store.categories.values()):
        raise HTTPException(409, "Slug already in use")
    category = Category(id=store.next_id("categories"), **body.model_dump())
    store.categories[category.id] = category
    return category


@router.delete(
    "/categories/{category_id}",
    status_code=204,
    responses=errors(401, 403, 404, conflict="The category still has products"),
)
async def delete_category(category_id: int, user: Admin) -> None:
    """Admin only."""
    store.find(store.categories, category_id, "Category")
    if any(product.category.id == category_id for product in store.products.values()):
        raise HTTPException(409, "The category still has products")
    del store.categories[category_id]


@router.get("/products")
async def list_products(
    q: Annotated[str | None, Query(max_length=100, description="Search in the name.")] = None,
    category_id: int | None = None,
    max_price_cents: Annotated[int | None, Query(ge=0)] = None,
    sort: Literal["newest", "price", "name"] = "newest",
    page: PageNumber = 1,
    page_size: PageSize = 20,
) -> Page[Product]:
    found = [
        product
        for product in reversed(store.products.values())
        if (q or "").casefold() in product.name.casefold()
        and category_id in (None, product.category.id)
        and (max_price_cents is None or product.price_cents <= max_price_cents)
    ]
    if sort == "price":
        found.sort(key=lambda product: product.price_cents)
    elif sort == "name":
        found.sort(key=lambda product: product.name)
    return paged(found, page, page_size)


@router.post("/products", status_code=201, responses=errors(401, 403, 404, conflict="SKU already in use"))
async def create_product(body: ProductCreate, user: Admin) -> Product:
    """Admin only."""
    category = store.find(store.categories, body.category_id, "Category")
    check_sku_free(body.sku)
    fields = body.model_dump(exclude={"category_id"})
    product = Product(id=store.next_id("products"), category=category, created_at=store.now(), **fields)
    store.products[product.id] = product
    return product


@router.get("/products/{product_id}", responses=errors(404))
async def get_product(product_id: int) -> Product:
    return store.find(store.products, product_id, "Product")


@router.patch("/products/{product_id}", responses=errors(401, 403, 404))
async def update_product(product_id: int, body: ProductUpdate, user: Admin) -> Product:
    """Admin only. Fields that are left out or null keep their value."""
    product = store.find(store.products, product_id, "Product")
    for name, value in body.model_dump(exclude_none=True).items():
        setattr(product, name, value)
    return product


@router.delete("/products/{product_id}", status_code=204, responses=errors(401, 403, 404))
async def delete_product(product_id: int, user: Admin) -> None:
    """Admin only. Also removes the product's reviews and takes it out of every cart."""
    store.find(store.products, product_id, "Product")
    del store.products[product_id]
    for review in [one for one in store.reviews.values() if one.product_id == product_id]:
        del store.reviews[review.id]
    for cart in store.carts.values():
        cart.pop(product_id, None)
