"""Was a changed text or number meant?"""

import re

from truegreen.core.text import one_line
from truegreen.diagnosis.changes.change import Change
from truegreen.diagnosis.changes.literals import Swap, differing_numbers
from truegreen.diagnosis.changes.words import all_words, numbers, occurrences, same_amount, stems, words
from truegreen.diagnosis.intent.message import Clause, Message, read_message
from truegreen.diagnosis.intent.model import Intent
from truegreen.diagnosis.intent.vocabulary import (
    CHANGES,
    CONTRAST,
    DESTINATIONS,
    LOWERS,
    RAISES,
    REWORDS,
    TEXTS,
    TYPO,
)

_BROKEN = (
    r"\bNaN\b|\bundefined\b|\bnull\b|\bNone\b|\[object |Invalid Date|Infinity|\{\{|\$\{|\{\w+\}|%[sd]\b"
    r"|^[a-z]\w+(?:\.[a-z]\w+)+$|^[a-z]+(?:_[a-z]+)+$"
)


def looks_broken(value: str) -> bool:
    return re.search(_BROKEN, value.strip()) is not None


def value_intent(swap: Swap, beside: list[Change], old: str, new: str, about: frozenset[str]) -> Intent:
    """`old` and `new` are as the page had them; `about` is what the test calls the thing."""
    message = read_message(swap.change.commit.message)
    if looks_broken(new) and not looks_broken(old):
        return Intent(False, "the new value is no text for users")
    if not message.clauses:
        return Intent(False, "no commit message says that it was meant")
    edits = [pair for change in (swap.change, *beside) for pair in change.pairs]
    only_values = all(
        len(c.settings) == len(c.old) == len(c.new) or c.risk < 0.2 for c in (swap.change, *beside)
    )
    label = _label_words(swap)
    if re.fullmatch(r"[\d.e+-]*", swap.old + swap.new) or _without_numbers(swap.old) == _without_numbers(
        swap.new
    ):
        return _number_intent(message, swap, label, old, new, about, only_values and len(edits) == 1)
    if clause := _spelling_out(message, swap.old or old, swap.new or new, new, label | about):
        return Intent(True, f"says “{clause.text}”", spelled_out=True)
    if only_values and len(edits) == 1 and not message.polishes:
        context = label | about | words(swap.change.nearby)
        for clause in message.announcing:
            if swap.new.startswith("/") and clause.says(DESTINATIONS) and clause.words & context:
                return Intent(True, f"changes nothing else, and says “{clause.text}”")
    return _wording_intent(message, swap, label | about, edits, only_values)


def _without_numbers(text: str) -> str:
    return re.sub(r"[\d.,]+", "", text)


def _label_words(swap: Swap) -> frozenset[str]:
    return words(" ".join((swap.line, swap.old, *swap.change.scopes[:2])))


def _has(clause: Clause, text: str) -> bool:
    plain = one_line(text).lower().strip(" .!?:…")
    return len(plain) > 1 and occurrences(plain, clause.text.lower()) > 0


def _spelling_out(message: Message, old: str, new: str, shown: str, subject: frozenset[str]) -> Clause | None:
    came, went = all_words(new) - all_words(old), all_words(old) - all_words(new)
    if not came and not went and old.lower() != new.lower():
        came = set(new) - set(old) - set(" .,!")
    for clause in message.clauses:
        said = all_words(clause.text) | set(clause.text)
        quoted = [
            quote
            for quote in clause.quotes
            if quote.strip(".!…").lower() in (t.strip(".!…").lower() for t in (new, shown))
        ]
        if quoted or ((_has(clause, new) or _has(clause, shown)) and _has(clause, old) and came):
            return clause
        if clause.restructures or not came or not came <= said:
            continue
        both_named = (
            bool(went) and went <= said and clause.says(r"\b(?:instead|rather|to|not|with|for|now)\b|->|→")
        )
        if both_named or any(
            all_words(quote) >= came and all_words(quote) <= all_words(shown) for quote in clause.quotes
        ):
            return clause
        rewords = clause.stems & REWORDS or (
            clause.stems & CHANGES and (clause.words - came) & (subject | TEXTS)
        )
        if rewords and not message.restructures and (_has(clause, new) or (clause.words - came) & subject):
            return clause
    return None


def _wording_intent(
    message: Message, swap: Swap, subject: frozenset[str], edits: list[tuple[str, str]], only_values: bool
) -> Intent:
    if message.restructures or (message.polishes and not only_values):
        return Intent(False, "its message speaks only of reworking code")
    ours = f"{swap.old} {swap.new}".lower()
    quotes = [quote for clause in message.clauses for quote in clause.quotes]
    others = [f"{was} {now}" for was, now in edits if now != swap.line]
    if any(quote.lower() not in ours for quote in quotes):
        return Intent(False, "its message quotes another text")
    if any(clause.says(TYPO) for clause in message.announcing):
        return _typo_intent(swap)
    told = message.words - REWORDS - TEXTS - CHANGES
    named = told & (subject | words(swap.new))
    for clause in message.announcing:
        wording = clause.stems & REWORDS or (
            clause.stems & TEXTS and (clause.stems & CHANGES or message.polishes)
        )
        if not wording or (
            clause.stems & stems("rename call read") and not only_values and not clause.stems & TEXTS
        ):
            continue
        if any(len(told & words(other)) > len(named) for other in others):
            return Intent(False, "its message is about another text")
        if named or (only_values and told & words(swap.change.path + swap.change.nearby)):
            return Intent(True, f"says “{clause.text}”")
        if only_values:
            return Intent(None, "its message speaks of wording, but not of this text")
    for clause in message.announcing if only_values and len(edits) == 1 else ():
        if clause.says(CONTRAST) and message.words & (words(swap.line) | words(swap.old)):
            return Intent(True, f"changes nothing else, and says “{clause.text}”")
    return Intent(False, "its message does not announce it")


def _typo_intent(swap: Swap) -> Intent:
    from difflib import SequenceMatcher

    if SequenceMatcher(None, swap.old, swap.new).ratio() >= 0.85:
        return Intent(True, "corrects its spelling")
    return Intent(False, "its message promises only a spelling fix")


def _number_intent(
    message: Message,
    swap: Swap,
    label: frozenset[str],
    old: str,
    new: str,
    about: frozenset[str],
    alone: bool,
) -> Intent:
    was, now = differing_numbers(swap.old, swap.new)
    shown_was, shown_now = differing_numbers(old, new)
    was, now = was or shown_was, now or shown_now
    for clause in message.clauses:
        of_time = clause.says(r"\b(?:seconds?|minutes?|hours?|days?|weeks?)\b|\d ?(?:s|ms|min|h)\b")
        has_new = any(
            same_amount(said, value, of_time) for said in clause.numbers for value in now + shown_now
        )
        has_old = any(
            same_amount(said, value, of_time) for said in clause.numbers for value in was + shown_was
        )
        on_subject = (clause.words | message.clauses[0].words) & (label | about)
        # No message has a number such as 13.95 by chance.
        exact = not clause.restructures and any(
            (said in now and said != int(said))
            or (said >= 10 and any(same_amount(said, v) for v in now) and clause.stems & (RAISES | LOWERS))
            for said in clause.numbers
        )
        if has_new and (
            has_old or exact or (on_subject and (not clause.restructures or clause.stems & (RAISES | LOWERS)))
        ):
            return Intent(True, f"says “{clause.text}”", spelled_out=True)
    if message.restructures or message.polishes or not was or not now:
        return Intent(False, "its message does not announce it")
    on_subject_clauses = [clause for clause in message.announcing if clause.words & label]
    for clause in on_subject_clauses:
        if stated := [
            n for n in numbers(clause.text) if not any(same_amount(n, value) for value in was + shown_was)
        ]:
            if any(_is_step(n, was[0], now[0]) for n in stated):
                return Intent(True, f"says “{clause.text}”", spelled_out=True)
            return Intent(False, f"its message says {stated[-1]:g}")
    ratio = now[0] / was[0] if was[0] else 0
    if any(abs(ratio - slip) < 1e-9 for slip in (10, 100, 0.1, 0.01)):
        return Intent(False, "it looks like a slipped decimal point")
    for clause in on_subject_clauses:
        up, down = clause.stems & RAISES, clause.stems & LOWERS
        if bool(up) != bool(down):
            if bool(up) != (now[0] > was[0]):
                return Intent(False, "its message announces the opposite")
            if alone or len(clause.words & label) > 1:
                return Intent(True, f"says “{clause.text}”")
        elif alone and clause.words & words(swap.line):
            return Intent(True, f"changes nothing else, and says “{clause.text}”")
    return Intent(False, "its message does not announce it")


def _is_step(stated: float, was: float, now: float) -> bool:
    """ "By $2" or "by 10%"."""
    return same_amount(stated, abs(now - was)) or (was > 0 and abs(abs(now / was - 1) * 100 - stated) < 0.5)
