"""Before the first run: the interview, consent, tokens and the probe."""

import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path

from msgspec import Struct

from collector import gates
from collector.config import FILE_NAME, QUESTIONS, load_config
from collector.errors import Refusal
from collector.files import write_whole
from collector.google_access import sign_in
from collector.registers.sheets import Sheets
from collector.sources.gmail import Gmail
from collector.sources.interface import SourceSettings
from collector.views import Result
from collector.workspace import Workspace, open_workspace

_TEMPLATE = Path(__file__).parents[3] / "assets" / FILE_NAME


def init(options: Namespace) -> Result:
    path = options.workspace / FILE_NAME
    if path.exists():
        raise Refusal("bad_input", f"{path} is there already. `invoices.py status` says what comes next.")
    write_whole(path, _TEMPLATE.read_bytes())
    return {
        "status": "interview_needed",
        "summary": f"Wrote {path}.",
        "questions": list(QUESTIONS.values()),
        "next": "ask the user these, put the answers in that file, and run `invoices.py status`.",
    }


def status(options: Namespace) -> Result:
    with open_workspace(options.workspace) as space:
        checks = {one.name: partial(gates.check_ready, space, one) for one in space.config.sources}
        checks["archive and register"] = partial(gates.check_outputs_probed, space)
        refusals = {name: _refusal_of(check) for name, check in checks.items()}
        counts = [f"{len(space.with_status(one))} {one}" for one in ("filed", "held", "duplicate", "skipped")]
        first = next(filter(None, refusals.values()), None)
        return {
            "status": first.code if first else "ready",
            "summary": f"Documents: {', '.join(counts)}. Transactions: {len(space.transactions.all)}. "
            f"Rules: {len(space.rules)}.",
            "access": [{"name": name, "state": str(one or "ready")} for name, one in refusals.items()],
            "consent": [
                {"source": name, "decision": "withdrawn" if one.is_withdrawn else "given", "by": one.by}
                | {"how": one.how, "recorded": one.recorded, "until": one.until}
                for name, log in space.consents.all.items()
                for one in log
            ],
            "next": "" if first else "`invoices.py collect --month YYYY-MM`.",
        }


def _refusal_of(check: Callable[[], object]) -> Refusal | None:
    try:
        check()
    except Refusal as error:
        return error
    return None


def consent(options: Namespace) -> Result:
    with open_workspace(options.workspace) as space:
        until = str(options.until or "")
        source = gates.record_consent(space, options.source, options.by, options.how, until, options.withdraw)
    decision = "no longer lets it read" if options.withdraw else "lets the collection read"
    return {"status": "recorded", "summary": f"Recorded: {source.owner} {decision} {source.reach()}."}


def login(options: Namespace) -> Result:
    config = load_config(options.workspace)
    access = config.register if options.access == "register" else config.source(options.access)
    if not isinstance(access, Gmail | Sheets):
        raise Refusal("bad_input", f"{options.access} is not at Google, and needs no sign-in.")
    token_file = options.workspace / Path(access.token_file).expanduser()
    with redirect_stdout(sys.stderr):
        sign_in(options.client, token_file, access.scope)
    return {"status": "done", "summary": f"Saved the token in {token_file}.", "next": "`invoices.py probe`."}


def _describe(space: Workspace, settings: SourceSettings) -> str:
    with gates.open_source(space, settings) as source:
        return source.describe()


def probe(options: Namespace) -> Result:
    with open_workspace(options.workspace) as space:
        config = space.config
        accesses: list[tuple[str, Struct, Callable[[], str]]] = [
            *((one.name, one, partial(_describe, space, one)) for one in config.sources),
            ("archive", config.archive, lambda: config.archive.open(space.folder).probe()),
            ("register", config.register, lambda: config.register.open(space.folder).probe()),
        ]
        working, problems = [], []
        for name, settings, check in accesses:
            try:
                working.append({"name": name, "detail": check()})
            except (Refusal, OSError) as error:
                problems.append(
                    {"name": name, "code": getattr(error, "code", "no_access"), "message": str(error)}
                )
            gates.note_probe(space, name, settings, all(one["name"] != name for one in problems))
        space.commit()
        is_tried = all(gates.is_approved(space, one) for one in config.sources)
    return {
        "status": "incomplete" if problems else "ready",
        "summary": f"{len(working)} of {len(accesses)} accesses work.",
        "working": working,
        "problems": problems,
        "next": "mend these, and probe again." if problems else "" if is_tried else "`invoices.py trial`.",
    }
