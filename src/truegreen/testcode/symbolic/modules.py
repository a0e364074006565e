"""Loads a project's modules, each once, when a name from it is first used."""

import json
import posixpath
import re
from collections.abc import Callable, Mapping
from functools import lru_cache, partial

from truegreen.testcode import terms
from truegreen.testcode.code import tree
from truegreen.testcode.project import SOURCES, Project, folders_above, within
from truegreen.testcode.schemas import schema_in_file
from truegreen.testcode.steps import Step
from truegreen.testcode.symbolic.machine import Machine
from truegreen.testcode.symbolic.values import Fields, Lazy, Scope, Unknown, Value, wrapped
from truegreen.testcode.terms import Site

_LOCAL = re.compile(r"[.~#$]|@/")


@lru_cache(maxsize=2_048)
def lowered(source: str, path: str) -> tree.Module:
    """Both versions of a project share the files that did not change."""
    try:
        if path.endswith(".py"):
            from truegreen.testcode.code.python import lower_python

            return lower_python(source, path)
        from truegreen.testcode.code.javascript import lower_javascript

        return lower_javascript(source, path)
    except RecursionError:
        return tree.Module([], Site(path, 1))


class Modules:
    def __init__(self, project: Project, provided: Mapping[str, Value]) -> None:
        """`provided` stands in for what Playwright and pytest export, such as `test` and `expect`."""
        self.project = project
        self.provided = provided
        self.loaded: dict[str, Fields] = {}
        self.scopes: dict[str, Scope] = {}
        self.top_level: dict[str, list[Step]] = {}
        self.called: set[Site] = set()
        self.data_read: set[str] = set()
        self.unfinished: set[str] = set()
        # The app's constants are read, but what its functions do is no part of a test.
        self.is_the_apps: Callable[[str], bool] = lambda path: False

    def load(self, path: str, collector: object = None) -> Value:
        if path not in self.loaded or collector:
            if not path.endswith(SOURCES):
                return self._data(path)
            self._run(path, collector)
        exports = self.loaded[path]
        return exports.values.get("%exports", exports)

    def _run(self, path: str, collector: object) -> None:
        scope = self.scopes[path] = Scope({}, None, kind="function")
        exports = self.loaded[path] = Fields(scope.names if path.endswith(".py") else {}, module=path)
        holder = Fields({"exports": exports})
        place, folder = terms.const(f"/{path}"), terms.const(f"/{posixpath.dirname(path)}")
        if path.endswith(".py"):
            scope.names |= {"__file__": place, "__name__": terms.const("module")}
        else:
            meta = Fields({"url": place, "filename": place, "dirname": folder})
            scope.names |= {"module": holder, "exports": exports, "import.meta": meta}
            scope.names |= {"__dirname": folder, "__filename": place}
        scope.names["%module"] = exports
        machine = Machine(self, path)
        machine.collector = collector
        try:
            machine.execute(lowered(self.project.text(path), path).body, scope)
        except Exception:  # see Run.attempt
            self.unfinished.add(path)
        if holder.values["exports"] is not exports:
            exports.values["%exports"] = holder.values["exports"]
        self.top_level[path] = machine.steps

    def _data(self, path: str) -> Value:
        text = self.project.read(path)
        try:
            data = json.loads(text or "") if path.endswith(".json") else None
        except (ValueError, RecursionError):
            data = None
        if data is None or self._is_schema(path):
            return terms.name(posixpath.basename(path))
        self.data_read.add(path)
        return wrapped(data, Site(path, 0))

    def data_file(self, named: str, user: str) -> tuple[str, str] | None:
        """The path and text of a file that code opens. A relative name starts at some folder above it."""
        for folder in [""] if named.startswith("/") else reversed(list(folders_above(user))):
            path = within(folder, named)
            if path in self.project.paths and (text := self.project.read(path)) is not None:
                if self._is_schema(path):
                    return None
                self.data_read.add(path)
                return path, text
        return None

    def _is_schema(self, path: str) -> bool:
        """It stays a name, and is compared on its own. Or one more schema would change every test."""
        return path.endswith(".json") and schema_in_file(path, self.project.text(path)) is not None

    def listing(self, folder: str) -> list[str]:
        start = within("", folder) + "/"
        paths = [path for path in self.project.paths if path.startswith(start)]
        if paths and all(map(self._is_schema, paths)):
            raise Unknown
        return sorted({path[len(start) :].partition("/")[0] for path in paths})

    def required(self, importer: str, module: str) -> Value:
        if path := self.project.resolve(importer, module):
            return self.load(path)
        if importer.endswith(".py") and self._is_package(importer, module):
            return Fields({"%package": terms.const(module)}, module=importer)
        name = module.removeprefix("node:")
        is_ours = "playwright" in name or name == "pytest" or _LOCAL.match(name)
        return Fields({}, module=f"%{name}") if is_ours else terms.name(name)

    def _is_package(self, importer: str, module: str) -> bool:
        """A folder of modules with no __init__.py."""
        folder = module.replace(".", "/").strip("/")
        starts = tuple(f"{within(above, folder)}/" for above in folders_above(importer))
        return not folder or (
            module.partition(".")[0] not in ("playwright", "pytest")
            and any(path.startswith(starts) and path.endswith(".py") for path in self.project.paths)
        )

    def missing(self, machine: Machine, module: Fields, name: str) -> Value:
        """A name that a module does not define itself."""
        if module.module.startswith("%"):
            qualified = f"pytest.{name}" if module.module == "%pytest" else name
            if name in ("sync_api", "async_api"):
                return module
            if name == "default":
                return (
                    self.provided["test"]
                    if module.module.endswith("/test") or "fixture" in module.module
                    else terms.name(module.module[1:])
                )
            unknown = terms.name(name) if qualified == name else terms.attribute(terms.name("pytest"), name)
            return self.provided.get(qualified) or unknown
        if module.module.endswith(".py"):
            package = terms.string_of(module.values.get("%package", terms.const(".")))
            inner = f"{package}{'' if str(package).endswith('.') else '.'}{name}"
            if self.project.resolve(module.module, inner) or self._is_package(module.module, inner):
                return self.required(module.module, inner)
        for source in map(machine.force, module.rest if name != "default" else ()):
            if self._has(machine, source, name, 0):
                return machine.member(source, name)
        return module if name == "default" else self.provided.get(name) or terms.name(name)

    def _has(self, machine: Machine, module: Value, name: str, depth: int) -> bool:
        if not isinstance(module, Fields) or depth > 10:
            return False
        return name in module.values or any(
            self._has(machine, machine.force(m), name, depth + 1) for m in module.rest
        )

    def _imported(self, machine: Machine, importer: str, module: str, name: str) -> Value:
        if importer.endswith(".py") and name:
            inner = f"{module}{'' if module.endswith('.') else '.'}{name}"
            if (
                name[0].islower()
                and self.project.resolve(importer, inner)
                and not self._defines(importer, module, name)
            ):
                return self.required(importer, inner)
        source = self.required(importer, module)
        if not name or (name == "default" and not (isinstance(source, Fields) and source.module)):
            return source
        if isinstance(source, terms.Term) and not importer.endswith(".py") and name in ("test", "expect"):
            return self.provided[name]  # from a package that wraps Playwright's
        value = machine.member(source, name)
        is_the_apps = (
            isinstance(source, Fields)
            and source.module in self.project.paths
            and self.is_the_apps(source.module)
        )
        return (
            terms.name(name)
            if is_the_apps and isinstance(value, terms.Term) and value.op == "call"
            else value
        )

    def _defines(self, importer: str, package: str, name: str) -> bool:
        path = self.project.resolve(importer, package)
        return (
            path is not None
            and path != importer
            and bool(re.search(rf"import .*\b{name}\b", self.project.text(path)))
        )

    def bind(self, machine: Machine, node: tree.Import, scope: Scope) -> None:
        module = _module_of(scope)
        if not node.names:
            self.required(module.module, node.module)
        while module.module.endswith(".py") and scope.kind == "block" and scope.parent:
            scope = scope.parent
        for local, name in node.names.items():
            if name != "*":
                value = Lazy(partial(self._imported, machine, module.module, node.module, name))
                (module.values if node.exports else scope.names)[local] = value
            elif node.exports:
                module.rest += (Lazy(partial(self.required, module.module, node.module)),)
            elif isinstance(source := self.required(module.module, node.module), Fields):
                found = self.provided if source.module.startswith("%") else source.values
                scope.names |= {key: value for key, value in found.items() if key[:1] not in "_%"}

    def export(self, node: tree.Export, scope: Scope) -> None:
        for outside, local in node.names.items():
            _module_of(scope).values[outside] = Lazy(partial(_declared, scope, local))


def _declared(scope: Scope, name: str) -> Value:
    return scope.names.get(name) or terms.name(name)


def _module_of(scope: Scope) -> Fields:
    while scope.parent:
        scope = scope.parent
    module = scope.names["%module"]
    assert isinstance(module, Fields)
    return module
