"""`skill list`, held against what the real clients tell their models."""

import json
import re

import pytest

from tests.skills.clients import session, text_of
from tests.skills.making import page, put
from tests.support.commands import document, truegreen

CODEX_MANUAL = "policy:\n  allow_implicit_invocation: false\n"


def skill(top, name, **options):
    return {f"{top}/{name}/SKILL.md": page(name, **options)}


@pytest.fixture
def mess(project, home, tmp_path):
    """Every name starts with s-. The session starts in a subfolder."""
    for top in (".claude/skills", ".agents/skills"):
        put(project, skill(top, "s-plain") | skill(top, "s-twice") | skill(f"web/{top}", "s-nearer"))
        put(
            project,
            skill(f"api/{top}", "s-elsewhere") | skill(f"{top}/group", "s-deep") | skill(top, "s-off"),
        )
        put(project, skill(f"{top}/.truegreen-staging/s-staged", "s-staged"))
        put(project, skill(top, "s-claude-manual", more="disable-model-invocation: true\n"))
        put(
            project, skill(top, "s-codex-manual") | {f"{top}/s-codex-manual/agents/openai.yaml": CODEX_MANUAL}
        )
        put(
            project,
            {f"{top}/s-bom/SKILL.md": "\ufeff" + page("s-bom"), f"{top}/s-folder/SKILL.md": page("s-named")},
        )
        put(
            project, {f"{top}/s-lower/skill.md": page("s-lower"), f"{top}/s-bare/SKILL.md": "# Just a page\n"}
        )
        put(project, skill(f"{top}/s-plain/evals", "s-fixture"))
        put(home, skill(top, "s-personal") | skill(top, "s-twice", version="2.0.0"))
        shared = put(tmp_path, skill("shared", "s-linked") | skill("shared", "s-linked-file")) / "shared"
        (project / top / "s-linked").symlink_to(shared / "s-linked")
        (project / top / "s-linked-file").mkdir()
        (project / top / "s-linked-file/SKILL.md").symlink_to(shared / "s-linked-file/SKILL.md")
    put(project, skill(".codex/skills", "s-old-place"))
    put(home, skill(".codex/skills", "s-old-home"))
    put(home, {".claude/settings.json": json.dumps({"skillOverrides": {"s-off": "off"}})})
    return project / "web"


@pytest.mark.parametrize("client", ["claude", "codex"])
def test_it_lists_what_the_client_does(mess, home, client):
    off = json.dumps(str(mess.parent / ".agents/skills/s-off/SKILL.md"), ensure_ascii=False)
    model = session(client, mess, home, config=f"[[skills.config]]\npath = {off}\nenabled = false\n")
    real = re.findall(r"(?m)^- (s-[\w-]+)", text_of(model.requests[0]))
    ours = document(mess, "skill", "list", f"--client={client}")["skills"]
    assert len(real) > 6
    assert sorted(one["name"] for one in ours if one["state"] == "listed") == sorted(real)


def test_a_clash_says_who_wins(mess, home):
    put(home, {".claude/skills/s-twice/SKILL.md": page("s-twice", "The personal one.")})
    assert "The personal one." in text_of(session("claude", mess, home, "/s-twice").requests[0])
    found = document(mess, "skill", "list")
    twice = [
        (one["client"], one["scope"], one["state"]) for one in found["skills"] if one["name"] == "s-twice"
    ]
    assert twice == [
        ("claude", "user", "listed"),
        ("claude", "project", "shadowed"),
        ("codex", "user", "listed"),
        ("codex", "project", "listed"),
    ]
    assert [(one["name"], one["client"]) for one in found["clashes"]] == [
        ("s-twice", "claude"),
        ("s-twice", "codex"),
    ]
    text = " ".join(truegreen(mess, "skill", "list").stdout.split())
    assert "Claude Code takes ~/.claude/skills/s-twice." in text
    assert "s-bom: It does not load, since its SKILL.md starts with a byte order mark" in text


def test_a_scope_narrows_the_rows_and_their_total(mess):
    found = document(mess, "skill", "list", "--scope=user", "--client=claude")
    assert [one["name"] for one in found["skills"]] == ["s-personal", "s-twice"]
    assert found["clients"][0]["tokens"] == sum(one["tokens"]["entry"] for one in found["skills"]) > 0


def test_each_level_has_its_cost(project):
    files = {
        "SKILL.md": page(body="word " * 420),
        "references/a.md": "word " * 840,
        "scripts/a.py": "x = 1\n" * 500,
    }
    put(project / ".claude/skills/refunds", files | {"evals/cases.jsonl": "{}\n" * 500})
    (seen,) = document(project, "skill", "list")["skills"]
    assert seen["tokens"] == pytest.approx({"entry": 22, "body": 500, "files": 1000}, abs=2)


def test_codex_pays_for_descriptions_only_where_it_sends_them(project, home):
    put(project, skill(".agents/skills", "refunds"))
    costs = []
    for config in ("", "omit_skill_descriptions = false\n"):
        request = text_of(session("codex", project, home, config=config).requests[0])
        costs.append(document(project, "skill", "list")["skills"][0]["tokens"]["entry"])
        assert ("Checks refund requests" in request) == bool(config)
    assert costs[1] > costs[0] + 15


def test_a_list_over_the_budget_is_noted(project):
    for number in range(100):
        put(project, skill(".claude/skills", f"refunds-{number}"))
    assert "descriptions are cut" in document(project, "skill", "list")["clients"][0]["notes"][0]


def test_broken_settings_are_a_warning(project, home):
    put(
        home, {".claude/settings.json": "{", ".codex/config.toml": "= 1"} | skill(".claude/skills", "refunds")
    )
    found = document(project, "skill", "list")
    assert (len(found["warnings"]), [one["name"] for one in found["skills"]]) == (2, ["refunds"])


def test_no_skill_at_all(project):
    assert "Claude Code lists 0 skills" in truegreen(project, "skill", "list").stdout


def test_a_skill_that_is_too_large_to_read_says_so(project):
    put(project, {".claude/skills/refunds/SKILL.md": page(body="x" * 2**20)})
    assert "larger than the limit" in document(project, "skill", "list")["skills"][0]["note"]
