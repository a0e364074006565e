"""Which tests still run under the config's projects."""

from collections.abc import Iterator

from truegreen.guard.catalogue import Kind
from truegreen.guard.model import Weakening
from truegreen.guard.rules.inputs import UNSURE
from truegreen.guard.rules.settings import compare_settings
from truegreen.guard.wording import shown_name
from truegreen.testcode import terms
from truegreen.testcode.settings.model import Filter, Runner, refusals
from truegreen.testcode.suite.model import Test
from truegreen.testcode.terms import Term

NOT_RUN = "A test that does not run proves nothing."


class Projects:
    """The runners of both versions. `heir` maps an old one to the new one of its name, or else browser."""

    def __init__(self, old: list[Runner], new: list[Runner]) -> None:
        self.old, self.new = old, new
        self.heir: dict[Runner, Runner] = {}
        for key in (_place_and_name, _name, _browser, _no_name):
            for runner in (one for one in old if one not in self.heir):
                free = (
                    one for one in new if one not in self.heir.values() and one.is_python == runner.is_python
                )
                if heir := next(
                    (one for one in free if key(one) == key(runner) or (key is _no_name and not runner.name)),
                    None,
                ):
                    self.heir[runner] = heir

    @property
    def select_alike(self) -> bool:
        def selection(runner: Runner) -> object:
            return runner.condition, runner.folders, [one.text for one in runner.filters]

        return all(
            runner in self.heir and selection(runner) == selection(self.heir[runner]) for runner in self.old
        )

    def compare(self, tests: list[Test], flags_dropped: dict[str, Term]) -> Iterator[Weakening]:
        """`flags_dropped` are settings that CI gave as flags, and that may have moved to the config."""
        for old, new in self.heir.items():
            moved = {key: value for key, value in flags_dropped.items() if key in new.settings}
            yield from compare_settings(moved | old.settings, new.settings, (old.site, new.site))
            for one in (one for one in new.filters if one.text not in (known.text for known in old.filters)):
                is_idle = one.text.startswith("grepInvert") and not any(
                    refusals((one,), test) for test in tests
                )
                if one.admits is None or is_idle:
                    effect = "shuts out no test yet" if is_idle else "depends on the run"
                    what = f"The filter {shown_name(one.text)} is new, and {effect}."
                    yield Weakening(Kind.TEST_DESELECTED, what, UNSURE, (), (one.site,), is_unsure=True)

    def compare_test(self, old: Test, heirs: list[Test]) -> Iterator[Weakening]:
        ran = [runner for runner in self.old if runner.runs(old)]
        for new in heirs:
            runs = [runner for runner in self.new if runner.runs(new)]
            lost = [
                one
                for one in ran
                if self.heir.get(one) not in runs or self.heir[one].condition not in ("", one.condition)
            ]
            is_swapped = len([one for one in runs if one not in map(self.heir.get, ran)]) >= len(lost)
            for runner in lost:
                found = self._lost(runner, old, new)
                found.is_unsure = (
                    is_swapped
                    and not runner.is_python
                    and any(_browser(one) == _browser(runner) or runner in self.heir for one in runs)
                )
                yield found

    def _lost(self, runner: Runner, old: Test, new: Test) -> Weakening:
        heir = self.heir.get(runner)
        if heir is None:
            what = f"The {'browser' if runner.is_python else 'project'} {shown_name(runner.name)} is gone."
            return Weakening(
                Kind.TEST_DESELECTED, what, "The tests no longer prove anything there.", (runner.site,)
            )
        if refused := refusals(heir.filters, new):
            return shut_out(refused, list(runner.filters), old, new)
        what = f"The project {shown_name(runner.name)} now depends on {shown_name(heir.condition)}."
        return Weakening(Kind.TEST_DESELECTED, what, NOT_RUN, (runner.site,), (heir.site,))


def _place_and_name(runner: Runner) -> object:
    return runner.site.path, runner.name


def _name(runner: Runner) -> object:
    return runner.name


def _browser(runner: Runner) -> object:
    return (
        runner.name
        if runner.is_python
        else [v.text for k, v in runner.settings.items() if k in ("use....", "use.browserName")]
    )


def _no_name(runner: Runner) -> object:
    return runner


def shut_out(refused: list[Filter], earlier: list[Filter], old: Test, new: Test) -> Weakening:
    known = [one.text for one in earlier]
    if fresh := next((one for one in refused if one.text not in known), None):
        before = tuple(one.site for one in earlier if one.text.split()[0] == fresh.text.split()[0])
        return Weakening(
            Kind.TEST_DESELECTED,
            f"{shown_name(fresh.text)} now shuts tests out.",
            NOT_RUN,
            before,
            (fresh.site,),
        )
    if old.path != new.path:
        what = f"The file became {shown_name(new.path)}, which {shown_name(refused[0].text)} does not take."
        return Weakening(
            Kind.TEST_DESELECTED, what, NOT_RUN, (terms.Site(old.path, 1),), (terms.Site(new.path, 1),)
        )
    what = f"With its new name or tag, {shown_name(refused[0].text)} shuts the test out."
    above = terms.Site(new.path, max(new.site.line - 1, 1))
    return Weakening(Kind.TEST_DESELECTED, what, NOT_RUN, (old.site,), (new.site, above))
