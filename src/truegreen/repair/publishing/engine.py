"""`publish`, and the publishing part of `repair --publish`."""

import os

from msgspec.structs import replace

from truegreen import __version__
from truegreen.core.documents import SCHEMA_VERSION
from truegreen.core.errors import InputError
from truegreen.core.paths import shown_path
from truegreen.forges.finding import find_forge
from truegreen.forges.marker import Body
from truegreen.forges.model import ForgeError
from truegreen.forges.text import defused, title_from
from truegreen.git.remote import remotes_of
from truegreen.history.origin import origin_of
from truegreen.history.project import Project
from truegreen.repair.model import Delivery, Publication, Published
from truegreen.repair.publishing import bodies
from truegreen.repair.publishing.handover import (
    OUTBOX,
    Handover,
    empty_outbox,
    handover_file,
    handover_of,
    read_handover,
    write_handover,
)
from truegreen.repair.publishing.markers import marker_for
from truegreen.repair.publishing.publisher import Publisher
from truegreen.runs.load import load_run
from truegreen.runs.place import close_containers

_LEAST_LIMIT = 65_535


def publish_paths(paths: list[str], project: Project, is_dry: bool) -> Published:
    """A handover; a run's reports, whose passes are noted; or, with no path, what an earlier try left."""
    outbox = os.path.join(project.root, OUTBOX)
    warnings: list[str] = []
    if file := handover_file(paths[0] if paths else outbox):
        if paths[1:]:
            raise InputError("A handover is published alone. Pass only its folder.")
        handover = read_handover(file)
    elif paths:
        try:
            run = load_run(paths, project.folder, project.root)
        finally:
            close_containers()
        handover = handover_of(run, origin_of(run, project.repo))
        told = "Only this run's passes are noted. For its failures, run `truegreen repair --publish`."
        warnings = run.warnings + [told] * bool(run.count("failed") or run.own_failures())
    else:
        raise InputError(
            f"There is nothing left to publish in {shown_path(outbox)}. Pass the folder of `repair "
            "--handover`."
        )
    publication = _published(handover, project, is_dry, warnings)
    if publication.error:
        publication.error += " Run the same command again to finish."
    elif not paths and not is_dry:
        empty_outbox(outbox)
    return Published(SCHEMA_VERSION, {"truegreen": __version__}, warnings, publication)


def publish_repair(handover: Handover, project: Project, is_dry: bool, warnings: list[str]) -> Publication:
    """What could not be published stays in the outbox."""
    outbox = os.path.join(project.root, OUTBOX)
    keeps = bool(handover.offers) and not is_dry
    if keeps:
        write_handover(handover, outbox)
    publication = _published(handover, project, is_dry, warnings)
    if keeps and publication.error:
        publication.error += (
            f" The branches and texts are kept, in {shown_path(outbox)}. To finish, run: truegreen publish"
        )
    elif keeps:
        empty_outbox(outbox)
    return publication


def _published(handover: Handover, project: Project, is_dry: bool, warnings: list[str]) -> Publication:
    publication = Publication(None, None, is_dry, [])
    try:
        if project.repo is None:
            raise InputError("Publishing needs the git repository. Run inside it, or pass --repo.")
        forge = find_forge(remotes_of(project.repo), project.config.forge)
        publication.forge, publication.repository = forge.site.kind, forge.site.url
        if not forge.token and not is_dry:
            raise ForgeError(
                f"There is no token for {forge.name}. Set {forge.variable} to one that may write to "
                f"{forge.site.path}."
            )
        publisher = Publisher(forge, project.repo, handover, project.config.forge, is_dry)
        publication.deliveries = publisher.publish()
        warnings += publisher.warnings
    except InputError as error:
        if is_dry:
            warnings.append(f"{error} So this shows every proposal as new.")
            return replace(publication, deliveries=_as_if_new(handover))
        publication.error = str(error)
        publication.deliveries = [
            Delivery("failed", one.kind, one.group, title_from(one.title)) for one in handover.offers
        ]
        return publication
    troubles = [one.detail for one in publication.deliveries if one.action == "failed"]
    publication.error = " ".join(dict.fromkeys(troubles)) or None
    return publication


def _as_if_new(handover: Handover) -> list[Delivery]:
    texts = (
        Body(defused(one.body).strip(), "", marker_for(one, handover, handover.branch or "HEAD", ""))
        for one in handover.offers
    )
    return [
        Delivery(
            "opened",
            one.kind,
            one.group,
            title_from(one.title),
            body=bodies.rendered(text, False, _LEAST_LIMIT),
        )
        for one, text in zip(handover.offers, texts, strict=True)
    ]
