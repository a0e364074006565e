"""A server that answered and then went away, within one test: did a commit kill it?"""

import re

from truegreen.diagnosis.blame import blame, runs_on_the_server, suspects
from truegreen.diagnosis.changes.ranking import RELATED, Topic
from truegreen.diagnosis.claim import Claim, Strength
from truegreen.diagnosis.scene import Scene

_GONE = r"(?i)refused|reset|empty_response|connection_closed|hang up"


def crash_claim(scene: Scene) -> Claim | None:
    lost = next((r for r in scene.requests if re.search(_GONE, r.failure) and scene.is_ours(r.host)), None)
    answered = [
        r for r in scene.requests if lost and r.host == lost.host and r.status > 0 and r.start < lost.start
    ]
    if lost is None or not answered:
        return None
    # What the server was last asked is what it died of.
    clue = " ".join(Topic().add(f"{answered[-1].path} {lost.path}", 1).with_synonyms().weights)
    ranked = suspects(scene, clue, lambda change: 1 if runs_on_the_server(change) else 0.1)
    if not ranked or ranked[0].score < RELATED:
        return None
    what = f"The server answered, and then went away at {lost.method} {scene.cite.short(lost.path)}"
    evidence = [scene.cite.request(answered[-1]), scene.cite.request(lost)]
    return blame(scene, "server-crash", what, evidence, ranked, Strength.PROOF, f"crash {lost.host}")
