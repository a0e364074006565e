from dataclasses import dataclass


@dataclass(frozen=True)
class User:
    email: str
    display_name: str
    password: str = "seed-password"


@dataclass(frozen=True)
class Employee:
    name: str
    email: str
    department: str
    monthly_salary: int


@dataclass(frozen=True)
class Payslip:
    gross: str
    tax: str
    pension: str
    net: str


ADMIN = User(email="odile@wagebook.example", display_name="Odile Marsh")
STAFF = User(email="tomas@wagebook.example", display_name="Tomas Brandt")

NEW_HIRE = Employee(
    name="Ines Okafor",
    email="ines@wagebook.example",
    department="Support",
    monthly_salary=3500,
)

MARCH_PAYSLIP = Payslip(gross="$4,000.00", tax="$600.00", pension="$200.00", net="$3,200.00")
