"""Whether the app that the tests met is the worktree's. If not, experiments prove nothing about commits."""

import socket
from contextlib import suppress
from urllib.parse import SplitResult, unquote, urlsplit

from truegreen.core.addresses import leads_to_this_machine
from truegreen.core.paths import is_within
from truegreen.diagnosis.context import Context
from truegreen.diagnosis.examine import open_scene
from truegreen.diagnosis.experiments.lab import Lab, Trial
from truegreen.runs.model import TestResult
from truegreen.runs.rerun.belongings import moved

_CONNECT_SECONDS = 0.5


def address_in(context: Context, result: TestResult | None) -> SplitResult | None:
    """Where the test first went."""
    if result is None:
        return None
    with open_scene(context, result) as scene, suppress(ValueError):
        pages = [one.url for one in scene.requests if one.kind in ("document", "api") and not one.mocked]
        visited = [str(step.params.get("url", "")) for step in scene.steps if step.method == "goto"]
        urls = [*pages, *visited, scene.trace.base_url if scene.trace else ""]
        return next((one for one in map(urlsplit, urls) if one.scheme in ("http", "https", "file")), None)
    return None


def _is_listening(address: SplitResult) -> bool:
    host = address.hostname or ""
    with suppress(OSError, ValueError):
        port = address.port or (443 if address.scheme == "https" else 80)
        socket.create_connection(
            ("localhost" if host.endswith(".localhost") else host, port), _CONNECT_SECONDS
        ).close()
        return True
    return False


def why_fixed(lab: Lab, trial: Trial, address: SplitResult | None) -> str:
    """Empty if the app varies with the commit. All that the trial started has ended by now."""
    checkout = lab.checkout.root
    if lab.inquiry.is_app_apart:
        return "The app lives in another repository"
    if any(moved(place, checkout, "") != place and "node_modules" not in place for place in trial.places):
        return "The tests start a program from your checkout, by an absolute path"
    if address is None or (address.scheme == "file" and is_within(unquote(address.path), lab.worktree.root)):
        return ""
    if address.scheme == "file":
        return "The tests open a file outside the worktree"
    place = address.netloc.rpartition("@")[2]
    if not leads_to_this_machine(address.hostname or ""):
        return f"The tests run against the deployed app at {place}"
    return f"A server that truegreen did not start answers at {place}" if _is_listening(address) else ""
