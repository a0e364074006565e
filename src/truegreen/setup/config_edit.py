"""The smallest edit that gives a Playwright config what it lacks, in the file's own style."""

import re

from tree_sitter import Node

from truegreen.setup.config_check import ON_FAILURE, REPORTERS
from truegreen.testcode import syntax
from truegreen.testcode.syntax import parts_of, text_of

_ENTRIES = {"json": "['json', { outputFile: 'results.json' }]", "html": "['html', { open: 'never' }]"}
_WRAPPERS = ("satisfies_expression", "as_expression", "parenthesized_expression")


def edited(source: str, suffix: str, lacks: list[str], reporters: list[str]) -> str:
    """As it was where the config is built in a way that we cannot edit. `reporters` are today's."""
    root = syntax.parse(source, suffix)
    config = _config_object(root) if not root.has_error else None
    if config is None:
        return source
    editor = _Editor(source, config)
    editor.recordings([name for name in ON_FAILURE if name in lacks])
    editor.reporters([name for name in REPORTERS if name in lacks], reporters)
    return editor.result()


def _config_object(root: Node) -> Node | None:
    declared = {
        text_of(node.child_by_field_name("name")): node.child_by_field_name("value")
        for node in syntax.walk(root)
        if node.type == "variable_declarator"
    }
    exports = (
        node.child_by_field_name("value" if node.type == "export_statement" else "right")
        for node in syntax.walk(root)
        if node.type == "export_statement" or text_of(node.child_by_field_name("left")) == "module.exports"
    )
    value = next(filter(None, exports), None)
    while value is not None and value.type != "object":
        given = value.child_by_field_name("arguments")
        if value.type in _WRAPPERS:
            value = parts_of(value)[0]
        else:
            value = next(reversed(parts_of(given)), None) if given else declared.pop(text_of(value), None)
    return value


def _field(record: Node, name: str) -> Node | None:
    """Its value, or the name itself in `{ use }`."""
    for part in reversed(parts_of(record)):
        if part.type == "pair" and text_of(part.child_by_field_name("key")).strip("'\"") == name:
            return part.child_by_field_name("value")
        if part.type == "shorthand_property_identifier" and text_of(part) == name:
            return part
    return None


class _Editor:
    def __init__(self, source: str, config: Node) -> None:
        self._raw, self._config = source.encode(), config
        self._quote = '"' if source.count('"') > source.count("'") else "'"
        self._line_end = "\r\n" if "\r\n" in source else "\n"
        self._edits: list[tuple[int, int, str]] = []
        self._new_fields: list[str] = []

    def result(self) -> str:
        self._append(self._config, self._new_fields)
        data = self._raw
        for start, end, text in sorted(self._edits, key=lambda edit: edit[:2])[::-1]:
            data = data[:start] + text.replace("\n", self._line_end).encode() + data[end:]
        return data.decode()

    def recordings(self, names: list[str]) -> None:
        fields = {name: self._quoted(f"{name}: '{ON_FAILURE[name][0]}'") for name in names}
        use = _field(self._config, "use")
        for pair in (node for node in syntax.walk(self._config) if node.type == "pair"):
            record = pair.child_by_field_name("value")
            if (
                text_of(pair.child_by_field_name("key")).strip("'\"") == "use"
                and record
                and record.type == "object"
            ):
                for name in names:
                    if value := _field(record, name):
                        self._set_mode(value, name)
        if use and use.type == "object":
            self._append(use, [text for name, text in fields.items() if not _field(use, name)])
        elif use and names:
            self._replace(use, "use", f"{{ ...{text_of(use)}, {', '.join(fields.values())} }}")
        elif names:
            # A new `use` would take the place of a spread one.
            spread = [
                f"{text_of(part)}.use"
                for part in parts_of(self._config)
                if re.fullmatch(r"\.\.\.\w+", text_of(part))
            ]
            self._new_fields.append(f"use: {{ {', '.join([*spread, *fields.values()])} }}")

    def _set_mode(self, value: Node, name: str) -> None:
        mode = (_field(value, "mode") if value.type == "object" else None) or value
        if text_of(mode).strip("'\"") not in ON_FAILURE[name]:
            self._replace(mode, name if mode is value else "mode", self._quoted(f"'{ON_FAILURE[name][0]}'"))

    def reporters(self, names: list[str], present: list[str]) -> None:
        given = _field(self._config, "reporter")
        if names and given:
            self._add_reporters(given, names)
        elif names and not present:
            entries = ", ".join(["['list']", *(_ENTRIES[name] for name in names)])
            self._new_fields.append(self._quoted(f"reporter: [{entries}]"))

    def _add_reporters(self, given: Node, names: list[str]) -> None:
        entries = [
            self._quoted(_ENTRIES[name])
            for name in names
            if not re.search(rf"(?:^|\[\s*)['\"]{name}['\"]", text_of(given))
        ]
        if given.type in _WRAPPERS:
            self._add_reporters(parts_of(given)[0], names)
        elif given.type == "ternary_expression":
            for side in parts_of(given)[1:]:
                self._add_reporters(side, names)
        elif given.type == "array":
            self._append(given, entries)
        elif entries:
            first = f"[{text_of(given)}]" if given.type == "string" else f"...{text_of(given)}"
            self._replace(given, "reporter", f"[{', '.join([first, *entries])}]")

    def _quoted(self, text: str) -> str:
        return text.replace("'", self._quote)

    def _replace(self, value: Node, name: str, text: str) -> None:
        is_short = value.type == "shorthand_property_identifier"
        self._edits.append((value.start_byte, value.end_byte, f"{name}: {text}" if is_short else text))

    def _append(self, container: Node, items: list[str]) -> None:
        if not items:
            return
        last, close = next(reversed(parts_of(container)), None), container.end_byte - 1
        if last is None:
            gap = " " * (container.type == "object")
            self._edits.append((container.start_byte + 1,) * 2 + (f"{gap}{', '.join(items)}{gap}",))
        elif last.end_point[0] == container.end_point[0]:
            self._edits.append((last.end_byte, last.end_byte, "".join(f", {item}" for item in items)))
        else:
            has_comma = any(
                child.type == "," and child.start_byte >= last.end_byte for child in container.children
            )
            line = self._raw[self._raw.rfind(b"\n", 0, last.start_byte) + 1 : last.start_byte].decode()
            indent = line[: len(line) - len(line.lstrip())]
            # After any comment, so that it stays with its own line.
            end = len(self._raw[:close].rstrip())
            added = ",".join(f"\n{indent}{item}" for item in items) + "," * has_comma
            self._edits += [(last.end_byte, last.end_byte, ",")] * (not has_comma) + [(end, end, added)]
