#!/usr/bin/env python3
# /// script
# requires-python = ">=3.11"
# dependencies = [
#     "filelock>=3.15,<5",
#     "google-api-python-client>=2.150,<3",
#     "google-auth-oauthlib>=1.2,<2",
#     "imap-tools>=1.16,<2",
#     "lxml>=5.3,<7",
#     "msgspec>=0.19,<1",
#     "mt-940>=5.1,<6",
#     "openpyxl>=3.1,<4",
#     "pdfplumber>=0.11,<0.12",
#     "pypdf>=5,<8",
#     "python-stdnum>=2,<3",
# ]
# ///
"""Gathers invoices, files them, keeps a register, and says which bank transactions lack a document."""

import os
import re
import shlex
import sys
from pathlib import Path

# Or Python would leave its caches inside an installed skill.
sys.dont_write_bytecode = True

from collector.arguments import parser  # noqa: E402
from collector.errors import Refusal, file_refusal  # noqa: E402
from collector.views import show, show_refusal  # noqa: E402


def not_installed(error: ModuleNotFoundError) -> Refusal:
    needs = re.findall(r'(?m)^#     "(.+)",$', Path(__file__).read_text(encoding="utf-8"))
    advice = f"Start this script with `uv run`, or first: pip install {shlex.join(needs)}"
    return Refusal("not_installed", f"Python has no module {error.name}. {advice}")


def main() -> int:
    options = parser(__doc__).parse_args()
    try:
        from collector.commands import COMMANDS

        result = COMMANDS[options.command](options)
    except ModuleNotFoundError as error:
        refusal = not_installed(error)
    except Refusal as error:
        refusal = error
    except OSError as error:
        refusal = file_refusal("bad_file", error)
    except KeyboardInterrupt:
        print("Interrupted. The same command goes on from here.", file=sys.stderr)
        return 130
    else:
        try:
            show(result, options.format)
            sys.stdout.flush()
        except BrokenPipeError:  # the reader, such as head, has seen enough
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1 if result.get("problems") else 0
    show_refusal(refusal, options.format)
    return 2


if __name__ == "__main__":
    sys.exit(main())
