"""What is stored beside django-lti's keys, registrations, deployments and users."""

from django.db import models
from django.utils.timezone import now

from grader.web.models import Assignment, Course, Member, new_secret

ID_LENGTH = 255
EMPTY = -1.0  # in place of a score, for a cell that holds none


class Site(models.Model):
    """An origin of a platform. No other is fetched, posted to, or may frame a page."""

    registration = models.ForeignKey("lti_tool.LtiRegistration", models.CASCADE, related_name="+")
    origin = models.CharField(max_length=ID_LENGTH)


class Login(models.Model):
    """A launch that has begun. The one that completes it deletes it. `query` begins it again."""

    registration = models.ForeignKey("lti_tool.LtiRegistration", models.CASCADE, related_name="+")
    state = models.CharField(max_length=64, unique=True, default=new_secret)
    nonce = models.CharField(max_length=64, default=new_secret)
    query = models.TextField()
    created = models.DateTimeField(default=now, db_index=True)


class Troubled(models.Model):
    """Why the last call to the platform failed, if it did."""

    failure = models.CharField(max_length=16, blank=True)
    detail = models.CharField(max_length=ID_LENGTH, blank=True)

    class Meta:
        abstract = True


class Context(Troubled):
    """A course as its platform knows it. The failure is that of reading its roster."""

    course = models.OneToOneField(Course, models.CASCADE, related_name="lti")
    deployment = models.ForeignKey("lti_tool.LtiDeployment", models.PROTECT, related_name="+")
    id_on_platform = models.CharField(max_length=ID_LENGTH)
    roster_url = models.TextField(blank=True)
    awaits_roster = models.BooleanField(default=False)
    roster_read = models.DateTimeField(null=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("deployment", "id_on_platform"), name="one_context"),
        )

    def failed_scores(self) -> "models.QuerySet[Score]":
        return Score.objects.filter(link__context=self).exclude(failure="")


class Enrolment(models.Model):
    """Which of the platform's users a member is. One who `keeps_role` has it from an instructor."""

    context = models.ForeignKey(Context, models.CASCADE, related_name="enrolments")
    person = models.ForeignKey("lti_tool.LtiUser", models.CASCADE, related_name="+")
    member = models.OneToOneField(Member, models.CASCADE, related_name="+")
    keeps_role = models.BooleanField(default=False)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("context", "person"), name="one_enrolment"),)


class Link(models.Model):
    """An activity in the LMS that has a column in its gradebook, at the address `line_item`."""

    context = models.ForeignKey(Context, models.CASCADE, related_name="links")
    id_on_platform = models.CharField(max_length=ID_LENGTH)
    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="+")
    line_item = models.TextField()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("context", "id_on_platform"), name="one_link"),
        )


class Score(Troubled):
    """One cell of the platform's gradebook. What belongs in it is always read from the sheet.

    `sent` is what the cell is known to hold, and `stamp` the last timestamp that was used.
    Only the task that was queued for the present `turn` does anything.
    """

    link = models.ForeignKey(Link, models.CASCADE, related_name="scores")
    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="scores")
    sent = models.FloatField(null=True)
    stamp = models.DateTimeField(null=True)
    # When the attempt was handed in that the platform was last told of.
    attempt_sent = models.DateTimeField(null=True)
    due = models.DateTimeField(null=True)
    turn = models.PositiveIntegerField(default=0)
    tries = models.PositiveIntegerField(default=0)
    busy_until = models.DateTimeField(null=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("link", "enrolment"), name="one_score"),)
