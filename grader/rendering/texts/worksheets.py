"""An author's figures on a worksheet."""

import io
from functools import lru_cache
from importlib.util import find_spec
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from grader.engine.images import SVG
from grader.rendering.texts.pieces import Shown

ROW_HEIGHT = 20  # in pixels
SHARPNESS = 2  # dots for each pixel of a drawing


def place_figure(sheet: Any, row: int, shown: Shown) -> int:
    """Puts it at this row, and returns how many rows it covers."""
    from xlsxwriter.exceptions import XlsxWriterException
    from xlsxwriter.image import Image

    (data, media_type), width = shown.figure.image, shown.width
    if not (data := _as_png(data, width) if media_type == SVG else data):
        return 0
    try:
        image = Image(io.BytesIO(data))
    except XlsxWriterException:
        return 0
    height: float = width * image.height / image.width
    # XlsxWriter would size it by the resolution that the file states.
    scale = width / image.width / 96
    options = {"x_scale": scale * image.x_dpi, "y_scale": scale * image.y_dpi}
    sheet.insert_image(row, 0, image, options | {"description": shown.words})
    return ceil(height / ROW_HEIGHT)


@lru_cache(maxsize=16)
def _as_png(svg: bytes, width: float) -> bytes:
    """A workbook cannot hold SVG. It is empty without typst, or if typst cannot draw it."""
    if not find_spec("typst"):
        return b""
    import typst

    page = "#set page(width:auto,height:auto,margin:0pt)"
    source: Any = f'{page}\n#image("/figure.svg",width:{width * 0.75:.2f}pt)'.encode()
    with TemporaryDirectory() as root:
        Path(root, "figure.svg").write_bytes(svg)
        try:
            png = typst.compile(
                source, root=root, format="png", ppi=96 * SHARPNESS, ignore_system_fonts=True
            )
        except typst.TypstError:
            return b""
    assert isinstance(png, bytes)
    return png
