import pytest

from tests.hooks.shop import SPEC, STRONG


@pytest.fixture
def shop(git_repo):
    git_repo.commit("Add the cart's test", {SPEC: STRONG})
    git_repo.git("config", "user.name", "Dev")
    git_repo.git("config", "user.email", "dev@example.com")
    return git_repo
