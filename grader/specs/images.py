"""Reads the images that a spec names: its logo, and the figures in its texts."""

import os
import re
import struct
from pathlib import Path, PurePath, PureWindowsPath
from typing import TYPE_CHECKING

from grader.engine.images import JPEG, PNG, SVG, Figure, Image
from grader.errors import Grouped, InputError, Message, Problem, nearest, quoted
from grader.specs.files import read_bytes
from grader.specs.texts import TextError

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

MAX_IMAGE_BYTES = 1_000_000
MAX_PIXELS = 25_000_000
_SIGNATURES = {
    PNG: rb"\x89PNG\r\n\x1a\n",
    JPEG: rb"\xff\xd8\xff",
    SVG: rb"(?s)(\xef\xbb\xbf)?\s*(<[?!].{0,4000}?)?<svg\b",
}
_JPEG_FRAMES = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_PIXELS_IN = {"": 1, "px": 1, "pt": 96 / 72, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_OWN_PART = re.compile(r"#|data:image/(png|jpeg|gif)[;,]")


def read_image(path: Path) -> Image:
    """Its kind follows from its content, not from its name. Raises InputError."""
    data = read_bytes(path, str(path), MAX_IMAGE_BYTES)
    for media_type, signature in _SIGNATURES.items():
        if re.match(signature, data):
            return Image(data, media_type)
    raise InputError(
        Problem(str(path), 1, Message("this is no image; save it as PNG, JPEG or SVG"))
    )


def read_figure(folder: PurePath | None, name: str) -> Figure:
    """Only a file in the spec's folder, or in one below it, is read. Raises TextError."""
    try:
        image = read_image(_inside(folder, name))
    except InputError as error:
        raise TextError(error.problems[0].message) from error
    try:
        width, height = {PNG: _png_size, JPEG: _jpeg_size, SVG: _svg_size}[image.media_type](
            image.data
        )
    except (SyntaxError, LookupError, ValueError, struct.error):
        width = height = 0
    if not (width > 0 and height > 0):
        raise TextError(Message("the file is damaged; save the image again"))
    if image.media_type != SVG and width * height > MAX_PIXELS:
        raise TextError(
            Message("it has more than {most} pixels; make it smaller", most=Grouped(MAX_PIXELS))
        )
    return Figure(image, width, height)


def pixels_in(length: str) -> float | None:
    """For a length such as 6cm."""
    found = re.fullmatch(r"([0-9]{1,6}(?:\.[0-9]+)?) ?([a-z]*)", length.strip())
    return float(found[1]) * _PIXELS_IN[found[2]] if found and found[2] in _PIXELS_IN else None


def _inside(folder: PurePath | None, name: str) -> Path:
    if folder is None:
        raise TextError(
            Message(
                "only a spec that is a file can show an image; remove it, or use the grader command"
            )
        )
    outside = TextError(
        Message("an image must be in the spec's own folder; copy it there, and name it")
    )
    written = PureWindowsPath(name)  # it takes both kinds of slash
    if ":" in name or not name.isprintable() or written.anchor or ".." in written.parts:
        raise outside
    root = Path(os.path.realpath(folder))
    path = Path(os.path.realpath(root.joinpath(*written.parts)))
    if not path.is_relative_to(root):
        raise outside
    if not os.path.isfile(path):
        beside = os.listdir(path.parent) if os.path.isdir(path.parent) else []  # noqa: PTH208
        images = [each for each in beside if re.search(r"(?i)\.(png|jpe?g|svg)$", each)]
        meant = nearest(path.name, images)
        remedy = (
            Message("did you mean {name}?", name=quoted(meant))
            if meant
            else Message("give its path from there")
        )
        raise TextError(
            Message("there is no such file in the spec's folder; {remedy}", remedy=remedy)
        )
    return path


def _png_size(data: bytes) -> tuple[float, float]:
    width, height = struct.unpack_from(">II", data, 16)
    return (width, height) if b"IEND" in data else (0, 0)


def _jpeg_size(data: bytes) -> tuple[float, float]:
    at = 2
    while data[at + 1] not in _JPEG_FRAMES:
        at += 1 if data[at + 1] == 0xFF else 2 + struct.unpack_from(">H", data, at + 2)[0]
    height, width = struct.unpack_from(">HH", data, at + 5)
    return width, height


def _svg_size(data: bytes) -> tuple[float, float]:
    from xml.etree.ElementTree import fromstring

    root = fromstring(data)
    if any(map(_reaches_out, root.iter())):
        raise TextError(
            Message("it has a script, or needs another file; save it as PNG, or as plain SVG")
        )
    width, height = (pixels_in(root.get(side, "")) for side in ("width", "height"))
    if width and height:
        return width, height
    *_, across, down = re.split(r"[\s,]+", root.get("viewBox", "300 150").strip())
    return pixels_in(across) or 0, pixels_in(down) or 0


def _reaches_out(element: "Element") -> bool:
    """An LMS keeps the image as a file, and one that is opened on its own runs its scripts."""
    tag = element.tag.rpartition("}")[2]
    for key, value in element.items():
        name = key.rpartition("}")[2]
        is_link = tag == "a" and value.startswith(("https://", "http://"))
        if name in ("href", "src") and not (is_link or _OWN_PART.match(value)):
            return True
        if name.startswith("on") or (name == "attributeName" and value.endswith("href")):
            return True
    return tag in ("script", "iframe", "object", "embed", "form")
