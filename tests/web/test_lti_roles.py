"""Roles and ids as Moodle and Canvas send them, and a role that an instructor sets."""

import pytest

from grader.web import rosters
from grader.web.lti.claims import Person
from grader.web.models import Event, Member, Role
from tests.web.lti_platform import CLAIM, INSTRUCTOR, LEARNER
from tests.web.lti_world import Taught, member_of, registered_lms  # noqa: F401
from tests.web.world import hidden_in, run_jobs, text_of, url


@pytest.fixture
def taught(lms):
    return Taught(lms)


def read_roster(taught, **roles):
    taught.lms.members = [{"user_id": user, "roles": [role]} for user, role in roles.items()]
    taught.staff.post(url("lti-roster", taught.course))
    run_jobs()


def set_role(taught, user, role, **more):
    fields = {"member": member_of(user).pk, "role": role, **more}
    return taught.staff.post(url("lti-roles", taught.course), fields)


def test_a_roster_never_demotes_moodles_non_editing_teacher(taught):
    read_roster(taught, tutor=LEARNER)
    tutor = taught.launch("tutor", [INSTRUCTOR]).client
    read_roster(taught, tutor=LEARNER)
    assert member_of("tutor").role == Role.INSTRUCTOR
    assert not rosters.students_of(taught.course).exists()
    assert tutor.get(url("roster", taught.course)).status_code == 200


def test_one_who_left_the_staff_is_not_let_in_again_by_a_learners_row(taught):
    tutor = taught.launch("tutor", [INSTRUCTOR]).client
    read_roster(taught)
    read_roster(taught, tutor=LEARNER)
    assert tutor.get(url("roster", taught.course)).status_code == 404


def test_a_role_that_an_instructor_sets_stays_until_it_is_given_back(taught):
    tutor = taught.launch("tutor", [INSTRUCTOR]).client
    assert set_role(taught, "tutor", Role.ASSISTANT).status_code == 302
    assert tutor.get(url("course-settings", taught.course)).status_code == 403
    for role in (INSTRUCTOR, LEARNER):
        taught.launch("tutor", [role])
        read_roster(taught, tutor=role)
        assert member_of("tutor").role == Role.ASSISTANT
    assert Event.objects.filter(action="made_assistant", member=member_of("tutor")).count() == 1
    set_role(taught, "tutor", "")
    taught.launch("tutor", [INSTRUCTOR])
    assert member_of("tutor").role == Role.INSTRUCTOR


def test_making_a_student_staff_asks_first_and_keeps_their_work(taught):
    taught.launch()
    taught.mark(0.5)
    asked = set_role(taught, "ann", Role.ASSISTANT)
    assert "will see every solution" in text_of(asked)
    assert member_of("ann").role == Role.STUDENT
    set_role(taught, "ann", Role.ASSISTANT, confirmed=hidden_in(asked)["confirmed"])
    helper = taught.launch().client
    assert helper.get(url("roster", taught.course)).status_code == 200
    for role in ("", Role.STUDENT):
        asked = set_role(taught, "ann", role)
        assert ("can still hand in" in text_of(asked), member_of("ann").is_staff) == (True, True)
    set_role(taught, "ann", Role.STUDENT, confirmed=hidden_in(asked)["confirmed"])
    assert helper.get(url("roster", taught.course)).status_code == 404
    assert member_of("ann").sheets.get().score == 0.5


def test_nobody_sets_their_own_role_or_one_in_another_course(lms, taught):
    taught.launch()
    Taught(lms, "c2").launch("bob")
    stranger = {"member": member_of("bob", "c2").pk, "role": Role.INSTRUCTOR}
    assert taught.staff.post(url("lti-roles", taught.course), stranger).status_code == 404
    assert set_role(taught, "teacher", Role.STUDENT).status_code == 404
    assert set_role(taught, "ann", "dean").status_code == 400


def test_a_variable_that_canvas_did_not_fill_in_is_no_student_id(taught):
    claims = {f"{CLAIM}lis": {"person_sourcedid": "$Person.sourcedId"}}
    for user in ("ann", "bob"):
        taught.launch(user, claims=claims)
    assert [member_of(user).student_id for user in ("ann", "bob")] == ["ann", "bob"]
    stored_before = {"student_id": "$Person.sourcedId", "key": "$person.sourcedid"}
    Member.objects.filter(student_id="ann").update(**stored_before)
    taught.launch("ann", claims=claims)
    assert member_of("ann").student_id == "ann"


@pytest.mark.parametrize(
    ("sent", "kept"),
    [
        ("$Person.name.full", ""),
        ("${com.instructure.Person.name_sortable}", ""),
        ("$Canvas.user.sisIntegrationId", ""),
        ("$ara", "$ara"),
        ("Ke$ha J.R.", "Ke$ha J.R."),
    ],
)
def test_any_other_variable_counts_as_no_value_too(sent, kept):
    assert Person.model_validate({"user_id": "1", "name": sent}).full_name == kept
