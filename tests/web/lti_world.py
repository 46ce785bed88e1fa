"""The service with a simulated LMS registered, and Django's client in place of a browser."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier
from unittest import mock
from urllib.parse import parse_qsl, urlsplit

import pytest
from django.db import connection
from django.test import Client
from django.utils.timezone import now
from django_tasks_db.models import DBTaskResult

from grader.web import assignments, marks, sheets, submissions
from grader.web.lti import keys, scores
from grader.web.lti.models import Context, Enrolment
from grader.web.lti.registering import Registration
from grader.web.models import Assignment, Channel, Release, User
from tests.web.lti_platform import INSTRUCTOR, Lms
from tests.web.world import VARIED, run_jobs


def published():
    """The platform asks from a thread of its own, whose connection must not stay open."""
    try:
        return {"keys": [key.as_jwk() for key in keys.published()]}
    finally:
        connection.close()


def register(lms, **changes):
    form = Registration(lms.registration(**changes))
    assert form.is_valid(), form.errors
    form.save()
    return form.stored


@pytest.fixture(name="lms")
def registered_lms(database):
    with Lms("http://testserver", published) as lms:
        lms.stored = register(lms)
        yield lms


@pytest.fixture(name="other")
def unregistered_lms():
    with Lms("http://testserver", published) as other:
        yield other


def signed_form(lms, client, *who, **launch):
    onward = client.get(client.get(lms.login_url(*who, **launch)).url)
    assert onward.url.startswith(f"{lms.origin}/auth?")
    return lms.signed(dict(parse_qsl(urlsplit(onward.url).query)))


def launched(lms, *who, client=None, **launch):
    """The page that it ends on."""
    client = client or Client()
    return client.post("/lti/launch/", signed_form(lms, client, *who, **launch), follow=True)


def member_of(sub, course="c1"):
    return Enrolment.objects.get(person__sub=sub, context__id_on_platform=course).member


def at_once(*actions):
    gate = Barrier(len(actions))

    def run(action):
        gate.wait()
        try:
            return action()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))


def run_jobs_after(**span):
    """As a worker would find them, that much later."""
    later = timedelta(**span)
    DBTaskResult.objects.filter(run_after__lte=now() + later).update(run_after=now())
    with mock.patch.object(scores, "now", lambda: now() + later):
        run_jobs()


class Taught:
    """A course that an instructor has launched into, with one assignment."""

    def __init__(self, lms, course="c1", **terms):
        self.lms, self.name = lms, course
        self.staff = launched(lms, "teacher", [INSTRUCTOR], course=course).client
        self.course = Context.objects.get(id_on_platform=course).course
        self.instructor = User.objects.get(memberships=member_of("teacher", course))
        terms = {"is_open": True, "marks": Release.AT_ONCE} | terms
        self.assignment = Assignment(course=self.course, **terms)
        assignments.create(self.assignment, VARIED, None)
        self.custom = {"assignment": str(self.assignment.pk)}

    def launch(self, *who, **more):
        return launched(self.lms, *who, course=self.name, custom=self.custom, **more)

    def hand_in(self, member):
        """An empty sheet, which has nothing to review once it has a manual mark."""
        sheet = sheets.issued_to(self.assignment, member)
        return submissions.hand_in(sheet, submissions.Work("en"), Channel.BY_HAND)[0]

    def mark(self, score, who="ann"):
        member = member_of(who, self.name) if isinstance(who, str) else who
        marks.judge(self.hand_in(member), score, "", self.instructor)
