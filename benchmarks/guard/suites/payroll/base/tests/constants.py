from pathlib import Path

DATA_DIR = Path(__file__).parent / "data"

ACTION_TIMEOUT_MS = 10_000
EXPECT_TIMEOUT_MS = 5_000
CALCULATION_TIMEOUT_MS = 15_000

PERIOD = "March 2025"
HEADCOUNT = 3
RUN_GROSS = "$12,000.00"
RUN_NET = "$9,600.00"


class Messages:
    BAD_CREDENTIALS = "Email or password is incorrect."
    EMPLOYEE_SAVED = "Employee saved"
    RUN_APPROVED = "Pay run approved"
    SIGNED_OUT = "You have been signed out."
