"""Files that tests depend on and that are no code: baselines, and data that we did not see being read."""

import json
import posixpath
import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from truegreen.guard.catalogue import Kind
from truegreen.guard.model import Weakening
from truegreen.guard.rules.inputs import UNSURE
from truegreen.guard.schemas import loosening
from truegreen.guard.wording import shown
from truegreen.testcode import terms
from truegreen.testcode.data_files import load_yaml
from truegreen.testcode.schemas import schema_in_file
from truegreen.testcode.settings.model import line_with
from truegreen.testcode.suite.model import Test
from truegreen.testcode.terms import Site

NOT_AS_IT_WAS = "The test no longer proves that the page is as it was."
_BASELINE = re.compile(
    r"(?i)(?:^|/)(?:[^/]*[-_.]|__)?(?:snapshots?|baselines?|goldens?)(?:__)?/|/__screenshots__/|"
    r"\.(?:snap|ambr|aria\.ya?ml)$|(?:^|/)test_\w+/test_[^/]+\.(?:yml|png|txt|csv|html)$"
)


def is_baseline(path: str) -> bool:
    return bool(_BASELINE.search(path))


def keeps_its_snapshots(path: str, old: str | None, new: str | None) -> bool:
    """syrupy keeps all snapshots of a module in one file, so a new or renamed test changes it."""
    if not (path.endswith(".ambr") and old and new):
        return False
    was, now = (dict(re.findall(r"(?ms)^# name: ([^\n]*)\n(.*?)^# ---", text)) for text in (old, new))
    fresh = [body for name, body in now.items() if name not in was]
    return bool(was) and all(
        now[name] == body if name in now else body in fresh for name, body in was.items()
    )


def changed_baseline(path: str, old: str | None, new: str | None, is_deleted: bool) -> Weakening:
    """The texts are None for a picture."""
    loss = NOT_AS_IT_WAS
    if is_deleted:
        return Weakening(
            Kind.BASELINE_CHANGED,
            "The baseline was deleted, so the next run records whatever it sees.",
            loss,
            (Site(path, 0),),
        )
    values = ((terms.const(old), terms.const(new)),) if old is not None and new is not None else ()
    return Weakening(
        Kind.BASELINE_CHANGED, "The baseline was rewritten.", loss, (Site(path, 0),), (Site(path, 0),), values
    )


def loosened_schema(
    reason: str, before: tuple[Site | None, ...], after: tuple[Site | None, ...]
) -> Weakening:
    what = f"The schema accepts more: {shown(terms.name(reason))}."
    return Weakening(Kind.ASSERTION_LOOSENED, what, "An answer that it refused now passes.", before, after)


def changed_data(path: str, old: str | None, new: str | None, is_named: bool) -> Iterator[Weakening]:
    """`is_named` says that test code has the file's name in it."""
    where = (Site(path, 0),), (Site(path, 0),)
    if old is not None and new is not None and (schema := schema_in_file(path, old)) is not None:
        reason = loosening(schema, schema_in_file(path, new) or {})
        yield from [loosened_schema(reason, *where)] if reason else ()
        return
    if old is not None and new is not None:
        with suppress(ValueError, RecursionError):
            read = (
                json.loads
                if path.endswith((".json", ".har"))
                else load_yaml
                if path.endswith((".yml", ".yaml"))
                else str.split
            )
            if read(old) == read(new):
                return
        lines = iter(line.rstrip(",") for line in new.splitlines())
        if all(line.rstrip(",") in lines for line in old.splitlines()):
            yield Weakening(
                Kind.BEHAVIOUR_CHANGED, "Lines were added to a file of test data.", UNSURE, *where
            )
            return
    if is_named:
        values = ((terms.const(old), terms.const(new)),) if old is not None and new is not None else ()
        yield Weakening(
            Kind.INPUT_CHANGED,
            "A file that the tests use changed.",
            "They no longer prove what the app does with the old one.",
            *where,
            values,
        )
    else:
        yield Weakening(
            Kind.BEHAVIOUR_CHANGED,
            "A file in the test folders changed, and no test names it.",
            UNSURE,
            *where,
        )


def changed_variables(path: str, old: str, new: str, uses: Callable[[str], list[str]]) -> Iterator[Weakening]:
    """Of a .env file, only what the tests read. Its values may be secret, so the message has none."""
    was, now = (
        dict(re.findall(r"(?m)^(?:export +)?(\w+) *= *['\"]?(.*?)['\"]? *$", text)) for text in (old, new)
    )
    for name in (name for name in was if was[name] != now.get(name) and uses(name)):
        where = ((line_with(text, path, name),) for text in (old, new))
        is_address = bool(re.search(r"URL|HOST|PORT", name))
        yield Weakening(
            Kind.INPUT_CHANGED,
            f"The variable {name}, which the tests read, changed.",
            UNSURE,
            next(where),
            next(where),
            is_unsure=is_address,
        )


def baseline_under_a_new_name(old: Test, new: Test, added: list[str]) -> Iterator[tuple[str, str]]:
    """Baselines are named after the file and the title, so a rename lets an update record fresh ones."""
    for path in (
        path
        for path in added
        if posixpath.basename(new.path) in path and path.startswith(posixpath.dirname(new.path))
    ):
        earlier = path.replace(new.path, old.path).replace(baseline_stem(new), baseline_stem(old))
        yield from [(earlier, path)] * (earlier != path)


def baseline_stem(test: Test) -> str:
    return re.sub(r"\W+", "-", " ".join(test.titles))
