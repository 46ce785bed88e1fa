"""Reads a course's roster, by Names and Roles."""

import logging
from urllib.parse import urljoin

from django.utils.timezone import now
from pylti1p3.names_roles import NamesRolesProvisioningService
from requests.utils import parse_header_links

from grader.web import logs
from grader.web.lti import calls, people
from grader.web.lti.claims import Person
from grader.web.lti.models import Context
from grader.web.models import User
from grader.web.rosters import students_of
from grader.web.storing import record, writing
from grader.web.tasks import task

SCOPE = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly"
MOST_PAGES = 2000


def ask(context: Context, user: User) -> None:
    with writing():
        if Context.objects.filter(pk=context.pk, awaits_roster=False).update(awaits_roster=True):
            read.enqueue(context.pk, user.pk)


@task()
def read(id: int, user: int) -> None:
    found = Context.objects.filter(pk=id)
    if (context := found.first()) is None:
        return
    try:
        _take(context, _listed(context), User.objects.filter(pk=user).first())
    except Exception as error:
        logs.note("roster failed", logging.WARNING, error, context=id)
        why = error if isinstance(error, calls.CallError) else calls.CallError("garbled")
        found.update(awaits_roster=False, failure=why.failure, detail=why.detail)
    else:
        found.update(awaits_roster=False, failure="", detail="", roster_read=now())


def _listed(context: Context) -> list[Person]:
    """All of it, or else CallError."""
    listed: list[Person] = []
    url, seen = context.roster_url, set[str]()
    with calls.service(context.deployment, SCOPE) as connector:
        service = NamesRolesProvisioningService(connector, {"context_memberships_url": url})
        while url:
            if url in seen or len(seen) == MOST_PAGES:
                raise calls.CallError("garbled")
            seen.add(url)
            reply = service.get_nrps_data(url)
            listed += map(Person.model_validate, reply["body"]["members"])
            url = _next_after(url, reply["headers"])
    return listed


def _next_after(url: str, headers: dict[str, str]) -> str:
    """PyLTI1p3 would put the address in lower case, which breaks a page's token."""
    header = next((value for name, value in headers.items() if name.lower() == "link"), "")
    links = parse_header_links(header)
    return next((urljoin(url, link["url"]) for link in links if link.get("rel") == "next"), "")


def _take(context: Context, listed: list[Person], user: User | None) -> None:
    before = students_of(context.course).count()
    members = [
        people.enrol(context, each, each.role, by_roster=True) for each in listed if each.role
    ]
    gone = context.enrolments.exclude(member__in=[each for each in members if each.is_staff])
    people.shut_out(gone.exclude(member__user=user))  # an LMS's administrator is on no roster
    added = students_of(context.course).count() - before
    record(user, "enrolled", context.course, detail=max(0, added))
