"""The JSON Schemas that a suite checks answers against, one a file."""

import json
import re
from typing import Any

from truegreen.api.document.model import REFERENCE, Operation, Schema
from truegreen.api.document.schemas import for_responses, name_of, optional_may_be_null
from truegreen.api.generation.kit import Kit
from truegreen.api.generation.naming import pascal, snake

_DEVICES = r"con|prn|aux|nul|com\d|lpt\d"  # no file on Windows can have these names


class SchemaFiles:
    def __init__(self, kit: Kit) -> None:
        self._kit = kit
        self._allows_null = optional_may_be_null(kit.document, kit.settings)
        self._schemas: dict[str, Schema] = {}

    def name_for(self, operation: Operation, schema: Schema) -> str:
        if schema.keys() - {"title", "description"} == {"$ref"}:
            return self._shared(name_of(schema))
        return self._added(
            operation.key, f"{operation.method.lower()}_{self._kit.resource_name(operation)}_response", schema
        )

    def _shared(self, name: str) -> str:
        return self._added(name, snake(name) or "schema", self._kit.document.schemas.get(name, {}))

    def _added(self, thing: str, wish: str, schema: Schema) -> str:
        name = pascal(
            self._kit.names.of("schema", thing, [wish + "_schema" * bool(re.fullmatch(_DEVICES, wish))])
        )
        self._schemas.setdefault(name, schema)
        return name

    def files(self) -> dict[str, str]:
        """With all that they refer to."""
        texts: dict[str, str] = {}
        while fresh := [name for name in self._schemas if name not in texts]:
            for name in fresh:
                schema = for_responses(self._kit.document, self._schemas[name], self._allows_null)
                texts[name] = json.dumps(self._linked(schema), indent=2) + "\n"
        return {f"{self._kit.layout.specs}/schemas/{name}.json": text for name, text in texts.items()}

    def _linked(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self._linked(one) for one in value]
        if not isinstance(value, dict):
            return value
        linked = {key: self._linked(one) for key, one in value.items()}
        is_reference = isinstance(value.get("$ref"), str) and value["$ref"].startswith(REFERENCE)
        return linked | ({"$ref": f"{self._shared(name_of(value))}.json"} if is_reference else {})
