"""What went wrong with single accesses, as part of a result."""

from collections.abc import Iterable

from collector.errors import Refusal
from collector.gates import DECLINED
from collector.views import Result


def problems_and_warnings(problems: dict[str, Refusal], notes: Iterable[str] = ()) -> Result:
    rows = [{"name": name, "code": one.code, "message": str(one)} for name, one in problems.items()]
    return {
        "problems": [one for one in rows if one["code"] != DECLINED],
        "warnings": [*(one["message"] for one in rows if one["code"] == DECLINED), *notes],
    }
