"""Posts one score, by Assignment and Grade Services."""

import time
from datetime import datetime
from typing import Any, NamedTuple

from pylti1p3.assignments_grades import AssignmentsGradesService
from pylti1p3.grade import Grade

from grader.web.lti import calls
from grader.web.lti.models import EMPTY, Score

MAXIMUM = 100
SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
CANVAS_SUBMISSION = "https://canvas.instructure.com/lti/submission"
REST = 60  # seconds for which a platform that has timed out is left alone

_resting: dict[object, float] = {}


class ScoreMessage(NamedTuple):
    """What a cell is to hold. Only one that `is_new_attempt` uses an attempt in Canvas."""

    value: float
    submitted: datetime | None = None
    is_new_attempt: bool = False


def put(score: Score, message: ScoreMessage) -> None:
    """Raises CallError. A silent platform does not cost the worker a timeout for each score."""
    deployment = score.link.context.deployment
    platform = deployment.registration.uuid
    if time.monotonic() < _resting.get(platform, 0):
        raise calls.CallError("silent")
    try:
        with calls.service(deployment, SCOPE) as connector:
            column: Any = {"scope": [SCOPE], "lineitem": score.link.line_item}
            AssignmentsGradesService(connector, column).put_grade(_grade(score, message))
    except calls.CallError as error:
        if error.failure == "silent":
            _resting[platform] = time.monotonic() + REST
        raise


def is_final(error: calls.CallError) -> bool:
    """Whether the platform has refused the score itself, as for one who has left the course."""
    return error.failure == "refused" and error.detail in ("400", "404", "410", "422")


def _grade(score: Score, message: ScoreMessage) -> Grade:
    """Unless Canvas is told otherwise, it takes each score for an attempt that was made just now.

    Moodle ignores the two extra keys.
    """
    assert score.stamp is not None
    value = message.value
    if value == EMPTY:
        grade = Grade().set_activity_progress("Initialized").set_grading_progress("NotReady")
    else:
        grade = Grade().set_score_given(round(value * MAXIMUM, 4)).set_score_maximum(MAXIMUM)
        grade.set_activity_progress("Completed").set_grading_progress("FullyGraded")
    extra: dict[str, Any] = {CANVAS_SUBMISSION: {"new_submission": message.is_new_attempt}}
    if message.submitted:
        extra["submission"] = {"submittedAt": message.submitted.isoformat(timespec="milliseconds")}
    grade.set_extra_claims(extra)
    grade.set_timestamp(score.stamp.isoformat(timespec="milliseconds"))
    return grade.set_user_id(score.enrolment.person.sub)
