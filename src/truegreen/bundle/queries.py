"""Whether a SQL file is one read-only query with named parameters. It is read as tokens, in any dialect."""

import re
from collections.abc import Iterator
from itertools import pairwise

from truegreen.core import limits

_READING = ("select", "with", "values", "(")
_WRITING = frozenset(
    "insert update delete merge upsert replace drop alter create truncate grant revoke into attach "
    "vacuum".split()
)
_SIDE_EFFECTS = re.compile(
    r"load_extension|(?:write|read)file|load_file|nextval|setval|set_config|dblink\w*|lo_\w+|xp_cmdshell"
    r"|pg_(?:read_\w*file|ls_dir|terminate_backend|cancel_backend|reload_conf|advisory_\w+|sleep|notify)"
)
_UNNAMED = re.compile(r"\?\d*|%s|[$:]\d+")
_PASTED = re.compile(r"\$?\{\{? ?[A-Za-z_]\w* ?\}\}?")


def query_problems(sql: str) -> Iterator[tuple[str, int]]:
    """Each is a clause, and its position."""
    from sqlparse import lexer, tokens

    if len(sql) > limits.SKILL_QUERY_CHARACTERS:
        yield f"is longer than the limit of {limits.SKILL_QUERY_CHARACTERS:,} characters for a query", 0
        return
    words, at = [], 0
    for kind, value in lexer.tokenize(sql):  # type: ignore[no-untyped-call]
        if kind not in tokens.Comment and value.strip():
            words.append((kind, value.lower(), at))
        at += len(value)
    if not words:
        yield "holds no query", 0
    starts, is_first = True, True
    for (kind, word, at), (_, following, _) in pairwise([*words, (None, "", len(sql))]):
        if starts and word != ";":
            if word not in _READING:
                yield f"is not read-only: a statement starts with {word.upper()}", at
            elif not is_first:
                yield "holds more than one statement", at
            is_first = False
        elif kind in tokens.Keyword and word.split()[0] in _WRITING and following != "(":
            yield f"is not read-only: it has {word.upper()}", at
        elif following == "(" and _SIDE_EFFECTS.fullmatch(word):
            yield f"is not read-only: it calls {word}()", at
        # Before a string, `?` is PostgreSQL's operator for JSON keys.
        elif _UNNAMED.fullmatch(word) and kind in tokens.Name and not following.startswith(("'", "|", "&")):
            yield f"has the unnamed parameter {word}. Name it, as in :project_id", at
        elif pasted := _PASTED.match(sql, at) or (word.startswith("'") and _pasted_in(word)):
            yield f"pastes {pasted[0]} into its text. Use a named parameter, as in :project_id", at
        starts = word == ";"


def _pasted_in(string: str) -> re.Match[str] | None:
    """'{a}' after a cast or a JSON operator is an array, so single braces count only around a longer name."""
    found = _PASTED.search(string) or re.fullmatch(r"'%s'", string)
    return found if found and not re.fullmatch(r"\{\w{1,3}\}", found[0]) else None
