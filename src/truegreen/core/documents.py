"""Our JSON documents."""

import msgspec

SCHEMA_VERSION = 1


def to_json(document: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(document), indent=2) + b"\n"
