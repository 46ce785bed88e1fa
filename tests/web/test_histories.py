"""Random histories of a simulated course, against a simple model of the mark that counts.

The model shares no code with the service. Only each automatic mark comes from the library.
"""

import csv
import re
from dataclasses import dataclass
from functools import cache
from random import Random

import pytest
from django.test import Client

import grader
from grader.web import accounts, assignments, sheets, submissions
from grader.web.models import Job, Submission
from tests.sheets import key
from tests.web.lti_platform import ASSISTANT, LEARNER
from tests.web.lti_world import Taught, member_of, registered_lms  # noqa: F401
from tests.web.world import client_of, confirm, hidden_in, run_jobs, spec, text_of, url

STEPS = 50
STUDENTS = ("ann", "bob")
SPECS = [spec(), spec(marking={"shares": {"checks": 80}}), spec(epoch_error="running")]
UNREADABLE = (("1.1.s", "?"),)
FAULTS = [(), (("1.1.s", "3"),), (("3.4.check_s", "99"),), UNREADABLE, UNREADABLE, UNREADABLE]
WAITING = "waiting"


def answers_with(faults):
    return key(grader.loads(spec())) | dict(faults)


@cache
def automatic_mark(text, faults):
    result = grader.grade(grader.loads(text), answers_with(faults))
    return result.status, result.score


@dataclass
class Work:
    """Work without `faults` is a mark for work that is not here."""

    id: int
    faults: tuple | None
    rules: str
    is_from_staff: bool
    manual: float | None = None
    accepted: float | None = None
    is_withdrawn: bool = False

    @property
    def automatic(self):
        return automatic_mark(self.rules, self.faults)

    @property
    def mark(self):
        if self.manual is not None:
            return self.manual
        if self.accepted is not None:
            return self.accepted
        status, score = self.automatic
        return score if status == "graded" else WAITING

    def mark_again(self):
        if self.faults is not None and self.automatic != ("review", self.accepted):
            self.accepted = None


def expected_mark(works, counts_best):
    marks = [work.mark for work in works if not work.is_withdrawn]
    if not marks:
        return None
    if not counts_best:
        return marks[-1]
    if 1 in marks:
        return 1
    return WAITING if WAITING in marks else max(marks)


class History:
    """Each action is done in the service, and noted in the model."""

    def __init__(self, lms, chance):
        self.lms, self.chance, self.taught = lms, chance, Taught(lms)
        self.assignment, self.staff = self.taught.assignment, self.taught.staff
        assignments.revise(self.assignment, SPECS[0], self.taught.instructor)
        for name in STUDENTS:
            self.taught.launch(name)
            sheets.issued_to(self.assignment, member_of(name))
        token = accounts.new_token(self.taught.instructor, "tests")
        self.api = Client(headers={"Authorization": f"Bearer {token}"})
        self.listing = f"/api/v1/assignments/{self.assignment.pk}/submissions"
        self.works = {name: [] for name in STUDENTS}
        self.rules = self.latest = SPECS[0]
        self.counts_best, self.is_open, self.on_staff = False, True, set()

    def step(self):
        name = self.chance.choice(STUDENTS)
        if name in self.on_staff:
            actions = [self.make_a_trial, self.change_role]
        else:
            actions = [self.hand_in, self.hand_in, self.enter_paper, self.mark_without_work]
            actions += [self.change_role, self.change_terms, self.revise, self.regrade]
        if self.works[name]:
            actions += [self.mark, self.accept, self.accept, self.correct, self.withdraw_or_restore]
        if any(work.accepted for work in self.works[name]):
            actions += [self.correct, self.regrade] * 2
        action = self.chance.choice(actions)
        action(name)
        run_jobs()
        return f"{action.__name__} {name}"

    def note(self, name, faults, *, is_from_staff, manual=None):
        id = Submission.objects.latest("pk").pk
        self.works[name].append(Work(id, faults, self.rules, is_from_staff, manual))

    def store(self, name, faults, channel):
        sheet = sheets.issued_to(self.assignment, member_of(name))
        submissions.hand_in(sheet, submissions.Work("en", answers_with(faults)), channel)

    def any_work(self, name, fits):
        fitting = [work for work in self.works[name] if fits(work)]
        return [self.chance.choice(fitting)] if fitting else []

    def review(self, work, **fields):
        assert self.staff.post(url("review", work.id), fields).status_code == 302

    def hand_in(self, name):
        faults = self.chance.choice(FAULTS)
        body = {"student": member_of(name).student_id, "answers": answers_with(faults)}
        assert self.api.post(self.listing, body, "application/json").status_code == 201
        self.note(name, faults, is_from_staff=False)

    def enter_paper(self, name):
        self.store(name, faults := self.chance.choice(FAULTS), "paper")
        self.note(name, faults, is_from_staff=True)

    def make_a_trial(self, name):
        self.store(name, (), "form")

    def mark_without_work(self, name):
        per_cent = self.chance.choice([0, 35, 100])
        address = url("sheet", self.assignment, member_of(name))
        self.staff.post(address, {"action": "mark", "score": per_cent})
        self.note(name, None, is_from_staff=True, manual=per_cent / 100)

    def mark(self, name):
        work = self.chance.choice(self.works[name])
        per_cent = self.chance.choice([0, 42, 77] + [""] * (work.faults is not None))
        self.review(work, action="mark", score=per_cent)
        work.manual, work.accepted = None if per_cent == "" else per_cent / 100, None

    def accept(self, name):
        for work in self.any_work(name, lambda each: each.mark == WAITING):
            self.review(work, action="accept")
            work.accepted = work.automatic[1]

    def correct(self, name):
        for work in self.any_work(name, lambda each: "1.1.s" in dict(each.faults or ())):
            value = self.chance.choice(["8", "3", "?"])
            self.review(work, action="correct", values=f"1.1.s = {value}")
            work.faults = (("1.1.s", value),)
            work.mark_again()

    def withdraw_or_restore(self, name):
        for work in self.any_work(name, lambda each: each.is_from_staff):
            self.review(work, action="restore" if work.is_withdrawn else "withdraw")
            work.is_withdrawn = not work.is_withdrawn

    def change_role(self, name):
        self.on_staff ^= {name}
        self.taught.launch(name, [ASSISTANT if name in self.on_staff else LEARNER])
        if name in self.on_staff:
            self.make_a_trial(name)

    def change_terms(self, _name):
        self.counts_best, self.is_open = self.chance.random() < 0.5, self.chance.random() < 0.75
        terms = {"title": "Homework", "marks": "at_once", "solutions": "not_yet"}
        terms |= {name: "on" for name in ("counts_best", "is_open") if getattr(self, name)}
        reply = self.staff.post(url("terms", self.assignment), terms)
        if "confirmed" in hidden_in(reply):
            confirm(self.staff, reply)
        self.assignment.refresh_from_db()

    def revise(self, _name):
        self.latest = self.chance.choice(SPECS)
        self.staff.post(url("edit-spec", self.assignment), {"spec": self.latest})

    def regrade(self, _name):
        self.staff.post(url("regrade", self.assignment))
        run_jobs()
        self.staff.post(url("apply", Job.objects.latest("pk")))
        self.rules = self.latest
        for works in self.works.values():
            for work in works:
                work.rules = self.rules
                work.mark_again()

    def in_the_gradebook(self, member):
        export = self.staff.get(url("gradebook", self.taught.course)).content.decode("utf-8-sig")
        cell = {row[0]: row[2] for row in csv.reader(export.splitlines())}[member.student_id]
        return float(cell) / 100 if cell else None

    def on_the_overview(self, member):
        page = text_of(self.staff.get(url("assignment", self.assignment)))
        return score_in(page, rf"{member.name} {member.student_id} ([\d.]+)%")

    def in_the_api(self, member):
        """The id of the submission that counts, and its score."""
        for item in self.api.get(self.listing, {"counting": "true"}).json()["items"]:
            if item["student"] == member.student_id:
                return item["id"], item["score"] if item["status"] == "graded" else None
        return None, None

    def scores_shown_for(self, name):
        member = member_of(name)
        id, score = self.in_the_api(member)
        shown = {
            "API": score,
            "gradebook": self.in_the_gradebook(member),
            "overview": self.on_the_overview(member),
        }
        if self.is_open:
            sent = (self.lms.scores(name) or [None])[-1]
            shown["LMS"] = None if sent is None else sent / 100
        if self.is_open and id:
            page = text_of(client_of(accounts.user_for(member)).get(url("result", id)))
            shown["result page"] = score_in(page, r"Score: ([\d.]+)%")
        return shown

    def scores_sent(self, name):
        return [score for score in self.lms.scores(name) if score is not None]


def score_in(page, pattern):
    found = re.search(pattern, page)
    return float(found[1]) / 100 if found else None


@pytest.mark.parametrize("seed", range(3))
def test_the_gradebook_the_pages_and_the_lms_follow_the_model(lms, seed):
    history, steps = History(lms, Random(seed)), []
    for _ in range(STEPS):
        sent = {name: history.scores_sent(name) for name in STUDENTS}
        steps.append(history.step())
        for name in STUDENTS:
            if name in history.on_staff or not history.is_open:
                assert history.scores_sent(name) == sent[name], steps
            if name not in history.on_staff:
                mark = expected_mark(history.works[name], history.counts_best)
                score = None if mark in (None, WAITING) else pytest.approx(mark, abs=0.00051)
                shown = history.scores_shown_for(name)
                assert shown == dict.fromkeys(shown, score), steps
    kept = {work.id for works in history.works.values() for work in works}
    assert kept <= set(Submission.objects.values_list("pk", flat=True))
