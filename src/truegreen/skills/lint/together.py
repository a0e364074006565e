"""The rules over several skills: shared passages, descriptions that compete, and the size of the list."""

import math
import os
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import chain

from msgspec.structs import replace

from truegreen.bundle.folder import as_text
from truegreen.core import limits
from truegreen.core.evidence import Evidence
from truegreen.core.paths import shown_path
from truegreen.core.remarks import Remark, remark
from truegreen.core.text import counted
from truegreen.skills.clients import LIST_BUDGET
from truegreen.skills.lint import passages
from truegreen.skills.lint.catalogue import Kind
from truegreen.skills.lint.languages import stems
from truegreen.skills.lint.single import Linted
from truegreen.skills.remarks import place_in

_ALIKE = 0.8

Said = tuple[Linted, Remark]


def check_shared_passages(skills: list[Linted]) -> Iterator[Said]:
    """Copies of one skill, such as one for each client, are no duplicates."""
    firsts = {one.name: one for one in reversed(skills) if one.text}
    chosen = [one for one in skills if firsts.get(one.name) is one]
    texts = [one.text for one in chosen if one.text]
    by_skill: defaultdict[int, list[passages.Repeat]] = defaultdict(list)
    for repeat in passages.repeats(texts) if len(texts) > 1 else ():
        by_skill[repeat.text] += [repeat] * (repeat.earlier_text != repeat.text)

    @cache
    def place_of(number: int, index: int) -> Evidence:
        skill, text = chosen[number], texts[number]
        file = os.path.join(skill.root, text.path)
        with suppress(OSError), open(file, "rb") as opened:
            text = replace(text, whole=as_text(opened.read(limits.SKILL_MD_BYTES)))
        return place_in(file, skill.name, text.whole, passages.position_of(text, index))

    for number, many in by_skill.items():
        if many:
            longest = max(many, key=lambda repeat: repeat.size)
            message = (
                f"{chosen[number].name} shares {counted(len(many), 'passage')} with other skills; the "
                f"longest, of about {longest.size:,} characters, is in {chosen[longest.earlier_text].name} "
                "too. Keep it in one place."
            )
            places = place_of(number, longest.start), place_of(longest.earlier_text, longest.earlier_start)
            yield chosen[number], remark(Kind.DUPLICATED_PASSAGE, message, *places)


def check_listings(skills: list[Linted]) -> Iterator[Said]:
    """Skills compete where they share a folder."""
    by_folder: defaultdict[str, list[Linted]] = defaultdict(list)
    for one in skills:
        by_folder[os.path.dirname(one.root)] += [one] * bool(one.listing)
    for folder, listed in by_folder.items():
        yield from _check_overlap(listed) if len(listed) > 1 else ()
        size = sum(len(f"- {one.name}: {one.listing}\n") for one in listed)
        if size > LIST_BUDGET and (longest := max(listed, key=lambda one: len(one.listing))).described_at:
            message = (
                f"The {len(listed):,} skills in {shown_path(folder) or '.'} need {size:,} characters in the "
                f"model's list, which has room for about {LIST_BUDGET:,}. Installed together, some lose "
                "their descriptions. Shorten them, or make the rare ones manual."
            )
            yield longest, remark(Kind.LIST_OVER_BUDGET, message, longest.described_at)


def _check_overlap(skills: list[Linted]) -> Iterator[Said]:
    """Two from one template differ in what their names say, so a model can tell them apart."""
    words = [one.stems for one in skills]
    holders: defaultdict[str, list[int]] = defaultdict(list)
    for number, (one, own) in enumerate(zip(skills, words, strict=True)):
        shared = Counter(chain.from_iterable(map(holders.__getitem__, own)))
        for other, count in shared.most_common(3):
            rival = skills[other]
            likeness = count / math.sqrt(len(own) * len(words[other]))
            if likeness < _ALIKE or rival.name == one.name or not (one.described_at and rival.described_at):
                continue
            if _dwells_on_its_name(one, rival) or _dwells_on_its_name(rival, one):
                continue
            message = (
                f"The descriptions of {one.name} and {rival.name} share {likeness:.0%} of their words, so "
                "the model cannot tell which to load. Say what sets them apart, or merge them."
            )
            yield one, remark(Kind.OVERLAPPING_DESCRIPTIONS, message, one.described_at, rival.described_at)
            break
        for word in own:
            holders[word].append(number)


def _dwells_on_its_name(one: Linted, rival: Linted) -> bool:
    """By count, since the rival may name the same thing once, to say that it is not for it."""
    more = Counter(stems(one.listing)) - Counter(stems(rival.listing))
    return any(stem in more for stem in {*stems(one.name)} - {*stems(rival.name)})
