"""What the shop takes and what it answers."""

from datetime import datetime
from typing import Annotated, Generic, Literal, TypeVar
from uuid import UUID

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

T = TypeVar("T")
Role = Literal["customer", "admin"]
OrderStatus = Literal["placed", "shipped", "delivered", "cancelled"]

# JSON has one kind of number, so 2.0 is an integer, which strict mode would refuse.
_WHOLE = BeforeValidator(lambda value: int(value) if type(value) is float and value.is_integer() else value)
Id = Annotated[int, Field(ge=1), _WHOLE]
Price = Annotated[int, Field(ge=1, le=10_000_000, description="In euro cents."), _WHOLE]
Stock = Annotated[int, Field(ge=0, le=100_000), _WHOLE]
Name = Annotated[str, Field(min_length=1, max_length=100)]
Text = Annotated[str, Field(max_length=2000)]
Email = Annotated[
    str,
    Field(
        max_length=254,
        pattern=r"^[A-Za-z0-9._%+-]+@[A-Za-z0-9.-]+\.[A-Za-z]{2,}$",
        examples=["ada@example.com"],
    ),
]


class Input(BaseModel):
    model_config = ConfigDict(strict=True)


class Output(BaseModel):
    model_config = ConfigDict(from_attributes=True)


class Error(Output):
    detail: str


class Page(Output, Generic[T]):
    items: list[T]
    total: int
    page: int
    page_size: int


class SignUp(Input):
    username: str = Field(min_length=3, max_length=32, pattern=r"^[A-Za-z0-9_.-]+$")
    email: Email
    password: str = Field(min_length=8, max_length=128)
    full_name: Name | None = None


class Credentials(Input):
    username: str
    password: str


class Token(Output):
    access_token: str
    token_type: Literal["bearer"]
    expires_in: int = Field(description="Seconds until the token expires.")


class UserUpdate(Input):
    email: Email | None = None
    full_name: Name | None = None


class User(Output):
    id: int
    username: str
    email: str
    full_name: str | None
    role: Role
    created_at: datetime


class CategoryCreate(Input):
    name: Name
    slug: str = Field(max_length=60, pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$")


class Category(Output):
    id: int
    name: str
    slug: str


class ProductCreate(Input):
    sku: str = Field(pattern=r"^[A-Z0-9-]{4,20}$", examples=["MUG-0042"])
    name: Name
    description: Text | None = None
    price_cents: Price
    stock: Stock = 0
    category_id: Id
    tags: list[Annotated[str, Field(min_length=1, max_length=30)]] = Field(default=[], max_length=10)


class ProductUpdate(Input):
    name: Name | None = None
    description: Text | None = None
    price_cents: Price | None = None
    stock: Stock | None = None


class Product(Output):
    id: int
    sku: str
    name: str
    description: str | None
    price_cents: int
    stock: int
    category: Category
    tags: list[str]
    created_at: datetime


class ReviewCreate(Input):
    rating: Annotated[int, Field(ge=1, le=5), _WHOLE]
    comment: Text | None = None


class Review(Output):
    id: int
    product_id: int
    author: str
    rating: int
    comment: str | None
    created_at: datetime


class CartItemAdd(Input):
    product_id: Id
    quantity: Annotated[int, Field(ge=1, le=99), _WHOLE] = 1


class Line(Output):
    product_id: int
    name: str
    quantity: int
    unit_price_cents: int


class Cart(Output):
    items: list[Line]
    total_cents: int


class AddressInput(Input):
    recipient: Name
    street: str = Field(min_length=1, max_length=200)
    city: Name
    postal_code: str = Field(min_length=3, max_length=10)
    country: str = Field(pattern=r"^[A-Z]{2}$", description="ISO 3166-1 alpha-2 code.", examples=["DE"])
    is_default: bool = False


class Address(Output):
    id: int
    recipient: str
    street: str
    city: str
    postal_code: str
    country: str
    is_default: bool


class OrderCreate(Input):
    address_id: Id
    shipping_method: Literal["standard", "express"] = "standard"
    note: Annotated[str, Field(max_length=500)] | None = None


class OrderStatusUpdate(Input):
    status: Literal["shipped", "delivered"]


class Order(Output):
    id: UUID
    status: OrderStatus
    items: list[Line]
    shipping_address: Address
    shipping_method: str
    note: str | None
    total_cents: int
    created_at: datetime
