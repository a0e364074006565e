"""How commit messages announce a change."""

from truegreen.diagnosis.changes.words import stems

REWORDS = stems(
    """reword rephrase wording phrasing relabel rename retitle rebrand say sound tone
    friendlier friendly clearer clarify shorter shorten soften warmer terminology capitalise uppercase
    lowercase translate suggest explain tell mention spell punctuation abbreviate plainer
    terser punchier jargon"""
)
# These speak of wording only in some phrases: "call it", "now reads", "sentence case".
REWORDS_IN_PHRASE = (
    r"\bcall(?:s|ed)? (?:it|them|\W)|\b(?:is|are|now) called\b|\bcall\b.*[\"“]"
    r"|\b(?:now|should|to|it) reads?\b|\b(?:sentence|title|upper|lower)[ -]case\b|\bcasing\b"
)
TEXTS = stems(
    "copy microcopy text label message title heading headline caption placeholder hint greeting "
    "tagline name toast banner tooltip"
)
CHANGES = stems(
    "change update set switch adjust revise new now instead improve replace make use show correct "
    "become default apply"
)
# "Show the fee in bold" changes something about the fee, but not its value.
SETS = CHANGES - stems("show use make improve")
RAISES = stems("raise increase bump double twice triple more longer higher larger bigger extend up lift grow")
LOWERS = stems("lower reduce decrease cut halve fewer less shorter shorten smaller cheaper down drop shrink")
TYPO = r"\btypos?\b|\bspelling\b|\bmisspel|\bgrammar"
CONTRAST = (
    r"\b(?:instead|rather than|no longer|from now on|now|used to|previously|by default"
    r"|switch(?:es)? (?:\w+ )*to)\b"
)
DESTINATIONS = r"\b(?:redirect\w*|take|land\w*|send|go(?:es)?|open|return|route|url|path|move|straight)\b"
# A clause with these is about the code's surroundings, whatever else it names.
CHORES = r"\b(?:tests?|specs?|docs?|document\w*|readme|comments?|logs?|logging|dependenc\w+|version)\b"
# "Update the price formatting" names the price, and is about something else.
ASPECTS = (
    r"\b(?:styl(?:e|es|ing)|colou?rs?|fonts?|formatting|layout|spacing|position|icons?|animations?|module"
    r"|component|handling|logic)\b|\bnew \w+ page\b"
)
FIXES = r"^fix"
DENIES = r"\bno longer\b|^(?:do not|don't|stop|never)\b|\bany ?more\b"
# What kind of thing it is says nothing of which thing it is.
WIDGETS = stems(
    """button link menu field feature form option section banner support widget page box panel control action
    ui dropdown toggle entirely completely old legacy all tab bar row column item element view user"""
)
