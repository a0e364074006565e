"""What a rule may know beyond the two steps that it compares."""

import posixpath
from collections.abc import Iterator

import msgspec

from truegreen.testcode import terms
from truegreen.testcode.steps import Step
from truegreen.testcode.terms import Site, Term, string_of


class Context(msgspec.Struct, frozen=True):
    settings: dict[str, Term] = {}  # of the runner of the old test
    base_url: str = ""  # that of the new test
    moves: tuple[tuple[str, str], ...] = ()  # data files and baselines that were renamed and not changed
    test_path: str = ""
    is_test: bool = True

    def differences(self, old: Term, new: Term) -> Iterator[tuple[Term, Term]]:
        """Without those that only follow a moved file, or spell out the base URL."""
        if not self._is_same(old, new):
            yield from (pair for pair in terms.differences(old, new) if not self._is_same(*pair))

    def _is_same(self, old: Term, new: Term) -> bool:
        a, b = string_of(old), string_of(new)
        if a is None or b is None:
            return _without_base(old.text) == _without_base(new.text)
        before = (string_of(self.settings.get("use.baseURL")) or self.base_url).rstrip("/")
        if before and (a.removeprefix(before) or "/") == (b.removeprefix(self.base_url.rstrip("/")) or "/"):
            return True
        return any(_names(a, source) and _names(b, target) for source, target in self.moves)


def _without_base(text: str) -> str:
    for name in ("baseURL", "base_url"):
        if text.startswith(f"`${{{name}}}") and text.count("${") == 1:
            return repr(text[len(name) + 4 : -1])
    return text


def _names(text: str, path: str) -> bool:
    """A baseline's file has the browser and the system after the name that the test gives."""
    stem, suffix = posixpath.splitext(posixpath.basename(text))
    name = posixpath.basename(path)
    return (
        bool(stem and suffix)
        and name.endswith(suffix)
        and (name == stem + suffix or name.startswith(f"{stem}-"))
    )


def sites(step: Step, *nearer: Term) -> tuple[Site | None, ...]:
    return (*(term.site for term in nearer), step.site, *reversed(step.callers[1:]))


def own_sites(step: Step, others: list[Step]) -> tuple[Site | None, ...]:
    """For a step that came or went: the calls that lead to it and to none of `others`, outermost first."""
    shared = 1
    for other in others:
        chain = zip(step.callers, (*other.callers, other.site), strict=False)
        shared = max(
            shared,
            next(
                (at for at, (a, b) in enumerate(chain) if a != b), min(len(step.callers), len(other.callers))
            ),
        )
    return (*step.callers[shared:], step.site)
