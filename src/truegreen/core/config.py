"""truegreen.toml. No command needs one."""

import datetime
import tomllib
from typing import Annotated

import msgspec

from truegreen.core.errors import InputError

FILE_NAME = "truegreen.toml"
FORMAT_VERSION = 1

_Words = Annotated[str, msgspec.Meta(pattern=r"\S")]


class Waiver(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    rule: _Words  # its id or name
    reason: _Words
    path: str = "**"
    test: str = ""
    expires: datetime.date | None = None


class GuardSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    test_folders: tuple[_Words, ...] = ()
    waivers: tuple[Waiver, ...] = ()


class Config(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    version: int = FORMAT_VERSION
    guard: GuardSettings = GuardSettings()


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
