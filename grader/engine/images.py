"""An author's image, and the data address in which a document carries it."""

import re
from base64 import b64decode, b64encode
from hashlib import sha256
from typing import NamedTuple

PNG, JPEG, SVG = "image/png", "image/jpeg", "image/svg+xml"
_EXTENSIONS = {PNG: "png", JPEG: "jpg", SVG: "svg"}
# Users' text is escaped in HTML and in typst, so it cannot hold either opening.
_ADDRESS = re.compile(
    r'(<img src="|image\(")data:(image/(?:png|jpeg|svg\+xml));base64,([A-Za-z0-9+/=]+)'
)


class Image(NamedTuple):
    data: bytes
    media_type: str

    @property
    def address(self) -> str:
        return f"data:{self.media_type};base64,{b64encode(self.data).decode()}"

    @property
    def file_name(self) -> str:
        """It follows from the content, so an image that is shown many times is one file."""
        return f"{sha256(self.data).hexdigest()[:16]}.{_EXTENSIONS[self.media_type]}"


class Figure(NamedTuple):
    """An image in a text, with its own size in pixels of 1/96 inch."""

    image: Image
    width: float
    height: float


def detached(markup: str, folder: str) -> tuple[str, dict[str, bytes]]:
    """HTML or typst's source with its images as files in a folder, and those files by name."""
    files: dict[str, bytes] = {}

    def address(found: re.Match[str]) -> str:
        image = Image(b64decode(found[3]), found[2])
        files[name := image.file_name] = image.data
        return f"{found[1]}{folder}/{name}"

    return (_ADDRESS.sub(address, markup) if ";base64," in markup else markup), files
