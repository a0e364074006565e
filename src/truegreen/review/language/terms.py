"""The words of a text that carry its meaning, each reduced to one spelling."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache

import snowballstemmer

from truegreen.review.language import lexicon
from truegreen.review.language.words import HAN, fold
from truegreen.review.model import Language

Terms = frozenset[str]
_POLISH_STEM = 6  # letters; the stemmer leaves what tells a noun from its verb
_ENGLISH, _POLISH = snowballstemmer.stemmer("english"), snowballstemmer.stemmer("polish")


@lru_cache(maxsize=100_000)
def _stem(word: str, is_polish: bool) -> str:
    if not is_polish:
        return fold(_ENGLISH.stemWord(word))
    # Many write without diacritics, which the stemmer's endings need.
    stem = fold(_POLISH.stemWord(re.sub(r"(?<=[aeiy])c$", "ć", fold(word))))
    is_negated = stem.startswith("nie") and len(stem) > _POLISH_STEM
    return stem[: _POLISH_STEM + 3 * is_negated]


def weights_of(texts: Iterable[Terms]) -> dict[str, float]:
    """The rarer a term, the more it says."""
    counts, total = Counter[str](), 0
    for terms in texts:
        counts.update(terms)
        total += 1
    return {term: math.log(1 + total / count) for term, count in counts.items()}


def overlap(one: Terms, other: Terms, weights: dict[str, float]) -> float:
    """From 0 to 1."""
    shared, first, second = (math.fsum(map(weights.__getitem__, some)) for some in (one & other, one, other))
    return shared / math.sqrt(first * second) if shared else 0


class Glossary:
    """`own` holds a team's terms by kind, each with its other spellings."""

    def __init__(self, language: Language, own: dict[str, dict[str, list[str]]] | None = None) -> None:
        self._is_polish = language == "pl"
        latin = "pl" if self._is_polish else "en"
        self._empty = set(fold(f"{lexicon.EMPTY[latin]} {lexicon.EMPTY['zh']}").split())
        self._whole: dict[str, str] = {}
        self._starts: dict[str, str] = {}
        self._stems: dict[str, str] = {}
        for line in f"{lexicon.SAME[latin]}\n{lexicon.SAME['zh']}".splitlines():
            self._learn(line.strip().split("="))
        for word in re.findall(f"[{HAN}]+", lexicon.CONTRASTS):
            self._whole.setdefault(word, word)
        self._roles = frozenset(
            map(self._learn_role, fold(f"{lexicon.ROLES[latin]} {lexicon.ROLES['zh']}").split())
        )
        self._named = {
            kind: frozenset(self._learn([name, *others]) for name, others in names.items())
            for kind, names in (own or {}).items()
        }
        known = sorted({*self._whole, *self._empty}, key=len, reverse=True)
        phrases = [re.escape(one) for one in known if re.search(r"[^a-z]", one) and one.isascii()]
        chinese = [re.escape(one) for one in known if not one.isascii()]
        self._token = re.compile(
            rf"(?<![a-z])(?:{'|'.join(phrases)})(?![a-z])|[a-z]{{2,40}}|{'|'.join(chinese)}|(?P<han>[{HAN}])"
        )
        self._word = cache(self._meaning)
        self.terms = lru_cache(maxsize=20_000)(self._terms)

    def _learn(self, spellings: list[str]) -> str:
        first = fold(spellings[0])
        meaning = _stem(first, self._is_polish) if first.isascii() and first.isalpha() else first
        for word in map(fold, spellings):
            if word.endswith("*"):
                self._starts[word[:-1]] = meaning
                continue
            self._whole[word] = meaning
            self._empty.discard(word)
            if word.isascii() and word.isalpha() and not self._is_polish:
                self._stems[_stem(word, False)] = meaning
        return meaning

    def _learn_role(self, word: str) -> str:
        """Its stem would make "approver" of "approve", and "dostawca" of "dostawa"."""
        meaning = self._whole.setdefault(word, word)
        if self._is_polish:
            self._starts[word.removesuffix("a").removesuffix("y")] = meaning
        self._whole[f"{word}s"] = meaning
        return meaning

    def _meaning(self, word: str) -> str:
        if word in self._whole or word in self._empty:
            return self._whole.get(word, "")
        starts = (self._starts.get(word[:size]) for size in range(len(word), 3, -1))
        stem = _stem(word, self._is_polish)
        return next(filter(None, starts), None) or self._stems.get(
            stem, "" if stem in self._empty_stems else stem
        )

    @cached_property
    def _empty_stems(self) -> set[str]:
        """Not in Polish, where a cut stem stands for too many words."""
        return set() if self._is_polish else {_stem(word, False) for word in self._empty if len(word) > 2}

    def sequence(self, text: str) -> Iterator[str]:
        """Chinese has no spaces: beyond the known words, each character counts, and each pair of them."""
        last, end = "", -1
        for match in self._token.finditer(fold(text)):
            if match.lastgroup:
                yield match[0]
                if match.start() == end:
                    yield last + match[0]
                last, end = match[0], match.end()
            elif meaning := self._word(match[0]):
                yield meaning

    def _terms(self, text: str) -> Terms:
        return frozenset(self.sequence(text))

    @cached_property
    def roles(self) -> Terms:
        return self._roles | self._named.get("roles", frozenset())

    @cached_property
    def bounds(self) -> Terms:
        return self._own(lexicon.BOUNDS)

    def contrast(self, one: Terms, other: Terms) -> bool:
        """Does each name its own role, state or choice?"""
        only_one, only_other = one - other, other - one
        return any(only_one & group and only_other & group for group in self._contrasts)

    @cached_property
    def _contrasts(self) -> list[Terms]:
        return [*map(self._own, lexicon.CONTRASTS.split("|")), self.roles, *self._named.values()]

    def _own(self, words: str) -> Terms:
        return frozenset(filter(None, map(self._word, fold(words).split())))
