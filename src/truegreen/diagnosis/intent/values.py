"""Was a changed value meant? Texts are weighed here, and numbers in amounts.py."""

import re

import msgspec

from truegreen.core.text import one_line
from truegreen.diagnosis.changes.change import Change
from truegreen.diagnosis.changes.literals import Swap
from truegreen.diagnosis.changes.words import all_words, occurrences, stems, words
from truegreen.diagnosis.intent.amounts import number_intent
from truegreen.diagnosis.intent.message import Clause, Message, read_message
from truegreen.diagnosis.intent.model import UNANNOUNCED, Intent, said, said_of_its_only_edit
from truegreen.diagnosis.intent.vocabulary import (
    ASPECTS,
    CHANGES,
    CHORES,
    CONTRAST,
    DESTINATIONS,
    FIXES,
    REWORDS,
    REWORDS_IN_PHRASE,
    SETS,
    TEXTS,
    TYPO,
    WIDGETS,
)

_BROKEN = (
    r"\bNaN\b|\bundefined\b|\bnull\b|\bNone\b|\[object |Invalid Date|Infinity|\{\{|\$\{|\{\w+\}|%[sd]\b"
    r"|^[a-z]\w+(?:\.[a-z]\w+)+$|^[a-z]+(?:_[a-z]+)+$"
)
_FAILURE = r"(?i)\b(?:fail\w*|error|went wrong|unable|could(?: not|n.t)|rejected|denied)\b"
_NEGATIVE = (
    r"\b(?:no|not|nothing|wrong|invalid|incorrect|bad|sorry|oops|cannot|required|must|problem|try)\b|n.t\b"
)
_FROM_ONE_TO_ANOTHER = r"\b(?:instead|rather|to|not|with|for|now)\b|->|→"


def looks_broken(value: str) -> bool:
    return re.search(_BROKEN, value.strip()) is not None


def value_intent(
    swap: Swap,
    beside: list[Change],
    old: str,
    new: str,
    about: frozenset[str],
    elsewhere: frozenset[str] = frozenset(),
) -> Intent:
    """`old` and `new` are as the page had them; `about` is what the test calls the thing.

    `elsewhere` are the words of the page's other headings and controls.
    """
    message = read_message(swap.change.commit.message)
    if looks_broken(new) and not looks_broken(old):
        return Intent(False, "the new value is no text for users")
    commit = [swap.change, *beside]
    if message.reverts:
        backwards = msgspec.structs.replace(swap, old=swap.new, new=swap.old)
        undone = _weigh(read_message(message.reverts), backwards, commit, new, old, about, elsewhere)
        return Intent(True, f"reverts “{message.reverts}”") if undone.meant else UNANNOUNCED
    if not message.clauses:
        return Intent(False, "nothing says that it was meant")
    return _weigh(message, swap, commit, old, new, about, elsewhere)


def _weigh(
    message: Message,
    swap: Swap,
    commit: list[Change],
    old: str,
    new: str,
    about: frozenset[str],
    elsewhere: frozenset[str],
) -> Intent:
    edits = [pair for change in commit for pair in change.pairs]
    only_values = all(len(c.settings) == len(c.old) == len(c.new) or c.risk < 0.2 for c in commit)
    alone = only_values and len(edits) == 1
    label = words(" ".join((swap.line, swap.old, *swap.change.scopes[:2])))
    bare_numbers = re.fullmatch(r"[\d.e+-]*", swap.old + swap.new)
    if bare_numbers or _without_numbers(swap.old) == _without_numbers(swap.new):
        return number_intent(message, swap, label, old, new, about, alone)
    if clause := _spelling_out(message, swap.old or old, swap.new or new, new, label | about):
        return said(clause, spelled_out=True)
    if doubt := _unlike_a_rewording(swap.old or old, swap.new or new, message):
        return Intent(False, doubt)
    if alone and swap.new.startswith("/") and not message.polishes:
        context = label | about | words(swap.change.nearby)
        for clause in message.announcing:
            if clause.says(DESTINATIONS) and clause.words & context:
                return said_of_its_only_edit(clause)
    return _wording_intent(message, swap, label | about, edits, only_values, elsewhere)


def _unlike_a_rewording(old: str, new: str, message: Message) -> str | None:
    """What only a message that quotes the new text can excuse."""
    if re.search(_FAILURE, new) and not re.search(f"{_FAILURE}|{_NEGATIVE}", old):
        return "the new text tells of a failure"
    was, now = (re.findall(r"\w+", text.lower()) for text in (old, new))
    differing = [(a, b) for a, b in zip(was, now, strict=False) if a != b]
    fixes_spelling = any(clause.says(TYPO) for clause in message.clauses)
    if len(was) == len(now) and len(differing) == 1 and not fixes_spelling and _is_a_slip(*differing[0]):
        return "the new text looks like a typing slip"
    return None


def _is_a_slip(word: str, typed: str) -> bool:
    """A letter lost or doubled inside the word, or two swapped. A new ending is grammar."""
    lost = any(word[:i] + word[i + 1 :] == typed for i in range(1, len(word) - 1))
    doubled = any(word[:i] + word[i] + word[i:] == typed for i in range(len(word)))
    swapped = any(word[:i] + word[i + 1] + word[i] + word[i + 2 :] == typed for i in range(len(word) - 1))
    return len(word) > 3 and (lost or doubled or swapped)


def _without_numbers(text: str) -> str:
    return re.sub(r"[\d.,]+", "", text)


def _rewords(clause: Clause) -> bool:
    return bool(clause.stems & REWORDS) or clause.says(REWORDS_IN_PHRASE)


def _has(clause: Clause, text: str) -> bool:
    plain = one_line(text).lower().strip(" .!?:…")
    return len(plain) > 1 and occurrences(plain, clause.text.lower()) > 0


def _spelling_out(message: Message, old: str, new: str, shown: str, subject: frozenset[str]) -> Clause | None:
    """The clause that has the new text, or the words that are new in it."""
    came, went = all_words(new) - all_words(old), all_words(old) - all_words(new)
    if not came and not went and old.lower() != new.lower():
        came = set(new) - set(old) - set(" .,!")
    wanted = {text.strip(".!…").lower() for text in (new, shown)}
    for clause in message.clauses:
        quotes_it = any(quote.strip(".!…").lower() in wanted for quote in clause.quotes)
        has_both = (_has(clause, new) or _has(clause, shown)) and _has(clause, old)
        if quotes_it or (has_both and came):
            return clause
        told = all_words(clause.text) | set(clause.text)
        if clause.restructures or not came or not came <= told:
            continue
        contrasts = went and went <= told and clause.says(_FROM_ONE_TO_ANOTHER)
        quotes_a_part = any(came <= all_words(quote) <= all_words(shown) for quote in clause.quotes)
        if contrasts or quotes_a_part:
            return clause
        rest = clause.words - came
        rewords = _rewords(clause) or (clause.stems & CHANGES and rest & (subject | TEXTS))
        if _rewords(clause) and " " in new.strip() and _has(clause, new):
            return clause
        if rewords and not message.restructures and (_has(clause, new) or rest & subject):
            return clause
    return None


def _wording_intent(
    message: Message,
    swap: Swap,
    subject: frozenset[str],
    edits: list[tuple[str, str]],
    only_values: bool,
    elsewhere: frozenset[str],
) -> Intent:
    if message.restructures or (message.polishes and not only_values):
        return Intent(False, "its message speaks only of reworking code")
    ours = f"{swap.old} {swap.new}".lower()
    quotes = [quote for clause in message.clauses for quote in clause.quotes]
    others = [f"{was} {now}" for was, now in edits if now != swap.line]
    if any(quote.lower() not in ours for quote in quotes):
        return Intent(False, "its message quotes another text")
    # Further down, a typo may be the reason for a change, and not the change.
    mends_a_typo = [clause.says(TYPO) for clause in message.announcing]
    if any(mends_a_typo) and (mends_a_typo[0] or _typo_intent(swap).meant):
        return _typo_intent(swap)
    told = message.words - REWORDS - TEXTS - CHANGES
    named = told & (subject | words(swap.new))
    for clause in message.announcing:
        of_a_text = clause.stems & TEXTS
        if not (_rewords(clause) or (of_a_text and (clause.stems & CHANGES or message.polishes))):
            continue
        may_rename_code = clause.stems & stems("rename call read") and not only_values and not of_a_text
        if may_rename_code or (clause.says(ASPECTS) and not _rewords(clause)):
            continue
        if any(len(told & words(other)) > len(named) for other in others):
            return Intent(False, "its message is about another text")
        # The kind alone will do, as in "Change the heading". A toast is one of few.
        sets_its_kind = clause.stems & SETS and clause.stems & TEXTS & _kind_of(swap)
        names_its_kind = only_values and sets_its_kind and not told & elsewhere
        if named or names_its_kind or (only_values and told & words(swap.change.path + swap.change.nearby)):
            return said(clause)
        if told and (told <= elsewhere or not _rewords(clause)):
            return Intent(False, "its message is about another text")
        if only_values:
            return Intent(None, "its message speaks of wording, but not of this text")
    for clause in message.announcing if only_values and len(edits) == 1 else ():
        if clause.says(CONTRAST) and message.words & (words(swap.line) | words(swap.old)):
            return said_of_its_only_edit(clause)
        if (
            clause.stems & SETS
            and _names_the_setting(clause, swap)
            and not clause.says(f"{CHORES}|{FIXES}|{ASPECTS}")
        ):
            return said_of_its_only_edit(clause)
        # All that the commit does is to write another sentence, and its subject speaks of that sentence.
        is_a_sentence = min(len(swap.old.split()), len(swap.new.split())) > 2
        is_about_it = (
            clause is message.clauses[0] and clause.words & words(f"{swap.old} {swap.new}") - WIDGETS
        )
        if (
            is_a_sentence
            and is_about_it
            and not (message.polishes or clause.says(f"{CHORES}|{FIXES}|{ASPECTS}"))
        ):
            return said_of_its_only_edit(clause)
    return UNANNOUNCED


def _kind_of(swap: Swap) -> frozenset[str]:
    """What the source shows the text to be: a heading, a label, a toast."""
    is_heading = re.search(r"<h[1-6]\b", swap.line)
    return words(swap.line.replace(swap.new, "")) | stems("heading headline title" if is_heading else "")


def _names_the_setting(clause: Clause, swap: Swap) -> bool:
    """As "Switch the currency to euro" does `CURRENCY = '€'`."""
    key = re.match(r"([^=:(<]*)[=:]", swap.line)
    named = words(key[1]) - stems("export") if key else frozenset()
    return len(named & clause.words) * 2 >= len(named) > 0


def _typo_intent(swap: Swap) -> Intent:
    from difflib import SequenceMatcher

    if SequenceMatcher(None, swap.old, swap.new).ratio() >= 0.85:
        return Intent(True, "corrects its spelling")
    return Intent(False, "its message promises only a spelling fix")
