"""The validation of an answer by zod, Ajv, jsonschema or pydantic, as a check against a schema."""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING

from truegreen.testcode import terms
from truegreen.testcode.checks import CONFORMS
from truegreen.testcode.schemas import is_zod
from truegreen.testcode.symbolic import assertions
from truegreen.testcode.symbolic.values import Arguments, Class, Fields, Value, wrapped
from truegreen.testcode.terms import Site, Term, canonical, method_of

if TYPE_CHECKING:
    from truegreen.testcode.symbolic.machine import Machine

MODEL_METHODS = ("model_validate", "model_validate_json", "parse_obj", "parse_raw")
_TYPES = {"int": "integer", "float": "number", "str": "string", "bool": "boolean", "None": "null"}
_TYPES |= {"list": "array", "dict": "object"}


def call(machine: Machine, receiver: Term, method: str, given: Arguments) -> Value | None:
    """None for any other call, and where what is validated is no answer, such as the settings."""
    name, site = canonical(method).removesuffix("async"), given.site
    if name not in ("parse", "safeparse", "validate", "isvalid"):
        return None
    data, other = machine.freeze(given.get(0, "instance")), machine.freeze(given.get(1, "schema"))
    if name == "validate" and receiver.text.lower().startswith("ajv") and other.moment is not None:
        return terms.operation(CONFORMS, other, data, site=site)
    if data.moment is None:
        return None
    if is_zod(receiver):
        if name == "parse":
            return _asserted(machine, data, receiver, site)
        fits = terms.operation(CONFORMS, data, receiver, site=site)
        error = terms.choice(fits, terms.UNDEFINED, terms.name("an error"))
        return Fields({"success": fits, "data": data, "error": error}, site)
    if not receiver.text.startswith("jsonschema"):
        return None
    schema = receiver.parts[1] if receiver.op == "call" and receiver.parts[1:] else other
    if name == "isvalid":
        return terms.operation(CONFORMS, data, schema, site=site)
    return _asserted(machine, data, schema, site)


def of_compiled(machine: Machine, validator: Term, given: Arguments) -> Term | None:
    """The call of what Ajv's `compile` returned."""
    if method_of(validator) != "compile" or len(validator.parts) != 2 or len(given.values) != 1:
        return None
    return terms.operation(CONFORMS, machine.freeze(given.get(0)), validator.parts[1], site=given.site)


def of_model(machine: Machine, model: Class, data: Value, site: Site) -> Term | None:
    if not (isinstance(data, Term) and data.moment is not None and _is_model(model)):
        return None
    return _asserted(
        machine, data, machine.freeze(wrapped(_schema(machine, model, ()), model.code.site)), site
    )


def _asserted(machine: Machine, data: Term, schema: Term, site: Site) -> Term:
    assertions.record_assert(machine, terms.operation(CONFORMS, data, schema), site, "validate")
    return data


def _is_model(made: Class) -> bool:
    return any(base.text.startswith("pydantic.") for base in made.foreign_bases())


def _schema(machine: Machine, model: Class, around: tuple[Class, ...]) -> dict[str, object]:
    properties, required = {}, []
    for one in reversed(model.lineage()):
        for name, annotation in one.code.annotations.items():
            node = ast.parse(annotation, mode="eval").body
            properties[name] = _annotated(machine, node, (*around, one))
            default = machine.freeze(one.members[name]) if name in one.members else terms.UNDEFINED
            if default.text in ("undefined", "Ellipsis", "..."):
                required.append(name)
    settings = (machine.freeze(one.members.get("model_config", terms.NULL)) for one in model.lineage())
    is_open = not any("'forbid'" in one.text for one in settings)
    return {"type": "object", "properties": properties, "required": required, "additionalProperties": is_open}


def _annotated(machine: Machine, node: ast.expr, around: tuple[Class, ...]) -> object:
    if isinstance(node, ast.BinOp):
        return {"anyOf": [_annotated(machine, side, around) for side in (node.left, node.right)]}
    name = ast.unparse(node.value if isinstance(node, ast.Subscript) else node).rpartition(".")[2]
    if isinstance(node, ast.Subscript) and name in ("Optional", "Union", "list", "List", "Literal"):
        items = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
        if name == "Literal":
            return {"enum": [ast.unparse(item) for item in items]}
        inner = [_annotated(machine, item, around) for item in items]
        if name.lower() == "list":
            return {"type": "array", "items": inner[0] if inner else {}}
        return {"anyOf": inner + [{"type": "null"}] * (name == "Optional")}
    named = around[-1].scope.names.get(name)
    if (
        named
        and isinstance(named := machine.force(named), Class)
        and _is_model(named)
        and named not in around
    ):
        return _schema(machine, named, around)
    if name in _TYPES and not isinstance(node, ast.Subscript):
        return {"type": _TYPES[name]}
    return {} if name in ("Any", "object") else {"format": ast.unparse(node)}
