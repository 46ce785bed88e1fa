"""The second half of a launch: whether to believe the platform's token.

PyLTI1p3's own `validate` allows no clock skew, asks for no expiry, never uses up a nonce, and
with django-lti stores any deployment that is named. So only its checks of the message are used.
"""

from functools import lru_cache
from typing import Any

import jwt
from lti_tool.models import LtiDeployment, LtiRegistration
from pydantic import ValidationError
from pylti1p3.exception import LtiException
from pylti1p3.message_validators.deep_link import DeepLinkMessageValidator
from pylti1p3.message_validators.resource_message import ResourceMessageValidator

from grader.engine.prose import Text
from grader.web.lti import calls, logins, origins
from grader.web.lti.claims import Launch
from grader.web.lti.logins import ELSEWHERE, LaunchError
from grader.web.lti.models import Login

SKEW = 60  # seconds by which the two clocks may differ
RESOURCE, DEEP_LINK = "LtiResourceLinkRequest", "LtiDeepLinkingRequest"
_MESSAGES = {RESOURCE: ResourceMessageValidator(), DEEP_LINK: DeepLinkMessageValidator()}
_ALGORITHMS = ("RS256", "RS384", "RS512")

_MALFORMED = Text("The launch is incomplete or malformed.")
_UNSIGNED = Text("The launch is not signed with a key of the LMS.")
_CAUSES = {
    jwt.ExpiredSignatureError: Text("The launch has expired. Open the link in your LMS again."),
    jwt.ImmatureSignatureError: Text("The launch is dated in the future: a clock is wrong."),
    jwt.InvalidAudienceError: ELSEWHERE,
    jwt.InvalidIssuerError: Text("The launch is from another LMS than the one that began it."),
    jwt.InvalidSignatureError: _UNSIGNED,
}


def believed(login: Login, token: str, own_address: str) -> tuple[Launch, LtiDeployment]:
    """It can succeed only once for a login. Raises LaunchError."""
    body = _verified(token, login.registration)
    launch = _read(body)
    logins.consume(login, launch.nonce)
    is_ours = body.get("azp") in (None, login.registration.client_id)
    if not is_ours or origins.origin_of(launch.target) != origins.origin_of(own_address):
        raise LaunchError(ELSEWHERE)
    known = login.registration.deployments.filter(is_active=True)
    if (deployment := known.filter(deployment_id=launch.deployment_id).first()) is None:
        cause = Text("The deployment {id} is not registered here.", id=launch.deployment_id)
        raise LaunchError(cause, 403)
    return launch, deployment


def _verified(token: str, registration: LtiRegistration) -> dict[str, Any]:
    try:
        header = jwt.get_unverified_header(token)
        if header.get("alg") not in _ALGORITHMS:
            raise LaunchError(_UNSIGNED)
        body = jwt.decode(
            token,
            _key(registration, header.get("kid"), header["alg"]),
            _ALGORITHMS,
            {"require": ["exp", "iat"]},
            audience=registration.client_id,
            issuer=registration.issuer,
            leeway=SKEW,
        )
    except (jwt.PyJWTError, ValueError, TypeError, OverflowError, RecursionError) as error:
        causes = (cause for kind, cause in _CAUSES.items() if isinstance(error, kind))
        raise LaunchError(next(causes, _MALFORMED)) from error
    if isinstance(body["aud"], list) and len(body["aud"]) > 1 and not body.get("azp"):
        raise LaunchError(ELSEWHERE)
    return body


def _key(registration: LtiRegistration, name: object, algorithm: str) -> jwt.PyJWK:
    """A name that is not among the kept keys may be that of a new one."""
    for _ in range(2):
        try:
            keys = _keys_of(registration, registration.datetime_modified, calls.period())
        except calls.CallError as error:
            why = calls.explained(error.failure, error.detail)
            cause = Text("The keys of the LMS could not be fetched. {why}", why=why)
            raise LaunchError(cause, 424) from error
        if found := [key for key in keys if key.get("kid") == name and key.get("kty") == "RSA"]:
            return jwt.PyJWK(found[0], algorithm)
        _keys_of.cache_clear()
    raise LaunchError(_UNSIGNED)


@lru_cache(32)
def _keys_of(registration: LtiRegistration, *_version: object) -> list[dict[str, Any]]:
    with calls.calling(), calls.session_for(origins.of(registration)) as session:
        reply = session.get(registration.keyset_url)
        if not reply.ok:
            raise calls.CallError("refused", reply.status_code)
        return [dict(key) for key in reply.json()["keys"]]


def _read(body: dict[str, Any]) -> Launch:
    try:
        launch = Launch.model_validate(body)
        if launch.message_type not in _MESSAGES:
            raise LaunchError(Text("This kind of launch is not supported."))
        _MESSAGES[launch.message_type].validate(body)
    except (ValidationError, LtiException, AttributeError) as error:
        raise LaunchError(_MALFORMED) from error
    return launch
