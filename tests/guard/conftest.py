import pytest

from tests.guard.suites import Judge


@pytest.fixture
def judge(git_repo):
    return Judge(git_repo)
