"""Breaks long expressions as formatters do."""

import msgspec


class Group(msgspec.Struct, frozen=True):
    """Items in brackets: on one line, or each on its own."""

    start: str
    items: "list[Pieces]"
    end: str
    padding: str = ""


Pieces = list[str | Group]


def flat(pieces: Pieces) -> str:
    def group(one: Group) -> str:
        inner = ", ".join(map(flat, one.items))
        return one.start + (f"{one.padding}{inner}{one.padding}" if inner else "") + one.end

    return "".join(one if isinstance(one, str) else group(one) for one in pieces)


def laid_out(pieces: Pieces, margin: str, indent: str, width: int) -> list[str]:
    groups = [at for at, one in enumerate(pieces) if isinstance(one, Group) and one.items]
    if len(margin + flat(pieces)) <= width or not groups:
        return [margin + flat(pieces)]
    at = max(groups, key=lambda at: len(flat([pieces[at]])))
    group = pieces[at]
    assert isinstance(group, Group)
    inner = [line for item in group.items for line in laid_out([*item, ","], margin + indent, indent, width)]
    return [margin + flat(pieces[:at]) + group.start, *inner, margin + group.end + flat(pieces[at + 1 :])]
