"""Every request to a platform: only to its own origins, and bounded in time and size."""

import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import requests
import urllib3
from lti_tool.models import LtiDeployment, LtiRegistration
from pylti1p3.exception import LtiServiceException
from pylti1p3.registration import Registration
from pylti1p3.service_connector import ServiceConnector
from requests.adapters import HTTPAdapter

from grader.engine.prose import Text
from grader.web.lti import keys, origins

TIMEOUT = 10.0  # seconds
MOST_BYTES = 20_000_000
KEPT_FOR = 300  # seconds, for an access token or a platform's keys

_FAILURES = {
    "foreign": Text("The address {detail} is not among those registered for the LMS."),
    "silent": Text("The LMS did not answer in time."),
    "unreachable": Text("The LMS could not be reached."),
    "refused": Text("The LMS answered with the status {detail}."),
    "no token": Text("The LMS did not accept this service's key (status {detail})."),
    "garbled": Text("The answer of the LMS could not be read."),
    "off": Text("This LMS is switched off here."),
}


class CallError(Exception):
    """It holds nothing of the reply but its status, so it may be stored and logged."""

    def __init__(self, failure: str, detail: object = "") -> None:
        self.failure, self.detail = failure, str(detail)


def explained(failure: str, detail: str) -> Text:
    return Text(_FAILURES[failure].message, detail=detail)


class _Guard(HTTPAdapter):
    """Each step of a redirect comes through here too."""

    def __init__(self, allowed: Collection[str]) -> None:
        super().__init__()
        self._allowed = allowed

    def send(self, request: requests.PreparedRequest, *_: Any, **options: Any) -> requests.Response:
        if (origin := origins.origin_of(request.url or "")) not in self._allowed:
            raise CallError("foreign", origin or "?")
        end, options["timeout"] = time.monotonic() + TIMEOUT, TIMEOUT
        with super().send(request, **options) as response:
            if request.method == "POST" and response.status_code in (301, 302, 303):
                # It would go on as a GET, whose success would pass for that of the POST.
                raise CallError("refused", response.status_code)
            response._content = _body(response, end)
        return response


def _body(response: requests.Response, end: float) -> bytes:
    """The timeout is for each read, so alone it would let a trickle go on for ever."""
    body = bytearray()
    while part := response.raw.read1(65_536, decode_content=True):
        body += part
        if len(body) > MOST_BYTES:
            raise CallError("garbled")
        if time.monotonic() > end:
            raise CallError("silent")
    return bytes(body)


def session_for(allowed: Collection[str]) -> requests.Session:
    session = requests.Session()
    session.max_redirects, session.headers["User-Agent"] = 3, "Tracegrade"
    for scheme in ("http://", "https://"):
        session.mount(scheme, _Guard(allowed))
    return session


@contextmanager
def calling() -> Iterator[None]:
    """Whatever goes wrong with a request or its reply becomes a CallError."""
    try:
        yield
    except LtiServiceException as error:
        raise CallError("refused", error.response.status_code) from error
    except (requests.Timeout, urllib3.exceptions.TimeoutError) as error:
        raise CallError("silent") from error
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise CallError("garbled") from error
    except (OSError, urllib3.exceptions.HTTPError) as error:
        raise CallError("unreachable") from error


def signer(registration: LtiRegistration) -> Registration:
    keys.ensure()
    return registration.to_registration()


@contextmanager
def service(deployment: LtiDeployment, scope: str) -> Iterator[ServiceConnector]:
    """With an access token for this scope. Raises CallError."""
    registration = deployment.registration
    if not (deployment.is_active and registration.is_active):
        raise CallError("off")
    newest = keys.published()[0].pk
    connector = _connector(registration, registration.datetime_modified, newest, period())
    try:
        with calling():
            _get_token(connector, scope)
            yield connector
    except CallError:
        _connector.cache_clear()  # the token may be what is wrong
        raise


def period() -> int:
    """As part of a cache's key, it makes the entry expire."""
    return int(time.monotonic() // KEPT_FOR)


@lru_cache(32)
def _connector(registration: LtiRegistration, *_version: object) -> ServiceConnector:
    return ServiceConnector(signer(registration), session_for(origins.of(registration)))


def _get_token(connector: ServiceConnector, scope: str) -> None:
    try:
        connector.get_access_token([scope])
    except LtiServiceException as error:
        status = error.response.status_code
        raise CallError("no token" if status < 500 else "refused", status) from error
