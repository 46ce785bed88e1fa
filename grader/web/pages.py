"""Sets the service's pages, with the same templates and writer as any other document."""

import re
from datetime import datetime
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.utils import timezone
from markupsafe import Markup, escape

from grader.engine.prose import Text
from grader.rendering.class_report import STATUSES, percent
from grader.rendering.templates import fill
from grader.specs.exercise import Exercise
from grader.web.addresses import path_of
from grader.web.models import Assignment, Member
from grader.web.words import in_words, writer_for

# The content security policy allows no style attribute.
_SIZED = re.compile(r'(<svg [^>]*?)style="width: ([\d.]+)px[^"]*"')


def page(
    request: HttpRequest,
    template: str,
    me: Member | None = None,
    assignment: Assignment | None = None,
    exercise: Exercise | None = None,
    status: int = 200,
    values_language: str | None = None,
    **values: Any,
) -> HttpResponse:
    """Fills a template. `me` is the visitor in the page's course.

    Words are in the visitor's language, and numbers have the decimal mark of `values_language`.
    """
    user = getattr(request, "user", None)
    html = fill(
        f"web/{template}",
        writer_for(exercise, values_language=values_language),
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
        when=when,
        html=_verbatim,
        verbatim=lambda text: _verbatim(escape(text)),
        **values,
    )
    return HttpResponse(_SIZED.sub(r'\1width="\2"', html).encode(errors="replace"), status=status)


def _verbatim(html: object) -> Markup:
    """A filled template loses its runs of empty lines. Those that a person typed must stay."""
    return Markup(str(html).replace("\n\n", "\n&#10;"))


def when(moment: datetime) -> str:
    return f"{timezone.localtime(moment):%Y-%m-%d %H:%M %Z}"


def tell(request: HttpRequest, text: Text | str) -> None:
    """On the next page."""
    messages.info(request, in_words(text))


def status_of(form: BaseForm | None) -> int:
    return 400 if form and form.errors else 200
