"""What a visitor or a script is told when a request fails."""

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import translation

from grader.engine.prose import Text
from grader.web.pages import page
from grader.web.words import in_words


def error_page(request: HttpRequest, status: int, cause: Text) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": in_words(cause)}, status=status)
    with translation.override(translation.get_language_from_request(request)):
        return page(request, "error", status=status, cause=cause)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent | TooManyFilesSent):
        return error_page(request, 413, Text("The request has too many fields or files."))
    return error_page(request, 400, Text("The request is malformed."))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 403, Text("Your role does not allow this."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 404, Text("There is no such page, or it is not yours."))


def forged(request: HttpRequest, reason: str = "") -> HttpResponse:
    cause = Text("The form is out of date, or cookies are off. Go back, reload, and send it again.")
    return error_page(request, 403, cause)


def failure(request: HttpRequest) -> HttpResponse:
    vars(request).pop("user", None)  # looking it up may be what failed
    return error_page(request, 500, Text("The service has failed. Try again in a moment."))
