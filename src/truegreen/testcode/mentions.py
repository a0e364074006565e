"""The names that an edit can affect, by the words of each definition. Maybe too many, never too few."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache

import msgspec
from tree_sitter import Node

from truegreen.testcode.project import SOURCES, Project
from truegreen.testcode.syntax import parse, text_of

_WORD = re.compile(r"[\w$]+")
_TYPES = ("comment", "type_alias_declaration", "interface_declaration")
_IMPORTS = ("import_statement", "import_from_statement")
# Fixtures and hooks that act on tests which never name them.
_UNASKED = re.compile(
    r"\bauto(?:use)?\b|\bname\s*=|^(?:page|context|browser\w*|request|storageState|base_?url|pytest\w+)$"
    r"|^(?:set_?[uU]p|tear_?[dD]own|__test__|collect_ignore)"
)


class _Definition(msgspec.Struct, frozen=True):
    names: frozenset[str]  # none if it could act in any way
    text: str


def words_in(source: str) -> set[str]:
    return set(_WORD.findall(source))


def affected_names(
    old: Project, new: Project, edited: Collection[str], shared: Collection[str]
) -> set[str] | None:
    """`shared` is the code that tests import. None if the edit may act on tests that name nothing of it."""
    if not all(path.endswith(SOURCES) for path in edited):
        return None
    known = {
        path: [set(_definitions(one.text(path), path)) for one in (old, new)]
        for path in {*edited, *shared}
        if path.endswith(SOURCES)
    }
    pending = [one for path in edited for one in known[path][0] ^ known[path][1]]
    rest = {one: words_in(one.text) for sides in known.values() for one in sides[0] & sides[1]}
    names: set[str] = set()
    while pending:
        if not all(one.names for one in pending):
            return None
        names |= {name for one in pending for name in one.names}
        pending = [one for one, words in rest.items() if not names.isdisjoint(words)]
        rest = {one: words for one, words in rest.items() if names.isdisjoint(words)}
    return names


@lru_cache(maxsize=1_024)
def _definitions(source: str, path: str) -> list[_Definition]:
    root = parse(source, path.rpartition(".")[2])
    return [one for node in root.named_children for one in _of_statement(node, path.endswith(".py"))]


def _of_statement(node: Node, is_python: bool) -> Iterator[_Definition]:
    text = text_of(node)
    inner = node.child_by_field_name("declaration") or node.child_by_field_name("definition") or node
    if inner.type in _TYPES:
        return
    if inner.type in _IMPORTS:
        # Each name apart, or one affected import would affect all beside it.
        clause, source = text.partition(" import ")[::-2] if is_python else text.rpartition("from")[::2]
        for name, alias in re.findall(
            r"([\w$*]+)(?:\s+as\s+([\w$]+))?", re.sub(r"\b(?:import|type)\b", "", clause)
        ):
            yield _Definition(frozenset({alias or name} - {"*"}), f"{name} {source.encode().hex()}")
        yield from [_Definition(frozenset(), text)] * (not clause.strip())
        return
    parts = [part for part in inner.named_children if part.type in ("variable_declarator", "assignment")] or [
        inner
    ]
    for part in parts:
        name = text_of(part.child_by_field_name("name") or part.child_by_field_name("left"))
        is_plain = _WORD.fullmatch(name) and not text.startswith("export default")
        is_unasked = is_python and (
            _UNASKED.search(name) or ("fixture" in text and _UNASKED.search(text.partition("def ")[0]))
        )
        yield from _with_fixtures(frozenset([name] if is_plain and not is_unasked else []), part, text)


def _with_fixtures(names: frozenset[str], declarator: Node, text: str) -> Iterator[_Definition]:
    """Each fixture of `base.extend({...})` is a definition of its own."""
    call = declarator.child_by_field_name("value")
    given = call.child_by_field_name("arguments") if call else None
    is_extension = (
        call and text_of(call.child_by_field_name("function")).endswith(".extend") and "expect" not in names
    )
    for entry in (
        given.named_children[0].named_children if is_extension and given and given.named_children else ()
    ):
        name = text_of(entry.child_by_field_name("key") or entry.child_by_field_name("name"))
        if _WORD.fullmatch(name) and not (_UNASKED.search(name) or _UNASKED.search(text_of(entry))):
            text = text.replace(text_of(entry), "", 1)
            yield _Definition(frozenset([name]), text_of(entry))
    yield _Definition(names, text)
