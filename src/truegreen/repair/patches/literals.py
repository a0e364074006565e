"""Changes a part of a value in the literal that it comes from, and nothing else."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import islice, pairwise, product

from tree_sitter import Node

from truegreen.repair.sources import Edit, Sources, literals_in
from truegreen.testcode.syntax import text_of
from truegreen.testcode.terms import Site, Term, spelled

Swap = tuple[str, str]
_TOKEN = re.compile(r"\d+(?:[.,]\d+)*(?!\w)|\w+(?:-\w+)*|\s+|.", re.DOTALL)
_LITERALS = ("string", "template_string", "regex", "number", "integer", "float")
_MOST_WAYS = 12


def swaps_between(old: str, new: str, whole: bool = False) -> list[Swap]:
    """The runs of words that differ, or with `whole` one run from the first to the last of them."""
    a, b = _TOKEN.findall(old), _TOKEN.findall(new)
    spans: list[tuple[int, int, int, int]] = []
    for tag, start, end, other_start, other_end in SequenceMatcher(None, a, b, False).get_opcodes():
        if tag == "equal":
            continue
        # What only comes or goes, or is no word, is found by the word beside it.
        while not re.search(r"\w", "".join(a[start:end])) and (start or end < len(a)):
            grows_left = bool(start and other_start)
            start, other_start = start - grows_left, other_start - grows_left
            end, other_end = end + (not grows_left), other_end + (not grows_left)
        if spans and (whole or not "".join(a[spans[-1][1] : start]).strip()):
            start, _, other_start, _ = spans.pop()
        spans.append((start, end, other_start, other_end))
    return [("".join(a[i:j]), "".join(b[k:m])) for i, j, k, m in spans]


def rebased(part: str, old: str, new: str) -> str:
    """What became of a part of a text, when the text changed."""
    if part.strip().lower() == old.strip().lower():
        return new
    for was, now in swaps_between(old, new):
        if part.lower() in was.lower():
            return now
        part = re.sub(
            _bounded(re.escape(was), was), now.replace("\\", r"\\"), part, count=1, flags=re.IGNORECASE
        )
    return part


def ways_to_swap(sources: Sources, value: Term, swaps: list[Swap]) -> Iterator[tuple[Edit, ...]]:
    """A word may stand in several places, so the caller checks what each way comes to."""
    literals = literals_in(value)

    def places(old: str, new: str) -> list[Edit]:
        return list(dict.fromkeys(edit for one in literals for edit in _edits(sources, one, old, new)))

    options = [places(*swap) or places(*_without_the_same_ending(*swap)) for swap in swaps]
    for edits in islice(product(*options), _MOST_WAYS) if swaps else ():
        ordered = sorted(edits, key=lambda edit: (edit.path, edit.start))
        if all(a.path != b.path or a.end <= b.start for a, b in pairwise(ordered)):
            yield edits


def _without_the_same_ending(old: str, new: str) -> Swap:
    """Of row-7 and line-7, a template may hold only `row-`."""
    a, b = (re.split(r"(?<=[-_])", text) for text in (old, new))
    while len(a) > 1 < len(b) and a[-1] == b[-1]:
        a, b = a[:-1], b[:-1]
    return "".join(a), "".join(b)


def _bounded(pattern: str, text: str) -> str:
    before = (
        r"(?<![^\W_])(?<!\w-)(?<!\d[.,])"
        if text[:1].isdigit()
        else r"(?:(?<![\w-])|(?<=\\[a-z]))" * text[:1].isalnum()
    )
    return before + pattern + r"(?![\w-]|[.,]\d)" * text[-1:].isalnum()


def _edits(sources: Sources, literal: Term, old: str, new: str) -> Iterator[Edit]:
    site, is_pattern = literal.site or Site("", 0), literal.op == "pattern"
    written = literal.value[0] if is_pattern else spelled(literal.value)
    if type(literal.value) is int and re.fullmatch(r"\d+\.\d\d \d+\.\d\d", f"{old} {new}"):  # kept in cents
        old, new = (str(int(one.replace(".", ""))) for one in (old, new))
    if type(literal.value) is float and re.fullmatch(r"[\d.]+", old) and _is_number(old, literal.value):
        old = written = next(
            (text_of(n) for n in sources.nodes_at(site) if _is_number(text_of(n), literal.value)), old
        )
    loose = "".join(
        r"\s+" if one.isspace() else one if one.isalnum() else rf"\\*{re.escape(one)}"
        for one in re.sub(r"\s+", " ", old)
    )
    pattern = re.compile(_bounded(re.sub(r"\\\\\*[\"']", r"\\\\*[\"']", loose), old))
    if not pattern.search(written):
        return
    if not site.line:
        yield from _in_data(sources, site.path, pattern, written, new)
        return
    nodes = [node for node in sources.nodes_at(site) if node.type in _LITERALS]
    for node in sorted(nodes, key=lambda node: written not in text_of(node)):
        text = text_of(node)
        for found in pattern.finditer(text):
            start, end = (node.start_byte + len(text[:at].encode()) for at in found.span())
            if (escaped := _escaped(new, node, is_pattern)) is not None:
                yield Edit(site.path, start, end, escaped)


def _is_number(text: str, value: float) -> bool:
    return bool(re.fullmatch(r"\d+(?:\.\d+)?", text)) and float(text) == value


def _in_data(sources: Sources, path: str, pattern: re.Pattern[str], whole: str, new: str) -> Iterator[Edit]:
    text = sources.raw(path).decode(errors="surrogateescape")
    new = new.replace("\\", "\\\\").replace('"', '\\"') if path.endswith(".json") else new
    found = sorted(
        pattern.finditer(text),
        key=lambda one: whole not in text[max(one.start() - len(whole), 0) : one.end() + len(whole)],
    )
    for one in found:
        start, end = (len(text[:at].encode(errors="surrogateescape")) for at in one.span())
        yield Edit(path, start, end, new)


def _escaped(text: str, literal: Node, is_pattern: bool) -> str | None:
    """So that the page's text stays text in the test's source. None where this literal cannot hold it."""
    source = text_of(literal)
    if literal.type not in ("string", "template_string", "regex"):
        return text if re.fullmatch(r"-?\d+(?:\.\d+)?", text) else None
    if is_pattern:
        text = re.sub(r"[\\^$.*+?()\[\]{}|]", r"\\\g<0>", text)
    if literal.type == "regex":
        return None if "\n" in text else text.replace("/", r"\/")
    prefix, quote = re.split(r"[\"'`]", source, maxsplit=1)[0].lower(), source[-1]
    if "r" in prefix:
        return (
            None
            if quote in text or "\n" in text or ("\\" in text and not is_pattern)
            else _braced(text, prefix)
        )
    text = text.replace("\\", "\\\\").replace(quote, f"\\{quote}").replace("\n", r"\n").replace("\r", r"\r")
    return text.replace("${", r"\${") if quote == "`" else _braced(text, prefix)


def _braced(text: str, prefix: str) -> str:
    return text.replace("{", "{{").replace("}", "}}") if "f" in prefix else text
