"""Sets the service's pages, with the same templates and writer as any other document."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.middleware.csrf import get_token
from django.urls import reverse
from django.utils import timezone
from django.utils.http import content_disposition_header
from markupsafe import Markup

from grader.engine.prose import Text
from grader.rendering.class_report import STATUSES, percent
from grader.rendering.sheets import as_text_in_spreadsheet
from grader.rendering.templates import fill
from grader.specs.exercise import Exercise
from grader.web.models import Assignment, Member
from grader.web.words import in_words, writer_for

PAGE_SIZE = 100
# The content security policy allows no style attribute.
_SIZED = re.compile(r'(<svg [^>]*?)style="width: ([\d.]+)px[^"]*"')


def page(
    request: HttpRequest,
    template: str,
    me: Member | None = None,
    assignment: Assignment | None = None,
    exercise: Exercise | None = None,
    status: int = 200,
    **values: Any,
) -> HttpResponse:
    """`me` is the visitor in the page's course."""
    user = getattr(request, "user", None)
    html = fill(
        f"web/{template}",
        writer_for(exercise),
        request=request,
        user=user if user and user.is_authenticated else None,
        me=me,
        assignment=assignment,
        notices=messages.get_messages(request),
        csrf=lambda: get_token(request),
        url=path_of,
        languages=settings.LANGUAGES,
        statuses=STATUSES,
        percent=percent,
        when=_when,
        html=Markup,
        **values,
    )
    return HttpResponse(_SIZED.sub(r'\1width="\2"', html).encode(errors="replace"), status=status)


def _when(moment: datetime) -> str:
    return f"{timezone.localtime(moment):%Y-%m-%d %H:%M %Z}"


def tell(request: HttpRequest, text: Text | str) -> None:
    """On the next page."""
    messages.info(request, in_words(text))


def paged(request: HttpRequest, items: Any) -> Sequence[Any]:
    return Paginator(items, PAGE_SIZE).get_page(request.GET.get("page"))


def download(name: str, data: bytes) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(data, content_type="application/octet-stream", headers=headers)


def path_of(name: str, *arguments: object) -> str:
    return reverse(name, args=arguments)


def address_of(request: HttpRequest, name: str, *arguments: object) -> str:
    path = path_of(name, *arguments)
    return (
        f"{settings.PUBLIC_URL}{path}" if settings.PUBLIC_URL else request.build_absolute_uri(path)
    )


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def status_of(form: BaseForm | None) -> int:
    return 400 if form and form.errors else 200


def whole_number(text: str | None) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 9 else 0


def searched(request: HttpRequest, members: QuerySet[Member]) -> QuerySet[Member]:
    words = request.GET.get("q", "").replace("\0", "").strip()[:200]
    found = (
        Q(name__icontains=words)
        | Q(name__contains=words.title())
        | Q(key__contains=words.casefold())
    )
    return members.filter(found) if words else members


def as_csv(rows: Iterable[Sequence[str]], separator: str = ",") -> bytes:
    table = csv.writer(out := io.StringIO(), delimiter=separator)
    table.writerows([as_text_in_spreadsheet(cell) for cell in row] for row in rows)
    return out.getvalue().encode("utf-8-sig")
