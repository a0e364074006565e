import pytest

from tests.skills.making import page, put
from tests.support.repos import GitRepo


@pytest.fixture
def source(tmp_path):
    """A skill in a plain folder."""
    files = {"SKILL.md": page(body="Read `references/rare.md`."), "references/rare.md": "Gift cards: none.\n"}
    return put(tmp_path / "elsewhere/refunds", files)


@pytest.fixture
def remote(tmp_path):
    """A repository of two skills, whose first commit is the tag v1."""
    repo = GitRepo.create(tmp_path / "team.git")
    repo.commit("Add", {f"skills/{name}/SKILL.md": page(name) for name in ("refunds", "returns")})
    repo.git("tag", "-a", "v1", "-m", "v1")
    return repo
