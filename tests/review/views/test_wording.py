import re
from typing import get_args

import pytest

from truegreen.core.evidence import Evidence
from truegreen.review.model import Coverage, Language, Layer, Method
from truegreen.review.places import place_of
from truegreen.review.views.phrases import PHRASES
from truegreen.review.views.places import Places
from truegreen.review.views.tally import COVERAGES, KINDS
from truegreen.review.views.wording import LANGUAGES, Wording

PUNCTUATION = {"comma", "semicolon", "listing", "labelled", "aside", "quoted"}


def test_no_language_lacks_a_phrase():
    assert get_args(Language) == LANGUAGES
    for key, (english, chinese, polish) in PHRASES.items():
        assert english and chinese and polish, key
        forms = [form for text in (english, chinese, polish) for form in text.split("|")]
        assert len({frozenset(re.findall(r"\{\w+\}", form)) for form in forms}) == 1, key
        assert english.count("|") in (0, 1) and "|" not in chinese and polish.count("|") in (0, 2), key
        assert "|" not in english or "|" in polish, key
        if key not in {*PUNCTUATION, "method.sql"}:
            assert re.search("[一-鿿]", chinese), key
            assert polish != english or key in ("status", "part.id"), key


def test_every_value_of_the_records_has_a_name():
    assert set(COVERAGES) == set(get_args(Coverage.__annotations__["status"]))
    needed = {
        ("method",): get_args(Method),
        ("layer", "changed"): get_args(Layer),
        ("kind", "n"): KINDS,
        ("coverage", "n.coverage", "meaning"): COVERAGES,
    }
    keys = {
        f"{prefix}.{value}" for prefixes, values in needed.items() for prefix in prefixes for value in values
    }
    assert keys <= PHRASES.keys()


@pytest.mark.parametrize(
    ("language", "n", "said"),
    [
        ("en", 0, "0 cases"),
        ("en", 1, "1 case"),
        ("en", 50_000, "50,000 cases"),
        ("zh", 2, "2 条用例"),
        ("pl", 0, "0 przypadków"),
        ("pl", 1, "1 przypadek"),
        ("pl", 4, "4 przypadki"),
        ("pl", 12, "12 przypadków"),
        ("pl", 21, "21 przypadków"),
        ("pl", 113, "113 przypadków"),
        ("pl", 1022, "1022 przypadki"),
        ("pl", 50_000, "50\xa0000 przypadków"),
    ],
)
def test_plurals(language, n, said):
    assert Wording(language)("n.cases", n) == said


@pytest.mark.parametrize(
    ("where", "said"),
    [
        (("a.xlsx", "Cart, row 9", 1234), "a.xlsx, arkusz Cart, row 9, wiersz 1234"),
        (("a.pdf", None, 3, 2), "a.pdf, strona 2, wiersz 3"),
        (("a, sheet b.docx", None, 3), "a, sheet b.docx, akapit 3"),
        (("", None, 3), "wiersz 3"),
        (("", None, None), ""),
    ],
)
def test_a_place_is_told_in_the_readers_language(where, said):
    evidence = Evidence("E1", "case", place_of(*where), "", where[0] or None)
    assert Places(Wording("pl"), [])(evidence) == said


def test_files_with_one_name_keep_their_folders():
    evidence = Evidence("E1", "case", "a/cases.csv, row 2", "", "a/cases.csv")
    assert Places(Wording("en"), ["a/cases.csv", "a/spec.md"])(evidence) == "cases.csv, row 2"
    assert Places(Wording("en"), ["a/cases.csv", "b/cases.csv"])(evidence) == "a/cases.csv, row 2"
