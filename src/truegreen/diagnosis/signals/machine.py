"""Is the machine at fault?"""

import re

from truegreen.core.text import first_line
from truegreen.diagnosis.claim import Claim, Strength
from truegreen.diagnosis.crash import crash_claim
from truegreen.diagnosis.faults import fault_claim, fault_in, fault_named
from truegreen.diagnosis.scene import Scene
from truegreen.runs.model import Frame
from truegreen.runs.trace.model import split_url

_READS_VARIABLE = (
    r"""(?:process\.env|import\.meta\.env)(?:\.|\[["'])(\w+)"""
    r"""|(?:os\.environ(?:\.get)?|getenv)[\[(]\s*["'](\w+)"""
)
_NO_VALUE = r"got undefined|\bundefined\b|\bNone(?:Type)?\b|KeyError|invalid URL|Invalid URL"


def machine_fault(scene: Scene) -> Claim | None:
    """The error itself names a fault of the machine or the network."""
    if scene.symptom.matcher:
        # What an assertion compares is the app's text, whatever it says.
        return None
    head = scene.error.message.partition("Call log:")[0]
    text = head if scene.result else f"{head}\n{scene.context.run.output}"
    if not (found := fault_in(text)):
        return None
    fault, line = found
    if fault.cause == "connection-dropped" and scene.requests:
        return None
    if fault.cause == "server-unreachable" and (crash := crash_claim(scene)):
        return crash
    address = re.search(r"https?://[^\s\"']+", line)
    host = split_url(address[0])[0] if address else ""
    evidence = [] if line in head else [scene.cite.note("output", line)]
    what = f"{fault.meaning}: {scene.cite.short(re.sub(r'^(?:Error: )+', '', line), 140).rstrip('.')}"
    strength = Strength.STRONG if fault.cause in ("browser-crashed", "connection-dropped") else Strength.PROOF
    return fault_claim(scene, fault, line, what, evidence, strength, f"{fault.cause} {host}")


def unset_variable(scene: Scene) -> Claim | None:
    """The test went on with nothing where it expected an environment variable."""
    lacking: list[Frame] = []
    if scene.symptom.kind == "thrown" and re.search(_NO_VALUE, first_line(scene.error.message)):
        lacking += scene.stack[:3]
    if "undefined" in (scene.symptom.expected, scene.symptom.received):
        lacking += scene.stack[:1]
    for step in scene.earlier:
        if (step.method == "fill" and step.typed in ("", "undefined", "None")) or "undefined" in str(
            step.params.get("url")
        ):
            lacking += step.stack[:3]
    for frame in lacking:
        if found := _variable_behind(scene, frame):
            name, line = found
            what = f"The environment variable {name} is not set"
            evidence = [scene.cite.source(frame, line)]
            fault = fault_named("missing-variable")
            return fault_claim(scene, fault, name, what, evidence, Strength.PROOF, f"{fault.cause} {name}")
    return None


def _variable_behind(scene: Scene, frame: Frame) -> tuple[str, str] | None:
    """The variable that this line reads, itself or through a constant."""
    line = scene.line_at(frame)
    definitions = [line]
    names = set(re.findall(r"[A-Za-z_]\w{2,}", re.sub(r"([\"']).*?\1", "", line)))
    elsewhere = [known.text for known in scene.changes.mentions("process.env", "test")] if names else []
    for text in (*(scene.source(frame.file) or "").splitlines(), *elsewhere):
        defined = re.match(r"\s*(?:export )?(?:const |let |var )?(\w+)\s*[:=]", text)
        if defined and defined[1] in names:
            definitions.append(text.strip())
    for text in definitions:
        read = re.search(_READS_VARIABLE, text)
        # With a default, an unset variable is no cause.
        if read and not re.search(r"""(?:\?\?|\|\||\bor\b|^["'],) *(?:["'`][^"'`]|\w)""", text[read.end() :]):
            return read[1] or read[2], text
    return None
