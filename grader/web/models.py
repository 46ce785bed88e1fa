"""What the service stores. The rules are elsewhere."""

import secrets
from fractions import Fraction
from typing import cast

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils.timezone import now

from grader.cohort.counting_mark import FinalMark, Record, Rule, final_mark
from grader.engine.numbers import Number
from grader.marking.review import Status

NAME_LENGTH = 200
LARGEST_DENOMINATOR = 10**9


def exact(score: float | None) -> Number | None:
    """The fraction that a stored score stands for, such as 1/3 for 0.3333333333333333.

    Points must be worked out from this. The float itself can round a half the wrong way.
    """
    return None if score is None else Number(Fraction(score).limit_denominator(LARGEST_DENOMINATOR))


def as_float(score: Number | None) -> float | None:
    return None if score is None else float(score)


def new_secret() -> str:
    return secrets.token_urlsafe(24)


class Secret(models.Model):
    """The key that signs sessions."""

    value = models.CharField(max_length=100, default=new_secret)


class User(AbstractBaseUser):
    """Only staff have a `login`. An `is_admin` may let in instructors and platforms."""

    login = models.CharField(max_length=NAME_LENGTH, unique=True, null=True)
    name = models.CharField(max_length=NAME_LENGTH)
    is_admin = models.BooleanField(default=False)
    teaches = models.BooleanField(default=False)

    objects = BaseUserManager()
    USERNAME_FIELD = "login"


class Token(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=NAME_LENGTH)
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(default=now)


class SignInAttempt(models.Model):
    """By the digest of a login, or of an address."""

    digest = models.CharField(max_length=64, db_index=True)
    created = models.DateTimeField(default=now, db_index=True)


class Course(models.Model):
    title = models.CharField(max_length=NAME_LENGTH)
    language = models.CharField(max_length=2, default="en")
    time_zone = models.CharField(max_length=64, default="UTC")


class Role(models.TextChoices):
    INSTRUCTOR = "instructor"
    ASSISTANT = "assistant"
    STUDENT = "student"


class Invitation(models.Model):
    """A link that works once. It sets the password of `user`, or else lets someone new in."""

    digest = models.CharField(max_length=64, unique=True)
    user = models.ForeignKey(User, models.CASCADE, null=True)
    course = models.ForeignKey(Course, models.CASCADE, null=True)
    role = models.CharField(max_length=12, choices=Role)
    expires = models.DateTimeField()


class Member(models.Model):
    """A student's `key` is their id without case. They have a `user` once they have signed in."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="memberships")
    role = models.CharField(max_length=12, choices=Role, default=Role.STUDENT)
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    student_id = models.CharField(max_length=NAME_LENGTH, blank=True)
    key = models.CharField(max_length=3 * NAME_LENGTH, null=True)
    link = models.CharField(max_length=64, unique=True, default=new_secret)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("course", "key"), name="one_member_for_an_id"),
            models.UniqueConstraint(fields=("course", "user"), name="one_member_for_a_user"),
        )

    @property
    def is_staff(self) -> bool:
        return self.role != Role.STUDENT

    @property
    def is_instructor(self) -> bool:
        return self.role == Role.INSTRUCTOR


class Release(models.TextChoices):
    AT_ONCE = "at_once"
    AFTER_DEADLINE = "after_deadline"
    NOT_YET = "not_yet"


class Assignment(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="assignments")
    title = models.CharField(max_length=NAME_LENGTH)
    is_practice = models.BooleanField(default=False)
    is_open = models.BooleanField(default=False)
    seed = models.TextField()
    # The `drawing` of variants that goes with a seed of the service's own, if the spec names none.
    drawing = models.PositiveSmallIntegerField(null=True, blank=True)
    attempts = models.PositiveIntegerField(null=True, blank=True)
    counts_best = models.BooleanField(default=False)
    deadline = models.DateTimeField(null=True, blank=True)
    marks = models.CharField(max_length=16, choices=Release, default=Release.AFTER_DEADLINE)
    solutions = models.CharField(max_length=16, choices=Release, default=Release.NOT_YET)

    @property
    def counting_rule(self) -> Rule:
        return Rule.BEST if self.counts_best else Rule.LAST


class Version(models.Model):
    """A spec as it was saved. It never changes."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    text = models.TextField()
    created = models.DateTimeField(default=now)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("assignment", "number"), name="one_version"),
        )


class StudentSheets(models.Manager["Sheet"]):
    """Leaves trials out, so that no list or export can take one for a student's work."""

    def get_queryset(self) -> "models.QuerySet[Sheet]":
        return super().get_queryset().filter(is_trial=False)


class Sheet(models.Model):
    """One member's copy of an assignment. It has a `version` once it has been issued.

    A regrade gives its numbers the `rules` of a later one. `status` and `score` are the mark that
    counts, which belongs to the submission that is `counted`.

    What a member does as one of the staff is on a separate sheet, which `is_trial`. Only
    `Sheet.with_trials` finds those.
    """

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="sheets")
    member = models.ForeignKey(Member, models.CASCADE, related_name="sheets")
    is_trial = models.BooleanField(default=False)
    version = models.ForeignKey(Version, models.CASCADE, null=True)
    rules = models.ForeignKey(Version, models.CASCADE, null=True, related_name="+")
    variant = models.PositiveIntegerField(default=0)
    course_language = models.CharField(max_length=2, blank=True)  # when the sheet was issued
    numbers = models.CharField(max_length=64, blank=True, db_index=True)
    key_prints = models.TextField(blank=True)  # JSON; they show whether others copied this key
    draft = models.TextField(default="{}")
    rounds = models.PositiveIntegerField(default=1)
    deadline = models.DateTimeField(null=True, blank=True)
    extra_attempts = models.PositiveIntegerField(default=0)
    attempts = models.PositiveIntegerField(default=0)
    counted = models.ForeignKey("Submission", models.SET_NULL, null=True, related_name="+")
    status = models.CharField(max_length=8, blank=True)
    score = models.FloatField(null=True)

    objects = StudentSheets()
    with_trials = models.Manager["Sheet"]()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("assignment", "member", "is_trial"), name="one_sheet"),
        )


class Channel(models.TextChoices):
    FORM = "form"
    FILE = "file"
    API = "api"
    PAPER = "paper"
    CLASS_UPLOAD = "class_upload"
    BY_HAND = "by_hand"


class StoredMarking(models.Model):
    """An automatic mark. `result` and `summary` are JSON, kept as text so that any text fits."""

    version = models.ForeignKey(Version, models.CASCADE, related_name="+")
    status = models.CharField(max_length=8)
    score = models.FloatField(null=True)
    result = models.TextField()
    summary = models.TextField()

    class Meta:
        abstract = True


class Submission(StoredMarking):
    """`answers` are as they came, and `issued` is the version that the numbers are from.

    `revision` counts the markings. One that `is_withdrawn` is kept, but it does not count, and its
    student does not see it.
    """

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="submissions")
    issued = models.ForeignKey(Version, models.CASCADE, related_name="+")
    # The variant that the work is on, if that is not its sheet's, as for a group's work.
    variant = models.PositiveIntegerField(null=True)
    # Reasons for review that only a class upload showed, as JSON: [[code, message, arguments]].
    intake_reasons = models.TextField(default="[]")
    channel = models.CharField(max_length=12, choices=Channel)
    language = models.CharField(max_length=2)
    answers = models.TextField(default="{}")
    corrections = models.TextField(default="{}")
    revision = models.PositiveIntegerField(default=0)
    manual_score = models.FloatField(null=True)
    is_accepted = models.BooleanField(default=False)  # the manual score was the provisional one
    is_withdrawn = models.BooleanField(default=False)
    comment = models.TextField(blank=True)
    idempotency_key = models.CharField(max_length=64, unique=True, null=True)  # as a digest
    upload = models.ForeignKey("Job", models.SET_NULL, null=True, related_name="submissions")
    group_key = models.CharField(max_length=64, blank=True)  # shared by a group's submissions
    created = models.DateTimeField(default=now)

    @property
    def record(self) -> Record:
        """What decides its mark, and whether it can count."""
        given = exact(self.manual_score)
        return Record(
            cast(Status, self.status),
            exact(self.score),
            manual_score=None if self.is_accepted else given,
            accepted_score=given if self.is_accepted else None,
            is_withdrawn=self.is_withdrawn,
            is_trial=self.sheet.is_trial,
        )

    @property
    def mark(self) -> FinalMark:
        return final_mark(self.record)

    @property
    def final_status(self) -> str:
        return self.mark.status

    @property
    def final_score(self) -> float | None:
        return as_float(self.mark.score)


class File(models.Model):
    """Without a `submission`, it waits for its student to confirm it."""

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="files")
    submission = models.ForeignKey(Submission, models.CASCADE, null=True, related_name="files")
    name = models.CharField(max_length=255)
    data = models.BinaryField()


class Job(models.Model):
    """Work for a worker. `worksheet` and `output` are files, and `report` is JSON."""

    class Kind(models.TextChoices):
        PACK = "pack"
        CLASS_UPLOAD = "class_upload"
        APPLY_UPLOAD = "apply_upload"
        PREVIEW = "preview"
        REGRADE = "regrade"

    UPLOAD_KINDS = (Kind.CLASS_UPLOAD, Kind.APPLY_UPLOAD)

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="jobs")
    kind = models.CharField(max_length=12, choices=Kind)
    user = models.ForeignKey(User, models.SET_NULL, null=True)
    preview = models.OneToOneField("self", models.CASCADE, null=True, related_name="regrade")
    # The version of the spec that a regrade's preview marks by.
    version = models.ForeignKey(Version, models.CASCADE, null=True, related_name="+")
    format = models.CharField(max_length=8, blank=True)
    worksheet = models.BinaryField(default=b"")  # the LMS's gradebook that came with an upload
    output = models.BinaryField(default=b"")
    report = models.TextField(default="[]")
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    has_failed = models.BooleanField(default=False)
    created = models.DateTimeField(default=now)
    finished = models.DateTimeField(null=True)


class Proposal(StoredMarking):
    """What a regrade would make of one revision of a submission."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="proposals")
    submission = models.ForeignKey(Submission, models.CASCADE, related_name="+")
    revision = models.PositiveIntegerField()
    before = models.FloatField(null=True)
    status_before = models.CharField(max_length=8)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("job", "submission"), name="one_proposal"),)


class ZipPart(models.Model):
    """A piece of a class's zip that waits for a worker. No process has to hold the whole zip."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="zip_parts")
    data = models.BinaryField()


class UploadedFile(models.Model):
    """A file of an uploaded class. `signs`, `choice` and `decision` are JSON.

    Once it is applied or given up, it has no `data` and no `signs`, and is only a line in a list.
    """

    job = models.ForeignKey(Job, models.CASCADE, related_name="files")
    path = models.TextField()
    data = models.BinaryField()
    signs = models.TextField()
    choice = models.TextField(default="null")
    decision = models.TextField(default="null")
    outcome = models.CharField(max_length=12, blank=True)


class UploadedWork(StoredMarking):
    """What an uploaded class would give one student. It is deleted when it is applied.

    `basis` is a digest of all that the preview rests on.
    """

    job = models.ForeignKey(Job, models.CASCADE, related_name="works")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    basis = models.CharField(max_length=64)
    plan = models.TextField()  # JSON: its files and variant, and the marks before and after
    state = models.CharField(max_length=12)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("job", "member"), name="one_work"),)


class Event(models.Model):
    """Who did what to a course, and when. `detail` never names a student."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="events")
    assignment = models.ForeignKey(Assignment, models.CASCADE, null=True)
    member = models.ForeignKey(Member, models.SET_NULL, null=True)
    who = models.CharField(max_length=NAME_LENGTH)
    action = models.CharField(max_length=24)
    detail = models.CharField(max_length=NAME_LENGTH, blank=True)
    created = models.DateTimeField(default=now)
