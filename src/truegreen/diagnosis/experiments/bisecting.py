"""Finds the first bad commit. The rules' suspects go first, so a right guess takes two runs."""

from collections.abc import Callable

import msgspec

from truegreen.diagnosis.experiments.lab import OutOfTime
from truegreen.git.repo import Repo


class Bisection(msgspec.Struct):
    candidates: list[str]  # one, unless commits were skipped or time ran out; the one known to be bad first
    ran_out: bool = False


def bisect(
    repo: Repo, good: str, bad: str, suspects: list[str], is_bad: Callable[[str], bool | None]
) -> Bisection:
    """`is_bad` gives None for a commit that cannot tell."""
    goods, skipped = [good], set()
    while True:
        # Those that halve the range best come first.
        rows = repo.text("rev-list", "--bisect-all", bad, "--not", *goods).splitlines()
        left = [sha for row in rows if (sha := row.split()[0]) != bad]
        parents = repo.text("rev-parse", f"{bad}^@").split() if bad in suspects else []
        options = [sha for sha in (*parents, *suspects, *left) if sha in left and sha not in skipped]
        if not options:
            return Bisection([bad, *left])
        try:
            verdict = is_bad(options[0])
        except OutOfTime:
            return Bisection([bad, *left], ran_out=True)
        if verdict is None:
            skipped.add(options[0])
        elif verdict:
            bad = options[0]
        else:
            goods.append(options[0])
