import pytest

from tests.support.repos import GitRepo
from truegreen.git.repo import Line, Repo, find_repo


@pytest.fixture
def repo(git_repo):
    git_repo.commit("Start", {"src/a b.js": "top\r\nconst pay = '-x';\r\npayment\r\n", "yarn.lock": "pay\n"})
    return Repo(str(git_repo.path.resolve()))


def test_found_from_a_folder_inside_even_under_a_hook(repo, git_repo, tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_DIR", str(GitRepo.create(tmp_path / "other").path / ".git"))
    assert find_repo(str(git_repo.path / "src")) == repo
    assert not repo.is_shallow()


def test_no_repository_and_no_git(repo, tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    assert find_repo(str(tmp_path)) is None
    assert find_repo(str(tmp_path / "missing")) is None
    monkeypatch.setenv("PATH", str(tmp_path))
    assert find_repo(repo.root) is None


def test_resolve(repo, git_repo):
    assert repo.resolve("main") == git_repo.git("rev-parse", "HEAD")
    assert [repo.resolve(name) for name in ("nothing", "--all", "", "a\0b")] == [None] * 4


def test_files(repo):
    assert (repo.files("HEAD"), repo.files("nothing")) == (["src/a b.js", "yarn.lock"], [])
    assert (repo.file("HEAD", "yarn.lock"), repo.file("HEAD", "missing")) == ("pay\n", None)


def test_output_is_cut_at_the_limit(repo):
    assert repo.run("cat-file", "blob", "HEAD:src/a b.js", at_most=3) == b"top"


def test_grep(repo, git_repo):
    line = Line("src/a b.js", 2, "const pay = '-x';")
    assert repo.grep("HEAD", ["-x"]) == repo.grep("HEAD", ["pay"], words=True) == [line]
    assert [found.number for found in repo.grep("HEAD", ["-x"], context=1)] == [1, 2, 3]
    assert repo.grep("HEAD", ["p.y"]) == repo.grep("HEAD", []) == []
    git_repo.write({"src/a b.js": "edited\n"})
    assert repo.grep(None, ["edited"]) == [Line("src/a b.js", 1, "edited")]
