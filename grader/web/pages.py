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
from markupsafe import Markup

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


def status_of(form: BaseForm | None) -> int:
    return 400 if form and form.errors else 200
