"""The service's public keys, and the administrator's list of platforms."""

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe
from lti_tool.models import LtiRegistration

from grader.engine.prose import Text
from grader.web.access import user_of
from grader.web.addresses import address_of
from grader.web.lti import keys
from grader.web.lti.registering import OWN_ADDRESSES, Registration
from grader.web.pages import page, status_of, tell
from grader.web.parameters import posted


@login_not_required
@require_safe
def jwks(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"keys": [key.as_jwk() for key in keys.published()]})


def platforms(request: HttpRequest) -> HttpResponse:
    _require_admin(request)
    form = Registration(posted(request))
    if form.is_valid():
        return _saved(request, form)
    return page(
        request,
        "lti_platforms",
        status=status_of(form),
        form=form,
        addresses=[(label, address_of(request, name)) for name, label in OWN_ADDRESSES.items()],
        platforms=list(LtiRegistration.objects.order_by("pk")),
        key_made=keys.published()[0].datetime_created,
    )


def platform(request: HttpRequest, id: int) -> HttpResponse:
    _require_admin(request)
    stored = get_object_or_404(LtiRegistration, pk=id)
    form = Registration(posted(request), stored)
    if form.is_valid():
        return _saved(request, form)
    return page(request, "lti_platform", status=status_of(form), form=form, name=stored.name)


@require_POST
def rotate(request: HttpRequest) -> HttpResponse:
    _require_admin(request)
    keys.rotate()
    tell(request, Text("A new key is in use. The old one stays published for a week."))
    return redirect("lti-platforms")


def _saved(request: HttpRequest, form: Registration) -> HttpResponse:
    form.save()
    tell(request, Text("Saved."))
    return redirect("lti-platforms")


def _require_admin(request: HttpRequest) -> None:
    if not user_of(request).is_admin:
        raise PermissionDenied
