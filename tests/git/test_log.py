import pytest

from truegreen.core import limits
from truegreen.git.log import commits_between, merge_base, uncommitted
from truegreen.git.repo import Repo


@pytest.fixture
def repo(git_repo):
    return Repo(str(git_repo.path))


@pytest.fixture
def shas(git_repo):
    return [git_repo.commit(f"Set {n} €\n\nBecause of {n}.", {"a.js": f"{n}\n"}) for n in range(4)]


def test_oldest_first(repo, shas):
    commits, whole = commits_between(repo, [f"{shas[1]}..HEAD"])
    assert [(c.sha, c.subject, c.hunks[0].added) for c in commits] == [
        (shas[2], "Set 2 €", ["2"]),
        (shas[3], "Set 3 €", ["3"]),
    ]
    assert (commits[0].message, whole) == ("Set 2 €\n\nBecause of 2.", True)


def test_commit_limit_keeps_the_newest(repo, shas, monkeypatch):
    monkeypatch.setattr(limits, "COMMITS", 2)
    commits, whole = commits_between(repo, ["HEAD"])
    assert ([commit.sha for commit in commits], whole) == (shas[2:], False)


def test_a_text_file_with_a_late_nul(repo, git_repo):
    text = "line\n" * 2_000
    git_repo.commit("Start", {"a.txt": text})
    shas = [git_repo.commit("One", {"b.txt": "b\n"}), git_repo.commit("Two", {"a.txt": f"{text}x\0y\n"})]
    commits, _ = commits_between(repo, ["HEAD"])
    assert [(c.sha, c.hunks[0].added) for c in commits] == [(shas[0], ["b"]), (shas[1], ["x\0y"])]


def test_a_merge_gives_the_commits_that_it_brought(repo, git_repo, shas):
    git_repo.git("switch", "--quiet", "--create", "topic", shas[2])
    topic = git_repo.commit("Add b", {"b.js": "b\n"})
    assert merge_base(repo, topic) == (shas[2], "main")
    git_repo.git("merge", "--quiet", "--no-edit", "main")
    assert [commit.sha for commit in commits_between(repo, ["main..HEAD"])[0]] == [topic]


def test_no_default_branch(repo, git_repo, shas):
    git_repo.git("branch", "--move", "work")
    assert merge_base(repo, shas[3]) is None


@pytest.mark.parametrize("depth", [1, 2])
def test_a_shallow_clones_first_commit_is_not_blamed_for_every_file(git_repo, shas, depth, tmp_path):
    clone = Repo(str(git_repo.clone(tmp_path / "clone", depth).path))
    assert (clone.is_shallow(), clone.resolve(shas[0])) == (True, None)
    assert [commit.sha for commit in commits_between(clone, ["HEAD"])[0]] == shas[5 - depth :]


def test_uncommitted(repo, git_repo, shas):
    assert uncommitted(repo) == []
    git_repo.write({"a.js": "edited\n"})
    index = (git_repo.path / ".git/index").read_bytes()
    (commit,) = uncommitted(repo)
    assert (commit.sha, commit.hunks[0].lines) == ("", ("-3", "+edited"))
    assert (git_repo.path / ".git/index").read_bytes() == index


def test_the_users_settings_do_not_reshape_the_output(repo, git_repo, shas, monkeypatch):
    with (git_repo.path / ".git/config").open("a") as config:
        config.write("[diff]\nnoprefix\nexternal = false\n[color]\nui = always\ngrep = always\n")
        config.write("[i18n]\nlogOutputEncoding = UTF-16\n[format]\npretty = oneline\n")
    monkeypatch.setenv("GIT_LITERAL_PATHSPECS", "1")
    (commit,), _ = commits_between(repo, [f"{shas[2]}..HEAD"])
    assert (commit.subject, commit.hunks[0].path, commit.hunks[0].lines) == ("Set 3 €", "a.js", ("-2", "+3"))
    assert [(line.path, line.text) for line in repo.grep("HEAD", ["3"])] == [("a.js", "3")]
