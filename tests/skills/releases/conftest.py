import pytest

from tests.support.commands import truegreen


@pytest.fixture
def skill(project):
    """The full scaffold, whose version 0.1.0 is stable."""
    truegreen(project, "skill", "new", "skills/refunds", "--full")
    truegreen(project, "skill", "release", "skills/refunds")
    truegreen(project, "skill", "promote", "refunds")
    return project / "skills/refunds"
