"""Why a query gave no rows. Eval cases expect the codes that start two of the messages."""

from truegreen.core.errors import InputError


class QueryError(InputError):
    """The query is at fault, and not the store."""


class QueryTimeout(QueryError):
    pass


class SchemaRejected(InputError):
    def __init__(self, reason: str) -> None:
        super().__init__(f"schema_rejected: {reason}")
        self.reason = reason


class NeedsHumanReview(InputError):
    def __init__(self, reason: str) -> None:
        super().__init__(
            f"needs_human_review: {reason} Queries only read, so nothing was run. A person must decide on "
            "this change, make it where the cases are kept, and import them again."
        )
