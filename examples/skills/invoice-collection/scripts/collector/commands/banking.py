"""The three lists for the accountant."""

import datetime
from argparse import Namespace

from collector.errors import Refusal
from collector.reports import LISTS, outcome_row, outcomes_in, write_workbook
from collector.statements import read_statement
from collector.statements.interface import Hints
from collector.statements.ledger import add_statement
from collector.views import Result
from collector.words import counted, short_hash
from collector.workspace import Workspace, open_workspace


def _uncollected(space: Workspace, days: list[datetime.date]) -> list[str]:
    whole = [one for one in space.progress.all.values() if one.is_whole]
    return sorted({f"{day:%Y-%m}" for day in days if not any(one.since <= day <= one.until for one in whole)})


def match_statements(options: Namespace) -> Result:
    hints = Hints(options.encoding, options.currency, options.date_order, options.columns)
    with open_workspace(options.workspace) as space:
        files = {path: path.read_bytes() for path in (*options.statements, *options.forget)}
        statements = {path: read_statement(path, files[path], hints) for path in options.statements}
        for path in options.forget:
            if short_hash(files[path]) not in space.statements.all:
                raise Refusal(
                    "bad_input", f"{path} was never read as it is now, so there is nothing to forget."
                )
            add_statement(space, files[path], [])
        new = sum(add_statement(space, files[path], one.transactions) for path, one in statements.items())
        space.commit()
        outcomes = outcomes_in(space)
        if options.month:
            outcomes = [one for one in outcomes if options.month[0] <= one.payment.date <= options.month[1]]
        if not outcomes and not options.forget:
            raise Refusal("nothing_found", "No transaction is known for that time. Name its statements.")
        uncollected = _uncollected(space, [one.payment.date for one in outcomes])
        held = space.with_status("held")
        lists = {name: [outcome_row(one, held) for one in outcomes if one.status == name] for name in LISTS}
        if options.output:
            write_workbook(space, options.output, lists)

    warnings = [f"{path}: {warning}" for path, one in statements.items() for warning in one.warnings]
    warnings += [
        f"{month} is not collected to its end, so a missing document may only be unread."
        for month in uncollected
    ]
    warnings += [
        f"Not yet filed, and so not matched: {counted(len(held), 'held document')}. See `review`."
    ] * bool(held)
    exempt = sum(not one["invoices"] for one in lists["matched"])
    return {
        "status": "open" if lists["missing"] or lists["doubtful"] else "complete",
        "summary": f"{counted(len(outcomes), 'transaction')} ({new} new): {len(lists['matched'])} matched, "
        f"{exempt} of them needing no invoice; {len(lists['missing'])} missing a document; "
        f"{len(lists['doubtful'])} doubtful." + f" Wrote {options.output}." * bool(options.output),
        **lists,
        "warnings": warnings,
        "next": "`invoices.py settle ID` for each doubtful one that the user decides."
        * bool(lists["doubtful"]),
    }
