"""Looks for the change behind a symptom that no literal in the diff explains."""

import re
from collections.abc import Callable

from truegreen.core.evidence import Evidence
from truegreen.diagnosis.changes.change import Change
from truegreen.diagnosis.changes.ranking import CLOSELY_RELATED, RELATED, Suspect, Topic, changes_layout
from truegreen.diagnosis.changes.words import words
from truegreen.diagnosis.citing import by
from truegreen.diagnosis.claim import Claim, Strength
from truegreen.diagnosis.scene import Scene

Factor = Callable[[Change], float]
_HIDES = r"display: *none|visibility: *hidden"
# Below this a change shares no word with the failure, and has a harmless shape as well.
_NO_BEARING = 0.25
_IN_THE_BROWSER = r"(?:^|/)(?:public|static|client|frontend|components)/"
_LOADS = r"<script\b|\bimport\b|\brequire\("
_SERVED_AS_IS = ("public", "static", "www")
_ABOUT_LOOKS = ("hidden", "covered", "unreachable", "screenshot", "lingering")


def suspects(
    scene: Scene, clue: str = "", factor: Factor | None = None, test_share: float = 1
) -> list[Suspect]:
    """The app's changes, likeliest first. `clue` is error text, whose words count most.

    `test_share` is below 1 where the error would have struck whatever the test looked at.
    """
    if not scene.changes.app:
        return []
    key = f"suspects {clue}"
    known = scene.derived.get(key)
    if factor is None and isinstance(known, list):
        return known
    looks = scene.symptom.kind in _ABOUT_LOOKS or scene.symptom.matcher in ("tohavecss", "tobeinviewport")

    def weight(change: Change) -> float:
        style = (1.8 if changes_layout(change) else 0.9) if looks else 0.2
        if change.is_style and not looks and not scene.targets and re.search(_HIDES, change.new_text):
            # getByRole does not see hidden elements.
            style = 1.2
        shape = 1.25 if change.changes_logic else 1
        if change.is_cosmetic and not _cosmetics_matter(scene, change, looks):
            shape = 0.3
        if _never_loaded(scene, change):
            return 0.2
        return (style if change.is_style else shape) * (factor(change) if factor else 1)

    topic = Topic(scene.topic, test_share).add(clue, 3) if clue else scene.topic
    ranked = scene.context.ranker.rank(scene.changes.app, topic, weight)
    if factor is None:
        scene.derived[key] = ranked
    return ranked


def _never_loaded(scene: Scene, change: Change) -> bool:
    """The browser fetches the files of this folder one by one, and it did not fetch this one."""
    *_, folder, name = f"/{change.path}".split("/")
    if (
        not folder
        or change.hunk.status != "modified"
        or not name.endswith((".js", ".mjs", ".css", ".jsx", ".tsx", ".ts", ".vue"))
    ):
        return False
    suffix = name.rpartition(".")[2]
    siblings = [
        path for path in scene.loaded_paths if path.endswith(f".{suffix}") and path.split("/")[-2] == folder
    ]
    if folder in _SERVED_AS_IS:
        siblings += [
            path
            for path in scene.loaded_paths
            if path.endswith(f".{suffix}")
            and path.count("/") == 1
            and scene.context.locate(change.path.removesuffix(name) + path[1:])
        ]
    return bool(siblings) and not any(path.endswith(f"/{name}") for path in siblings)


def _cosmetics_matter(scene: Scene, change: Change, looks: bool) -> bool:
    old, new = (
        re.findall(r'(?:class|className|style)="[^"]*"', text) for text in (change.old_text, change.new_text)
    )
    if scene.symptom.kind == "screenshot" or (looks and old != new):
        return True
    found_as_asked = bool(scene.targets) and scene.symptom.kind != "value"
    return not found_as_asked and bool(scene.about & words(" ".join((*change.lost, *change.gained))))


def runs_on_the_server(change: Change) -> bool:
    """As far as its path tells. Code that runs in the browser seldom breaks the server."""
    return not change.is_style and not re.search(_IN_THE_BROWSER, change.path)


def relatedness(scene: Scene) -> float:
    return next((suspect.score for suspect in suspects(scene)), 0)


def app_could_explain(scene: Scene) -> bool:
    return any(suspect.direct >= CLOSELY_RELATED for suspect in suspects(scene)[:2])


def named_in(text: str) -> Factor:
    """Favours the files and names that an error or its stack mentions."""

    def factor(change: Change) -> float:
        names = [token for token in (*change.lost, *change.gained) if len(token) > 3 and not token.isdigit()]
        quoted = any(
            f"{mark}{name}{mark}" in text or f"{name} is not" in text for name in names for mark in "'\""
        )
        quoted = quoted or any(
            f".{name}" in change.new_text and name in change.gained
            for name in re.findall(r"reading '(\w+)'", text)
        )
        unloads = re.search(_LOADS, change.old_text) and not re.search(_LOADS, change.new_text)
        quoted = quoted or bool(unloads and "is not defined" in text)
        return (
            (2 if change.path.rpartition("/")[2] in text else 1)
            * (2.5 if quoted else 1)
            * (0.3 if change.is_style else 1)
        )

    return factor


def blame(
    scene: Scene,
    cause: str,
    what: str,
    evidence: list[Evidence],
    ranked: list[Suspect],
    at_fault: Strength | None = None,
    key: str = "",
) -> Claim:
    """A regression as far as a change bears it out.

    `at_fault` is how surely the symptom alone puts the fault in the app, with no change to point at.
    """
    keys = [key or f"{cause} {scene.locator} {what}"]
    best = ranked[0] if ranked else None
    if scene.flaky and (at_fault or Strength.HINT) <= Strength.WEAK:
        # The same code passed on the retry, so a change that only stands near is no ground.
        return Claim("unknown", cause, Strength.HINT, f"{what}, though the retry passed.", evidence, [], keys)
    if best is None or best.score < (_NO_BEARING if at_fault else RELATED):
        if not scene.context.has_diff:
            return Claim(
                "app_regression" if at_fault else "unknown",
                cause,
                at_fault or Strength.HINT,
                f"{what}.",
                evidence,
                [],
                keys,
            )
        summary = f"{what}, and no change to the app explains it."
        return Claim("unknown", cause, at_fault or Strength.HINT, summary, evidence, [], keys)
    strength = Strength.FAIR if best.direct >= CLOSELY_RELATED else Strength.WEAK
    if at_fault:
        strength = max(strength, at_fault)
    likely = [suspect.change for suspect in ranked if suspect.score >= best.score / 2]
    lead_in = "The likeliest cause is" if best.score >= RELATED else "No change stands out; the nearest is"
    summary = f"{what}. {lead_in} {by(best.change)}, in {best.change.path}"
    runner_up = next((s for s in ranked if s.change.commit is not best.change.commit), None)
    is_close = runner_up is not None and runner_up.score >= 0.8 * best.score
    if best.score >= RELATED and not is_close:
        # A guess joins failures only if they also look alike.
        keys.append(best.change.key if best.direct >= CLOSELY_RELATED else f"{cause} {best.change.key}")
    summary += f"; {by(runner_up.change)} is nearly as likely." if runner_up and is_close else "."
    return Claim(
        "app_regression", cause, strength, summary, evidence + scene.cite.change(best.change), likely, keys
    )
