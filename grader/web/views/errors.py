"""What a visitor or a script is told when a request fails."""

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import translation

from grader.engine.prose import Text
from grader.web.pages import page
from grader.web.parameters import posted_fields
from grader.web.words import in_words


def error_page(
    request: HttpRequest, status: int, cause: Text, back: str | None = None
) -> HttpResponse:
    """Says why a request failed. `back` is the address of the form that it came from."""
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": in_words(cause)}, status=status)
    with translation.override(translation.get_language_from_request(request)):
        return page(request, "error", status=status, cause=cause, back=back)


def unsent_form(request: HttpRequest, cause: Text) -> HttpResponse | None:
    """A page that keeps what a refused form held, and can send it again.

    None unless a browser posted it from one of our own pages: another site's form must not get a
    valid token. A password is never written into a page.
    """
    origins = [*settings.CSRF_TRUSTED_ORIGINS, f"{request.scheme}://{request.get_host()}"]
    is_own = request.headers.get("Origin") in origins
    fields = posted_fields(request)
    if not (is_own and fields) or "HX-Request" in request.headers or "password" in request.POST:
        return None
    with translation.override(translation.get_language_from_request(request)):
        return page(request, "unsent", status=403, cause=cause, fields=fields)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent | TooManyFilesSent):
        return error_page(request, 413, Text("The request has too many fields or files."))
    return error_page(request, 400, Text("The request is malformed."))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 403, Text("Your role does not allow this."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 404, Text("There is no such page, or it is not yours."))


def forged(request: HttpRequest, reason: str = "") -> HttpResponse:
    if kept := unsent_form(request, Text("The form was out of date, or cookies are off.")):
        return kept
    cause = Text("The form is out of date, or cookies are off. Go back, reload, and send it again.")
    return error_page(request, 403, cause)


def failure(request: HttpRequest) -> HttpResponse:
    vars(request).pop("user", None)  # looking it up may be what failed
    return error_page(request, 500, Text("The service has failed. Try again in a moment."))
