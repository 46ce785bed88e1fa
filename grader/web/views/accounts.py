"""Signing in and out, links, and a staff member's own account."""

from django.contrib import auth
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from grader.engine.prose import Text
from grader.web import accounts
from grader.web.access import user_of
from grader.web.addresses import address_of
from grader.web.forms.accounts import Account, NewToken, SignIn
from grader.web.models import Member, Role, User
from grader.web.pages import page, status_of, tell
from grader.web.parameters import posted
from grader.web.views.errors import error_page
from grader.web.words import in_words

_SPENT = Text("This link has been used, or is out of date. Ask for a new one.")


@login_not_required
def sign_in(request: HttpRequest) -> HttpResponse:
    form, status = SignIn(posted(request)), 400
    if form.is_valid():
        login, password = form.cleaned_data["login"], form.cleaned_data["password"]
        if not accounts.may_try(login, request.META.get("REMOTE_ADDR", "")):
            cause, status = Text("Too many attempts. Try again in 15 minutes."), 429
        elif user := auth.authenticate(request, login=login, password=password):
            accounts.forget_attempts(login, request.META.get("REMOTE_ADDR", ""))
            auth.login(request, user)
            wanted = request.GET.get("next", "")
            is_ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
            return redirect(wanted if is_ours else "home")
        else:
            cause = Text("The login or the password is wrong.")
        form.add_error(None, in_words(cause))
    return page(request, "sign_in", status=status if form.is_bound else 200, form=form)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    return redirect("sign-in")


@login_not_required
def join(request: HttpRequest, secret: str) -> HttpResponse:
    """Opening the link signs nobody in, since mail scanners and other sites open links too."""
    students = Member.objects.filter(role=Role.STUDENT, link=secret)
    if (member := students.select_related("course").first()) is None:
        return error_page(request, 404, _SPENT)
    if request.method != "POST":
        return page(request, "join", member=member)
    accounts.sign_in(request, accounts.user_for(member))
    return redirect("course", member.course_id)


@login_not_required
def invitation(request: HttpRequest, secret: str) -> HttpResponse:
    if (found := accounts.invitation_with(secret)) is None:
        return error_page(request, 404, _SPENT)
    visitor = request.user if isinstance(request.user, User) and request.user.login else None
    known = None if found.user else visitor
    user = found.user or known or User()
    initial = {"name": user.name, "login": user.login} if user.has_usable_password() else {}
    form = None if known else Account(user, posted(request), initial=initial)
    if request.method != "POST" or (form and not form.is_valid()):
        return page(request, "invitation", status=status_of(form), form=form, invitation=found)
    if not accounts.accept(found, form.filled_in() if form else user):
        return error_page(request, 404, _SPENT)
    auth.login(request, user)
    return redirect("home")


def account(request: HttpRequest) -> HttpResponse:
    user, secret = _staff(request), None
    form = NewToken(posted(request))
    if form.is_valid():
        secret, form = accounts.new_token(user, form.cleaned_data["name"]), NewToken()
    tokens = user.tokens.order_by("pk")
    return page(request, "account", status=status_of(form), form=form, secret=secret, tokens=tokens)


@require_POST
def revoke_token(request: HttpRequest, id: int) -> HttpResponse:
    get_object_or_404(user_of(request).tokens, pk=id).delete()
    tell(request, Text("The token no longer works."))
    return redirect("account")


@require_POST
def invite_instructor(request: HttpRequest) -> HttpResponse:
    if not user_of(request).is_admin:
        raise PermissionDenied
    return page(request, "link", link=address_of(request, "invitation", accounts.invite()))


def _staff(request: HttpRequest) -> User:
    if not accounts.is_staff(user := user_of(request)):
        raise PermissionDenied
    return user
