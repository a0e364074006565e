"""Where in the two versions a weakening was written, and the lines that stand there."""

from collections import Counter
from difflib import SequenceMatcher
from functools import cached_property
from textwrap import dedent

from truegreen.guard.change import Change, Version
from truegreen.guard.model import Weakening
from truegreen.testcode import terms
from truegreen.testcode.terms import Site

_MOST_LINES = 6
_LONGEST_DIFF = 3_000  # lines


class _File:
    def __init__(self, version: Version, other: Version, path: str) -> None:
        self.lines, self.others = ((one.text(path) or "").split("\n") for one in (version, other))

    @cached_property
    def opcodes(self) -> list[tuple[str, int, int, int, int]]:
        a, b = ([line.strip() for line in lines] for lines in (self.lines, self.others))
        head = next((at for at, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))
        a, b = a[head:], b[head:]
        is_long = max(len(a), len(b)) > _LONGEST_DIFF
        found = SequenceMatcher(None, a, b, autojunk=is_long).get_opcodes()
        return [
            ("equal", 0, head, 0, head),
            *((tag, i + head, j + head, k + head, m + head) for tag, i, j, k, m in found),
        ]

    @cached_property
    def changed(self) -> set[int]:
        """Lines that the other version lacks. One that only moved is left out, unless all did."""
        lines = {
            at + 1 for tag, start, end, _, _ in self.opcodes if tag != "equal" for at in range(start, end)
        }
        more = Counter(map(str.strip, self.lines)) - Counter(map(str.strip, self.others))
        return {line for line in lines if self.lines[line - 1].strip() in more} or lines

    def opposite(self, line: int) -> int:
        return next(
            (k + (line - i if tag == "equal" else 1) for tag, i, j, k, _ in self.opcodes if i < line <= j), 1
        )


class Places:
    def __init__(self, change: Change) -> None:
        self.change = change
        self._files: dict[tuple[str, bool], _File] = {}
        self._changed = set(change.paths)

    def _file(self, path: str, is_old: bool) -> _File:
        if (path, is_old) not in self._files:
            self._files[path, is_old] = _File(self.change.both[not is_old], self.change.both[is_old], path)
        return self._files[path, is_old]

    def of(self, found: Weakening, is_old: bool) -> Site | None:
        options = [site for site in (found.before if is_old else found.after) if site and site.path]
        for site in (site for site in options if site.path in self._changed):
            file = self._file(site.path, is_old)
            if not site.line and (file.changed or len(file.lines) == 1):
                return Site(site.path, self._line_of_value(found, file, is_old))
            # A long call, such as test.step, is changed only where it starts.
            last = site.last if 0 < site.last - site.line < 2 * _MOST_LINES else site.line
            if not file.changed.isdisjoint(range(site.line, last + 1)):
                return site
        return next((site for site in options if site.line), None)

    @staticmethod
    def _line_of_value(found: Weakening, file: _File, is_old: bool) -> int:
        """Data has lost its lines on the way, so look for the value among the changed ones."""
        leaves = [pair[not is_old] for old, new in found.values for pair in terms.differences(old, new)]
        needles = [terms.spelled(leaf.value) for leaf in leaves if leaf.op == "const"]
        changed = sorted(file.changed)
        return next(
            (at for text in needles for at in changed if text in file.lines[at - 1]), next(iter(changed), 1)
        )

    def opposite(self, site: Site, is_old: bool) -> Site | None:
        """For what only one version has: where it would be in the other."""
        if site.path not in self.change.both[is_old]:
            return None
        file = self._file(site.path, is_old)
        return Site(site.path, min(file.opposite(site.line), len(file.others)))

    def excerpt(self, site: Site, is_old: bool) -> str:
        version = self.change.both[not is_old]
        if version.text(site.path) is None:
            return f"(content {version.tree.blob(site.path)[:10]})" if site.path in version else "(no file)"
        lines = self._file(site.path, is_old).lines[site.line - 1 : max(site.last, site.line)]
        return dedent("\n".join(lines[:_MOST_LINES] + ["…"] * (len(lines) > _MOST_LINES))).strip()
