"""truegreen.toml. No command needs one."""

import datetime
import os
import tomllib
from typing import Annotated, Any, Literal

import msgspec

from truegreen.core.api_settings import ApiSettings, OperationSettings
from truegreen.core.classes import Classification
from truegreen.core.errors import InputError
from truegreen.core.text import decode

FILE_NAME = "truegreen.toml"
FORMAT_VERSION = 1

_Words = Annotated[str, msgspec.Meta(pattern=r"\S")]
_Positive = Annotated[float, msgspec.Meta(gt=0)]


class Waiver(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    rule: _Words  # its id or name
    reason: _Words
    path: str = "**"
    test: str = ""
    expires: datetime.date | None = None


class GuardSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    test_folders: tuple[_Words, ...] = ()
    waivers: tuple[Waiver, ...] = ()


class ExperimentSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    budget: _Positive = 900  # seconds
    setup: str = ""  # for the shell, after each change of commit
    command: tuple[_Words, ...] = ()  # starts the tests, and takes the runner's flags
    copy: tuple[_Words, ...] = ()  # further ignored files and folders that the tests need


class AgentSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str = ""
    command: tuple[_Words, ...] = ()
    model: str = ""
    seconds: _Positive = 300  # for each call
    dollars: _Positive = 2.0  # for all calls together


class HistorySettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    url: str = ""  # of PostgreSQL, or a file's path from the root of the repository


class ForgeSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    remote: str = ""  # by default origin, or the only one
    kind: Literal["github", "gitlab", "gitea", "forgejo"] | None = None
    url: str = ""  # the repository's web address, where the remote does not lead to it
    most_items: Annotated[int, msgspec.Meta(ge=0)] = 5  # that one run may open
    screenshots: bool = True


class SkillSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    releases: str = ""  # a folder, from the root of the repository


class ReviewSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Paths are from the root of the repository."""

    skill: str = ""  # the folder of the team's own copy of test-case-review
    layers: str = "truegreen-review"
    project: str = ""
    store: str = ""  # the address of PostgreSQL, or a file's path


class Rule(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What a team knows and the diagnosis cannot see: whose a host is, or what an error means."""

    reason: _Words
    third_party: str = ""  # a host or a glob, with or without its port
    own_host: str = ""
    classification: Classification | None = None
    test: str = ""  # a title or a glob
    error: str = ""  # words of the message

    def __post_init__(self) -> None:
        if sum(map(bool, (self.third_party, self.own_host, self.classification))) != 1:
            raise ValueError("A rule needs one of `third_party`, `own_host` and `classification`")
        if bool(self.classification) != bool(self.error.strip()) or (self.test and not self.classification):
            raise ValueError("`classification` needs `error`, and only it takes `error` and `test`")


class Config(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    version: int = FORMAT_VERSION
    guard: GuardSettings = GuardSettings()
    experiments: ExperimentSettings = ExperimentSettings()
    agent: AgentSettings = AgentSettings()
    history: HistorySettings = HistorySettings()
    forge: ForgeSettings = ForgeSettings()
    skills: SkillSettings = SkillSettings()
    review: ReviewSettings = ReviewSettings()
    api: ApiSettings = ApiSettings()
    rules: tuple[Rule, ...] = ()


def config_folder(*folders: str | None) -> str | None:
    """The first that has the file."""
    return next((one for one in folders if one and os.path.isfile(os.path.join(one, FILE_NAME))), None)


def load_config(*folders: str | None) -> Config:
    folder = config_folder(*folders)
    if folder is None:
        return Config()
    try:
        with open(os.path.join(folder, FILE_NAME), "rb") as file:
            return parse_config(decode(file.read()))
    except OSError as error:
        raise InputError(f"Cannot read {FILE_NAME}: {error.strerror}.") from error


def parse_config(text: str, where: str = FILE_NAME) -> Config:
    try:
        data = tomllib.loads(text)
        if isinstance(version := data.get("version"), int) and version > FORMAT_VERSION:
            raise InputError(
                f"{where} has version {version}, which is newer than this truegreen. Upgrade it."
            )
        return _converted(data)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        reason = (
            str(error)
            .replace("`$.", "`")
            .replace("Expected `str` matching regex '\\\\S'", "Expected some text")
        )
        raise InputError(f"{where} is not valid: {reason}.") from error


def _converted(data: dict[str, Any]) -> Config:
    try:
        return msgspec.convert(data, Config)
    except msgspec.ValidationError as error:
        # msgspec writes `[...]` for any key of a table, so each operation is tried alone.
        if "$.api.operations[...]" in str(error):
            for key, settings in data["api"]["operations"].items():
                try:
                    msgspec.convert(settings, OperationSettings)
                except msgspec.ValidationError:
                    named = str(error).replace("operations[...]", f'operations."{key}"')
                    raise msgspec.ValidationError(named) from error
        raise
