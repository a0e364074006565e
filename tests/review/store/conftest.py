"""Every test that takes `lead` runs on SQLite and on a real PostgreSQL."""

import pytest

from tests.review.store.lead import Lead


@pytest.fixture
def on_sqlite(tmp_path):
    return Lead(tmp_path / "project")


@pytest.fixture
def on_postgres(tmp_path, postgres, monkeypatch):
    monkeypatch.setenv("TRUEGREEN_CASES_URL", postgres.new_database())
    return Lead(tmp_path / "project")


@pytest.fixture(params=["on_sqlite", "on_postgres"])
def lead(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def no_connection(monkeypatch):
    monkeypatch.setattr("sqlalchemy.create_engine", lambda *_, **__: pytest.fail("A connection was opened."))
