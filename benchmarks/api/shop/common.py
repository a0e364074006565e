"""Paging and documented errors, which all routers use."""

from collections.abc import Sequence
from typing import Annotated, Any, TypeVar

from fastapi import Query

from shop.schemas import Error, Page

T = TypeVar("T")
PageNumber = Annotated[int, Query(ge=1)]
PageSize = Annotated[int, Query(ge=1, le=100)]
_MEANINGS = {401: "Not authenticated", 403: "Not allowed", 404: "Not found"}


def errors(*statuses: int, conflict: str | None = None) -> dict[int | str, dict[str, Any]]:
    meanings = {status: _MEANINGS[status] for status in statuses} | ({409: conflict} if conflict else {})
    return {status: {"model": Error, "description": text} for status, text in meanings.items()}


def paged(rows: Sequence[T], page: int, page_size: int) -> Page[T]:
    start = (page - 1) * page_size
    return Page(items=list(rows[start : start + page_size]), total=len(rows), page=page, page_size=page_size)
