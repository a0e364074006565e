"""The rules above the tools: consent, then the probe, then the dry run."""

import datetime
from contextlib import AbstractContextManager

import msgspec

from collector.errors import Refusal
from collector.sources.interface import Mailbox, Source, SourceSettings
from collector.words import short_hash, squash
from collector.workspace import Consent, Workspace

DECLINED = "declined"  # an owner's no is a decision, and no problem to mend


def record_consent(space: Workspace, name: str, by: str, how: str, until: str, is_withdrawn: bool) -> Mailbox:
    source = space.config.source(name)
    if not isinstance(source, Mailbox):
        raise Refusal("bad_input", f"{name} is no mailbox, and needs no consent.")
    if squash(by) != squash(source.owner):
        raise Refusal("not_the_owner", f"Only {source.owner} can decide about {name}, not {by}.")
    now = datetime.datetime.now().astimezone().isoformat(timespec="seconds")
    earlier = space.consents.all.get(name, [])
    space.consents.put(name, [*earlier, Consent(source.reach(), by, how, now, until, is_withdrawn)])
    space.commit()
    return source


def check_consent(space: Workspace, source: SourceSettings) -> None:
    if not isinstance(source, Mailbox):
        return
    last = next(reversed(space.consents.all.get(source.name, [])), None)
    if last and last.is_withdrawn:
        raise Refusal(
            DECLINED, f"The mailbox {source.name} is not read: {last.by} has refused or withdrawn consent."
        )
    if squash(source.owner) == squash(space.config.user):
        return
    if last is None or squash(last.by) != squash(source.owner):
        reason = f"it is {source.owner}'s, whose consent is not recorded"
    elif last.reach != source.reach():
        reason = f"{last.by} agreed to {last.reach}, and the settings have changed since"
    elif last.until and last.until < datetime.date.today().isoformat():
        reason = f"the consent of {last.by} ended on {last.until}"
    else:
        return
    advice = "Ask the owner, and record a yes with `invoices.py consent`."
    raise Refusal("consent_needed", f"The mailbox {source.name} stays closed: {reason}. {advice}")


def open_source(space: Workspace, source: SourceSettings) -> AbstractContextManager[Source]:
    """The only way to a source."""
    check_consent(space, source)
    return source.open(space.folder)


def fingerprint(settings: msgspec.Struct) -> str:
    return short_hash(msgspec.json.encode(settings))


def note_probe(space: Workspace, name: str, settings: msgspec.Struct, has_passed: bool) -> None:
    space.facts.put(f"probed/{name}", fingerprint(settings) * has_passed)


def check_probed(space: Workspace, name: str, settings: msgspec.Struct) -> None:
    if space.facts.all.get(f"probed/{name}") != fingerprint(settings):
        raise Refusal(
            "probe_needed", f"{name} has not passed the probe as it is set now. Run `invoices.py probe`."
        )


def check_outputs_probed(space: Workspace) -> None:
    check_probed(space, "archive", space.config.archive)
    check_probed(space, "register", space.config.register)


def trial_key(source: SourceSettings) -> str:
    """Each mailbox has its dry run, and folders share the first one."""
    return source.reach() if isinstance(source, Mailbox) else "any"


def is_approved(space: Workspace, source: SourceSettings) -> bool:
    return f"approved/{trial_key(source)}" in space.facts.all


def note_trial(space: Workspace, sources: list[SourceSettings]) -> None:
    space.facts.put("trial", "\n".join(["any", *map(trial_key, sources)]))
    space.commit()


def approve_trial(space: Workspace, by: str) -> None:
    if not (tried := space.facts.all.get("trial")):
        raise Refusal("trial_needed", "No dry run waits for approval. Run `invoices.py trial`.")
    if squash(by) != squash(space.config.user):
        raise Refusal("not_the_user", f"Only {space.config.user} can approve the dry run, not {by}.")
    for key in tried.splitlines():
        space.facts.put(f"approved/{key}", f"{by}, {datetime.date.today()}")
    space.facts.forget("trial")
    space.commit()


def check_ready(space: Workspace, source: SourceSettings) -> None:
    """For a real run."""
    check_consent(space, source)
    check_probed(space, source.name, source)
    if not is_approved(space, source):
        steps = "Run `invoices.py trial`, look it over with the user, and then `invoices.py approve`."
        raise Refusal("trial_needed", f"The first run of {source.name} is a dry run. {steps}")
