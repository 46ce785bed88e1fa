"""An LMS's links to assignments: making one by deep linking, and following one."""

from typing import Any

from pylti1p3.deep_link import DeepLink
from pylti1p3.deep_link_resource import DeepLinkResource
from pylti1p3.lineitem import LineItem

from grader.engine.prose import Text
from grader.web.lti import calls, gradebook, scores
from grader.web.lti.claims import Launch
from grader.web.lti.logins import LaunchError
from grader.web.lti.models import Context, Score
from grader.web.models import Assignment
from grader.web.parameters import whole_number
from grader.web.storing import writing


def signed_choice(context: Context, settings: Any, assignment: Assignment, address: str) -> str:
    """The deep linking response. It asks for a gradebook column unless this is practice."""
    resource = DeepLinkResource().set_title(assignment.title).set_url(address)
    resource.set_custom_params({"assignment": str(assignment.pk), "made": _made(assignment)})
    if not assignment.is_practice:
        column = LineItem().set_score_maximum(gradebook.MAXIMUM).set_label(assignment.title)
        resource.set_lineitem(column)
    deployment = context.deployment
    reply = DeepLink(calls.signer(deployment.registration), deployment.deployment_id, settings)
    message = reply.get_message_jwt([resource])
    return str(reply.encode_jwt({k: v for k, v in message.items() if v is not None}))


def followed(context: Context, launch: Launch) -> Assignment | None:
    """None for a link to the whole course. Raises LaunchError."""
    assert launch.link is not None
    if not launch.custom.assignment:
        return None
    own = Assignment.objects.filter(course_id=context.course_id)
    assignment = own.filter(pk=whole_number(launch.custom.assignment)).first()
    if assignment is None or launch.custom.made not in ("", _made(assignment)):
        cause = Text(
            "This link is to an assignment that is not in this course. "
            "The instructor has to choose its assignment again in the LMS."
        )
        raise LaunchError(cause, 404)
    _remember(context, launch.link.id, assignment, launch.grades.lineitem)
    return assignment


def _made(assignment: Assignment) -> str:
    """After a move or a restore, a new assignment may have the id of one that is gone."""
    return f"t{assignment.versions.get(number=1).created.timestamp():.0f}"


def _remember(context: Context, id: str, assignment: Assignment, line_item: str) -> None:
    """Scores that were given before the column was known are sent now."""
    stored = context.links.filter(id_on_platform=id)
    if not line_item or assignment.is_practice:
        stored.exclude(assignment=assignment).delete()
        return
    wanted = {"assignment": assignment, "line_item": line_item}
    if not stored.filter(**wanted).exists():
        with writing():
            Score.objects.filter(link__in=stored.exclude(line_item=line_item)).update(
                attempt_sent=None
            )
            link, _ = context.links.update_or_create(id_on_platform=id, defaults=wanted)
            Score.objects.filter(link=link).update(sent=None)
            scores.follow.enqueue(assignment=assignment.pk)
