"""What LTI adds to a student's data, for its export and its erasure."""

from grader.web import accounts
from grader.web.lti.models import EMPTY, Enrolment
from grader.web.models import Member


def exported(member: Member, **_: object) -> dict[str, object]:
    if (enrolment := Enrolment.objects.filter(member=member).first()) is None:
        return {}
    scores = [
        {
            "assignment": score.link.assignment.title,
            "sent": None if score.sent == EMPTY else score.sent,
            "last_tried": score.stamp,
            "failure": score.failure,
        }
        for score in enrolment.scores.select_related("link__assignment").order_by("pk")
    ]
    person = enrolment.person
    return {"lms": {"issuer": person.registration.issuer, "id": person.sub, "scores": scores}}


def erase(member: Member, **_: object) -> None:
    """Their id on the platform goes too, unless another course knows them by it."""
    if (enrolment := Enrolment.objects.filter(member=member).first()) is None:
        return
    person = enrolment.person
    enrolment.delete()
    if not Enrolment.objects.filter(person=person).exists():
        as_staff = person.auth_user
        person.delete()
        accounts.delete_if_unused(as_staff)
