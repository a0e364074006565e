"""A rule before it has its id, and the surroundings that it is judged in."""

import msgspec

from truegreen.review.requirements.blocks import Place
from truegreen.review.requirements.headings import Stance


class Scope(msgspec.Struct, frozen=True):
    stance: Stance = Stance.OPEN
    section: tuple[str, ...] = ()
    under: tuple[str, ...] = ()
    context: tuple[str, ...] = ()
    signs_needed: int = 1  # for a sentence of prose that has no word of obligation
    is_on_cover: bool = False  # before the first section
    is_opening: bool = True  # before the first rule
    has_ids: bool = False  # the document numbers its rules

    def within(self, stance: Stance | None) -> "Scope":
        if stance is None or self.stance in (Stance.NONE, Stance.WITHDRAWN):
            return self
        return msgspec.structs.replace(self, stance=stance)

    def beneath(self, *names: str) -> "Scope":
        return msgspec.structs.replace(self, under=(*self.under, *filter(None, names)))

    def after(self, *lead_ins: str) -> "Scope":
        return msgspec.structs.replace(self, context=(*self.context, *filter(None, lead_ins)))


class Found(msgspec.Struct):
    text: str
    place: Place
    scope: Scope
    id: str = ""
    is_withdrawn: bool = False
    is_cited: bool = False  # its id follows it in brackets, which is also how one rule cites another
