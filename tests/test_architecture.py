"""docs/architecture.md is true of the code, and none of the code is dead."""

import ast
import re
from pathlib import Path

import pytest

from tests.support import slow

ROOT = Path(__file__).parents[1]
SOURCE = ROOT / "src/truegreen"
# Python or Alembic loads these, and reads their names.
LOADED_BY_OTHERS = r"__main__|\.migrations\."
READ_THROUGH_A_VARIABLE = {
    ("truegreen.history.schema", "MIGRATIONS"),
    ("truegreen.review.store.schema", "MIGRATIONS"),
    ("truegreen.review.store.schema", "VERSION"),
}
# Their methods are called by the name of a syntax node, or by a library's base class.
DISPATCHING = r"\.testcode\.code\.|\.runs\.dom\.css$|\.traffic\.proxy$|\.cli\."


@pytest.fixture(scope="module")
def modules():
    """Every node of each; the first is the module itself."""
    files = (one for one in SOURCE.rglob("*.py") if "templates" not in one.relative_to(SOURCE).parts)
    return {module_name(one): list(ast.walk(ast.parse(one.read_bytes()))) for one in files}


def module_name(file):
    return ".".join(file.relative_to(SOURCE.parent).with_suffix("").parts).removesuffix(".__init__")


def found(path):
    return next((one for one in (SOURCE / path, ROOT / path) if one.exists()), None)


@pytest.mark.parametrize("heading", ["Where a new thing goes", "One way to ..."])
def test_the_paths_and_names_in_a_table_exist(heading):
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    table = page.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    paths, names = re.findall(r"`([\w.-]+/[\w./-]*)`", table), re.findall(r"`(\w+)` in `(\S+\.\w+)`", table)
    assert paths and names
    assert [path for path in paths if not found(path)] == []
    assert [one for one in names if not re.search(rf"\b{one[0]}\b", found(one[1]).read_text("utf-8"))] == []


def test_child_processes_start_in_three_places(modules):
    starts = r"subprocess\.(?:Popen|run|call|check_\w+|get\w*output)|Popen|os\.(?:system|popen|spawn\w+)"
    assert {
        name
        for name, nodes in modules.items()
        for node in nodes
        if isinstance(node, ast.Call) and re.fullmatch(starts, dotted(node.func))
    } == {"truegreen.core.processes", "truegreen.git.program", "truegreen.webapp.serving.keeper"}


def dotted(node):
    return f"{dotted(node.value)}.{node.attr}" if isinstance(node, ast.Attribute) else getattr(node, "id", "")


def names_used(module, nodes):
    """Each with the module that it is taken from."""
    imports = [(node.module, one) for node in nodes if isinstance(node, ast.ImportFrom) for one in node.names]
    aliases = {one.asname or one.name: f"{origin}.{one.name}" for origin, one in imports}
    yield from ((origin, one.name) for origin, one in imports)
    for node in nodes:
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            yield module, node.id
        elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            yield aliases.get(node.value.id), node.attr


def names_defined(node):
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        is_a_command = any(re.search(r"command|group", ast.unparse(one)) for one in node.decorator_list)
        return [] if is_a_command else [node.name]
    targets = (
        node.targets
        if isinstance(node, ast.Assign)
        else [node.target]
        if isinstance(node, ast.AnnAssign)
        else []
    )
    return [one.id for target in targets for one in ast.walk(target) if isinstance(one, ast.Name)]


def test_the_product_uses_each_of_its_functions_classes_and_constants(modules):
    used = READ_THROUGH_A_VARIABLE.union(*(names_used(*one) for one in modules.items()))
    assert [
        f"{module}.{name}"
        for module, nodes in modules.items()
        if not re.search(LOADED_BY_OTHERS, module)
        for node in nodes[0].body
        for name in names_defined(node)
        if (module, name) not in used and not name.startswith("__")
    ] == []


def test_the_product_uses_each_of_its_methods(modules):
    """By name alone, so a namesake elsewhere can hide a dead one."""
    used = {node.attr for nodes in modules.values() for node in nodes if isinstance(node, ast.Attribute)}
    for template in (*SOURCE.rglob("*.html"), *SOURCE.rglob("*.jinja")):
        used.update(re.findall(r"\.(\w+)", template.read_text("utf-8")))
    assert [
        f"{module}.{node.name}.{method.name}"
        for module, nodes in modules.items()
        if not re.search(DISPATCHING, module)
        for node in nodes
        if isinstance(node, ast.ClassDef)
        for method in node.body
        if isinstance(method, ast.FunctionDef)
        and method.name not in used
        and not method.name.startswith("__")
    ] == []


def test_what_is_listed_as_slow_exists():
    assert [path for path in slow.PATHS if not (ROOT / path).exists()] == []
