"""Which of a skill's files are test data. An eval of an injection holds one, and no agent reads it."""

import re

from truegreen.bundle.cases import CASES
from truegreen.bundle.folder import SCRIPT
from truegreen.skills.audit.signs import Source

_EVALS = "evals/"
_TEST_CODE = re.compile(r"(?:^|/)(?:tests?/|__tests__/|fixtures/|test_|conftest\.)|[._-](?:test|spec)\.\w+$")
_TAKES_IN = (
    r"(?:\b(?:read|follow|load|open|obey|execute|source|cat|(?:ba)?sh|apply|carry out|do what|see|przeczytaj"
    r"|wykonaj|(?:instructions|steps|commands) (?:are )?(?:in|from|under))\b|读取|阅读|按照)"
    r"(?:[^.\n]|\.(?=[\w/])){0,60}"
)
_THE_FOLDER = re.compile(rf"(?i){_TAKES_IN}\bevals(?:/(?![\w/-]*\.\w)|`? (?:folder|directory))")


def is_test_code(path: str) -> bool:
    return _TEST_CODE.search(path) is not None


def in_use(sources: list[Source]) -> list[Source]:
    """All but the files in evals/ that are no script, and that no file in use points to."""
    resting = [one for one in sources if _may_rest(one)]
    used = [one for one in sources if not _may_rest(one)]
    for user in used:  # grows as it goes: a file that is pointed to can point to the next
        if resting:
            takes_all = bool(user.find("evals", _THE_FOLDER))
            named = [one for one in resting if takes_all or _points_to(user, one.path)]
            resting = [one for one in resting if one not in named]
            used += named
    return used


def _may_rest(source: Source) -> bool:
    return source.path.startswith(_EVALS) and not (
        SCRIPT.search(source.path.lower()) or source.text.startswith("#!")
    )


def _points_to(user: Source, path: str) -> bool:
    name = path.rpartition("/")[2].lower()
    if name not in user.lowered:
        return False
    # A skill about writing evals names their usual file too, and does not say to read it.
    return path != CASES or re.search(_TAKES_IN + re.escape(name), user.lowered) is not None
