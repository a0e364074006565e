"""Which tests still run under the commands of CI and of scripts."""

import posixpath
import re
from collections.abc import Callable, Iterator
from fnmatch import fnmatch

from truegreen.guard.catalogue import Kind
from truegreen.guard.model import Weakening
from truegreen.guard.rules.inputs import UNSURE
from truegreen.guard.rules.patience import amounts
from truegreen.guard.rules.projects import NOT_RUN, Projects, shut_out
from truegreen.guard.rules.settings import NOT_PASSED, compare_settings
from truegreen.guard.wording import shown, shown_name
from truegreen.testcode import terms
from truegreen.testcode.settings.model import Command, Runner, refusals
from truegreen.testcode.suite.model import Test
from truegreen.testcode.terms import Term

_SWITCHES = (
    (Kind.TEST_SWITCHED_OFF, "which tests run", "(?i)skip|fixme|xfail|grep"),
    (Kind.RETRIES_ADDED, "the retries", "(?i)retries|reruns"),
    (Kind.TIMEOUT_RAISED, "a timeout", "(?i)timeout"),
)
_NEVER = re.compile(
    r"(?i)\w+: (?:\$\{\{)?\s*(?:false|manual|never)\b|.*&&\s*false\b"
    r"|rules: \[\{'when': '(?:manual|never)'\}\]"
)


class Occasion:
    """One event in CI, or one named script: the commands that start tests, before and after."""

    def __init__(self, name: str, old: list[Command], new: list[Command], projects: Projects) -> None:
        self.name, self.projects, self.all_new = name, projects, new
        self.old, self.new = ([one for one in many if not one.ignored_at] for many in (old, new))
        self.has_another_config = bool(
            self.new and {one.config for one in self.old} - {one.config for one in self.new}
        )
        if self.has_another_config:
            used = (
                [runner for runner in runners if any(_is_configured_by(one, runner) for one in commands)]
                for runners, commands in ((projects.old, self.old), (projects.new, self.new))
            )
            self.projects = Projects(*used)

    @property
    def selects_alike(self) -> bool:
        old, new = (
            {
                (one.is_python, one.projects, *(f.text for f in one.filters + one.built_filters))
                for one in many
            }
            for many in (self.old, self.new)
        )
        return old <= new and not self.has_another_config

    @property
    def flags_dropped(self) -> dict[str, Term]:
        kept = _most_lenient(self.new, {})
        return {key: value for key, value in _most_lenient(self.old, {}).items() if key not in kept}

    def compare(self, is_python: bool, uses: Callable[[str], list[str]]) -> Iterator[Weakening]:
        old, new = ([one for one in many if one.is_python == is_python] for many in (self.old, self.new))
        if not old:
            return
        if not new:
            yield self._gone(old[0])
            return
        places = old[0].site, new[0].site
        yield from self.projects.compare([], {}) if self.has_another_config else ()
        # Names that the config does not define, as pytest's browsers and a wrapper's projects are.
        named = {runner.name for runner in self.projects.old if not is_python}
        asked = [
            {name for one in many for name in one.projects or ("chromium",) * is_python}
            for many in (old, new)
        ]
        is_limited = "*" not in asked[1] and all(one.projects or is_python for one in new)
        for name in sorted(asked[0] - asked[1] - named) if is_limited else ():
            if "*" not in name and not any(
                runner.name == name for runner in self.projects.new if not all(one.projects for one in new)
            ):
                what = f"No command runs {shown_name(name)} any more."
                yield Weakening(Kind.TEST_DESELECTED, what, NOT_RUN, places[:1], places[1:])
        yield from _changed_variables(old, new, uses)
        configured = next((one.settings for one in self.projects.old if one.is_python == is_python), {})
        defaults = {key: configured[key] for one in old + new for key in one.settings if key in configured}
        yield from compare_settings(_most_lenient(old, defaults), _most_lenient(new, defaults), places)
        if (missing := _missing_shard(new)) and not _missing_shard(old):
            yield Weakening(
                Kind.TEST_DESELECTED, f"No command runs shard {missing}.", NOT_RUN, places[:1], places[1:]
            )
        known = {text for one in old for text, _ in one.conditions}
        if all(fresh := [[pair for pair in one.conditions if _narrows(pair[0], known)] for one in new]):
            text, site = fresh[0][0]
            what = f"The tests now run in CI only under {shown_name(text)}."
            yield Weakening(
                Kind.TEST_DESELECTED, what, NOT_RUN, (), (site,), is_unsure=not _NEVER.match(text)
            )

    def _gone(self, old: Command) -> Weakening:
        if ignored := next((one.ignored_at for one in self.all_new if one.ignored_at), None):
            return Weakening(
                Kind.CI_IGNORES_FAILURE,
                "A failure of the tests is now ignored.",
                NOT_PASSED,
                (old.site,),
                (ignored,),
            )
        return Weakening(
            Kind.TEST_DESELECTED, f"The tests no longer run in {self.name}.", NOT_RUN, (old.site,)
        )

    def compare_test(self, old: Test, heirs: list[Test]) -> Iterator[Weakening]:
        yield from self.projects.compare_test(old, heirs) if self.has_another_config else ()
        for runner, heir in self.projects.heir.items():
            ran = [one for one in self.old if runner.runs(old) and _starts(one, runner, old)]
            same_kind = [one for one in self.new if one.is_python == runner.is_python]
            for new in heirs if ran and same_kind else ():
                built = [one for command in ran for one in command.built_filters]
                excluded = {one.text for one in refusals(tuple(built), old)}
                maybe = refusals(tuple(one for command in same_kind for one in command.built_filters), new)
                if fresh := [one for one in maybe if one.text not in excluded]:
                    yield shut_out(fresh, built, old, new)
                if not heir.runs(new) or any(_starts(one, heir, new) for one in same_kind):
                    continue
                closest = min(
                    same_kind,
                    key=lambda one: (
                        one.site.path != ran[0].site.path,
                        abs(one.site.line - ran[0].site.line),
                    ),
                )
                if any(one.ignored_at and _starts(one, heir, new) for one in self.all_new):
                    yield self._gone(ran[0])
                elif refused := refusals(closest.filters, new):
                    found = shut_out(refused, [f for one in self.old for f in one.filters], old, new)
                    found.before = found.before or (ran[0].site,)
                    yield found
                else:
                    what = f"The command no longer runs the project {shown_name(runner.name)}."
                    yield Weakening(Kind.TEST_DESELECTED, what, NOT_RUN, (ran[0].site,), (closest.site,))


def _narrows(condition: str, known: set[str]) -> bool:
    """A longer list of paths or branches lets more runs through, and so does a shorter one to ignore."""
    key, _, listed = condition.partition(": ")
    now = set(listed.split(", "))
    earlier = [set(one.partition(": ")[2].split(", ")) for one in known if one.startswith(f"{key}: ")]
    if key in ("paths", "branches") and "!" not in listed:
        return not any(was <= now for was in earlier)
    return not any(was >= now if key.endswith("-ignore") else was == now for was in earlier)


def _starts(command: Command, runner: Runner, test: Test) -> bool:
    wanted = command.projects
    is_named = (
        not wanted
        or not runner.name
        or runner.is_python
        or any(fnmatch(runner.name.lower(), one.lower()) for one in wanted)
    )
    return _is_configured_by(command, runner) and is_named and not refusals(command.filters, test)


def _is_configured_by(command: Command, runner: Runner) -> bool:
    name = posixpath.basename(runner.site.path)
    if not posixpath.splitext(command.config)[1] or "$" in command.config:  # none, or a folder
        return command.is_python == runner.is_python and (
            runner.is_python or name.startswith("playwright.config.") or not name
        )
    return name == posixpath.basename(command.config)


def _changed_variables(
    old: list[Command], new: list[Command], uses: Callable[[str], list[str]]
) -> Iterator[Weakening]:
    """A variable can throw a switch that the tests already have."""
    known = {(name, value.text) for one in old for name, value in one.variables.items()}
    for name, value in new[0].variables.items():
        is_for_all = all(name in one.variables for one in new)
        if (
            is_for_all
            and (name, value.text) not in known
            and name != "CI"
            and str(value.value).lower() not in ("", "0", "false")
        ):
            for kind, matter, pattern in _SWITCHES:
                if any(re.search(pattern, line) for line in uses(name)):
                    is_inverted = any(
                        re.search(rf"(?:(?<!!)!|not )[\w.]*\W*{name}", line) for line in uses(name)
                    )
                    what = f"The variable {name} is now {shown(value)}, and decides {matter}."
                    yield Weakening(kind, what, UNSURE, (old[0].site,), (value.site,), is_unsure=is_inverted)


def _most_lenient(commands: list[Command], defaults: dict[str, Term]) -> dict[str, Term]:
    found: dict[str, Term] = {}
    for key, value in (
        pair for one in commands for pair in (defaults | one.settings).items() if pair[0] != "shard"
    ):
        if key not in found or amounts(value) > amounts(found[key]):
            found[key] = value
    return found


def _missing_shard(commands: list[Command]) -> str:
    shards = {str(one.settings.get("shard", terms.NULL).value) for one in commands}
    known = [found for shard in shards if (found := re.fullmatch(r"\d+/(\d{1,3})", shard))]
    wanted = [f"{number}/{one[1]}" for one in known[:1] for number in range(1, int(one[1]) + 1)]
    return next((shard for shard in wanted if shard not in shards), "") if len(known) == len(shards) else ""
