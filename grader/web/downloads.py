"""Files for a visitor to save."""

import csv
import io
from collections.abc import Iterable, Sequence

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from grader.rendering.sheets import as_text_in_spreadsheet

_PICTURES = {b"\x89PNG": "image/png", b"\xff\xd8\xff": "image/jpeg"}


def picture_type(data: bytes) -> str | None:
    return next((kind for start, kind in _PICTURES.items() if data.startswith(start)), None)


def picture_or_download(name: str, data: bytes) -> HttpResponse:
    """Only a picture is shown in the browser. Whatever else a student sent is a download."""
    kind = picture_type(data)
    return HttpResponse(data, content_type=kind) if kind else download(name, data)


def download(name: str, data: bytes) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(data, content_type="application/octet-stream", headers=headers)


def as_csv(rows: Iterable[Sequence[str]], separator: str = ",") -> bytes:
    table = csv.writer(out := io.StringIO(), delimiter=separator)
    table.writerows([as_text_in_spreadsheet(cell) for cell in row] for row in rows)
    return out.getvalue().encode("utf-8-sig")
