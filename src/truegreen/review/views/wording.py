"""Says the phrases in one language, with its plurals, numbers and punctuation."""

from collections.abc import Iterable, Sequence

from truegreen.core.text import one_line, printable
from truegreen.review.model import Language
from truegreen.review.views.phrases import PHRASES

LANGUAGES: tuple[Language, ...] = ("en", "zh", "pl")


def inline(text: str) -> str:
    """Other people's text, as one line that cannot steer a terminal."""
    return printable(one_line(text))


class Wording:
    def __init__(self, language: Language) -> None:
        self.language = language
        column = LANGUAGES.index(language)
        self.phrases = {key: versions[column] for key, versions in PHRASES.items()}

    def __call__(self, key: str, n: int | None = None, /, **values: object) -> str:
        if n is None:
            return self.phrases[key].format(**values)
        forms = self.phrases[key].split("|")
        return forms[min(self._plural(n), len(forms) - 1)].format(n=self.number(n), **values)

    def _plural(self, n: int) -> int:
        if n == 1:
            return 0
        is_few = n % 10 in (2, 3, 4) and n % 100 not in (12, 13, 14)
        return 2 if self.language == "pl" and not is_few else 1

    def number(self, n: int) -> str:
        if self.language != "pl":
            return f"{n:,}"
        return str(n) if n < 10_000 else f"{n:,}".replace(",", "\N{NO-BREAK SPACE}")

    def joined(self, parts: Iterable[str | None], by: str = "comma") -> str:
        return self.phrases[by].join(filter(None, parts))

    def labelled(self, label: str, text: str) -> str:
        return self("labelled", label=label, text=text)

    def aside(self, text: str, aside: str) -> str:
        return self("aside", text=text, aside=aside) if aside else text

    def quoted(self, text: str) -> str:
        return self("quoted", text=text) if text else ""

    def some(self, names: Sequence[str], most: int) -> str:
        text = self.joined(map(inline, names[:most]), "listing")
        return self("and_more", len(names) - most, text=text) if len(names) > most else text
