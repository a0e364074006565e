"""The intent rule: does a commit show that this very change was meant?

Each function weighs a message against a hunk, and answers with the clause that shows it.
"""

import re
from collections import Counter

import msgspec

from truegreen.core.text import one_line
from truegreen.diagnosis.changes.change import Change
from truegreen.diagnosis.changes.literals import Swap, differing_numbers
from truegreen.diagnosis.changes.message import Clause, Message, read_message
from truegreen.diagnosis.changes.words import all_words, numbers, occurrences, same_amount, stem, stems, words

_BROKEN = r"\bNaN\b|\bundefined\b|\bnull\b|\bNone\b|\[object |Invalid Date|Infinity|\{\{|\$\{|\{\w+\}|%[sd]\b|^[a-z]\w+(?:\.[a-z]\w+)+$|^[a-z]+(?:_[a-z]+)+$"
_REWORDS = stems(
    """reword rephrase wording phrasing relabel rename retitle rebrand call say read sound tone friendlier friendly
    clearer clarify shorter shorten soften warmer terminology capitalise uppercase lowercase case casing translate
    suggest explain tell mention spell punctuation abbreviate"""
)
_TEXTS = stems("copy microcopy text label message title heading headline caption placeholder hint greeting tagline name")
_CHANGES = stems("change update set switch adjust revise new now instead improve replace make use show correct become")
_RAISES = stems("raise increase bump double twice triple more longer higher larger bigger extend up lift grow")
_LOWERS = stems("lower reduce decrease cut halve fewer less shorter shorten smaller cheaper down drop shrink")
_TYPO = r"\btypos?\b|\bspelling\b|\bmisspel|\bgrammar"
_REMOVES = (
    r"\b(?:remov(?:e[sd]?|ing|al of)|drop(?:s|ped|ping)?|delet(?:e[sd]?|ing)|retir(?:e[sd]?|ing)|sunset|discontinue[sd]?"
    r"|withdraw|kill|ditch|scrap|axe|disable[sd]?|hide|(?:turn|switch) off|take (?:out|down|away)|rip out|get rid of|end"
    r"|(?:stop|no longer) (?:show|list|offer|display|render|support|advertis|allow|expos|ask)\w*|do(?: not|n't) (?:show|offer|display|render|allow))\b(.*)"
)
_REMOVED = r"(.*)\b(?:is|are|was|were|has been|have been) (?:now )?(?:removed|dropped|retired|gone|discontinued|no longer \w+)"
_WASTE = r"\b(?:unused|dead|duplicated|duplicates|redundant|leftovers?|stale|obsolete|unnecessary|unneeded|unreachable|stray|extra|empty|debug\w*|commented|wrappers?|code|css|styles?|imports?|markup)\b"
_WIDGETS = stems(
    "button link menu field feature form option section banner support widget page box panel control action ui "
    "dropdown toggle entirely completely old legacy all tab bar row column item element view user"
)
_GATES = (
    r"\b(?:requir\w+|mandatory|must|ha(?:s|ve) to|needs? to|ask(?:s|ing)?|prompts?|confirm\w*|until|only after"
    r"|(?:two|2|extra|new|second|review|separate|multi)[- ]step|step (?:before|to|in|between)|behind|wizard)\b"
)
_CONTRAST = r"\b(?:instead|rather than|no longer|from now on|now|used to|previously|by default|switch(?:es)? (?:\w+ )*to)\b"
_POSITIONS = r"\b(?:first|last|top|bottom|newest|oldest|alphabetical\w*|ascending|descending|reverse\w*|by default|default (?:sort|order)\w*)\b"
_RESTYLES = r"\b(?:redesign|restyle|rebrand|new (?:look|design|theme|palette|colou?rs?)|recolou?r|darker|lighter|bigger|larger|smaller|bolder|stripe)"
_DENIES = r"\bno longer\b|^(?:do not|don't|stop|never)\b|\bany ?more\b"
_DENIALS = stems("longer don stop never any more anymore")
_DESTINATIONS = r"\b(?:redirect\w*|take|land\w*|send|go(?:es)?|open|return|route|url|path|move|straight)\b"


class Intent(msgspec.Struct, frozen=True):
    """`meant` is None where the message could be read either way."""

    meant: bool | None
    reason: str
    spelled_out: bool = False  # the message has the new value itself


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
    only_values = all(len(c.settings) == len(c.old) == len(c.new) or c.risk < 0.2 for c in (swap.change, *beside))
    label = _label_words(swap)
    if re.fullmatch(r"[\d.e+-]*", swap.old + swap.new) or _without_numbers(swap.old) == _without_numbers(swap.new):
        return _number_intent(message, swap, label, old, new, about, only_values and len(edits) == 1)
    if clause := _spelling_out(message, swap.old or old, swap.new or new, new, label | about):
        return Intent(True, f"says “{clause.text}”", spelled_out=True)
    if only_values and len(edits) == 1 and not message.polishes:
        context = label | about | words(swap.change.nearby)
        for clause in message.announcing:
            if swap.new.startswith("/") and clause.says(_DESTINATIONS) and clause.words & context:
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
        quoted = [quote for quote in clause.quotes if quote.strip(".!…").lower() in (t.strip(".!…").lower() for t in (new, shown))]
        if quoted or ((_has(clause, new) or _has(clause, shown)) and _has(clause, old) and came):
            return clause
        if clause.restructures or not came or not came <= said:
            continue
        both_named = bool(went) and went <= said and clause.says(r"\b(?:instead|rather|to|not|with|for|now)\b|->|→")
        if both_named or any(all_words(quote) >= came and all_words(quote) <= all_words(shown) for quote in clause.quotes):
            return clause
        rewords = clause.stems & _REWORDS or (clause.stems & _CHANGES and (clause.words - came) & (subject | _TEXTS))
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
    if any(clause.says(_TYPO) for clause in message.announcing):
        return _typo_intent(swap)
    told = message.words - _REWORDS - _TEXTS - _CHANGES
    named = told & (subject | words(swap.new))
    for clause in message.announcing:
        wording = clause.stems & _REWORDS or (clause.stems & _TEXTS and (clause.stems & _CHANGES or message.polishes))
        if not wording or (clause.stems & stems("rename call read") and not only_values and not clause.stems & _TEXTS):
            continue
        if any(len(told & words(other)) > len(named) for other in others):
            return Intent(False, "its message is about another text")
        if named or (only_values and told & words(swap.change.path + swap.change.nearby)):
            return Intent(True, f"says “{clause.text}”")
        if only_values:
            return Intent(None, "its message speaks of wording, but not of this text")
    for clause in message.announcing if only_values and len(edits) == 1 else ():
        if clause.says(_CONTRAST) and message.words & (words(swap.line) | words(swap.old)):
            return Intent(True, f"changes nothing else, and says “{clause.text}”")
    return Intent(False, "its message does not announce it")


def _typo_intent(swap: Swap) -> Intent:
    from difflib import SequenceMatcher

    if SequenceMatcher(None, swap.old, swap.new).ratio() >= 0.85:
        return Intent(True, "corrects its spelling")
    return Intent(False, "its message promises only a spelling fix")


def _number_intent(
    message: Message, swap: Swap, label: frozenset[str], old: str, new: str, about: frozenset[str], alone: bool
) -> Intent:
    was, now = differing_numbers(swap.old, swap.new)
    shown_was, shown_now = differing_numbers(old, new)
    was, now = was or shown_was, now or shown_now
    for clause in message.clauses:
        of_time = clause.says(r"\b(?:seconds?|minutes?|hours?|days?|weeks?)\b|\d ?(?:s|ms|min|h)\b")
        has_new = any(same_amount(said, value, of_time) for said in clause.numbers for value in now + shown_now)
        has_old = any(same_amount(said, value, of_time) for said in clause.numbers for value in was + shown_was)
        on_subject = (clause.words | message.clauses[0].words) & (label | about)
        # No message has a number such as 13.95 by chance.
        exact = not clause.restructures and any(said in now and said != int(said) or said >= 10 and any(same_amount(said, v) for v in now) and clause.stems & (_RAISES | _LOWERS) for said in clause.numbers)
        if has_new and (has_old or exact or (on_subject and (not clause.restructures or clause.stems & (_RAISES | _LOWERS)))):
            return Intent(True, f"says “{clause.text}”", spelled_out=True)
    if message.restructures or message.polishes or not was or not now:
        return Intent(False, "its message does not announce it")
    on_subject_clauses = [clause for clause in message.announcing if clause.words & label]
    for clause in on_subject_clauses:
        if stated := [n for n in numbers(clause.text) if not any(same_amount(n, value) for value in was + shown_was)]:
            if any(_is_step(n, was[0], now[0]) for n in stated):
                return Intent(True, f"says “{clause.text}”", spelled_out=True)
            return Intent(False, f"its message says {stated[-1]:g}")
    ratio = now[0] / was[0] if was[0] else 0
    if any(abs(ratio - slip) < 1e-9 for slip in (10, 100, 0.1, 0.01)):
        return Intent(False, "it looks like a slipped decimal point")
    for clause in on_subject_clauses:
        up, down = clause.stems & _RAISES, clause.stems & _LOWERS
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


def announces_removal(message: str) -> bool:
    return any(clause.says(_REMOVES) or clause.says(_REMOVED) for clause in read_message(message).clauses)


def removal_intent(change: Change, beside: list[Change], element: frozenset[str], about: frozenset[str], on_page: frozenset[str] = frozenset()) -> Intent:
    """`element` is what the locator and the removed markup call the thing; `about` adds the test's title.

    `on_page` are the words of what is still there, which the message cannot claim to have removed.
    """
    message = read_message(change.commit.message)
    markup = [line for other in (change, *beside) for line in other.old if re.search(r"<\w|createElement", line)]
    elsewhere = words(" ".join(markup)) & words(" ".join(token for other in (change, *beside) for token in other.lost))
    for clause in message.clauses:
        found = re.search(_REMOVED, clause.text, re.I) or re.search(_REMOVES, clause.text, re.I)
        if not found:
            continue
        for phrase in re.split(r",| and ", re.split(r"(?i) (?:from|on|in|at|under|except|unless|until|while|behind|for|when|that|which|so|since|because|now|to|of) |[(:]", found[1])[0]):
            named = [w for w in map(stem, re.findall(r"[^\W\d_]+", phrase)) if w in words(phrase) and w not in _WIDGETS]
            if not named or (re.search(_WASTE, phrase, re.I) and not words(phrase) - _WIDGETS <= element):
                continue
            # The last noun names the thing. If other removed markup has it, that markup is what was meant.
            head_fits = named[-1] in element or (named[-1] in about and named[-1] not in elsewhere | on_page)
            nothing_else = bool(on_page) and not on_page.intersection(named) and clause is message.clauses[0] and all(
                element & words(other.old_text) for other in (change, *beside) if not other.is_style and other.risk > 0.3
            )
            paraphrased = named[-1] not in elsewhere and (len(about.intersection(named)) * 2 >= len(named) or nothing_else)
            own_place = about | element | words(f"{change.path} {change.old_text} {' '.join(change.scopes)}")
            if set(named[:-1]) & on_page - own_place:
                # "The footer note" is not every note.
                continue
            if head_fits or (paraphrased and not message.restructures):
                return Intent(True, f"says “{clause.text}”", spelled_out=named[-1] in element)
    return Intent(False, "its message does not announce that")


def switch_intent(change: Change, beside: list[Change], about: frozenset[str]) -> Intent:
    """The commit only turns off a flag, which both the message and the test name."""
    message = read_message(change.commit.message)
    flag = words(change.new_text) - _WIDGETS
    if not beside and len(change.settings) == len(change.new) == 1 and flag & about and flag & message.words:
        for clause in message.announcing:
            if (clause.says(_REMOVES) or clause.says(_DENIES)) and not clause.says(_WASTE):
                return Intent(True, f"turns it off, and says “{clause.text}”")
    return Intent(False, "")


def step_intent(change: Change, control: frozenset[str], about: frozenset[str]) -> Intent:
    """Was a new step put in the user's way on purpose? `control` is what the new step's text is about."""
    for clause in read_message(change.commit.message).announcing:
        if clause.says(_GATES) and clause.words & (control | about):
            return Intent(True, f"says “{clause.text}”")
    return Intent(False, "its message does not announce a new step")


def addition_intent(change: Change, element: frozenset[str]) -> Intent:
    """Does the message announce the element that the hunk adds?"""
    message = read_message(change.commit.message)
    for clause in message.announcing:
        if clause.words & element - _WIDGETS:
            return Intent(True, f"says “{clause.text}”")
    return Intent(False, "its message does not announce it")


def behaviour_intent(change: Change, old: str, new: str, about: frozenset[str], is_address: bool) -> Intent:
    """For a value that logic produced: the message must foretell the difference that the test saw."""
    if not new.strip() or looks_broken(new):
        return Intent(False, "")
    came = words(new) - words(old)
    reordered = old != new and Counter(re.findall(r"\w+", old)) == Counter(re.findall(r"\w+", new))
    code = words(change.old_text + change.new_text)
    message = read_message(change.commit.message)
    _, now = differing_numbers(old, new)
    for clause in () if message.polishes else message.announcing:
        sorts = re.search(r"(?i)sort|order_?by|revers|unshift|prepend|compar", change.new_text + " ".join(change.scopes))
        if (
            (sorts and clause.says(_POSITIONS) and (reordered or clause.says(_CONTRAST)) and not clause.says(r"^fix"))
            or (is_address and came and came <= clause.words and clause.says(_DESTINATIONS))
            or (new.strip() in clause.quotes)
            or (any(n > 4 and n in clause.numbers for n in now) and clause.words & about)
            or (came and came <= clause.words and clause.words & about - came and clause.stems & (_CHANGES | _REWORDS | stems("add include")))
            or (clause.says(r"\b(?:instead of|rather than)\b") and clause.words & about and len(clause.words & code) > 1 and not clause.says(r"^(?:use|call|pass|store|compute|return|read|load)\b"))
        ):
            return Intent(True, f"says “{clause.text}”")
    return Intent(False, "")


def setting_intent(change: Change, beside: list[Change], element: frozenset[str]) -> Intent:
    """The commit does nothing but alter a setting of the very thing that the test reads, and speaks of that thing."""
    message = read_message(change.commit.message)
    alone = not beside and len(change.settings) == len(change.old) == len(change.new) == 1
    named = element & words(re.sub(r"([\"'`]).*\1|>.*<", "", change.new_text))
    for clause in message.announcing if alone and named and not message.polishes else ():
        if clause.words & named and not message.clauses[0].says(r"^fix") and not numbers(clause.text):
            return Intent(True, f"changes nothing else, and says “{message.clauses[0].text}”")
    return Intent(False, "")


def ending_intent(change: Change, title: frozenset[str]) -> Intent:
    """The message denies what the test's title asserts: "Don't close the dialog on Escape"."""
    for clause in read_message(change.commit.message).announcing:
        denied = clause.words - _DENIALS
        if clause.says(_DENIES) and len(denied & title) >= max(2, 0.6 * len(denied)):
            return Intent(True, f"says “{clause.text}”")
    return Intent(False, "")


def looks_intent(change: Change, about: frozenset[str]) -> Intent:
    """For a changed screenshot: the message must announce a new look for the thing pictured."""
    for clause in read_message(change.commit.message).announcing:
        if clause.says(_RESTYLES) and clause.words & about and not clause.says(r"^fix"):
            return Intent(True, f"says “{clause.text}”")
    return Intent(False, "")
