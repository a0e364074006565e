from datetime import date
from itertools import product

from werkzeug.security import generate_password_hash

from .models import Order, Product, Supplier, User, db

MATERIALS = ["Brass", "Copper", "Nylon", "Oak", "Steel"]
PARTS = ["Bolt", "Bracket", "Hinge", "Knob", "Washer"]
ORDERS = [
    ("A-1001", "Hollis Joinery", date(2025, 3, 4), "shipped", 12500),
    ("A-1002", "Marsh & Daughters", date(2025, 3, 9), "paid", 8340),
    ("A-1003", "Quayside Boats", date(2025, 4, 1), "new", 104000),
]


def seed() -> None:
    db.drop_all()
    db.create_all()
    password_hash = generate_password_hash("correct-horse", method="pbkdf2:sha256:1000")
    db.session.add(User(username="morgan", password_hash=password_hash, role="manager"))
    suppliers = [
        Supplier(name="Northfield Metals", email="sales@northfield.example"),
        Supplier(name="Tern Trading", email="orders@tern.example"),
    ]
    for i, (material, part) in enumerate(product(MATERIALS, PARTS)):
        db.session.add(
            Product(
                sku=f"SR-{101 + i}",
                name=f"{material} {part}",
                price_cents=250 + i * 12 % 25 * 115,
                stock=i * 7 % 25 * 2,
                supplier=suppliers[i % 2],
            )
        )
    for number, customer, placed_on, status, net in ORDERS:
        db.session.add(
            Order(number=number, customer=customer, placed_on=placed_on, status=status, net_cents=net)
        )
    db.session.commit()
