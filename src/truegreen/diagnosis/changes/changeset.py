"""All changes since the last green commit, and the questions that rules ask of them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property

from truegreen.core.text import same_file
from truegreen.diagnosis.changes.change import Change, tokens
from truegreen.diagnosis.changes.literals import CommitLiterals, Literal, Swap
from truegreen.diagnosis.changes.words import occurrences
from truegreen.git.log import Commit
from truegreen.git.repo import Line, Repo
from truegreen.testcode.roles import PROSE, Side, side_of

_MOST_SYMBOLS = 150
_COMMON_SYMBOL = 25  # uses; beyond that a name says nothing about where a change leads
_USAGE_CONTEXT = 4


class ChangeSet:
    """`revision` is the red commit, or None where the run was made from the working tree."""

    def __init__(
        self,
        commits: Iterable[Commit] = (),
        test_paths: frozenset[str] = frozenset(),
        repo: Repo | None = None,
        revision: str | None = None,
        test_commits: Iterable[Commit] = (),
    ) -> None:
        self.commits, self.repo, self.revision, self._test_paths = list(commits), repo, revision, test_paths
        self._test_commits = list(test_commits)
        sided = [(c, hunk, side_of(hunk.path, test_paths)) for c in self.commits for hunk in c.hunks]
        sided += [
            (c, hunk, "test")
            for c in self._test_commits
            for hunk in c.hunks
            if side_of(hunk.path, test_paths) != "other"
        ]
        changes = _not_undone(
            [Change(c, hunk, side, order) for order, (c, hunk, side) in enumerate(sided) if side != "other"]
        )
        self.app = [change for change in changes if change.side == "app" and change.risk]
        self.tests = [change for change in changes if change.side == "test" and change.risk]
        self._swaps: dict[tuple[Side, str, str, bool], Swap | None] = {}
        self._mentions: dict[str, list[Line]] = {}
        self._served: dict[str, tuple[str, list[str]]] = {}

    def only(self, shas: frozenset[str]) -> "ChangeSet":
        kept = [commit for commit in self.commits if commit.sha in shas]
        return ChangeSet(kept, self._test_paths, self.repo, self.revision, self._test_commits)

    def of(self, side: Side) -> list[Change]:
        return self.app if side == "app" else self.tests

    def beside(self, change: Change) -> list[Change]:
        """The other changes of the same commit and side."""
        return [
            other for other in self.of(change.side) if other.commit is change.commit and other is not change
        ]

    def introducing(self, text: str, side: Side = "app") -> list[Change]:
        """Newest first. Text that a commit only moved is neither introduced nor removed."""
        return self._net(text, side, 1)

    def removing(self, text: str) -> list[Change]:
        return self._net(text, "app", -1)

    def lost_literals(self) -> list[Literal]:
        return [literal for commit in self._literals["app"] for literal in commit.lost]

    def gained_literals(self) -> list[Literal]:
        return [literal for commit in self._literals["app"] for literal in commit.gained]

    def swap(self, old: str, new: str, side: Side = "app", hooks: bool = False) -> Swap | None:
        """The edit that best explains why `old` is now `new`."""
        key = side, old, new, hooks
        if key not in self._swaps:
            found = [
                option
                for commit in reversed(self._literals[side])
                for option in (commit.text_swap(old, new, hooks), commit.number_swap(old, new))
                if option
            ]
            self._swaps[key] = max(found, key=lambda option: option[0])[1] if found else None
        return self._swaps[key]

    def mentions(self, text: str, side: Side = "app") -> list[Line]:
        """Where the code at the red commit still has this text."""
        self.look_up([text])
        return [line for line in self._mentions[text] if side_of(line.path, self._test_paths) == side]

    def served_line(self, address: str, number: int) -> Line | None:
        """A line of the one file that a page could have loaded from this address."""
        if address not in self._served:
            paths = [path for path in self.files if same_file(path, address)] if self.app else []
            source = (
                self.repo.file(self.revision or "HEAD", paths[0]) if self.repo and len(paths) == 1 else None
            )
            self._served[address] = (paths[0], source.split("\n")) if source else ("", [])
        path, lines = self._served[address]
        return (
            Line(path, number, lines[number - 1])
            if 0 < number <= len(lines) and len(lines[number - 1]) < 400
            else None
        )

    @cached_property
    def files(self) -> list[str]:
        """At the red commit."""
        return self.repo.files(self.revision or "HEAD") if self.repo else []

    def look_up(self, texts: list[str]) -> None:
        """One git call for many texts is far cheaper than one for each."""
        new = [text for text in dict.fromkeys(texts) if text not in self._mentions]
        for start in range(0, len(new), _MOST_SYMBOLS):
            batch = new[start : start + _MOST_SYMBOLS]
            needles = [text for text in batch if text.strip() and text.isprintable() and len(text) < 200]
            found = self.repo.grep(self.revision, needles) if self.repo and needles else []
            for text in batch:
                self._mentions[text] = [
                    line for line in found if text in line.text and occurrences(text, line.text)
                ]

    def find_usage(self) -> None:
        """Follow each changed definition one step, to the code that uses it."""
        symbols = list(
            dict.fromkeys(symbol for change in self.app for symbol in change.symbols + change.dropped_names)
        )[:_MOST_SYMBOLS]
        if not self.repo or not symbols:
            return
        lines = [
            line
            for line in self.repo.grep(self.revision, symbols, _USAGE_CONTEXT, words=True)
            if len(line.text) < 400 and not line.path.endswith(PROSE)
        ]
        paths = {path for path in {line.path for line in lines} if side_of(path, self._test_paths) == "app"}
        uses: dict[str, list[int]] = defaultdict(list)
        wanted = set(symbols)
        for index, line in enumerate(lines):
            if line.path in paths and not line.text.startswith(("import ", "from ")):
                for symbol in wanted.intersection(tokens(line.text)) | {
                    s for s in wanted if "." in s and s in line.text
                }:
                    uses[symbol].append(index)
        for change in self.app:
            defined_again = (
                {name for other in self.beside(change) for name in other.gained}
                if change.dropped_names
                else set()
            )
            change.leaves_users_behind = any(
                re.search(
                    rf"\.{name}\b(?! =)|(?<!def )(?<!function )\b{name}\(|\[[\"']{name}[\"']",
                    lines[index].text,
                )
                for name in set(change.dropped_names) - defined_again
                for index in uses[name]
            )
            places = [index for s in change.symbols if len(uses[s]) <= _COMMON_SYMBOL for index in uses[s]]
            around = {
                line: None
                for index in places
                for line in lines[max(index - _USAGE_CONTEXT, 0) : index + _USAGE_CONTEXT + 1]
                if line.path == lines[index].path and abs(line.number - lines[index].number) <= _USAGE_CONTEXT
            }
            change.usage = "\n".join([*{line.path for line in around}, *(line.text for line in around)])

    @cached_property
    def _literals(self) -> dict[Side, list[CommitLiterals]]:
        by_commit: dict[tuple[Side, Commit], list[Change]] = defaultdict(list)
        for change in self.app + self.tests:
            by_commit[change.side, change.commit].append(change)
        found: dict[Side, list[CommitLiterals]] = {"app": [], "test": []}
        for (side, _), changes in by_commit.items():
            found[side].append(CommitLiterals(changes))
        return found

    def _net(self, text: str, side: Side, sign: int) -> list[Change]:
        gains = {
            c: sign * (occurrences(text, c.new_text) - occurrences(text, c.old_text)) for c in self.of(side)
        }
        by_commit: Counter[Commit] = Counter()
        for change, gain in gains.items():
            by_commit[change.commit] += gain
        return [
            change for change, gain in reversed(gains.items()) if gain > 0 and by_commit[change.commit] > 0
        ]


def _not_undone(changes: list[Change]) -> list[Change]:
    """Leave out an edit that a later commit reverted, and the revert."""
    standing: dict[tuple[str, str, str], Change] = {}
    undone: set[Change] = set()
    for change in changes:
        earlier = standing.pop((change.path, change.new_text, change.old_text), None)
        if earlier and earlier.commit is not change.commit and (change.old or change.new):
            undone |= {earlier, change}
        else:
            standing[change.path, change.old_text, change.new_text] = change
    return [change for change in changes if change not in undone]
