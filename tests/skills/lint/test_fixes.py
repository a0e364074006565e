"""`--fix` changes only what it says, and only once."""

import codecs

import pytest

from tests.skills.lint.samples import DESCRIPTION, page, rules, skill, write
from tests.support.commands import document, truegreen
from truegreen.skills.clients import CODEX_MANUAL
from truegreen.skills.lint.engine import lint

GUIDE = {"references/guide.md": "Cards take three days.\n"}
MANUAL = "disable-model-invocation: true\n"


def plain(description, keys="", body="Read `references/guide.md`. Zwróć 退款."):
    return f"---\nname: refunds\ndescription: {description}\n{keys}---\n{body}"


def fixed(top, content, *ignored):
    folder = write(top / "refunds", GUIDE | {"SKILL.md": content})
    done = lint([str(folder)], ignored, fix=True).fixed
    after = (folder / "SKILL.md").read_bytes()
    assert lint([str(folder)], ignored, fix=True).fixed == []
    assert (folder / "SKILL.md").read_bytes() == after
    assert bool(done) == (after != (content if isinstance(content, bytes) else content.encode()))
    return after


REPAIRS = [
    ("\ufeff" + plain(DESCRIPTION), plain(DESCRIPTION)),
    ("\n\n" + plain(DESCRIPTION), plain(DESCRIPTION)),
    (plain(f'{DESCRIPTION} Covers: "żal" \\d'), plain(f'"{DESCRIPTION} Covers: \\"żal\\" \\\\d"')),
    (plain(f"{DESCRIPTION}\n  Covers: cards"), plain(f'"{DESCRIPTION}\n  Covers: cards"')),
    (plain(f"{DESCRIPTION} In #billing."), plain(f'"{DESCRIPTION} In #billing."')),
    (
        plain(f"{DESCRIPTION} Covers: cards", "compatibility: git # ask Ada\n"),
        plain(f'"{DESCRIPTION} Covers: cards"', "compatibility: git # ask Ada\n"),
    ),
    (
        plain(DESCRIPTION, "metadata:\n  version: 1.10 # soon\n  dzień: 2026-01-05\n"),
        plain(DESCRIPTION, 'metadata:\n  version: "1.10" # soon\n  dzień: "2026-01-05"\n'),
    ),
    (plain(DESCRIPTION, "metadata: {a: 1, b: 2}\n"), plain(DESCRIPTION, 'metadata: {a: "1", b: "2"}\n')),
    *(
        (plain(DESCRIPTION, body=body.format("Guide.MD")), plain(DESCRIPTION, body=body.format("guide.md")))
        for body in (
            "Read `references/{}`.\n",
            "Read [references/Guide.MD](./references/{}#cards).",
            "Read [it][g] and [this](#steps).\n\n[g]: references/{}\n",
        )
    ),
]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("before", "after"), REPAIRS, ids=range(len(REPAIRS)))
def test_a_repair_changes_nothing_else_and_leaves_no_finding(tmp_path, before, after, ending):
    assert fixed(tmp_path, before.replace("\n", ending)) == after.replace("\n", ending).encode()
    assert rules(tmp_path) == []


def test_each_line_keeps_its_own_end(tmp_path):
    mixed = plain(DESCRIPTION, body="one\r\ntwo\nthree\r\n")
    assert fixed(tmp_path, f"\ufeff\r\n{mixed}") == mixed.encode()


def test_utf_16_which_no_client_reads_becomes_utf_8(tmp_path):
    assert fixed(tmp_path, plain(DESCRIPTION).encode("utf-16")) == plain(DESCRIPTION).encode()


@pytest.mark.parametrize(
    "content",
    [
        plain(DESCRIPTION).encode(),
        plain("Checks refunds # reword this").encode(),
        plain(DESCRIPTION, "metadata:\n  internal: true\n  owner: null\n  tags: [1]\n").encode(),
        plain("Covers: cards", "license: [\n").encode(),
        plain("Covers: cards", body="Zwróć.").encode("cp1250"),
        plain("Covers: cards", body="").encode("utf-16-le"),
        plain(DESCRIPTION, body="```\n[a](references/Other.md)\n```").encode(),
        b"\n\n# No frontmatter\n",
        b"",
    ],
    ids=range(9),
)
def test_what_is_right_or_unsure_is_left_alone(tmp_path, content):
    assert fixed(tmp_path, content) == content


def test_an_ignored_rule_is_not_repaired(tmp_path):
    before = codecs.BOM_UTF8 + plain(DESCRIPTION, "metadata: {a: 1}\n").encode()
    assert fixed(tmp_path, before, "client-compatibility") == before.replace(b"a: 1", b'a: "1"')


def test_nothing_is_written_without_the_flag_and_the_mode_stays_with_it(tmp_path):
    main = write(tmp_path / "refunds", {"SKILL.md": "\ufeff" + page()}) / "SKILL.md"
    main.chmod(0o640)
    assert document(tmp_path, "skill", "lint")["fixed"] == []
    assert main.read_bytes().startswith(codecs.BOM_UTF8)
    assert truegreen(tmp_path, "skill", "lint", "--fix").stdout.splitlines() == [
        "Fixed: refunds/SKILL.md: removed the byte order mark",
        "Pass: No findings in 1 skill.",
    ]
    assert main.stat().st_mode & 0o777 == 0o640
    assert list(main.parent.iterdir()) == [main]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (None, CODEX_MANUAL),
        ("# ours\n", f"# ours\n{CODEX_MANUAL}"),
        ("interface:\r\n  a: b", f"interface:\n  a: b\n{CODEX_MANUAL}".replace("\n", "\r\n")),
        *((one, one) for one in ("policy: {}\n", "{a: b}\n", "a: b\n...\n", "  a: b\n", "a: [\n", "- a\n")),
    ],
)
def test_a_manual_skill_becomes_manual_in_codex_where_lines_can_be_added(tmp_path, before, after):
    folder = skill(tmp_path, files=before and {"agents/openai.yaml": before}, keys=MANUAL)
    for _ in range(2):
        lint([str(folder)], fix=True)
        assert (folder / "agents/openai.yaml").read_bytes() == after.encode()


def test_nothing_is_written_through_a_link(tmp_path):
    outside = write(tmp_path / "outside", {"page.md": "\ufeff" + page()})
    (skill(tmp_path, "tree/manual", keys=MANUAL) / "agents").symlink_to(outside)
    (tmp_path / "tree/refunds").mkdir()
    (tmp_path / "tree/refunds/SKILL.md").symlink_to(outside / "page.md")
    assert lint([str(tmp_path)], fix=True).fixed == []
    assert [(one.name, one.read_text("utf-8")) for one in outside.iterdir()] == [
        ("page.md", "\ufeff" + page())
    ]
