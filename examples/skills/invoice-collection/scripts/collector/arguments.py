"""The command line. It needs no library, so that --help works before anything is installed."""

import argparse
import calendar
import datetime
from pathlib import Path

_ORDER = """\
the order of work:
  init, consent (for other people's mailboxes), probe, trial, approve, collect, review, match

exit codes: 0 done, 1 done but for the problems listed, 2 refused or bad input"""


def _day(text: str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a date such as 2026-11-30") from None


def _month(text: str) -> tuple[datetime.date, datetime.date]:
    try:
        first = datetime.datetime.strptime(text, "%Y-%m").date()
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a month such as 2026-11") from None
    return first, first.replace(day=calendar.monthrange(first.year, first.month)[1])


def _words(text: str) -> str:
    if not text.strip():
        raise argparse.ArgumentTypeError("it cannot be empty")
    return text.strip()


def _period(command: argparse.ArgumentParser, required: bool) -> None:
    start = command.add_mutually_exclusive_group(required=required)
    start.add_argument("--month", type=_month, metavar="YYYY-MM", help="with ten days more, for late mail")
    start.add_argument("--since", type=_day, metavar="DATE", help="the first day")
    command.add_argument("--until", type=_day, metavar="DATE", help="the last day; by default today")


def parser(about: str) -> argparse.ArgumentParser:
    style = argparse.RawDescriptionHelpFormatter
    root = argparse.ArgumentParser("invoices.py", description=about, epilog=_ORDER, formatter_class=style)
    commands = root.add_subparsers(dest="command", required=True, metavar="COMMAND")
    root.set_defaults(format="json")

    def add(name: str, summary: str, example: str = "") -> argparse.ArgumentParser:
        epilog = f"example:\n  invoices.py {name} {example}"
        one = commands.add_parser(
            name, help=summary, description=summary, epilog=epilog, formatter_class=style
        )
        if name != "replay":
            where = "the folder with invoices.toml; by default the current one"
            one.add_argument("-w", "--workspace", type=Path, default=Path(), metavar="DIR", help=where)
            one.add_argument("--format", choices=("text", "json"), default="text", help="by default text")
        return one

    add("init", "Write invoices.toml, with the interview's questions.", "--workspace books")
    add("status", "Say what is done and what comes next. It opens no mailbox.")

    one = add(
        "consent",
        "Record that a mailbox's owner lets it be read, or no longer does.",
        'piotr --by "Piotr Wolski" --how "by mail on 2 December" --until 2027-06-30',
    )
    one.add_argument("source", help="its name in invoices.toml")
    one.add_argument("--by", required=True, type=_words, metavar="NAME", help="the owner")
    one.add_argument("--how", required=True, type=_words, metavar="TEXT", help="when and how they said so")
    one.add_argument("--until", type=_day, metavar="DATE", help="the last day that it holds")
    one.add_argument("--withdraw", action="store_true", help="the owner says no, or takes it back")

    one = add("login", "Sign in to Google for a Gmail source or the register.", "anna --client client.json")
    one.add_argument("access", help="a source's name, or `register`")
    one.add_argument("--client", required=True, type=Path, metavar="FILE", help="your OAuth desktop client")

    add("probe", "Check every source, the archive and the register.")
    _period(add("trial", "Dry run on ten messages. Nothing is filed.", "--month 2026-11"), required=False)
    one = add("approve", "Record that the user has looked over the dry run.", '--by "Anna Nowak"')
    one.add_argument("--by", required=True, type=_words, metavar="NAME", help="the user")
    _period(add("collect", "File the period's oldest unfinished week.", "--month 2026-11"), required=True)

    one = add("review", "List what could not be read or classed, or show one document.", "3fa9c1d2e0")
    one.add_argument("id", nargs="?", help="show this document, with its text")
    one.add_argument("--list", choices=("held", "filed", "duplicate", "skipped"), default="held")

    one = add(
        "correct",
        "Set a document's fields. Stores a rule and an eval case.",
        "3fa9c1d2e0 --amount 1230.00 --kind cost",
    )
    one.add_argument("id", help="from `review` or the register")
    one.add_argument("--number", type=_words, help="as printed")
    one.add_argument("--date", type=_day, help="of issue")
    one.add_argument("--amount", help="the gross total, such as 1230.00; negative for a credit note")
    one.add_argument("--currency", help="such as PLN")
    one.add_argument("--party", type=_words, metavar="NAME", help="the other party: seller or customer")
    one.add_argument("--kind", choices=("cost", "income"), help="bought, or sold")
    one.add_argument("--ignore", type=_words, metavar="REASON", help="it is no invoice of the company")
    one.add_argument("--private", action="store_true", help="ignore it, and drop our copy and its text")

    one = add(
        "missed",
        "Name a sender whose invoices were passed over. Stores a rule and an eval case.",
        "billing@host.example",
    )
    one.add_argument("sender", help="an address, or @domain")

    one = add(
        "match",
        "List bank transactions as matched, missing a document, or doubtful.",
        "november.sta card.csv --month 2026-11 --output november.xlsx",
    )
    one.add_argument("statements", nargs="*", type=Path, help="MT940, CAMT.053 or CSV; earlier ones are kept")
    one.add_argument("--month", type=_month, metavar="YYYY-MM", help="list only this month's transactions")
    one.add_argument("-o", "--output", type=Path, metavar="FILE", help="a workbook for the accountant")
    one.add_argument(
        "--forget",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="drop this statement's transactions",
    )
    one.add_argument("--encoding", help="such as cp1250, where letters come out wrong")
    one.add_argument("--currency", help="for a CSV that names none")
    one.add_argument("--date-order", choices=("dmy", "mdy"), help="for a CSV with dates such as 03/04/2026")
    one.add_argument(
        "--columns",
        metavar="MAP",
        help="for a CSV with unknown headers, by name or position: date=1,title=3,name=4,account=5,amount=6",
    )

    one = add(
        "settle",
        "Say what a transaction pays. Stores a rule and an eval case.",
        "t-81c2a07d5b --invoice 3fa9c1d2e0",
    )
    one.add_argument("id", help="from `match`")
    answer = one.add_mutually_exclusive_group(required=True)
    answer.add_argument("--invoice", nargs="+", metavar="ID", help="the invoices that it pays")
    answer.add_argument("--no-invoice", type=_words, metavar="REASON", help="it needs no document")
    answer.add_argument("--missing", action="store_true", help="its document is not here yet")
    one.add_argument(
        "--always", action="store_true", help="with --no-invoice: nor do this payee's others with this title"
    )

    add("recheck", "Run the stored eval cases against today's rules.")
    add("replay", "Answer one eval case, as JSON from standard input. It touches no file.", "< case.json")
    return root
