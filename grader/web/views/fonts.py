"""The font of mathematics, which a browser fetches once for all the pages."""

import gzip
from functools import cache

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from grader.rendering.math_font import usual_font

KEPT_FOR = 30 * 24 * 3600  # seconds


@login_not_required
@require_safe
def mathematics(request: HttpRequest) -> HttpResponse:
    headers = {"Cache-Control": f"public, max-age={KEPT_FOR}", "Vary": "Accept-Encoding"}
    if "gzip" not in request.headers.get("Accept-Encoding", ""):
        return HttpResponse(gzip.decompress(_packed()), "font/ttf", headers=headers)
    return HttpResponse(_packed(), "font/ttf", headers=headers | {"Content-Encoding": "gzip"})


@cache
def _packed() -> bytes:
    return gzip.compress(usual_font(), 6, mtime=0)
