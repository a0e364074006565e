"""truegreen.toml. No command needs one."""

import datetime
import os
import tomllib
from typing import Annotated

import msgspec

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


class Config(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    version: int = FORMAT_VERSION
    guard: GuardSettings = GuardSettings()
    experiments: ExperimentSettings = ExperimentSettings()
    agent: AgentSettings = AgentSettings()


def load_config(*folders: str) -> Config:
    """From the first of the folders that has the file."""
    for path in (os.path.join(folder, FILE_NAME) for folder in folders):
        if os.path.isfile(path):
            try:
                with open(path, "rb") as file:
                    return parse_config(decode(file.read()))
            except OSError as error:
                raise InputError(f"Cannot read {FILE_NAME}: {error.strerror}.") from error
    return Config()


def parse_config(text: str, where: str = FILE_NAME) -> Config:
    try:
        data = tomllib.loads(text)
        if isinstance(version := data.get("version"), int) and version > FORMAT_VERSION:
            raise InputError(
                f"{where} has version {version}, which is newer than this truegreen. Upgrade it."
            )
        return msgspec.convert(data, Config)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        reason = (
            str(error)
            .replace("`$.", "`")
            .replace("Expected `str` matching regex '\\\\S'", "Expected some text")
        )
        raise InputError(f"{where} is not valid: {reason}.") from error
