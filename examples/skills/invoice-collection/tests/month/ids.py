"""Invented identifiers with valid check digits. Each follows from a name, so it never changes."""

from random import Random


def digits(source: str, count: int) -> str:
    rng = Random(source)
    return str(rng.randrange(10 ** (count - 1), 10**count))


def nip(source: str) -> str:
    body = Random(source).choice(["778", "779", "781", "972", "527", "676", "894"]) + digits(source, 6)
    check = sum(int(d) * w for d, w in zip(body, (6, 5, 7, 2, 3, 4, 5, 6, 7), strict=True)) % 11
    return nip(source + "+") if check == 10 else f"{body}{check}"


def german_vat_id(source: str) -> str:
    body, product = digits(source, 8), 10
    for d in body:
        product = 2 * ((int(d) + product) % 10 or 10) % 11
    return f"DE{body}{(11 - product) % 10}"


def iban(country: str, account: str) -> str:
    number = int("".join(str(int(c, 36)) for c in f"{account}{country}00"))
    return f"{country}{98 - number % 97:02}{account}"


def polish_iban(source: str, bank: str = "") -> str:
    """The eighth digit of a Polish sort code is a check digit too."""
    branch = (bank or Random(source).choice(["1020", "1050", "1090", "1140", "1240"])) + digits(source, 3)
    check = -sum(int(d) * w for d, w in zip(branch, (3, 9, 7, 1, 3, 9, 7), strict=True)) % 10
    return iban("PL", f"{branch}{check}0000{digits(source + 'account', 12)}")
