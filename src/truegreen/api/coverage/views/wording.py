"""The words that the terminal and the page share."""

from truegreen.api.coverage.model import Coverage, Departure, OperationCoverage
from truegreen.core.text import counted, listed

KINDS = {
    "open-access": "open access",
    "body": "body",
    "status": "undocumented status",
    "content-type": "content type",
    "endpoint": "undocumented endpoint",
}


def percent(part: int, whole: int) -> str:
    """Rounded down, so that 100% is never nearly all."""
    share = 100 * part // max(whole, 1)
    return "<1%" if part and not share else f"{share}%"


def headline(coverage: Coverage) -> str:
    tested, total = coverage.totals.operations_tested, coverage.document.operations
    found = counted(len(coverage.departures), "departure") if coverage.departures else "no departure"
    share = percent(tested, total)
    return f"{tested:,} of {counted(total, 'operation')} tested ({share}), {found} from the document"


def statuses(coverage: Coverage) -> str:
    totals = coverage.totals
    share = f" ({percent(totals.statuses_tested, totals.statuses)})" * bool(totals.statuses)
    return f"{totals.statuses_tested:,} of {totals.statuses:,} documented statuses tested{share}"


def run(coverage: Coverage) -> str:
    totals = coverage.totals
    tests = f" of {counted(totals.tests, 'test')}" * bool(totals.tests)
    return (
        f"{counted(totals.requests, 'request')}{tests} to {listed(coverage.base_urls, 3)}; "
        f"{totals.bodies_compared:,} compared with a schema"
    )


def sources(coverage: Coverage) -> str:
    return listed(coverage.sources, 3)


def left_out(coverage: Coverage) -> str:
    return "; ".join(f"{counted(number, 'request')} {reason}" for reason, number in coverage.left_out.items())


def extent(departure: Departure) -> str:
    operations = len({one.operation for one in departure.sightings})
    parts = (
        f"schema {departure.schema}" * bool(departure.schema),
        counted(departure.requests, "request") + f" to {operations:,} operations" * (operations > 1),
    )
    return ", ".join(filter(None, parts))


def untested_statuses(operation: OperationCoverage) -> list[str]:
    documented = (one for one in operation.statuses if one.is_documented and one.status != "default")
    return [one.status for one in documented if one.state != "tested"]
