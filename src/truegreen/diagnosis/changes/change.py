"""One hunk of one commit, with what it really took away and brought in."""

import re
from collections import Counter
from functools import cached_property

from truegreen.core.text import one_line
from truegreen.git.log import Commit
from truegreen.git.patch import Hunk
from truegreen.testcode.roles import PROSE, STYLES, TEMPLATE_COMMENT, Side

_TOKEN = re.compile(r"[\w$]+(?:-[\w$]*)*|[^\w\s]")
_COMMENT = re.compile(rf"\s*(?://|/\*|\*(?:\s|/|$)|#(?:\s|$)|<!--|{TEMPLATE_COMMENT}|\{{/\*|\"\"\".*\"\"\"$)")
_HARMLESS_LINE = re.compile(
    r"(?:console|log|logger|logging|_log|(?:self|app|this)\.log(?:ger)?)\.\w+\(|print\(|import "
    r"|from \S+ import |[\])};,\s]*$"
)
_DEFINITION = re.compile(
    r"(?:function\*?|def|class|const|let|var|macro|func|fn)\s+([A-Za-z_$][\w$]*)"
    r"|^(?:(?:export|async|static|get|set|public|private|readonly)\s+)*(?:self\."
    r"|this\.)?[\"']?([A-Za-z_$][\w$.]*)[\"']?\s*(?:=(?!=)|:|\(.*\)\s*(?::.*)?\{$)"
)
_LITERAL = re.compile(
    r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|`[^`]*`|(?<=>)[^<>{}=]+(?=<)|(?<![\w$])\d[\d_.]*"""
    r"""|\b(?:[tT]rue|[fF]alse|null|None)\b"""
)
_SIBLING = re.compile(
    r"""[{(\[] ?["'\w]|case |@\w+\.(?:route|get|post)|(?:re_)?path\("""
    r"""|\w+\.(?:get|post|put|patch|delete)\(["'`]/|["'](?:[A-Z]+ )?/"""
    r"""|(?:export )?(?:async )?(?:function|def|class) |if ?\(.*(?:url|path)\w* ===? ["']/"""
)
_FIELD = re.compile(
    r"""(?m)(?:^|[{,] *)["']?(\w{4,})["']?: |(?:self|this)\.(\w{4,}) = |\b(?:def|function|macro) (\w{4,})"""
)
_QUOTED = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\"""")
_LOGIC = re.compile(
    r"[=!]==?|&&|\|\||\?\?| [-+*/%<>?]=? |!(?=[\w(])|\b(?:if|else|elif|and|or|not|return|await"
    r"|Math\.\w+|round|[tT]rue|[fF]alse)\b"
)
_COSMETIC = re.compile(
    r"""\s*\b(?:class|className|style)="[^"{]*"|\s*\b(?:title|alt|aria-[a-z]+|role|loading"""
    r"""|lang)=(?:"[^"]*"|\{[^{}]*\})|(?<=>)[^<>{}=]+(?=<)|(["'])[A-Z][\w.,!?’-]* [^"'{]*\1"""
)
_KEYWORDS = frozenset("if for while switch catch else try case default return with constructor".split())
_MOST_PAIRED = 60


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(text)


class Change:
    """`old` and `new` hold the lines that differ, less comments, indentation and moved lines."""

    def __init__(self, commit: Commit, hunk: Hunk, side: Side, order: int) -> None:
        self.commit, self.hunk, self.side, self.order = commit, hunk, side, order
        self.path = hunk.path
        self.is_style = hunk.path.endswith(STYLES)
        self._before, self._after = (self._code(lines) for lines in (hunk.removed, hunk.added))
        self.old = list((Counter(self._before) - Counter(self._after)).elements())
        self.new = list((Counter(self._after) - Counter(self._before)).elements())
        self.old_text, self.new_text = "\n".join(self.old), "\n".join(self.new)
        self.usage = ""  # the code elsewhere that uses what this hunk defines
        self.leaves_users_behind = False  # it takes away a name that other code still uses

    def _code(self, lines: list[str]) -> list[str]:
        keep_all = self.path.endswith(PROSE)
        return [one_line(line) for line in lines if line.strip() and (keep_all or not _COMMENT.match(line))]

    @property
    def key(self) -> str:
        return f"{self.commit.sha}:{self.path}:{self.hunk.line}"

    @cached_property
    def lost(self) -> Counter[str]:
        return Counter(tokens(self.old_text)) - Counter(tokens(self.new_text))

    @cached_property
    def gained(self) -> Counter[str]:
        return Counter(tokens(self.new_text)) - Counter(tokens(self.old_text))

    @cached_property
    def pairs(self) -> list[tuple[str, str]]:
        """Each old line with the new line that it most likely became."""
        olds, news = (
            [(line, set(tokens(line))) for line in lines[:_MOST_PAIRED]] for lines in (self.old, self.new)
        )
        scored = sorted(
            (-len(a & b) / len(a | b), abs(i - j), i, j)
            for i, (_, a) in enumerate(olds)
            for j, (_, b) in enumerate(news)
        )
        paired: dict[int, int] = {}
        for likeness, _, i, j in scored:
            if (
                (likeness <= -0.3 or len(olds) == len(news) == 1)
                and i not in paired
                and j not in paired.values()
            ):
                paired[i] = j
        return [(olds[i][0], news[j][0]) for i, j in sorted(paired.items())]

    @cached_property
    def settings(self) -> list[tuple[str, str]]:
        """The pairs that differ in nothing but a literal value."""
        return [(old, new) for old, new in self.pairs if _LITERAL.sub("", old) == _LITERAL.sub("", new)]

    @cached_property
    def scopes(self) -> list[str]:
        """The lines that open the blocks around the hunk, innermost first."""
        changed = [line[1:] for line in self.hunk.lines if line[0] != " " and line[1:].strip()]
        indent = indent_of(changed[0]) if changed else 0
        found = []
        for line in reversed(self.hunk.above):
            if line.strip() and indent_of(line) < indent and not _COMMENT.match(line):
                indent = indent_of(line)
                found.append(line.strip())
            elif line.strip().startswith("@") and found and indent_of(line) == indent:
                found.append(line.strip())
        return [*found, self.hunk.heading] if indent else found

    @cached_property
    def nearby(self) -> str:
        unchanged = [line[1:] for line in self.hunk.lines if line[0] == " "]
        return "\n".join((*self.hunk.above[-5:], *unchanged, *self.hunk.below[:5]))

    @cached_property
    def symbols(self) -> list[str]:
        """The names through which other code reaches this hunk."""
        lines = [*self.scopes[:3], *(self.old + self.new)[:8]]
        names = (found[1] or found[2] for line in lines if (found := _DEFINITION.search(line)))
        return (
            []
            if self.is_style
            else list(dict.fromkeys(n for n in names if len(n) > 3 and n not in _KEYWORDS))[:4]
        )

    @cached_property
    def dropped_names(self) -> list[str]:
        """Fields, keys and functions that it no longer defines."""
        old, new = (set(map("".join, _FIELD.findall(text))) for text in (self.old_text, self.new_text))
        return [] if self.is_style else sorted(old - new)[:4]

    @cached_property
    def risk(self) -> float:
        """How likely an edit of this shape is to alter what existing code does, from 0 to 1."""
        if not self.hunk.lines:
            return 0.1 if self.hunk.status == "added" else 0.8
        if not self.old and not self.new:
            # The same lines in another order, or only comments and indentation.
            return 0.8 if self._order("+") != self._order("-") or self._reindented() else 0
        if all(_HARMLESS_LINE.match(line) for line in self.old + self.new):
            return 0.3 if any(line.startswith(("import", "from")) for line in self.old) else 0.1
        if self._only_reformats():
            return 0.05
        if self._only_renames():
            return 0.35
        if not self.old:
            defines = (
                _DEFINITION.search(self.new[0]) is not None
                and not re.match(r"[\w\"']+: |for ", self.new[0])
                and len(self.scopes) <= 1
                and len(self.new) > 1
            )
            return 0.4 if self.hunk.status == "added" or defines else 0.75
        return 0.8 if not self.lost else 1

    @cached_property
    def adds_a_sibling(self) -> bool:
        """One more record, route or function beside the others, which go on as they were."""
        if self.old or not self.new:
            return False
        return (
            self.path.endswith((".json", ".yaml", ".yml", ".csv", *PROSE))
            or _SIBLING.match(self.new[0]) is not None
        )

    @cached_property
    def changes_logic(self) -> bool:
        """A condition, a calculation or the flow of control differs."""
        if self.is_style or self.path.endswith((*PROSE, ".json", ".yaml", ".yml")):
            return False
        old, new = (Counter(_LOGIC.findall(_QUOTED.sub("", text))) for text in (self.old_text, self.new_text))
        return old != new

    @cached_property
    def is_cosmetic(self) -> bool:
        """Only wording, classes or descriptive attributes differ. That breaks no calculation."""
        old, new = ("".join(_COSMETIC.sub("", text).split()) for text in (self.old_text, self.new_text))
        return bool(self.hunk.lines) and self.old_text != self.new_text and old == new

    def _order(self, without: str) -> list[str]:
        return self._code([line[1:] for line in self.hunk.lines if line[0] != without])

    def _reindented(self) -> bool:
        return self.path.endswith(".py") and bool(self._before)

    def _only_reformats(self) -> bool:
        old, new = (re.sub(r"[\s;,]", "", text).replace('"', "'") for text in (self.old_text, self.new_text))
        return old == new

    def _only_renames(self) -> bool:
        """A local name replaced throughout, its declaration included."""
        old, new = tokens(self.old_text), tokens(self.new_text)
        swaps = {(a, b) for a, b in zip(old, new, strict=False) if a != b}
        if len(old) != len(new) or not all(a.isidentifier() and b.isidentifier() for a, b in swaps):
            return False
        same_literals = _LITERAL.findall(re.sub("`[^`]*`", "", self.old_text)) == _LITERAL.findall(
            re.sub("`[^`]*`", "", self.new_text)
        )
        return same_literals and all(a not in new and b not in old and old.count(a) > 1 for a, b in swaps)


def indent_of(line: str) -> int:
    return len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())
