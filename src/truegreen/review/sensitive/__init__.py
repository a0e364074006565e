"""Personal data and credentials in a case's text. All of it is masked, and what looks real is reported."""

from msgspec.structs import replace

from truegreen.review.language.words import fold, narrow
from truegreen.review.sensitive.credentials import passwords_in, tokens_in
from truegreen.review.sensitive.mailboxes import mailboxes_in
from truegreen.review.sensitive.model import Secret
from truegreen.review.sensitive.numbers import numbers_in


def secrets_in(written: str) -> list[Secret]:
    """Give it a whole case, since a label and its value often stand in different cells."""
    text, folded = narrow(written), fold(written)
    found = [*numbers_in(text, folded), *mailboxes_in(text), *passwords_in(text, folded), *tokens_in(text)]
    # A Chinese keyboard also types wide digits.
    places = ((one, text.find(one.value)) for one in found if text != written)
    found += [replace(one, value=written[at : at + len(one.value)]) for one, at in places]
    first: dict[str, Secret] = {}
    for one in sorted(found, key=lambda one: not one.is_real):
        first.setdefault(one.value, one)
    return [one for one in first.values() if text == written or one.value in written]
