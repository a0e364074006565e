"""How commit messages announce a change."""

from truegreen.diagnosis.changes.words import stems

REWORDS = stems(
    """reword rephrase wording phrasing relabel rename retitle rebrand call say read sound tone
    friendlier friendly clearer clarify shorter shorten soften warmer terminology capitalise uppercase
    lowercase case casing translate suggest explain tell mention spell punctuation abbreviate"""
)
TEXTS = stems(
    "copy microcopy text label message title heading headline caption placeholder hint greeting tagline name"
)
CHANGES = stems(
    "change update set switch adjust revise new now instead improve replace make use show correct become"
)
RAISES = stems("raise increase bump double twice triple more longer higher larger bigger extend up lift grow")
LOWERS = stems("lower reduce decrease cut halve fewer less shorter shorten smaller cheaper down drop shrink")
TYPO = r"\btypos?\b|\bspelling\b|\bmisspel|\bgrammar"
CONTRAST = (
    r"\b(?:instead|rather than|no longer|from now on|now|used to|previously|by default"
    r"|switch(?:es)? (?:\w+ )*to)\b"
)
DESTINATIONS = r"\b(?:redirect\w*|take|land\w*|send|go(?:es)?|open|return|route|url|path|move|straight)\b"
