"""Evidence: something a person can open to check a claim."""

import msgspec


class Evidence(msgspec.Struct, frozen=True, omit_defaults=True):
    id: str
    kind: str
    ref: str
    excerpt: str
    path: str | None = None
    line: int | None = None
    subject: str | None = None


class Ledger:
    """Numbers evidence in order of first use. What is cited twice gets one id."""

    def __init__(self) -> None:
        self._numbered: dict[Evidence, Evidence] = {}

    def cite(self, evidence: Evidence) -> str:
        if evidence not in self._numbered:
            self._numbered[evidence] = msgspec.structs.replace(evidence, id=f"E{len(self._numbered) + 1}")
        return self._numbered[evidence].id

    def entries(self) -> list[Evidence]:
        return list(self._numbered.values())
