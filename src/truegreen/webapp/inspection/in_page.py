"""The code that runs inside a page, from `scripts/`."""

from functools import cache
from importlib.resources import files

NOTED = "window[Symbol.for('truegreen')]"
ENGINE = "truegreen"
# A selector engine that finds an element by its number in the survey, with no search.
BY_NUMBER = (
    f"({{query: (_, id) => {NOTED}.nodes[id], queryAll: (_, id) => [{NOTED}.nodes[id]].filter(Boolean)}})"
)
NUMBERS = f"(found) => found.map((one) => {NOTED}?.numbers?.get(one) ?? -1).join()"


@cache
def script(name: str) -> str:
    """An expression whose value is a function."""
    return f"({(files(__package__) / 'scripts' / f'{name}.js').read_text(encoding='utf-8')})"
