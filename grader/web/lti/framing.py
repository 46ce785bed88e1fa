"""Lets registered platforms, and nobody else, show the pages in a frame, with their cookies."""

from collections.abc import Collection
from contextlib import suppress

from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse

from grader.web.lti import origins
from grader.web.middleware import POLICY, Handler

_HEADER = "Content-Security-Policy"


def frameable(handle: Handler) -> Handler:
    def framed(request: HttpRequest) -> HttpResponse:
        response = handle(request)
        if _may_be_in_a_frame(request, response):
            with suppress(DatabaseError):  # the page may be the one that reports just that
                _allow(response, "frame-ancestors 'none'", origins.of_all())
        _partition_cookies(response)
        return response

    return framed


def let_post(response: HttpResponse, targets: Collection[str]) -> None:
    _allow(response, "form-action 'self'", {"'self'", *targets})


def _partition_cookies(response: HttpResponse) -> None:
    """A browser that blocks a frame's cookies still keeps these, apart for each framing site."""
    for cookie in response.cookies.values():
        if cookie["secure"] and cookie["samesite"].lower() == "none":
            # Python's cookies have no such attribute before 3.14, but write this one as it stands.
            cookie["samesite"] = "None; Partitioned"


def _may_be_in_a_frame(request: HttpRequest, response: HttpResponse) -> bool:
    """Most browsers say what a request is for, which saves the others a query."""
    is_page = response.get("Content-Type", "").startswith("text/html")
    return is_page and request.headers.get("Sec-Fetch-Dest", "frame") in ("frame", "iframe")


def _allow(response: HttpResponse, directive: str, sources: Collection[str]) -> None:
    if sources:
        wider = " ".join([directive.split()[0], *sorted(sources)])
        response[_HEADER] = response.get(_HEADER, POLICY).replace(directive, wider)
