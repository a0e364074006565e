import pytest
from books import Books
from dovecot import running_dovecot
from hypothesis import settings

settings.register_profile("quick", derandomize=True, max_examples=100, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def dovecot():
    with running_dovecot() as server:
        yield server


@pytest.fixture
def books(tmp_path):
    return Books(tmp_path / "księgi 2026")
