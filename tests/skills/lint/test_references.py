"""Paths that lead nowhere or out of the skill, and files that nothing leads to."""

import pytest

from tests.skills.lint.samples import places, rules, said, skill, write

GUIDE = {"references/guide.md": "Cards take three days.\n"}
SEE_GUIDE = "Read [the guide](references/guide.md)."


@pytest.mark.parametrize(
    "body",
    [
        "Read [the rules](references/rules.md).",
        "Read [the rules](RULES.md#cards).",
        "Read [the rules](<references/card rules.md>).",
        'Read [the rules](references/rules.md "Rules").',
        "Read [the rules][r].\n\n[r]: references/rules.md",
        "![flow](assets/flow.png)",
        "The limits are in `references/rules.md`.",
        "See references/rules.md.",
        "Run `scripts/total.py`.",
        "Run `python3 scripts/total.py --all`.",
        "Add up the refunds with `scripts/total.py`.",
        "- `scripts/total.py`: the sum",
        "| `scripts/total.py` | the sum |",
        "To create the report, run `scripts/total.py`.",
        "If the user asks about cards, read `references/cards.md`.",
        "如果用户问到银行卡，阅读 `references/cards.md`。",
        "Start from `assets/letter.docx`.",
        "Run `${CLAUDE_SKILL_DIR}/tools/total.py`.",
        "Przeczytaj `references/zasady.md`.",
        "Uruchom `scripts/suma.py`.",
        "请阅读references/规则.md。",
        "运行 `scripts/total.py`。",
    ],
)
def test_a_missing_file_is_an_error(tmp_path, body):
    assert places(skill(tmp_path, body=body), "broken-reference") == [("SKILL.md", 6)]


def test_a_missing_script_in_a_command_is_an_error(tmp_path):
    body = "```bash\npython scripts/total.py\npython scripts/export.py\n```"
    folder = skill(tmp_path, files={"scripts/total.py": ""}, body=body)
    assert said(folder, "broken-reference") == ["scripts/export.py is not in the skill."]


@pytest.mark.parametrize(
    "body",
    [
        "See [the site](https://example.com/a.md), [below](#steps) or [mail](mailto:a@example.com).",
        "```md\n[rules](references/rules.md)\n```",
        "Write a link as `[rules](rules.md)`.",
        "Name a reference for its topic, for example `references/cards.md`.",
        "Name a reference for its topic, such as\n`references/cards.md`.",
        "Read `references/<topic>.md` or `references/{name}.md`.",
        "Open `src/cart.ts`, `package.json` and `tests/cart.spec.ts`.",
        "Run the project's `scripts/build.sh`.",
        "Run `scripts/build.sh` in the user's repository.",
        "Save the result to `assets/report.html`.",
        "If `scripts/build.sh` exists, run it.",
        "### Analyse scripts/main.js",
        "| `draw --out assets` | `assets/banner.png` |",
        "Read the ledger skill's `references/accounts.md`.",
        "Read the ledger's `references/accounts.md`.\n\n# Later\n\nSee `references/accounts.md` again.",
        "Cheques are planned for `references/cheques.md`.",
        "See [the notes](.team-notes/refunds.md).",
        "```ts\nimport { cart } from '../fixtures/cart.ts';\n```",
        "```bash\npython scripts/build.py\n```",
        "Uruchom `scripts/build.sh` w projekcie użytkownika.",
        "Na przykład `references/karty.md`.",
        "例如 `references/cards.md`。",
        "运行用户项目中的 `scripts/build.sh`。",
    ],
)
def test_a_path_in_an_example_or_in_the_project_is_no_reference(tmp_path, body):
    assert rules(skill(tmp_path, body=body)) == []


@pytest.mark.parametrize(
    "target",
    [
        "./references/guide.md",
        "references/guide.md#cards",
        "references/guide.md:3",
        "references/",
        "references/%67uide.md",
        "references/../references/guide.md",
    ],
)
def test_a_file_is_found_however_it_is_written(tmp_path, target):
    assert rules(skill(tmp_path, files=GUIDE, body=f"Read [the guide]({target}).")) == []


def test_a_path_in_another_case_names_the_file_that_is_meant(tmp_path):
    folder = skill(tmp_path, files=GUIDE, body="Read [it](references/Guide.md).")
    assert "Is references/guide.md meant?" in said(folder, "broken-reference")[0]


def test_a_link_in_a_reference_is_checked_and_one_in_a_template_is_not(tmp_path):
    files = {"references/guide.md": "\n[Cash](cash.md)\n", "assets/letter.md": "[Terms](terms.md)\n"}
    folder = skill(tmp_path, files=files, body=f"{SEE_GUIDE} Copy `assets/letter.md`.")
    assert places(folder, "broken-reference") == [("guide.md", 2)]


def test_a_file_of_a_named_neighbour_or_of_the_plugin_is_not_missing(tmp_path):
    write(tmp_path, {"skills/ledger/references/accounts.md": "", "scripts/sync.sh": ""})
    body = "Load ledger, and read `references/accounts.md` there. Run `scripts/sync.sh`."
    assert rules(skill(tmp_path, "skills/refunds", body=body)) == []
    unnamed = skill(tmp_path, "skills/refunds", body="Read `references/accounts.md`.")
    assert rules(unnamed) == ["broken-reference"]


@pytest.mark.parametrize(
    "body",
    [
        "Read [the accounts](../ledger/SKILL.md).",
        "Read [the accounts](references/../../ledger/SKILL.md).",
        "Read `../shared/rules.md`.",
        "Read [the rules](/home/ada/rules.md).",
        "Read [the rules](C:/Users/ada/rules.md).",
        "Read [the rules](~/rules.md).",
    ],
)
def test_a_path_out_of_the_skill_is_an_error(tmp_path, body):
    assert rules(skill(tmp_path, body=body)) == ["path-escapes-skill"]


def test_a_reference_may_link_up_to_its_own_skill(tmp_path):
    assert rules(skill(tmp_path, files={"references/guide.md": "[Back](../SKILL.md)"}, body=SEE_GUIDE)) == []


def test_a_part_of_a_skill_may_use_its_files_unless_it_is_linted_alone(tmp_path):
    skill(tmp_path, files=GUIDE)
    part = skill(tmp_path, "refunds/cards", body="Read [the guide](../references/guide.md).")
    assert rules(tmp_path) == []
    assert rules(part) == ["path-escapes-skill"]


def test_the_readme_of_a_folder_leads_to_its_files(tmp_path):
    files = {"banks/README.md": "Rates: north.csv", "banks/north.csv": ""}
    assert rules(skill(tmp_path, files=files, body="Read `banks/README.md`.")) == []


def test_a_link_on_disk_out_of_the_skill_is_reported_and_not_read(tmp_path):
    write(tmp_path, {"outside.md": "[Gone](gone.md)"})
    folder = skill(tmp_path, body="Read [it](guide.md).")
    (folder / "guide.md").symlink_to("../outside.md")
    assert rules(folder) == ["path-escapes-skill"]


def test_a_second_hop_is_reported_until_the_first_page_links_to_it(tmp_path):
    files = {"references/guide.md": "See [cash](cash.md).\n", "references/cash.md": "Count it.\n"}
    assert places(skill(tmp_path, files=files, body=SEE_GUIDE), "reference-chain") == [("guide.md", 1)]
    assert rules(skill(tmp_path, files=files, body=f"{SEE_GUIDE} For cash, `references/cash.md`.")) == []


def test_a_script_or_template_behind_a_reference_is_no_chain(tmp_path):
    files = {"references/guide.md": "Run scripts/a.py. Copy assets/letter.md.", "scripts/a.py": ""}
    assert rules(skill(tmp_path, files=files | {"assets/letter.md": ""}, body=SEE_GUIDE)) == []


def test_files_that_nothing_leads_to_are_reported_by_folder(tmp_path):
    files = GUIDE | {"references/old.md": "[b](older.md)", "references/older.md": "", "scripts/a.py": ""}
    references, scripts = sorted(said(skill(tmp_path, files=files, body=SEE_GUIDE), "unreferenced-file"))
    assert "references/old.md, references/older.md." in references
    assert "scripts/a.py." in scripts


def test_a_longer_name_does_not_lead_to_a_shorter_one(tmp_path):
    files = {"references/card-guide.md": "", "references/guide.md": ""}
    folder = skill(tmp_path, files=files, body="Read `references/card-guide.md`.")
    assert places(folder, "unreferenced-file") == [("guide.md", None)]


@pytest.mark.parametrize(
    ("body", "files"),
    [
        ("List them.", ["AGENTS.md", "skill-card.md", "release.sig", "ACKNOWLEDGEMENTS.md"]),
        ("List them.", ["LICENSE.txt", "README.md", "TODO.md", ".gitignore", "tests/test_a.py"]),
        ("List them.", ["evals/files/a.csv", "trigger-eval.json", "scripts/__pycache__/a.pyc"]),
        ("Take a font from `assets/fonts/`.", ["assets/fonts/a.ttf"]),
        ("Take a font from the `fonts` folder.", ["fonts/a.ttf"]),
        ("The curves are in `motion.easing`.", ["motion/easing.py"]),
        ("Read `references/<bank>.md`.", ["references/north.md"]),
        ("Read `references/bank-*.md`.", ["references/bank-north.md"]),
        ("Read [it](references/card%20rules.md).", ["references/card rules.md"]),
        ("Read [it](references/opłaty%20kartą.md).", ["references/opłaty kartą.md"]),
    ],
)
def test_a_file_may_be_found_by_convention_folder_or_pattern(tmp_path, body, files):
    assert rules(skill(tmp_path, files=dict.fromkeys(files, ""), body=body)) == []


def test_a_script_leads_to_what_it_imports_and_opens(tmp_path):
    files = {
        "scripts/a.py": "import money\nopen('rates.csv')",
        "scripts/money.py": "",
        "assets/rates.csv": "",
    }
    assert rules(skill(tmp_path, files=files, body="Run `scripts/a.py`.")) == []
