"""A launch, from the platform's first request to the page that it is for."""

import logging
from collections.abc import Callable
from functools import wraps

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.csrf import csrf_exempt
from lti_tool.models import LtiDeployment

from grader.engine.prose import Text
from grader.web import accounts, logs
from grader.web.addresses import address_of, path_of
from grader.web.lti import calls, checks, links, logins, origins, people
from grader.web.lti.claims import Launch
from grader.web.lti.logins import LaunchError
from grader.web.lti.models import Context, Enrolment, Login
from grader.web.lti.views.courses import choice_key
from grader.web.models import Assignment, Member
from grader.web.pages import page, tell
from grader.web.views.errors import error_page

View = Callable[..., HttpResponse]


def _from_a_platform(view: View) -> View:
    """The state, its cookie and the signature stand in for a session and a CSRF token."""

    @wraps(view)
    def explained(request: HttpRequest, **parts: str) -> HttpResponse:
        try:
            return view(request, **parts)
        except LaunchError as error:
            logs.note("launch refused", logging.WARNING, why=error.cause.message)
            return error_page(request, error.status, error.cause)

    return login_not_required(csrf_exempt(explained))


@_from_a_platform
def login(request: HttpRequest) -> HttpResponse:
    sent = request.POST if request.method == "POST" else request.GET
    begun = logins.begin(sent, address_of(request, "lti-launch"))
    response = redirect(address_of(request, "lti-onward", begun.state))
    # Without https, "None" is not allowed; with no value at all, a window's POST still brings it.
    response.set_cookie(
        _cookie(begun),
        "1",
        max_age=logins.LIFE,
        path="/lti/",
        secure=settings.IS_SECURE,
        httponly=True,
        samesite="None" if settings.IS_SECURE else None,
    )
    return response


@_from_a_platform
def onward(request: HttpRequest, state: str) -> HttpResponse:
    """Cookies are tried before the platform is asked, since it may answer only once."""
    begun = logins.pending(state)
    if _cookie(begun) not in request.COOKIES:
        return _offer_window(request, begun, 200)
    return redirect(logins.address_at_platform(begun, address_of(request, "lti-launch")))


@_from_a_platform
def launch(request: HttpRequest) -> HttpResponse:
    state, token = request.POST.get("state"), request.POST.get("id_token")
    if error := request.POST.get("error"):
        code = error if error.isidentifier() else "?"
        raise LaunchError(Text("The LMS did not sign you in ({code}).", code=code[:40]))
    if not (state and token):
        raise LaunchError(logins.NO_LAUNCH)
    begun = logins.pending(state)
    if _cookie(begun) not in request.COOKIES:  # or else one could sign another in as oneself
        return _offer_window(request, begun, 400)
    response = _enter(request, *checks.believed(begun, token, address_of(request, "lti-launch")))
    response.delete_cookie(_cookie(begun), "/lti/", samesite="None" if settings.IS_SECURE else None)
    return response


def _cookie(begun: Login) -> str:
    """One for each launch, since a page of the LMS may hold several."""
    return f"lti-{begun.state}"


def _offer_window(request: HttpRequest, begun: Login, status: int) -> HttpResponse:
    return page(request, "lti_window", status=status, again=f"{path_of('lti-login')}?{begun.query}")


def _enter(request: HttpRequest, launch: Launch, deployment: LtiDeployment) -> HttpResponse:
    if launch.context is None:
        raise LaunchError(Text("Open the link from within a course of your LMS."))
    if launch.role is None:
        place = {"context__deployment": deployment, "context__id_on_platform": launch.context.id}
        people.shut_out(Enrolment.objects.filter(person__sub=launch.sub, **place))
        cause = Text("The LMS names you neither as a student nor as staff of this course.")
        raise LaunchError(cause, 403)
    context = people.context_for(deployment, launch)
    member = people.enrol(context, launch, launch.role)
    if launch.message_type == checks.DEEP_LINK:
        return _begin_choice(request, context, member, launch)
    assignment = links.followed(context, launch)
    _sign_in(request, member)
    return _arrive(request, member, assignment)


def _sign_in(request: HttpRequest, member: Member) -> None:
    accounts.sign_in(request, people.account_of(member))
    request.session.set_expiry(0)  # signing out of the LMS does not sign them out here


def _begin_choice(
    request: HttpRequest, context: Context, member: Member, launch: Launch
) -> HttpResponse:
    assert launch.choosing is not None
    if not member.is_instructor:
        raise LaunchError(Text("Only an instructor can choose an assignment."), 403)
    origin = origins.origin_of(launch.choosing.deep_link_return_url)
    if origin not in origins.of(context.deployment.registration):
        raise LaunchError(calls.explained("foreign", origin or "?"))
    _sign_in(request, member)
    request.session[choice_key(member)] = launch.choosing.model_dump()
    return redirect("lti-choose", member.course_id)


def _arrive(request: HttpRequest, member: Member, assignment: Assignment | None) -> HttpResponse:
    if assignment and member.is_staff:
        return redirect("assignment", assignment.pk)
    if assignment and assignment.is_open:
        return redirect("work", assignment.pk)
    if assignment:
        tell(request, Text("This assignment is not open yet."))
    return redirect("course", member.course_id)
