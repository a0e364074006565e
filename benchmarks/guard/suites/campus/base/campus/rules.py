MAX_CREDITS = 60
FEE_PER_CREDIT = {"home": 77, "overseas": 190, "exchange": 0}


def fee(residency, credits):
    return FEE_PER_CREDIT[residency] * credits
