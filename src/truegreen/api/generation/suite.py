"""A whole suite as texts, by their paths."""

from collections.abc import Callable

import msgspec

from truegreen.api.document.model import Operation
from truegreen.api.generation.accounts import VARIABLES, Accounts
from truegreen.api.generation.cases.kinds import tests_of
from truegreen.api.generation.cases.subject import Subject
from truegreen.api.generation.code import Function, Symbol, Test, names_in, nodes_in
from truegreen.api.generation.helpers import Helpers
from truegreen.api.generation.kit import Kit, Unreachable, client_function
from truegreen.api.generation.model import Planned, PlannedTest
from truegreen.api.generation.printing.printer import Printer
from truegreen.api.generation.printing.python import Python
from truegreen.api.generation.printing.typescript import TypeScript
from truegreen.api.generation.schema_files import SchemaFiles


class Suite(msgspec.Struct, frozen=True):
    operations: list[Planned]
    files: dict[str, str]
    accounts: dict[str, str]  # from the environment


def suite_of(kit: Kit, is_wanted: Callable[[Operation], bool]) -> Suite:
    helpers, accounts, schemas = Helpers(kit), Accounts(kit), SchemaFiles(kit)
    planned = []
    specs: dict[str, tuple[str, list[Test]]] = {}
    for operation in filter(is_wanted, kit.document.operations):
        plan, tests = _plan(kit, operation, lambda one: Subject(kit, helpers, accounts, schemas, one))
        planned.append(plan)
        specs |= {plan.spec: (operation.key, tests)} if plan.spec else {}

    def printer(path: str) -> Printer:
        return (Python if kit.layout.framework == "pytest" else TypeScript)(
            kit.layout, kit.settings.comments, path
        )

    auth = accounts.functions()
    clients = {kit.client(one): client_function(kit, one) for one in kit.document.operations}
    wanted = [kit.client(one) for one in kit.document.operations if is_wanted(one)]
    bodies = [test.body for _, tests in specs.values() for test in tests]
    functions = _reached(
        [wanted, bodies, [one.body for one in auth]], clients | kit.generators | helpers.functions()
    )
    files = {path: printer(path).spec(*spec) for path, spec in specs.items()}
    files |= {symbol.module: printer(symbol.module).functions([one]) for symbol, one in functions.items()}
    files[accounts.file] = printer(accounts.file).functions(auth)
    used = names_in([bodies, [one.body for one in auth if "sign_up" in one.name]])
    from_environment = {
        one: VARIABLES[one] for one in used if one in VARIABLES and (one == "admin" or not kit.auth.sign_up)
    }
    return Suite(planned, files | schemas.files(), from_environment)


def _plan(
    kit: Kit, operation: Operation, subject_of: Callable[[Operation], Subject]
) -> tuple[Planned, list[Test]]:
    client = kit.client(operation).module
    if reason := kit.choices.of(operation).skip:
        said = "skipped in the settings" + f": {reason}" * (reason is not True)
        return Planned(operation.key, client, None, [], said), []
    try:
        subject = subject_of(operation)
        tests = tests_of(subject)
    except Unreachable as error:
        return Planned(operation.key, client, None, [], str(error)), []
    if not tests:
        return Planned(operation.key, client, None, [], subject.gaps[0]), []
    spec = kit.file_of(operation, kit.layout.specs, kit.layout.spec_name)
    listed = [PlannedTest(one.kind, list(one.statuses), one.title) for one in tests]
    return Planned(operation.key, client, spec, listed, None, subject.gaps, subject.differences), tests


def _reached(start: object, known: dict[Symbol, Function]) -> dict[Symbol, Function]:
    found: dict[Symbol, Function] = {}
    pending = [start]
    while pending:
        for node in nodes_in(pending.pop()):
            if isinstance(node, Symbol) and node in known and node not in found:
                found[node] = known[node]
                pending.append(known[node].body)
    return found
