"""The three lists for the accountant."""

from argparse import Namespace

from collector.errors import Refusal
from collector.matching.engine import match
from collector.reports import LISTS, outcome_row, write_workbook
from collector.statements import read_statement
from collector.statements.interface import Hints
from collector.statements.ledger import add_statement
from collector.views import Result
from collector.words import counted
from collector.workspace import open_workspace


def match_statements(options: Namespace) -> Result:
    hints = Hints(options.encoding, options.currency, options.date_order, options.columns)
    with open_workspace(options.workspace) as space:
        statements = {path: read_statement(path, hints) for path in options.statements}
        new = sum(add_statement(space.transactions, one.transactions) for one in statements.values())
        space.commit()
        invoices = {one.id: one.reading.invoice for one in space.with_status("filed")}
        outcomes = match(list(space.transactions.all.values()), invoices, space.config.company, space.rules)
        if options.month:
            outcomes = [one for one in outcomes if options.month[0] <= one.payment.date <= options.month[1]]
        if not outcomes:
            raise Refusal("nothing_found", "No transaction is known for that time. Name its statements.")
        held = space.with_status("held")
        lists = {name: [outcome_row(one, held) for one in outcomes if one.status == name] for name in LISTS}
        if options.output:
            write_workbook(space, options.output, lists)

    warnings = [f"{path}: {warning}" for path, one in statements.items() for warning in one.warnings]
    warnings += ["No invoice is filed yet. Run `invoices.py collect` first."] * (not invoices)
    warnings += [f"Held documents take no part, and {len(held)} are. See `invoices.py review`."] * bool(held)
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
