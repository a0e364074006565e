"""Before the first run: the interview, consent, tokens and the probe."""

import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path

from msgspec import Struct

from collector import gates
from collector.collecting import noting
from collector.commands.problems import problems_and_warnings
from collector.config import FILE_NAME, QUESTIONS, load_config
from collector.errors import Refusal
from collector.files import configured_path, write_whole
from collector.google_access import sign_in
from collector.outputs import probe_register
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
        first = next((one for one in refusals.values() if one and one.code != gates.DECLINED), None)
        periods = space.progress.all.values()
        step = "`invoices.py review`." if space.with_status("held") else "`invoices.py match STATEMENT...`."
        if unfinished := [one for one in periods if not one.is_whole]:
            step = f"`invoices.py collect --since {unfinished[0].since} --until {unfinished[0].until}`."
        return {
            "status": first.code if first else "ready",
            "summary": f"Documents: {', '.join(counts)}. Transactions: {len(space.transactions.all)}. "
            f"Rules: {len(space.rules)}.",
            "access": [{"name": name, "state": str(one or "ready")} for name, one in refusals.items()],
            "collected": [
                f"{one.since} to {one.until}" + ", not finished" * (not one.is_whole) for one in periods
            ],
            "consent": [
                {"source": name, "decision": "withdrawn" if one.is_withdrawn else "given", "by": one.by}
                | {"how": one.how, "recorded": one.recorded, "until": one.until}
                for name, log in space.consents.all.items()
                for one in log
            ],
            "next": str(first or (step if periods else "`invoices.py collect --month YYYY-MM`.")),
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
    summary = f"Recorded: {source.owner} does not let the collection read {source.reach()}."
    if not options.withdraw:
        summary = (
            f"Recorded: {source.owner} lets the collection read {source.reach()}. They should know that an "
            "attachment that cannot be told from an invoice, such as a scan, is copied and shown to the "
            "user."
        )
    return {"status": "recorded", "summary": summary}


def login(options: Namespace) -> Result:
    config = load_config(options.workspace)
    access = config.register if options.access == "register" else config.source(options.access)
    if not isinstance(access, Gmail | Sheets):
        raise Refusal("bad_input", f"{options.access} is not at Google, and needs no sign-in.")
    token_file = configured_path(options.workspace, access.token_file)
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
            ("register", config.register, partial(probe_register, space)),
        ]
        working = []
        problems: dict[str, Refusal] = {}
        for name, settings, check in accesses:
            with noting(problems, name):
                working.append({"name": name, "detail": check()})
            gates.note_probe(space, name, settings, name not in problems)
        space.commit()
        is_tried = all(gates.is_approved(space, one) for one in config.sources if one.name not in problems)
    told, step = problems_and_warnings(problems), "" if is_tried else "`invoices.py trial`."
    return {
        "status": "incomplete" if told["problems"] else "ready",
        "summary": f"{len(working)} of {len(accesses)} accesses work.",
        "working": working,
        **told,
        "next": "mend these, and probe again." if told["problems"] else step,
    }
