"""What Word keeps apart from a paragraph's text: inherited formatting and automatic numbers."""

from collections.abc import Iterator
from functools import cache

from truegreen.review.files.markup import Element

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_LEVELS = 9
_HAN_DIGITS = "零一二三四五六七八九"
_ROMAN = ((100, "c"), (90, "xc"), (50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"))


def value_of(element: Element | None, path: str, attribute: str = "val") -> str | None:
    """None where it is not set. A switch that is there without a value is on."""
    found = None if element is None else element.find("/".join(W + step for step in path.split("/")))
    return None if found is None else found.get(W + attribute, "1" if attribute == "val" else None)


def number_in(value: str | None, default: int) -> int:
    return int(value) if value and value.isdecimal() and len(value) < 7 else default


class Styles:
    def __init__(self, styles: Element | None) -> None:
        defined = () if styles is None else styles.iter(f"{W}style")
        self._by_id = {style.get(f"{W}styleId"): style for style in defined}
        self.inherited = cache(self._inherited)

    def _chain(self, style_id: str | None) -> Iterator[Element]:
        seen = set()
        while style_id not in seen and (style := self._by_id.get(style_id)) is not None:
            seen.add(style_id)
            yield style
            style_id = value_of(style, "basedOn")

    def _inherited(self, style_id: str | None, path: str, attribute: str = "val") -> str | None:
        values = (value_of(style, path, attribute) for style in self._chain(style_id))
        return next((value for value in values if value is not None), None)

    def of_paragraph(self, paragraph: Element, path: str) -> str | None:
        style_id = value_of(paragraph, "pPr/pStyle")
        return value_of(paragraph, path) or self.inherited(style_id, path)

    def of_run(self, run: Element, style_id: str | None, path: str, attribute: str = "val") -> str | None:
        return (
            value_of(run, path, attribute)
            or self.inherited(value_of(run, "rPr/rStyle"), path, attribute)
            or self.inherited(style_id, path, attribute)
        )


class Numbering:
    """Counts as Word does, since a file holds no number that its reader sees."""

    def __init__(self, numbering: Element | None) -> None:
        parts = [] if numbering is None else list(numbering)
        self._abstract = {one.get(f"{W}abstractNumId"): one for one in parts if one.tag == f"{W}abstractNum"}
        self._lists = {one.get(f"{W}numId"): one for one in parts if one.tag == f"{W}num"}
        self._counts: dict[str | None, dict[int, int]] = {}
        self._restarted: set[tuple[str, int]] = set()

    def next_marker(self, list_id: str, level: int) -> str:
        listed = self._lists.get(list_id)
        if listed is None or level >= _LEVELS:
            return ""
        counts = self._counts.setdefault(value_of(listed, "abstractNumId"), {})
        restart = value_of(listed.find(f"{W}lvlOverride[@{W}ilvl='{level}']"), "startOverride")
        if restart and (list_id, level) not in self._restarted:
            self._restarted.add((list_id, level))
            counts[level] = number_in(restart, 1)
        else:
            counts[level] = counts[level] + 1 if level in counts else self._start(listed, level)
        for deeper in range(level + 1, _LEVELS):
            counts.pop(deeper, None)
        definition = self._level(listed, level)
        if value_of(definition, "numFmt") == "bullet":
            return "-"
        marker = value_of(definition, "lvlText") or ""
        for above in range(level + 1):
            form = value_of(self._level(listed, above), "numFmt") or "decimal"
            count = counts.setdefault(above, self._start(listed, above))
            is_legal = value_of(definition, "isLgl") == "1"
            marker = marker.replace(f"%{above + 1}", _spelled(count, "decimal" if is_legal else form))
        return marker.strip()

    def _level(self, listed: Element, level: int) -> Element | None:
        path = f".//{W}lvl[@{W}ilvl='{level}']"
        own, shared = listed.find(path), self._abstract.get(value_of(listed, "abstractNumId"))
        return own if own is not None or shared is None else shared.find(path)

    def _start(self, listed: Element, level: int) -> int:
        return number_in(value_of(self._level(listed, level), "start"), 1)


def _spelled(count: int, form: str) -> str:
    if form.endswith(("Letter", "Roman")) and 0 < count < 400:
        text = chr(ord("a") + (count - 1) % 26) if form.endswith("Letter") else _roman(count)
        return text.upper() if form.startswith("upper") else text
    if form.startswith(("chinese", "japanese", "taiwanese", "ideograph")) and 0 < count < 100:
        tens, ones = divmod(count, 10)
        return (
            (_HAN_DIGITS[tens] if tens > 1 else "")
            + ("十" if tens else "")
            + (_HAN_DIGITS[ones] if ones else "")
        )
    return f"{count:02}" if form == "decimalZero" else str(count)


def _roman(count: int) -> str:
    text = ""
    for value, letters in _ROMAN:
        times, count = divmod(count, value)
        text += letters * times
    return text
