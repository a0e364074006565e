"""The ways to write one suite. No choice here changes what the suite proves."""

from dataclasses import dataclass, fields, replace
from zlib import crc32

from hypothesis import strategies as st


@dataclass(frozen=True, repr=False)
class Style:
    """The defaults are the plainest style. A tuple holds the choices that one suite mixes."""

    quote: str = '"'
    comments: bool = False
    wrapped: bool = False
    names: str = "plain"
    order: int = 0
    files: tuple[str, ...] = ("orders",)
    grouped: bool = False
    values: tuple[str, ...] = ("inline",)
    locators: tuple[str, ...] = ("inline",)
    steps: tuple[str, ...] = ("inline",)
    helper_length: int = 2
    helper_arguments: bool = False
    set_up: str = "inline"
    tables: str = "apart"
    split: str = "whole"

    def __repr__(self):
        chosen = [field.name for field in fields(self) if getattr(self, field.name) != field.default]
        return f"Style({', '.join(f'{name}={getattr(self, name)!r}' for name in chosen)})"


def pick(choices, key):
    """The same choice for the same key in every process, which `hash` would not give."""
    return choices[crc32(repr(key).encode()) % len(choices)]


def _one(*choices):
    return st.sampled_from(choices)


def _mix(*choices):
    return st.lists(_one(*choices), min_size=1, max_size=2, unique=True).map(tuple)


styles = st.builds(
    Style,
    quote=_one('"', "'"),
    comments=st.booleans(),
    wrapped=st.booleans(),
    names=_one("plain", "other", "by position"),
    order=st.integers(0, 3),
    files=_mix("orders", "billing", "account"),
    grouped=st.booleans(),
    values=_mix("inline", "variable", "constant", "imported", "json"),
    locators=_mix("inline", "variable", "field", "getter"),
    steps=_mix("inline", "function", "imported", "method"),
    helper_length=_one(2, 1, 4),
    helper_arguments=st.booleans(),
    set_up=_one("inline", "helper", "hook", "fixture"),
    tables=_one("apart", "tuples", "records"),
    split=_one("whole", "visits", "checks"),
)


def _one_way_to_split(pair):
    """From one kind of split to the other, a test gains or loses a visit that it does not check itself.

    Its later checks may rest on that visit, so the rewrite need not keep the meaning.
    """
    old, new = pair
    return (old, replace(new, split="whole")) if {old.split, new.split} == {"visits", "checks"} else pair


rewrites = st.tuples(styles, styles).map(_one_way_to_split)
