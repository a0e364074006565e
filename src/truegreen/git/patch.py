"""A unified diff as small hunks, each with the code around it."""

import codecs
import re

import msgspec

CONTEXT_LINES = 25
_JOINED_GAP = 2  # changes this close are one edit
_MINIFIED_LINE = 1_000
_MOST_PIECES = 4_000


class Hunk(msgspec.Struct, frozen=True):
    path: str
    line: int  # where it starts in the new file
    lines: tuple[str, ...]  # each with its sign: -, + or a space
    above: tuple[str, ...] = ()
    below: tuple[str, ...] = ()
    heading: str = ""  # git's guess at the enclosing function
    status: str = "modified"  # of the file: added, deleted, renamed or binary otherwise
    old_path: str = ""

    @property
    def removed(self) -> list[str]:
        return [line[1:] for line in self.lines if line[0] == "-"]

    @property
    def added(self) -> list[str]:
        return [line[1:] for line in self.lines if line[0] == "+"]

    @property
    def last_line(self) -> int:
        return self.line + sum(line[0] != "-" for line in self.lines)


def parse_patch(patch: str) -> list[Hunk]:
    hunks: list[Hunk] = []
    # A diff may be cut off anywhere, and half a header line names the wrong file.
    whole, _, last = patch.rpartition("\n")
    if last[:1] not in ("-", "+", " ") or last.startswith(("---", "+++")):
        patch = whole + "\n"
    for section in re.split(r"(?m)^diff --git ", patch)[1:]:
        header, *bodies = re.split(r"(?m)^@@ -\d+(?:,\d+)? \+(\d+)(?:,\d+)? @@(.*)\n", section)
        file = _file(header)
        if not bodies and file.status != "modified":
            hunks.append(file)
        for start, heading, body in zip(bodies[::3], bodies[1::3], bodies[2::3], strict=True):
            lines = [line.removesuffix("\r") for line in body.split("\n") if line[:1] in ("-", "+", " ")]
            hunks += _split(msgspec.structs.replace(file, heading=heading.strip()), max(int(start), 1), lines)
    return hunks


def _unquoted(path: str) -> str:
    path = path.rstrip("\t\r")
    if path.startswith('"'):
        return codecs.decode(path[1:-1].encode(), "unicode_escape").encode("latin-1").decode(errors="replace")
    return path


def _file(header: str) -> Hunk:
    fields = dict(re.findall(r"(?m)^(---|\+\+\+|rename from|rename to) (.*)$", header))
    old = (
        _unquoted(fields["rename from"]) if "rename from" in fields else _unquoted(fields.get("---", ""))[2:]
    )
    new = _unquoted(fields["rename to"]) if "rename to" in fields else _unquoted(fields.get("+++", ""))[2:]
    if "+++" not in fields and "rename to" not in fields:
        # With no text changed, only the first line has the name: twice, with prefixes.
        names = header.partition("\n")[0]
        old = new = _unquoted(names[len(names) // 2 + 1 :])[2:]
    if "\ndeleted file" in header:
        return Hunk(old, 1, (), status="deleted")
    if "\nnew file" in header:
        return Hunk(new, 1, (), status="added")
    if "rename to" in fields:
        return Hunk(new, 1, (), status="renamed", old_path=old)
    return Hunk(new, 1, (), status="binary" if "\nBinary files" in header else "modified")


def _split(file: Hunk, start: int, lines: list[str]) -> list[Hunk]:
    minified = any(len(line) > _MINIFIED_LINE for line in lines if line[0] != " ")
    if minified:
        start += next(index for index, line in enumerate(lines) if line[0] != " ")
        lines = _in_pieces(lines)
    runs: list[list[int]] = []
    for index, line in enumerate(lines):
        if line[0] == " ":
            continue
        if runs and index - runs[-1][1] <= _JOINED_GAP:
            runs[-1][1] = index + 1
        else:
            runs.append([index, index + 1])

    def kept(part: list[str]) -> tuple[str, ...]:
        return tuple(line[1:_MINIFIED_LINE] for line in part if line[0] != "-")

    hunks = []
    number, position = start, 0
    for first, end in runs:
        number += 0 if minified else sum(line[0] != "-" for line in lines[position:first])
        position = first
        above, below = (
            kept(lines[max(first - 2 * CONTEXT_LINES, 0) : first]),
            kept(lines[end : end + CONTEXT_LINES]),
        )
        hunks.append(
            msgspec.structs.replace(
                file, line=number, lines=tuple(lines[first:end]), above=above, below=below
            )
        )
    return hunks


def _in_pieces(lines: list[str]) -> list[str]:
    """A bundle changes as one huge line. Cut it into statements, and compare those."""
    from difflib import SequenceMatcher

    def pieces(sign: str) -> list[str]:
        text = "\n".join(line[1:] for line in lines if line[0] == sign)
        return [piece[:_MINIFIED_LINE] for piece in re.findall(r"[^;{}\n]+[;{}]*", text)]

    old, new = pieces("-"), pieces("+")
    shortest = min(len(old), len(new))
    head = next((i for i in range(shortest) if old[i] != new[i]), shortest)
    tail = next((i for i in range(shortest - head) if old[-1 - i] != new[-1 - i]), shortest - head)
    head, tail = max(head - CONTEXT_LINES, 0), max(tail - CONTEXT_LINES, 0)
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    if len(old) + len(new) > _MOST_PIECES:
        in_old, in_new = set(old), set(new)
        changed = [f"-{p}" for p in old if p not in in_new][:_MOST_PIECES]
        return changed + [f"+{p}" for p in new if p not in in_old][:_MOST_PIECES]
    compared: list[str] = []
    for operation, old_from, old_to, new_from, new_to in SequenceMatcher(None, old, new).get_opcodes():
        if operation == "equal":
            compared += [f" {piece}" for piece in new[new_from:new_to]]
        else:
            compared += [f"-{piece}" for piece in old[old_from:old_to]] + [
                f"+{p}" for p in new[new_from:new_to]
            ]
    return compared
