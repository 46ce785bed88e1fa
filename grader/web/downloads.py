"""Files for a visitor to save."""

import csv
import io
from collections.abc import Iterable, Sequence

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from grader.rendering.sheets import as_text_in_spreadsheet


def download(name: str, data: bytes) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(data, content_type="application/octet-stream", headers=headers)


def as_csv(rows: Iterable[Sequence[str]], separator: str = ",") -> bytes:
    table = csv.writer(out := io.StringIO(), delimiter=separator)
    table.writerows([as_text_in_spreadsheet(cell) for cell in row] for row in rows)
    return out.getvalue().encode("utf-8-sig")
