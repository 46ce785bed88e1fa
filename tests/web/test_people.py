"""Nothing under People overwrites or deletes a student unasked."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from grader.web import accounts, assignments, rosters
from grader.web.models import Member, Role, Submission
from tests.web.posting import submit
from tests.web.world import World, client_of, confirm, text_of, url


def typed(world, text, **more):
    return world.staff.post(url("roster", world.course), {"text": text, **more}, follow=True)


def names(world):
    return dict(rosters.students_of(world.course).values_list("student_id", "name"))


@pytest.mark.parametrize("is_file", [False, True])
def test_a_known_id_with_another_name_renames_only_after_a_yes(world, is_file):
    user, text = accounts.user_for(world.students[0]), "id,name\nS0,Żaneta\ns9,Nine"
    file = SimpleUploadedFile("a.csv", text.encode())
    asked = typed(world, "", file=file) if is_file else typed(world, text)
    assert "The id s0 belongs to Simulated 0000" in text_of(asked)
    assert (names(world)["s0"], names(world)["s9"]) == ("Simulated 0000", "Nine")
    assert "Students renamed: 1" in text_of(submit(world.staff, asked, "Yes, save it"))
    user.refresh_from_db()
    assert (names(world)["s0"], user.name) == ("Żaneta", "Żaneta")


def test_a_yes_does_not_replace_a_name_that_it_was_not_asked_about(world):
    asked = typed(world, "s0, Żaneta")
    Member.objects.filter(key="s0").update(name="Newer")
    again = submit(world.staff, asked, "Yes, save it")
    assert (again.status_code, "belongs to Newer" in text_of(again)) == (409, True)
    assert names(world)["s0"] == "Newer"


def test_only_the_courses_instructor_renames_its_students(world):
    asked = typed(world, "s0, Żaneta")
    assert submit(client_of(world.assistant()), asked, "Yes, save it").status_code == 403
    other = World("other")
    fields = {"action": "rename", f"name_{world.students[0].pk}": "Żaneta"}
    assert other.staff.post(url("roster", other.course), fields).status_code == 302
    assert names(world)["s0"] == "Simulated 0000"


def test_a_missing_name_is_filled_in_without_a_question(world):
    Member.objects.filter(key="s0").update(name="")
    typed(world, "s0, Żaneta")
    assert names(world)["s0"] == "Żaneta"


@pytest.mark.parametrize("between", [",", ";", "\t"])
@pytest.mark.parametrize("name", ["Nowak, Jan", "Nowak; Jan", 'Jan "Janek" Nowak', "A | B, C; D"])
def test_a_typed_line_is_split_once(world, between, name):
    typed(world, f"s8{between}{name}\n\ns9{between} {name}")
    assert (names(world)["s8"], names(world)["s9"]) == (name, name)


@pytest.mark.parametrize("line", ["s9", ", Nine", "S8, Again", "s9, " + "x" * 201])
def test_a_bad_line_is_named_and_the_text_is_kept(world, line):
    refused = typed(world, f"s8, Eight\n\n{line}")
    assert (refused.status_code, len(names(world))) == (400, 3)
    assert ("Line 3:" in text_of(refused), "s8, Eight" in text_of(refused)) == (True, True)


def test_a_file_and_typed_lines_are_both_taken(world):
    typed(world, "s9, Nine", file=SimpleUploadedFile("a.csv", b"id,name\ns8,Eight"))
    assert (names(world)["s8"], names(world)["s9"]) == ("Eight", "Nine")


def test_a_student_who_became_staff_loses_no_work(world):
    assignment, member = world.assign(), world.students[0]
    world.hand_in(assignment)
    accounts.user_for(member)
    Member.objects.filter(pk=member.pk).update(role=Role.ASSISTANT)
    told = text_of(typed(world, "s0, Żaneta"))
    assert ("Students added: 0" in told, "members of the staff: s0" in told) == (True, True)
    assert not assignments.delete(assignment, world.instructor)
    asked = world.staff.post(url("remove-staff", member))
    assert "can still hand in" in text_of(asked)
    confirm(world.staff, asked)
    member.refresh_from_db()
    assert (member.role, member.user, Submission.objects.count()) == (Role.STUDENT, None, 1)
