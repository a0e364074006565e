"""Numbers with their units and bounds."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from truegreen.review.language.limits import limits_in
from truegreen.review.language.quantities import quantities_in
from truegreen.review.language.words import fold, language_of


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("no more than $1,200.50", [("<=", 1200.5, "money")]),
        ("1 h 30 min or more", [(">=", 5400, "time")]),
        ("between 8 and 20 characters", [(">=", 8, "length"), ("<=", 20, "length")]),
        ("shorter than twenty-one days", [("<", 21 * 86_400, "time")]),
        ("aged 16 or over, by 2 pm", [(">=", 16 * 360 * 86_400, "time"), ("=", 14 * 3600, "clock")]),
        ("不得超过1.5万元", [("<=", 15_000, "money")]),
        ("连续输错三次，锁定一百二十秒", [("=", 3, "times"), ("=", 120, "time")]),
        ("温度高于-15℃", [(">", -15, "temperature")]),
        ("od 20 do 1 600,50 zł", [(">=", 20, "money"), ("<=", 1600.5, "money")]),
        ("nie może przekraczać pięciu kg", [("<=", 5000, "mass")]),
        ("Order P-1042 of 2025-03-20, 6月10日", []),
        ("Wybierz ten produkt", []),
    ],
)
def test_reading(text, found):
    assert [(one.relation, one.amount, one.kind) for one in quantities_in(text)] == found


@given(
    st.lists(
        st.sampled_from(
            [*"0159 ,.:-%元万十第次至x", "to ", "at most ", "five ", " min", "İ", '"', "\n", "9" * 400]
        ),
        max_size=25,
    )
)
def test_any_text_gives_places_inside_it(parts):
    text = "".join(parts)
    assert len(fold(text)) == len(text)
    assert all(0 <= one.quantity.start < one.quantity.end <= len(text) for one in limits_in(text))


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Open the basket", "en"),
        ("Otworz koszyk i sprawdz cene", "pl"),
        ("点击 Login 按钮", "zh"),
        ("", "en"),
    ],
)
def test_language(text, language):
    assert language_of(text) == language
