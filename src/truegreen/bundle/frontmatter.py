"""The YAML at the top of a SKILL.md."""

import json
import re
from collections import Counter
from typing import Any

import msgspec
import yaml

from truegreen.bundle.data import DataError, read_yaml

_FENCED = re.compile(r"(\s*)---[ \t]*\n((?s:.*?))(?<=\n)---[ \t]*(?:\n|\Z)")
# A value without quotes, with the lines that continue it.
_PLAIN_VALUE = re.compile(
    r"(?m)^(description|when_to_use|argument-hint|compatibility):[ \t]+(?![\"'|>&!])(\S.*(?:\n[ \t]+\S.*)*)"
)


class Frontmatter(msgspec.Struct, frozen=True):
    """With a `problem`, `values` holds what a lenient client would still read."""

    values: dict[Any, Any] = {}
    nodes: dict[str, tuple[int, yaml.Node]] = {}  # each key's line, and its value as written
    repeated: list[str] = []
    body_start: int = 0
    problem: str = ""
    problem_line: int = 1

    def word(self, key: str) -> str:
        value = self.values.get(key)
        return value.strip() if isinstance(value, str) else ""

    def line(self, key: str) -> int:
        return self.nodes[key][0] if key in self.nodes else 1

    def meta(self, key: str) -> str:
        """A value of `metadata` as it is written: YAML would make 1.1 of the version 1.10."""
        node = self.nodes.get("metadata", (0, None))[1]
        pairs = node.value if isinstance(node, yaml.MappingNode) else []
        return next((_written(value) for name, value in pairs if name.value == key), "")

    def written(self, key: str) -> str:
        return _written(self.nodes[key][1]) if key in self.nodes else ""

    @property
    def version(self) -> str:
        return self.meta("version") or self.written("version")

    def is_on(self, key: str) -> bool:
        return str(self.values.get(key)).lower() == "true"

    def tools(self, key: str) -> list[str]:
        value = self.values.get(key) or ""
        text = " ".join(map(str, value)) if isinstance(value, list) else str(value)
        return re.findall(r"[^\s,(]+(?:\([^)]*\))?", text)


def _written(node: yaml.Node) -> str:
    return str(node.value).strip() if isinstance(node, yaml.ScalarNode) else ""


def read_frontmatter(text: str) -> Frontmatter:
    fenced = _FENCED.match(text)
    if fenced is None:
        opened = text.lstrip().startswith("---")
        return Frontmatter(problem="is never closed by a line of ---" if opened else "is missing")
    first, source = fenced[1].count("\n") + 2, fenced[2]
    problem, line = "must start on the very first line" * bool(fenced[1]), 1
    try:
        values, node = read_yaml(source)
    except DataError as error:
        problem, line = str(error), first + error.line - 1
        try:
            values, node = read_yaml(quoted(source))
        except DataError:
            values = node = None
    if not (isinstance(values, dict) and isinstance(node, yaml.MappingNode)):
        return Frontmatter({}, {}, [], fenced.end(), problem or "is not a mapping of keys to values", line)
    keys = [str(key.value) for key, _ in node.value]
    nodes = {str(key.value): (first + key.start_mark.line, value) for key, value in node.value}
    repeated = sorted(key for key, count in Counter(keys).items() if count > 1)
    return Frontmatter(values, nodes, repeated, fenced.end(), problem, line)


def quoted(source: str, only_if_sure: bool = False) -> str:
    """With quotes around each text that YAML would refuse or cut short. It keeps its lines.

    A `#` with a space after it may be meant as a comment, so `only_if_sure` leaves such a text alone.
    """

    def quote(match: re.Match[str]) -> str:
        is_unsure = only_if_sure and re.search(r"\s#(?:\s|$)|\n\s*#|^[#{]", match[2])
        if is_unsure or not re.search(r":\s|:$|\s#|^[`@%*]|^\[.*\]\s*\S", match[2]):
            return match[0]
        rows = [json.dumps(row.rstrip(), ensure_ascii=False)[1:-1] for row in match[2].split("\n")]
        return '{}: "{}"'.format(match[1], "\n".join(rows))

    return _PLAIN_VALUE.sub(quote, source)
