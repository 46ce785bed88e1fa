"""The first half of a launch: a state and a nonce, kept where every process finds them."""

from collections.abc import Mapping
from datetime import timedelta
from urllib.parse import parse_qsl, urlencode

from django.utils.timezone import now
from lti_tool.models import LtiRegistration

from grader.engine.prose import Text
from grader.web.lti.models import Login
from grader.web.lti.origins import origin_of
from grader.web.storing import writing

LIFE = timedelta(minutes=10)
SPENT = Text("This launch has been used, or is out of date. Open the link in your LMS again.")
NO_LAUNCH = Text("This address is for an LMS. Open the link in your course there.")
ELSEWHERE = Text("The launch is addressed to another service.")
_HINTS = ("login_hint", "lti_message_hint")
_PARAMETERS = ("iss", "client_id", "lti_deployment_id", "target_link_uri", *_HINTS)


class LaunchError(Exception):
    def __init__(self, cause: Text, status: int = 400) -> None:
        self.cause, self.status = cause, status


def begin(sent: Mapping[str, object], own_address: str) -> Login:
    """The target is checked, and never followed. Raises LaunchError."""
    asked = {name: str(sent[name]) for name in _PARAMETERS if sent.get(name)}
    is_sound = all(len(value) < 8000 and "\0" not in value for value in asked.values())
    if not (is_sound and {"iss", "login_hint", "target_link_uri"} <= asked.keys()):
        raise LaunchError(NO_LAUNCH)
    registration = _registration_for(asked)
    if origin_of(asked["target_link_uri"]) != origin_of(own_address):
        raise LaunchError(ELSEWHERE)
    with writing():
        Login.objects.filter(created__lt=now() - LIFE).delete()
        return Login.objects.create(registration=registration, query=urlencode(asked))


def _registration_for(asked: Mapping[str, str]) -> LtiRegistration:
    """A platform need not name its client id."""
    found = LtiRegistration.objects.active().filter(issuer=asked["iss"])
    if "client_id" in asked:
        found = found.filter(client_id=asked["client_id"])
    elif found.count() > 1:
        found = found.filter(deployments__deployment_id=asked.get("lti_deployment_id", ""))
    matches: list[LtiRegistration] = list(found)
    if len(matches) != 1:
        raise LaunchError(Text("This LMS is not registered here."), 403)
    return matches[0]


def pending(state: str) -> Login:
    """Raises LaunchError."""
    fresh = Login.objects.filter(created__gt=now() - LIFE, registration__is_active=True)
    login = state.isprintable() and fresh.select_related("registration").filter(state=state).first()
    if not login:
        raise LaunchError(SPENT)
    return login


def consume(login: Login, nonce: str) -> None:
    """Of any number of requests at once, the database lets one delete it. Raises LaunchError."""
    with writing():
        if nonce != login.nonce or not Login.objects.filter(pk=login.pk).delete()[0]:
            raise LaunchError(SPENT)


def address_at_platform(login: Login, own_address: str) -> str:
    """Where the browser asks for the signed launch."""
    query = {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": login.registration.client_id,
        "redirect_uri": own_address,
        "state": login.state,
        "nonce": login.nonce,
        **{name: value for name, value in parse_qsl(login.query) if name in _HINTS},
    }
    url = login.registration.auth_url
    return f"{url}{'&' if '?' in url else '?'}{urlencode(query)}"
