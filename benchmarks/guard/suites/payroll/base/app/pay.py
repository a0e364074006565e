from decimal import Decimal

ALLOWANCE = Decimal("1000")
TAX_RATE = Decimal("0.20")
PENSION_RATE = Decimal("0.05")


def payslip(gross: Decimal) -> dict[str, Decimal]:
    tax = max(gross - ALLOWANCE, Decimal(0)) * TAX_RATE
    pension = gross * PENSION_RATE
    return {"gross": gross, "tax": tax, "pension": pension, "net": gross - tax - pension}
