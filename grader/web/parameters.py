"""What a request asks for: its posted form, a number, a search, or a page of a list."""

from collections.abc import Sequence
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, QueryDict

from grader.web.models import Member

PAGE_SIZE = 100


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def posted_fields(request: HttpRequest) -> list[tuple[str, str]]:
    """What a page needs to post the same form again."""
    own = ((name, values) for name, values in request.POST.lists() if name != "csrfmiddlewaretoken")
    return [(name, value) for name, values in own for value in values]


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


def paged(request: HttpRequest, items: Any) -> Sequence[Any]:
    return Paginator(items, PAGE_SIZE).get_page(request.GET.get("page"))
