"""A mistake may happen once: each correction becomes a rule and an eval case."""

from collections.abc import Iterable, Sequence

from collector.cases import Case, Question, answer, expecting, fields_of, load_cases, passes, save_cases
from collector.errors import Refusal
from collector.generalising import mark_of, rules_to_try
from collector.matching.by_number import adds_up
from collector.matching.evidence import bill_of, payee_of, same_party
from collector.records import Content, Document, Origin
from collector.reports import outcomes_in
from collector.rules import Field, ForDocument, ForPayee, ForSender, ForTransaction, Rule, covers, save_rules
from collector.words import shape
from collector.workspace import Workspace


def _store(space: Workspace, rules: list[Rule], case: Case, cases: dict[str, Case]) -> None:
    save_cases(space.folder, cases | {case.id: case})
    save_rules(space.folder, rules)
    space.rules = rules


def _harmless(rules: list[Rule], before: list[Rule], cases: Iterable[Case]) -> bool:
    """A new rule may not undo an earlier correction."""
    return all(passes(case, rules) or not passes(case, before) for case in cases)


def correct_document(space: Workspace, document: Document, values: dict[Field, str]) -> Sequence[Rule]:
    """Returns the rules that reach beyond this document."""
    company, cases = space.config.company, load_cases(space.folder)
    name = f"document-{document.id}"
    cases.pop(name, None)
    own = [one for one in space.rules if isinstance(one, ForDocument) and one.id == document.id]
    rules = [one for one in space.rules if one not in own]
    if "ignore" not in values:
        values = {one.field: one.value for one in own if one.field != "ignore"} | values
    exact: list[Rule] = [
        ForDocument(id=document.id, field=field, value=value) for field, value in values.items()
    ]

    def asking(rules: list[Rule]) -> Question:
        return Question(company, rules, document.id, document.content, document.origin)

    right = answer(asking([*rules, *exact]))
    if right["status"] == "held":
        raise Refusal("incomplete", f"Nothing was stored, since it still {right['reason']}. Give that too.")
    wanted = {"ignore": "skipped"} if "ignore" in values else {field: right[field] for field in values}

    general: list[Rule] = []
    mark = mark_of(document, company, values.get("party") or right["party"])
    for field, value in values.items() if mark else ():
        key = "status" if field == "ignore" else field
        if answer(asking([*rules, *general]))[key] == wanted[field]:
            continue
        for more in rules_to_try(document, field, value, mark, right["number"]):
            tried = [*rules, *general, *more]
            if answer(asking(tried))[key] == wanted[field] and _harmless(tried, rules, cases.values()):
                general += more
                break

    fields = {} if "ignore" in values else {key: right[key] for key in fields_of(document.reading)}
    case = Case(name, asking([*rules, *general]), expecting(right["status"], **fields))
    # Where the general rules suffice, the case tests them, and not the rule for this one file.
    if not passes(case, case.input.rules):
        case.input.rules += exact
    case.input.rules = [one for one in case.input.rules if one in exact or getattr(one, "mark", None) == mark]
    _store(space, [*rules, *general, *exact], case, cases)
    return general


def forget_content(space: Workspace, document: Document) -> None:
    """Of our own copy of someone's private paper, only its id stays."""
    if document.place:
        raise Refusal(
            "bad_input", f"{document.id} is in the archive, where nothing is deleted. Use --ignore."
        )
    space.copy_of(document).unlink(missing_ok=True)
    document.origin, document.content = Origin(), Content("other", problem="it is private")


def trust_sender(space: Workspace, sender: str) -> int:
    """Returns how many of its messages will be read again."""
    rule = ForSender(sender=sender)
    origin = Origin(sender=f"anyone{sender}" if sender.startswith("@") else sender)
    question = Question(space.config.company, [rule], content=Content("mail", "Hello."), origin=origin)
    rules = [*space.rules, *[rule] * (rule not in space.rules)]
    _store(space, rules, Case(f"sender-{sender}", question, expecting("held")), load_cases(space.folder))
    again = [key for key, seen in space.seen.all.items() if any(covers(sender, one) for one in seen)]
    for key in again:
        space.seen.forget(key)
    space.commit()
    return len(again)


def settle_transaction(
    space: Workspace, key: str, paid: list[str], no_invoice: str, always: bool
) -> Sequence[Rule]:
    """Returns the rules that reach beyond it. Only with `always` do others need no document."""
    if key not in space.transactions.all:
        raise Refusal("bad_input", f"There is no transaction {key}. `invoices.py match` lists their ids.")
    payment, company = space.transactions.all[key], space.config.company
    filed = {one.id: one.reading.invoice for one in space.with_status("filed")}
    if unknown := [one for one in paid if one not in filed]:
        raise Refusal("bad_input", f"{unknown[0]} is no filed invoice. `review --list filed` has their ids.")
    taken = [bill.id for one in outcomes_in(space) if one.payment.id == key for bill in one.bills]

    payee, title = payee_of(payment), shape(payment.title)
    earlier = [one for one in space.rules if isinstance(one, ForTransaction) and one.id == key]
    refused = dict.fromkeys(one for many in (*(rule.not_invoices for rule in earlier), taken) for one in many)
    exact = ForTransaction(
        id=key,
        invoices=tuple(paid),
        no_invoice=no_invoice,
        not_invoices=tuple(one for one in refused if one not in paid),
    )
    # What an earlier answer about this payee taught, and this one contradicts.
    wrong = [filed[one].other_party.name for rule in earlier for one in rule.invoices if one in filed]
    outdated = [
        one
        for one in space.rules
        if isinstance(one, ForPayee)
        and one.payee == payee
        and (one.title == title if one.no_invoice else one.party in wrong)
    ]
    rules = [one for one in space.rules if one not in earlier and one not in outdated]
    general: list[Rule] = [ForPayee(payee=payee, title=title, no_invoice=no_invoice)] * bool(
        always and no_invoice and payee
    )
    bills = [bill_of(one, filed[one]) for one in paid]
    # Where the amount does not bear it out, it may be a slip of the id.
    unknown_as = (one.id for one in bills if adds_up([payment], bills) and not same_party(payment, one, []))
    aliases = dict.fromkeys(ForPayee(payee=payee, party=filed[one].other_party.name) for one in unknown_as)
    general += [one for one in aliases if one.payee and one.party and one not in rules]

    cases = load_cases(space.folder)
    cases.pop(f"transaction-{key}", None)
    general = general if _harmless([*rules, *general], rules, cases.values()) else []
    invoices = {one: filed[one] for one in (*paid, *exact.not_invoices) if one in filed}
    expected = expecting("matched" if paid or no_invoice else "missing", invoices=" ".join(sorted(paid)))
    case = Case(
        f"transaction-{key}",
        Question(company, [*general], transactions=[payment], invoices=invoices),
        expected,
    )
    if not passes(case, general):
        case.input.rules.append(exact)
    _store(space, [*rules, *general, exact], case, cases)
    return general
