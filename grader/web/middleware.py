"""What holds for every request: its size, its host, the headers of its reply, and a log line."""

import logging
import sys
import time
from collections.abc import Callable
from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.core.exceptions import DisallowedHost
from django.core.signals import got_request_exception
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from grader.engine.prose import Text
from grader.errors import InputError
from grader.web import logs, readiness
from grader.web.views.errors import error_page, unsent_form

Handler = Callable[[HttpRequest], HttpResponse]

MAX_REQUEST_BYTES = 100_000_000  # a class's zip
_MOST_BYTES = {"class-upload/": MAX_REQUEST_BYTES, "upload/": 25_000_000, "roster/": 10_000_000}
MAX_PLAIN_BYTES = 2_000_000
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)


def guard(handle: Handler) -> Handler:
    def guarded(request: HttpRequest) -> HttpResponse:
        start = time.perf_counter()
        timezone.deactivate()
        response = _probe(request) or _refusal(request) or handle(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        response.headers.setdefault("Cache-Control", "no-store")
        response["Content-Length"] = len(response.content)
        milliseconds = round(1000 * (time.perf_counter() - start))
        logs.note("request", **_about(request), status=response.status_code, ms=milliseconds)
        return response

    return guarded


def _probe(request: HttpRequest) -> HttpResponse | None:
    """A load balancer asks under any host's name."""
    if request.path == "/readyz" and (obstacle := readiness.obstacle()):
        return JsonResponse({"status": obstacle}, status=503)
    return JsonResponse({"status": "ok"}) if request.path in ("/healthz", "/readyz") else None


def _refusal(request: HttpRequest) -> HttpResponse | None:
    try:
        request.get_host()
    except DisallowedHost:
        return error_page(request, 400, Text("This address is not the one in GRADER_URL."))
    limits = (n for end, n in _MOST_BYTES.items() if request.path.endswith(f"/{end}"))
    most, length = next(limits, MAX_PLAIN_BYTES), str(request.META.get("CONTENT_LENGTH", ""))
    if length.isdecimal() and int(length) > most:
        too_large = Text("The request is larger than the limit of {count} MB.", count=most // 10**6)
        return error_page(request, 413, too_large)
    return None


def _about(request: HttpRequest) -> dict[str, Any]:
    """The route, and not the path, which may hold a link's secret."""
    match = request.resolver_match
    return {"method": request.method, "route": match.route if match else None}


@receiver(got_request_exception)
def _log_failure(request: HttpRequest | None, **_: object) -> None:
    logs.note(
        "request failed", logging.ERROR, sys.exception(), **_about(request) if request else {}
    )


class Refusals(MiddlewareMixin):
    """A spec that serves most students may still have no variant for one."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, InputError):
            return None
        return error_page(
            request,
            409,
            Text("The spec cannot be used here: {cause}", cause=error.problems[0].message),
        )


class SignInRequired(LoginRequiredMiddleware):
    """The API has its tokens instead."""

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponseBase | None:
        return None if request.path.startswith("/api/") else super().process_view(request, *view)

    def handle_no_permission(self, request: HttpRequest, view_func: Any) -> Any:
        """A form that is posted after its session has ended keeps what was typed into it."""
        kept = unsent_form(request, Text("You are signed out."))
        return kept or super().handle_no_permission(request, view_func)
