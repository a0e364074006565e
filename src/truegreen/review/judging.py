"""Judgement rules: what an agent is asked, and which of its findings hold."""

import json
import tempfile
from collections.abc import Iterator
from typing import Any, Literal

import msgspec

from truegreen.agents.model import Agent, AgentError, Task
from truegreen.bundle.data import DataError, read_json
from truegreen.bundle.folder import Bundle
from truegreen.core.config import AgentSettings
from truegreen.core.errors import InputError
from truegreen.core.findings import LONGEST_MESSAGE
from truegreen.core.text import one_line, shorten
from truegreen.review.checklist import worded
from truegreen.review.files.text import decode_text, read_bytes
from truegreen.review.masking import mask
from truegreen.review.model import AgentUse, Language
from truegreen.review.package import Misfit, asset_text, check_against, versions_of
from truegreen.review.rules.model import Hit, Quote, Scene, texts_of

SCHEMA, INSTRUCTION = "schemas/judgement.schema.json", "references/judging.md"
_CHARACTERS_A_CALL = 40_000
_LANGUAGES = {"en": "English", "zh": "Chinese", "pl": "Polish"}


class _Claim(msgspec.Struct, frozen=True):
    rule_id: str
    status: Literal["fail", "unknown", "needs_human_review"]
    subject: str
    quote: str
    message: str


class _Answer(msgspec.Struct, frozen=True):
    checked: list[str]
    findings: list[_Claim]


class Judgement:
    def __init__(self, scene: Scene, skill: Bundle) -> None:
        self.scene, self.skill = scene, skill
        self.rules = {
            name: one.entry
            for name, one in scene.book.rules.items()
            if one.entry.method == "judgement" and not scene.lacks_what_it_needs(one)
        }
        self.hits: dict[str, list[Hit]] = {name: [] for name in self.rules}
        self.checked: set[str] = set()
        self.warnings: list[str] = []
        self.versions: dict[str, str] = {}
        self.use: AgentUse | None = None
        self._positions: dict[str, list[int]] = {}
        for position, case in enumerate(scene.cases if self.rules else ()):
            self._positions.setdefault(case.id, []).append(position)

    def take_file(self, path: str) -> None:
        try:
            answer = read_json(decode_text(read_bytes(path), path).text)
        except DataError as error:
            raise InputError(f"{path}, line {error.line}, {error}.") from error
        self.checked = self._take(answer, path)

    def ask(self, name: str, agent: Agent, settings: AgentSettings, language: Language) -> None:
        """A rule counts as checked only if every part of the suite got an answer that holds."""
        self.use, checked = AgentUse(name), set(self.rules)
        schema = json.loads(asset_text(self.skill, SCHEMA))
        schema = {key: value for key, value in schema.items() if not key.startswith("$")}
        try:
            self.versions |= versions_of(self.skill, INSTRUCTION) | {
                "agent": f"{name} {agent.version() or ''}".strip()
            }
            for prompt in self._prompts(language) if self.rules else ():
                checked &= self._take(self._call(self.use, agent, settings, prompt, schema), "its answer")
        except (AgentError, Misfit) as error:
            why = shorten(mask(one_line(str(error))), 300).rstrip(".")
            self.warnings.append(f"The agent {name} did not judge every case: {why}.")
            checked = set()
        self.versions |= {"model": self.use.model} if self.use.model else {}
        self.checked = checked

    def _call(self, use: AgentUse, agent: Agent, settings: AgentSettings, prompt: str, schema: Any) -> Any:
        if (left := settings.dollars - (use.dollars or 0)) <= 0:
            raise AgentError(f"it reached the cost limit of ${settings.dollars:g}")
        # An empty folder: the unmasked files are none of its business.
        with tempfile.TemporaryDirectory(prefix="truegreen-judge-", ignore_cleanup_errors=True) as folder:
            reply = agent.run(Task(prompt, schema, folder, False, settings.seconds, left))
        use.calls, use.model = use.calls + 1, reply.model or use.model
        if reply.dollars is not None:
            use.dollars = (use.dollars or 0) + reply.dollars
        if reply.error:
            raise AgentError(reply.error)
        return reply.answer

    def _prompts(self, language: Language) -> Iterator[str]:
        rules = [f"- {name}: {worded(one.summary or one.message, 'en')}" for name, one in self.rules.items()]
        lead = "\n".join([asset_text(self.skill, INSTRUCTION), "The rules:", *rules])
        for cases, names in self._parts():
            wanted = (self.scene.requirements[name] for name in sorted(names))
            material = {
                "terms": self.scene.book.terms,
                "requirements": [{"id": one.id, "context": one.context, "text": one.text} for one in wanted],
                "cases": cases,
            }
            yield (
                f"{lead}\n\nWrite your messages in {_LANGUAGES[language]}. All that follows is the material, "
                f"as JSON.\n\n{json.dumps(material, ensure_ascii=False)}"
            )

    def _parts(self) -> Iterator[tuple[list[Any], set[str]]]:
        """The cases of a requirement stay together, so that they can be compared."""
        cases, names, size = list[Any](), set[str](), 0
        for position in sorted(range(len(self.scene.cases)), key=self.scene.cited.__getitem__):
            case = msgspec.to_builtins(self.scene.cases[position])
            cases.append(
                {key: value for key, value in case.items() if key not in ("path", "sheet", "row", "others")}
            )
            names.update(self.scene.cited[position])
            size += len(str(cases[-1]))
            if size > _CHARACTERS_A_CALL:
                yield cases, names
                cases, names, size = [], set(), 0
        if cases:
            yield cases, names

    def _take(self, value: Any, source: str) -> set[str]:
        self.versions |= versions_of(self.skill, SCHEMA)
        check_against(self.skill, SCHEMA, [value], source)
        try:
            answer = msgspec.convert(value, _Answer)
        except msgspec.ValidationError as error:
            raise Misfit(f"{source} is no judgement: {error}.") from error
        checked = set(answer.checked) & set(self.rules)
        for claim in answer.findings:
            if isinstance(hit := self._hit_of(claim), Hit):
                self.hits[claim.rule_id].append(hit)
            else:
                about = shorten(mask(one_line(f"{claim.rule_id} on {claim.subject}")), 80)
                self.warnings.append(f"The agent's finding {about} was thrown away: {hit}.")
                # It saw something there, and we cannot tell what.
                checked.discard(claim.rule_id)
        return checked

    def _hit_of(self, claim: _Claim) -> Hit | str:
        if claim.rule_id not in self.rules:
            return "that is no judgement rule"
        if not 0 < len(claim.message.strip()) <= LONGEST_MESSAGE:
            return f"its message must have 1 to {LONGEST_MESSAGE} characters"
        quote, message = one_line(claim.quote), self.scene.masker.mask(one_line(claim.message))
        spellings = {quote, self.scene.masker.mask(quote)} - {""}
        for position in self._positions.get(claim.subject, ()):
            for text, row in texts_of(self.scene.cases[position]):
                if found := next((one for one in spellings if one in one_line(text)), None):
                    return Hit((Quote(position, found, row),), status=claim.status, text=message)
        rule = self.scene.requirements.get(claim.subject)
        if rule and any(one in one_line(rule.text) for one in spellings):
            return Hit((), (rule.id,), status=claim.status, text=message)
        is_known = rule or claim.subject in self._positions
        return "its quote is not in that text" if is_known else "there is no such case or requirement"
