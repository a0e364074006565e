"""invoices.toml: the answers to the interview. Nothing runs until they are whole."""

import re
import tomllib
from pathlib import Path
from typing import get_args

import msgspec
from stdnum import iban
from stdnum.pl import nip

from collector.archives import AnyArchive, FolderArchive
from collector.decoding import decode
from collector.errors import Refusal
from collector.files import configured_path
from collector.records import Company
from collector.registers import AnyRegister
from collector.sources import AnySource
from collector.sources.folders import Folder
from collector.sources.interface import Mailbox
from collector.words import account_key


def _kinds(union: object) -> str:
    return ", ".join(one.__struct_config__.tag for one in get_args(union))


FILE_NAME = "invoices.toml"
VERSION = 1
QUESTIONS = {
    "user": "Who runs the collection?",
    "mailboxes": "How many mailboxes get invoices?",
    "company": "What are the company's name, tax id and bank accounts?",
    "sources": "Which are the mailboxes, and whose is each? Are there folders of downloads or KSeF files?",
    "archive": "Where do the documents go?",
    "register": "Where is the register kept?",
}
_HINTS = {
    r"hex value|Unescaped": " Write a Windows path with / or in 'single quotes'.",
    r"unknown field `password`": " Keep it in a variable, and give that variable's name as `password_env`.",
    r"sources.*kind|kind.*sources": f" The kinds are {_kinds(AnySource)}.",
    r"archive.*kind|kind.*archive": f" The kinds are {_kinds(AnyArchive)}.",
    r"register.*kind|kind.*register": f" The kinds are {_kinds(AnyRegister)}.",
}


class Config(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    user: str
    mailboxes: int
    company: Company
    sources: tuple[AnySource, ...]
    archive: AnyArchive
    register: AnyRegister
    version: int = VERSION

    def source(self, name: str) -> AnySource:
        if found := [one for one in self.sources if one.name == name]:
            return found[0]
        known = ", ".join(one.name for one in self.sources)
        raise Refusal("bad_input", f"There is no source {name}. The sources are {known}.")


def _interview(questions: list[str]) -> Refusal:
    advice = f"Ask the user, and put the answers in {FILE_NAME}"
    return Refusal("interview_needed", f"The interview comes first. {advice}: {' '.join(questions)}")


def _invalid(reason: object) -> Refusal:
    hints = (hint for sign, hint in _HINTS.items() if re.search(sign, str(reason)))
    return Refusal(
        "bad_config", f"{FILE_NAME} is not valid: {str(reason).replace('`$.', '`')}.{next(hints, '')}"
    )


def load_config(folder: Path) -> Config:
    if not (folder / FILE_NAME).is_file():
        advice = "Name the workspace with --workspace, or start one with `invoices.py init`."
        raise Refusal("interview_needed", f"There is no {FILE_NAME} in {folder.resolve()}. {advice}")
    try:
        data = tomllib.loads(decode((folder / FILE_NAME).read_bytes()))
        if data.get("version", VERSION) != VERSION:
            raise _invalid(f"this skill reads version {VERSION}, not {data['version']}. Upgrade the skill")
        if unanswered := [ask for key, ask in QUESTIONS.items() if data.get(key) in (None, "", [], {})]:
            raise _interview(unanswered)
        config = msgspec.convert(data, Config)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise _invalid(error) from error
    _check_answers(config)
    _check_places(config, folder)
    return config


def _check_answers(config: Config) -> None:
    mailboxes = [one for one in config.sources if isinstance(one, Mailbox)]
    questions = [f"Whose mailbox is {one.name}?" for one in mailboxes if not one.owner.strip()]
    questions += [QUESTIONS["company"]] * (not config.company.name.strip())
    if len(mailboxes) != config.mailboxes:
        questions.append(
            f"`mailboxes` is {config.mailboxes}, but {len(mailboxes)} are listed. Which is right?"
        )
    if questions:
        raise _interview(questions)
    tax_id, accounts = config.company.tax_id, [account_key(one) for one in config.company.accounts]
    is_polish = tax_id.upper().startswith("PL") or any(one.startswith("PL") for one in accounts)
    mistyped = [one for one in accounts if one[:2].isalpha() and not iban.is_valid(one)]
    if mistyped := mistyped + [tax_id] * bool(tax_id and is_polish and not nip.is_valid(tax_id)):
        raise _invalid(f"the company's {mistyped[0]} fails its check digit")
    names = [one.name for one in config.sources]
    for name in names:
        if names.count(name) > 1 or name in ("archive", "register") or not re.fullmatch(r"\w[\w .@-]*", name):
            raise _invalid(f"each source needs a plain name of its own, which {name!r} is not")


def _check_places(config: Config, folder: Path) -> None:
    """Or the collection would read what it wrote."""
    written = [folder, folder / "documents"]
    if isinstance(config.archive, FolderArchive):
        written.append(configured_path(folder, config.archive.path))
    for source in (one for one in config.sources if isinstance(one, Folder)):
        read = configured_path(folder, source.path).resolve()
        if any(place.resolve().is_relative_to(read) for place in written):
            raise _invalid(
                f"the source {source.name} holds the workspace or the archive. Give it its own folder"
            )
