"""Each command takes its options and returns a result with a `summary`. Any `problems` give exit code 1."""

from argparse import Namespace
from collections.abc import Callable

from collector.commands import banking, gathering, preparing, teaching
from collector.views import Result

COMMANDS: dict[str, Callable[[Namespace], Result]] = {
    "init": preparing.init,
    "status": preparing.status,
    "consent": preparing.consent,
    "login": preparing.login,
    "probe": preparing.probe,
    "trial": gathering.trial,
    "approve": gathering.approve,
    "collect": gathering.collect_week,
    "review": gathering.review,
    "match": banking.match_statements,
    "correct": teaching.correct,
    "missed": teaching.missed,
    "settle": teaching.settle,
    "recheck": teaching.recheck,
    "replay": teaching.replay,
}
