"""A small simulated course, and clients that are signed in to it."""

import json
import re
from datetime import timedelta
from html import unescape

from django.apps import apps
from django.db import connection, transaction
from django.test import Client
from django.urls import reverse
from django.utils.timezone import now

from grader.cohort.rosters import Student
from grader.web import accounts, assignments, rosters, sheets, submissions, worker
from grader.web.models import Assignment, Channel, Course, Role, Secret, User
from tests.sheets import LECTURE, key

YESTERDAY, TOMORROW = now() - timedelta(days=1), now() + timedelta(days=1)


def empty():
    kept = ("auth", "contenttypes")
    models = [m for m in apps.get_models() if m._meta.app_label not in kept and m is not Secret]
    tables = [model._meta.db_table for model in models]
    with transaction.atomic(), connection.cursor() as cursor:
        for table in tables:
            cursor.execute(f"DELETE FROM {table}")


def spec(**changes):
    return json.dumps(LECTURE | {"language": "en"} | changes)


VARIED = spec(variants={"seed": "tests"})


def url(name, *things):
    return reverse(name, args=[getattr(each, "pk", each) for each in things])


def client_of(user, **options):
    client = Client(**options)
    client.force_login(user)
    return client


def text_of(response):
    return unescape(re.sub(r"\s+", " ", re.sub("<[^>]+>", " ", response.content.decode())))


def hidden_in(response):
    """The hidden fields of the page's own forms, without those of its header."""
    own = response.content.decode().rpartition("</header>\n<main")[2]
    return dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', own))


def run_jobs():
    worker.work(until_idle=True)


class World:
    def __init__(self, login="instructor", size=3):
        self.instructor = User.objects.create(login=login, name=login.title(), teaches=True)
        self.course = rosters.create_course(Course(title="Neural networks"), self.instructor)
        self.enrol(size)
        self.staff = client_of(self.instructor)

    def enrol(self, size):
        listed = [Student(f"s{n}", f"Simulated {n:04}") for n in range(size)]
        rosters.add(self.course, listed, self.instructor)
        self.students = list(rosters.students_of(self.course))

    def assign(self, text=VARIED, **terms):
        assignment = Assignment(course=self.course, **{"is_open": True} | terms)
        assignments.create(assignment, text, self.instructor)
        return assignment

    def assistant(self):
        user = User.objects.create(login=f"assistant{self.course.pk}", name="Assistant")
        self.course.members.create(user=user, role=Role.ASSISTANT, name=user.name)
        return user

    def student(self, index=0, **options):
        return client_of(accounts.user_for(self.students[index]), **options)

    def exercise(self, assignment, index=0):
        return sheets.exercise_on(sheets.issued_to(assignment, self.students[index]))

    def key(self, assignment, index=0):
        return key(self.exercise(assignment, index))

    def sheet(self, assignment, index=0):
        return sheets.of(assignment, self.students[index])

    def hand_in(self, assignment, index=0, changes=(), files=()):
        answers = {} if files else self.key(assignment, index) | dict(changes)
        work = submissions.Work("en", answers, files)
        channel = Channel.FILE if files else Channel.FORM
        return submissions.hand_in(self.sheet(assignment, index), work, channel)[0]


def fill_in(client, assignment, answers, route="work", **more):
    """As a browser sends the form."""
    numbers = hidden_in(client.get(url("work", assignment)))["numbers"]
    fields = {
        f"v:{id}": v if isinstance(v, str) else "; ".join(v) or "none" for id, v in answers.items()
    }
    return client.post(url(route, assignment), {"numbers": numbers, **fields, **more}, follow=True)


def confirm(client, shown):
    return client.post(shown.request["PATH_INFO"], hidden_in(shown), follow=True)
