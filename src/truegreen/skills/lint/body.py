"""The length of the body, and instructions that give nothing to check."""

import re
from collections.abc import Iterator

from truegreen.bundle.folder import Bundle
from truegreen.bundle.page import Page, line_at, row_at
from truegreen.core.remarks import Remark, remark
from truegreen.core.tokens import tokens
from truegreen.skills.lint.catalogue import Kind
from truegreen.skills.lint.languages import has_chinese, unquoted, weight
from truegreen.skills.remarks import place

MOST_LINES, MOST_TOKENS = 500, 5_000
_LONGEST_SENTENCE = 110  # a longer one nearly always says what it means
_MOST_VAGUE = 10

# Praise is vague where it is all that is asked for: "make it robust", but not "use a robust estimator".
_IS = r"(?:be|is|are|looks?|sounds?|feels?|it|them|and) (?:\w+ly |very |more )?"
_ENDS = r"(?=[.!,]|$| and)"
# Each phrase is looked for only where its hint is, which is many times faster than one search for all.
_VAGUE_ENGLISH = {
    "appropriate": (
        r"appropriately|(?:as|where|when|if) appropriate|appropriate (?:action|measures|steps|way|manner)"
    ),
    "properly": r"(?<!is )(?<!are )properly",
    "as needed": (
        r"(?:adjust|adapt|modify|update|change|fix|handle|tweak|refactor|improve|do|clean up)\b"
        r".{0,30}\bas needed"
    ),
    "necessary": r"as necessary|whatever is necessary|necessary (?:changes|steps|adjustments)",
    "careful": r"be (?:very |extra )?careful(?= ?[.!]|$| and)|carefully(?=[.!]|$)",
    "thorough": r"be (?:very )?thorough|thoroughly(?=[.!]|$)",
    "best": (
        r"(?:do|try) your best|(?:follow|use|apply) (?:the |all |industry )?best practices(?=[.!,]|$| and)"
        r"|best judge?ment|best of your"
    ),
    "quality": r"(?:high|good|top)[- ]quality|quality (?:is )?(?:high|good)",
    "professional": rf"{_IS}professional{_ENDS}",
    "polished": rf"{_IS}polished{_ENDS}",
    "robust": rf"{_IS}robust{_ENDS}",
    "elegant": rf"{_IS}elegant{_ENDS}",
    "nice": rf"{_IS}nice{_ENDS}",
    "diligent": rf"diligent(?:ly)?{_ENDS}",
    "good": r"(?:is|are|looks?|seems?) good(?=[.!,]|$| and| enough)|good (?:job|code|tests|enough)",
    "clean": r"(?:write|produce) (?:good, )?clean(?: code|,| and)",
    "gracefully": r"handle (?:\w+ ){1,3}gracefully",
    "correctly": r"(?:everything|it all|things) (?:\w+ )?correctly",
    "reasonable": r"reasonable (?:amount|number|time|length|size|level)\w*",
    "sense": r"common sense|(?:whatever|where|if it) makes sense",
    " fit": r"as you see fit",
    "right thing": r"do the right thing",
    "everything": r"(?:sure|ensure) (?:that )?everything (?:is (?:ok|fine|correct|right)|works)",
}
_VAGUE_POLISH = {
    "odpowiedni": r"odpowiednio|w odpowiedni sposób|odpowiednie (?:kroki|działania)",
    "potrzeb": r"w (?:razie|miarę) potrzeby?|według potrzeb",
    "jako": r"(?:wysok|dobr|najwyższ)\w+ jakoś\w+",
    "praktyk": r"(?:dobr|najlepsz)\w+ praktyk\w*",
    "staran": r"starann\w+",
    "staraj": r"(?:po)?staraj się",
    "ostro": r"ostrożn\w+",
    "uznani": r"(?:według|wedle) (?:własnego )?uznania",
    "ycie": r"należycie",
    "ciw": r"właściwie|we właściwy sposób",
    "rozs": r"rozsąd\w+",
    "liwo": r"w miarę możliwości",
    "porz": r"porządn\w+",
    "profesjonaln": r"profesjonaln(?:ie|[aey](?=[.!,]|$| i ))",
    "estetyczn": r"estetyczn(?:ie|[aey](?=[.!,]|$| i ))",
    "eleganck": r"eleganck(?:o|\w+(?=[.!,]|$| i ))",
    "rzeteln": r"rzeteln(?:ie|[aey](?=[.!,]|$| i ))",
    "sumienn": r"sumienn\w+",
    "uwa": r"uważn(?:ie|y)(?=[.!,]|$| i )",
}
_VAGUE_CHINESE = {
    "当": r"[适恰]当",
    "酌情": "酌情",
    "情况": r"(?:视|根据|看)(?:具体|实际)?情况",
    "尽": r"尽量|尽可能|尽力",
    "妥善": "妥善",
    "合理": "合理",
    "质量": r"高质量|(?:保证|确保|注意)\w{0,4}质量",
    "最佳实践": "最佳实践",
    "必要时": "必要时",
    "仔细": "仔细",
    "认真": "认真",
    "小心": "小心",
}
# A vague sentence is short and has no number, code or colon. Finding those first spares most of the text.
_SORTED = bytes.maketrans(b".!?)0123456789`(:=/|#", b"\n" * 4 + b"\0" * 17).lower()
_PLAIN_SENTENCE = re.compile(rb"\n[^\n\0]{4,130}+(?=\n)")
_SENTENCES = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])")
_MARKER = re.compile(r"\s*(?:[-*+]\s+|\d+[.)、]\s*)?(?:\[[ x]\]\s+)?")
# What makes a sentence checkable after all, or shows that it is no instruction.
_CONCRETE = re.compile(
    r"[¤\d(（:：→=?？/]|\]\(| [-–—] |—|\b(?:e\.g|such as|for example|like|using|with \w+ \w+|via|so that"
    r"|because|by \w+ing|np|czyli)\b"
    r"|例如|比如"
)
_ORDER = re.compile(
    r"(?i)(?:(?:always|please|then|also|just|and|finally|now|first|next|you (?:should|must|need to)|try to"
    r"|if [^,]+,|when [^,]+,"
    r"|(?:as|where) (?:appropriate|necessary),) )*"
    r"(?:handle|use|apply|follow|ensure|make|be|do|try|write|produce|keep|add|adjust|adapt|modify|update"
    r"|change|fix|"
    r"test|check|verify|validate|review|format|respond|reply|act|deal|manage|set|configure|clean|take"
    r"|provide|create|"
    r"generate|deliver|document|log|structure|organi[sz]e|refactor|improve|process|treat|implement|name|wait"
    r"|retry|"
    r"split|escalate|report|proceed|work|tweak|maintain|aim|strive|include|choose|pick|run|dispose|close)\b"
    r"|(?:\w+ ){1,4}(?:should|must|needs? to|ha(?:s|ve) to) (?:be|look|sound|feel) (?:of )?(?:\w+ly |very )?"
    r"(?:good|high|clean|professional|polished|robust|elegant|nice)\b"
)
_COUNTER_EXAMPLE = re.compile(
    r"(?i)\b(?:bad|anti-?patterns?|avoid|vague|wrong|poor|weak|mistakes?|red flags?|examples?|źle|zł[ey]"
    r"|unikaj|przykład\w*)\b"
    r"|❌|when to use|反例|避免|示例|错误写法"
)


def check_length(bundle: Bundle) -> Iterator[Remark]:
    body = bundle.text(bundle.main)[bundle.front.body_start :].strip()
    lines, cost = body.count("\n") + 1, tokens(body)
    if lines > MOST_LINES or cost > MOST_TOKENS:
        yield remark(
            Kind.BODY_TOO_LONG,
            f"The body has {lines:,} lines and about {cost:,} tokens, all loaded on each use. Keep it under "
            f"{MOST_LINES} lines and {MOST_TOKENS:,} tokens: move what only some runs need into references.",
            place(bundle, bundle.main, line_at(bundle.text(bundle.main), bundle.front.body_start), ""),
        )


def check_vagueness(bundle: Bundle, page: Page) -> Iterator[Remark]:
    body, found = page.text, dict[int, tuple[str, str]]()
    # One byte for each character keeps the positions, and is the fastest to search.
    plain = body.encode("ascii", "replace")
    short = b"".join(_PLAIN_SENTENCE.findall(plain.translate(_SORTED) + b"\n")).decode()
    searches = [(_VAGUE_ENGLISH, [hint for hint in _VAGUE_ENGLISH if hint in short])]
    has_accents = not body.isascii() and any(letter in body for letter in "ąćęłóśż")
    # Polish typed without its accents still shows in these.
    if has_accents or "nie" in short or "dpowiedni" in short:
        searches.append((_VAGUE_POLISH, [hint for hint in _VAGUE_POLISH if has_accents or hint in short]))
    if b"??" in plain and has_chinese(body):
        searches.append((_VAGUE_CHINESE, list(_VAGUE_CHINESE)))
    for phrases, hints in searches:
        text = body if phrases is _VAGUE_CHINESE or not hints else plain.lower().decode()
        for hint in hints:
            at = text.find(hint, page.body_start)
            while at >= 0 and len(found) < _MOST_VAGUE:
                start = text.rfind("\n", 0, at) + 1
                if start not in found and (
                    vague := _vague_sentence(page, at, phrases[hint], phrases is _VAGUE_ENGLISH)
                ):
                    found[start] = vague
                at = text.find(hint, text.find("\n", at) % (len(text) + 1))
    for start, (words, sentence) in sorted(found.items()):
        yield remark(
            Kind.VAGUE_INSTRUCTION,
            f"“{words}” gives the agent nothing to check. Name the rule, the limit or the command, or "
            "delete it.",
            place(bundle, bundle.main, line_at(page.text, start), sentence),
        )


def _vague_sentence(page: Page, at: int, phrase: str, is_english: bool) -> tuple[str, str] | None:
    row = row_at(page.text, at)
    if row.lstrip().startswith(("#", "|", ">", "<")) or not re.search(phrase, row.lower()):
        return None
    row = _MARKER.sub("", row, count=1).replace("**", "")
    sentences = _SENTENCES.split(unquoted(row))
    for sentence in sentences:
        words = re.search(rf"(?i)(?<![a-z])(?:{phrase})", sentence)
        if not words or weight(sentence) > _LONGEST_SENTENCE or _CONCRETE.search(sentence):
            continue
        if (is_english and not _ORDER.match(sentence)) or page.block_at(at):
            continue
        if not _COUNTER_EXAMPLE.search(f"{page.heading_over(at)} {page.lead_in(at)[:80]} {row[:20]}"):
            return words[0], sentence
    return None
