"""Names for files and code. They are made of a document's ASCII letters and digits, and of nothing else."""

import builtins
import keyword
import re
import unicodedata
from collections.abc import Iterable
from itertools import chain, count

from truegreen.api.document.model import TEMPLATE, Operation

_LONGEST = 70
_IRREGULAR = {
    "people": "person",
    "children": "child",
    "indices": "index",
    "movies": "movie",
    "caches": "cache",
    "cookies": "cookie",
    "leaves": "leave",
    "lives": "life",
    "quizzes": "quiz",
    "analyses": "analysis",
}
_RESERVED = {
    *keyword.kwlist,
    *dir(builtins),
    *"""arguments case catch const debugger default delete do enum export extends false function implements
    instanceof interface let new null package private protected public static super switch this throw true
    typeof undefined var void account admin body client credentials expect extras fake faker fault faults
    first headers l made nothing other_user query request response segment send sent setup test token told
    user valid changed environment fitted repeat succeeded without unique_name sample_file stored""".split(),
}


def words_of(text: str) -> list[str]:
    plain = unicodedata.normalize("NFKD", text.replace("ł", "l").replace("Ł", "L"))
    plain = "".join(one for one in plain if not unicodedata.combining(one))
    return [word.lower() for word in re.findall(r"[A-Z]+s?(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+", plain)]


def snake(text: str) -> str:
    return "_".join(words_of(text))[:_LONGEST].rstrip("_")


def pascal(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


def camel(name: str) -> str:
    first, _, rest = name.partition("_")
    return first + pascal(rest)


def singular(name: str) -> str:
    start, joint, word = name.rpartition("_")
    for ending, replacement in (
        (r"(?<=..)ies$", "y"),
        (r"(?<=shel)ves$|(?<=hal)ves$", "f"),
        (r"(?<=ss|ch|sh)es$|(?<=x)es$|(?<=status)es$|(?<=alias)es$", ""),
        (r"(?<=..)(?<![su])(?<!is)(?<!alia)(?<!new)s$", ""),
    ):
        if word in _IRREGULAR or re.search(ending, word):
            return start + joint + _IRREGULAR.get(word, re.sub(ending, replacement, word))
    return name


def variable(text: str, taken: Iterable[str] = ()) -> str:
    name = snake(text) or "value"
    name = f"value_{name}" if name[0].isdigit() else name
    name = f"the_{name}" if name in _RESERVED and name != "id" else name
    used = set(map(camel, taken))
    return next(one for one in chain([name], (f"{name}_{n}" for n in count(2))) if camel(one) not in used)


def segments_of(path: str) -> list[str]:
    return [one for one in path.split("/") if one]


def parameters_in(path: str) -> list[str]:
    return re.findall(TEMPLATE, path)


def ends_with_id(path: str) -> bool:
    return path.rstrip("/").endswith("}")


def shape_of(path: str) -> str:
    return "/" + "/".join(segments_of(re.sub(TEMPLATE, "{}", path)))


def nouns_of(path: str) -> list[str]:
    """Its fixed parts, each in the singular where an id follows. A version or `api` in front is none."""
    parts = segments_of(re.sub(r"^(?:/(?:api|rest|v\d[\w.]*))+(?=/[^{])", "", path))
    found = []
    for part, following in zip(parts, [*parts[1:], ""], strict=False):
        if name := snake(re.sub(TEMPLATE, " ", part)):
            found.append(singular(name) if following.startswith("{") else name)
    return found


def resource_names(operation: Operation) -> list[str]:
    """The best first."""
    plain = snake("_".join(nouns_of(operation.path)))
    if not plain:
        plain = snake(operation.id).removeprefix(f"{operation.method.lower()}_") or "root"
    by = snake(" ".join(parameters_in(operation.path)[-1:]))
    return [plain, *([f"{plain}_by_{by}"] if by and ends_with_id(operation.path) else [])]


class Names:
    """Gives each thing a name of its own, which it keeps when the suite is generated again."""

    def __init__(self, earlier: dict[str, str]) -> None:
        self.given = dict(earlier)
        self._taken = {self._slot(key, name) for key, name in earlier.items()}

    @staticmethod
    def _slot(key: str, name: str) -> tuple[str, str]:
        # Without case and joints, as camel case on some file systems is.
        return key.partition(" ")[0], name.replace("_", "")

    def of(self, group: str, thing: str, wishes: list[str]) -> str:
        key = f"{group} {thing}"
        if key not in self.given:
            names = chain(wishes, (f"{wishes[-1]}_{number}" for number in count(2)))
            self.given[key] = next(one for one in names if self._slot(key, one) not in self._taken)
            self._taken.add(self._slot(key, self.given[key]))
        return self.given[key]
