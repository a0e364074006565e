"""The trees of an XMind file, in its older XML or its newer JSON."""

from dataclasses import dataclass

import msgspec

from truegreen.core import limits
from truegreen.core.errors import LimitError
from truegreen.review.files.content import Archive, damaged
from truegreen.review.files.grid import IMAGE
from truegreen.review.files.markup import Element, parse_part


@dataclass
class Topic:
    title: str
    note: str
    markers: list[str]
    labels: list[str]
    children: list["Topic"]
    floating: list[str]  # the titles of topics that hang on nothing
    number: int = 0  # in the order of the outline


class _Marker(msgspec.Struct, rename="camel"):
    marker_id: str = ""


class _Content(msgspec.Struct):
    content: str = ""


class _Notes(msgspec.Struct):
    plain: _Content | None = None


class _Topic(msgspec.Struct):
    title: str | None = None
    notes: _Notes | None = None
    markers: list[_Marker] | None = None
    labels: list[str] | None = None
    image: dict[str, object] | None = None
    children: "dict[str, list[_Topic]] | None" = None


class _Sheet(msgspec.Struct, rename="camel"):
    root_topic: _Topic
    title: str = ""


def read_trees(archive: Archive) -> list[tuple[str, Topic]]:
    """Each sheet's name and central topic. Beside content.json, content.xml is only a notice to upgrade."""
    if "content.json" in archive.names:
        try:
            sheets = msgspec.json.decode(archive.read("content.json"), type=list[_Sheet])
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise damaged(archive.path) from error
        return [(sheet.title, _from_json(sheet.root_topic, archive.path, 0)) for sheet in sheets]
    root = parse_part(archive, "content.xml")
    return [
        (sheet.findtext("{*}title", ""), _from_xml(topic))
        for sheet in root.iterfind("{*}sheet")
        for topic in sheet.iterfind("{*}topic")
    ]


def _from_json(topic: _Topic, path: str, depth: int) -> Topic:
    if depth > limits.TOPIC_DEPTH:
        raise LimitError(f"{path} nests its topics over {limits.TOPIC_DEPTH} deep. Flatten it.")
    children = topic.children or {}
    return Topic(
        (topic.title or "").strip() or (IMAGE if topic.image else ""),
        topic.notes.plain.content if topic.notes and topic.notes.plain else "",
        [marker.marker_id for marker in topic.markers or ()],
        topic.labels or [],
        [_from_json(child, path, depth + 1) for child in children.get("attached", ())],
        [child.title or "" for child in children.get("detached", ())],
    )


def _from_xml(topic: Element) -> Topic:
    """The XML parser bounds the depth."""
    children = "{*}children/{*}topics[@type='%s']/{*}topic"
    return Topic(
        topic.findtext("{*}title", "").strip() or (IMAGE if topic.find("{*}img") is not None else ""),
        topic.findtext("{*}notes/{*}plain", ""),
        [marker.get("marker-id", "") for marker in topic.iterfind("{*}marker-refs/{*}marker-ref")],
        [label.text or "" for label in topic.iterfind("{*}labels/{*}label")],
        [_from_xml(child) for child in topic.iterfind(children % "attached")],
        [child.findtext("{*}title", "") for child in topic.iterfind(children % "detached")],
    )
