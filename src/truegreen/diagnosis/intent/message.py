"""A commit message as clauses that can be weighed against a hunk."""

import re
from functools import lru_cache

import msgspec

from truegreen.core.text import one_line
from truegreen.diagnosis.changes.words import all_words, spoken_numbers, stems, words

_PREFIX = r"(?:\[[^\]]*\] *|[A-Z]+-\d+:? *)*(?:(\w+)(?:\(([^)]*)\))?!?: +)?"
_QUOTED = r"\"([^\"\n]+)\"|“([^”\n]+)”|(?<!\w)'([^'\n]+)'(?!\w)|‘([^’\n]+)’|`([^`\n]+)`|[„«「]([^”“»」\n]+)"
_REFERENCES = r"#\d+|\b[A-Z]{2,}-\d+|\bv\d[\d.]*|\b\d+\.\d+\.\d+|https?://\S+"
_TRAILER = r"(?mi)^(?:[\w-]+-by|change-id|refs?|see-also):.*$"
_KEEPS = (
    r"\b(?:unchanged|untouched|unaffected|as before|as (?:it is|they are|is)|stays?|remains?|still"
    r"|(?:do|does|did|must|should|will)(?: not|n't) (?:change|touch|affect|alter)|no changes? to"
    r"|keep(?:s|ing)? (?:the )?(?:same|old|existing|current))\b"
)
_PROMISES_NO_CHANGE = (
    r"\bno (?:\w+[ -]){0,2}changes?\b(?! to)|\bnothing (?:\w+ )?changes|\bno-?op\b|\bnfc\b"
    r"|\bbehaviou?r (?:is |stays )?(?:unchanged|the same|identical)|\bsame (?:behaviou?r|output)"
)
_NEGATION = r"(?:\b(?:not|never|no longer|without|stop|avoid|prevent)|n['’]t) (?:\w+ )?$"
_REVERT = r'(?i)revert:? "(.*)"'
_TIDYING_TYPES = ("refactor", "perf", "build", "ci", "test", "tests", "deps", "docs")
_RESTRUCTURES = stems(
    """refactor extract collect gather centralise consolidate reorganise restructure dedupe deduplicate
    inline split group regroup migrate port convert rewrite hoist reuse share externalise optimise
    upgrade lint reformat prettier introduce wrap cache memoize modernise"""
)
_CODE_NOUNS = stems(
    """helper helpers module constant constants variable variables function functions util utils enum
    file files catalog catalogue dictionary bundle internal internals import imports component hook
    config json yaml locale"""
)
_POLISHES = stems("simplify clean cleanup tidy unify normalise standardise housekeeping")
_REARRANGES = stems("move rename use put pull load read replace name make store keep")


class Clause(msgspec.Struct, frozen=True):
    text: str
    stems: frozenset[str]  # of every word
    words: frozenset[str]  # of those that say what it is about
    numbers: tuple[float, ...]
    quotes: tuple[str, ...]
    restructures: bool  # it speaks of code, not of what users see

    def says(self, pattern: str) -> bool:
        return re.search(pattern, self.text, re.IGNORECASE) is not None

    def affirms(self, pattern: str) -> re.Match[str] | None:
        """It says so, and not in order to deny it."""
        found = re.search(pattern, self.text, re.IGNORECASE)
        denied = found and re.search(_NEGATION, self.text[: found.start()], re.IGNORECASE)
        return None if denied else found


class Message(msgspec.Struct, frozen=True):
    """Clauses that say what stays the same are left out."""

    clauses: tuple[Clause, ...]
    restructures: bool
    polishes: bool  # "simplify" and the like, said of code and of wording alike
    reverts: str = ""  # the subject of the commit that this one undoes

    @property
    def words(self) -> frozenset[str]:
        return frozenset().union(*(clause.words for clause in self.clauses))

    @property
    def announcing(self) -> tuple[Clause, ...]:
        """The clauses that may announce a change without spelling out its value."""
        return (
            () if self.restructures else tuple(clause for clause in self.clauses if not clause.restructures)
        )


@lru_cache(maxsize=1024)
def read_message(text: str) -> Message:
    subject, _, body = re.sub(_TRAILER, "", text[:4_000]).partition("\n")
    if reverted := re.match(_REVERT, subject):
        # The quoted subject says the opposite of what this commit does.
        return Message((), False, False, reverted[1])
    prefix = re.match(_PREFIX, subject)
    kind, scope = ((prefix[1] or "").lower(), prefix[2] or "") if prefix else ("", "")
    subject = subject[prefix.end() if prefix else 0 :]
    # "cart:" and "copy:" say what the commit is about; "feat:" says nothing.
    area = scope if kind in ("feat", "fix", "chore", "style", *_TIDYING_TYPES) else f"{kind} {scope}"
    first = _clause(subject, area)
    sentences = re.split(r"\n\s*[-*•] +|\n\n|(?<=[.;!?])\s+(?=[A-Z\"'“])|;\s+", f"\n{body}")
    clauses = [first, *(_clause(one_line(sentence), "") for sentence in sentences if sentence.strip())]
    restructures = (
        kind in _TIDYING_TYPES or first.restructures or re.search(_PROMISES_NO_CHANGE, text, re.I) is not None
    )
    return Message(tuple(c for c in clauses if c.text), restructures, bool(first.stems & _POLISHES))


def _clause(text: str, area: str) -> Clause:
    pieces = re.split(r"(,? (?:but|while|whereas) |, (?:and )?)", text)
    if any(re.search(_KEEPS, re.sub(_QUOTED, "", piece), re.I) for piece in pieces[::2]):
        text = ", ".join(p for p in pieces[::2] if not re.search(_KEEPS, re.sub(_QUOTED, "", p), re.I))
    quotes = tuple(one_line("".join(found)) for found in re.findall(_QUOTED, text))
    unquoted = re.sub(_QUOTED, " ", text)
    every = frozenset(all_words(f"{area} {unquoted}"))
    verb = all_words(" ".join(unquoted.split()[:1]))
    restructures = bool(verb & _RESTRUCTURES or (verb & (_REARRANGES | _POLISHES) and every & _CODE_NOUNS))
    restructures = restructures or "refactor" in unquoted.lower()
    numbers = tuple(spoken_numbers(re.sub(_REFERENCES, " ", text)))
    return Clause(text, every, words(f"{area} {text}"), numbers, quotes, restructures)
