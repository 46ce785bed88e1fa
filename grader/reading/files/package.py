"""An office file: a zip of XML parts, each of which is counted before it is parsed."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, fromstring
from xml.parsers import expat

from grader.reading.files import limits
from grader.reading.files.limits import RefusedError, Tally

_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff", ".emf", ".wmf", ".svg")
_MEMBER_SIGNATURE = b"PK\x01\x02"
_MARKS_FOR_A_MEMBER = 10
_MARKS_IN_A_LARGE_PART, _MOST_NAMES, _CHUNK_BYTES = 100_000, 10_000, 1_000_000
# With any other method, Python unpacks all that a block holds, whatever size it declares.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
# No office program writes these, and the parser would repeat them at each use, without bound.
_DECLARATION = re.compile(rb"<!(?:ENTITY|ATTLIST)")
_LONG_NAMESPACE = re.compile(rb"""xmlns(?:[^=]{256}|[^=]*+=\s*+(?:"[^"]{256}|'[^']{256}))""")


class Link(NamedTuple):
    """From one part to another. `kind` is a word such as "worksheet"."""

    kind: str
    part: str


class Package:
    def __init__(self, data: bytes, tally: Tally) -> None:
        members = data.count(_MEMBER_SIGNATURE)
        limits.within(members, limits.MAX_MEMBERS, "parts")
        tally.count(limits.XML_MARKS, _MARKS_FOR_A_MEMBER * members)
        self._zip, self.tally = zipfile.ZipFile(io.BytesIO(data)), tally
        self.names, self._tags = self._zip.namelist(), 0
        if any(member.flag_bits & 1 for member in self._zip.infolist()):
            raise RefusedError(limits.ENCRYPTED)
        manifest = "META-INF/manifest.xml"
        if manifest in self.names and b"encryption-data" in self._unpacked(manifest):
            raise RefusedError(limits.ENCRYPTED)

    @property
    def pictures(self) -> int:
        names = map(str.lower, self.names)
        return sum(name.endswith(_PICTURES) and "thumbnail" not in name for name in names)

    def tree(self, part: str) -> Element:
        xml = self._unpacked(part)
        tags = xml.count(b"<") - xml.count(b"</")
        self._tags += tags
        limits.within(self._tags, limits.MAX_TAGS, "tags")
        marks = tags + xml.count(b"=")
        self.tally.count(limits.XML_MARKS, marks)
        narrow = xml.replace(b"\0", b"")  # UTF-16 has a zero beside each letter
        if _DECLARATION.search(narrow) or _LONG_NAMESPACE.search(narrow):
            raise RefusedError(limits.DAMAGED)
        if marks > _MARKS_IN_A_LARGE_PART:
            _check_names(xml)
        return fromstring(xml)

    def links(self, part: str) -> dict[str, Link]:
        """The links from a part of a Word or Excel file, by their ids."""
        folder, name = posixpath.split(part)
        links = {}
        for link in self.tree(posixpath.join(folder, "_rels", f"{name}.rels")):
            target = posixpath.normpath(posixpath.join("/", folder, link.get("Target", "")))
            links[link.get("Id", "")] = Link(posixpath.basename(link.get("Type", "")), target[1:])
        return links

    def main_part(self) -> str:
        """The part that has a Word file's text, or the list of a workbook's sheets."""
        return next(part for kind, part in self.links("").values() if kind == "officeDocument")

    def _unpacked(self, part: str) -> bytes:
        member = self._zip.getinfo(part)
        if member.compress_type not in _METHODS:
            raise RefusedError(limits.DAMAGED)
        limits.within(member.file_size, limits.MAX_PART_BYTES, "unpacked bytes")
        self.tally.count(limits.BYTES, max(member.file_size, member.compress_size))
        with self._zip.open(member) as stream:
            return stream.read(member.file_size + 1)  # without a size, it would unpack all there is


def _check_names(xml: bytes) -> None:
    """Office programs use a few hundred names. Each new one would take far more memory."""
    names: dict[str, Any] = {}
    parser = expat.ParserCreate(namespace_separator="}", intern=names)
    parser.StartElementHandler = lambda name, attributes: None  # only then are the names kept
    for start in range(0, len(xml), _CHUNK_BYTES):
        parser.Parse(xml[start : start + _CHUNK_BYTES])
        if len(names) > _MOST_NAMES:
            raise RefusedError(limits.DAMAGED)


def name_of(element: Element) -> str:
    """Without its namespace."""
    return element.tag.rpartition("}")[2]


def attribute(element: Element, name: str) -> str | None:
    """In whichever namespace it is."""
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), None)


def outermost(element: Element, tag: str) -> Iterator[Element]:
    """The elements with this tag, but not those inside them, so that none is visited twice."""
    waiting = element[::-1]
    while waiting:
        if (child := waiting.pop()).tag == tag:
            yield child
        else:
            waiting += child[::-1]
