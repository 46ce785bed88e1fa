"""Which addresses are a platform's own."""

import re

from lti_tool.models import LtiRegistration

from grader.web.lti.models import Site

# Narrower than a URL may be: no two parsers disagree on these, and they are safe in a header.
_ORIGIN = re.compile(
    r"(https?)://([a-z0-9._-]{1,200}|\[[0-9a-f:]{2,39}\])(?::([0-9]{1,5}))?(?=[/?#]|\Z)",
    re.IGNORECASE | re.ASCII,
)
_USUAL_PORTS = {"http": "80", "https": "443"}


def origin_of(url: str) -> str:
    """Empty unless it is a plain web address."""
    if (found := _ORIGIN.match(url)) is None:
        return ""
    scheme, host, port = (part.lower() for part in found.groups(""))
    return f"{scheme}://{host}" + ("" if port in ("", _USUAL_PORTS[scheme]) else f":{port}")


def of(registration: LtiRegistration) -> frozenset[str]:
    sites = Site.objects.filter(registration=registration)
    return frozenset(sites.values_list("origin", flat=True))


def of_all() -> frozenset[str]:
    sites = Site.objects.filter(registration__is_active=True)
    return frozenset(sites.values_list("origin", flat=True))
