"""Which assignments keep their spec's seed, and so its numbers."""

from django.test import Client

import grader
from grader.web import accounts, assignments, specs
from tests.sheets import key
from tests.web.world import VARIED, World, spec, text_of, url

PRINTED = key(grader.variant(grader.loads(VARIED), "s0"))


def pasted(world, **more):
    """The key of the student s0, and what the instructor is told."""
    fields = {"spec": VARIED, "kind": "graded", **more}
    reply = world.staff.post(url("new-assignment", world.course), fields, follow=True)
    return world.key(world.course.assignments.latest("pk")), text_of(reply)


def test_last_terms_spec_gives_new_numbers_and_says_so(world):
    (first, told_first), (second, told_second) = pasted(world), pasted(World("next term"))
    assert first == PRINTED != second
    assert ["new numbers" in told for told in (told_first, told_second)] == [False, True]


def test_another_section_can_keep_the_printed_numbers_but_the_same_course_cannot(world):
    pasted(world)
    section = World("section")
    assert pasted(section, keeps_seed="on")[0] == PRINTED
    again, told = pasted(section, keeps_seed="on")
    assert (again != PRINTED, "new numbers" in told) == (True, True)


def test_the_api_keeps_the_seed_unless_a_student_of_the_course_has_had_it(world):
    pasted(world)
    for size, is_kept in ((0, True), (1, False)):
        other = World(f"with {size} students", size)
        headers = {"Authorization": f"Bearer {accounts.new_token(other.instructor, 'tests')}"}
        body = {"spec": VARIED, "course": other.course.pk}
        made = Client().post("/api/v1/assignments", body, "application/json", headers=headers)
        own = key(grader.variant(grader.loads(made.json()["spec"]), "s0"))
        assert (own == PRINTED) == is_kept


def test_only_a_seed_of_the_services_own_comes_with_the_second_drawing(world):
    def wishes(assignment):
        text = specs.seeded_text(assignment, assignments.latest(assignment))
        return grader.loads(text).spec.variants

    first, again = world.assign(VARIED), world.assign(VARIED)
    chosen = world.assign(spec(variants={"seed": "tests", "drawing": 1}))
    practice = world.assign(spec(), is_practice=True)
    assert [wishes(each).drawing for each in (first, again, chosen, practice)] == [1, 2, 1, 2]
    practice.drawing = None  # as in a database from before there were two
    assert wishes(practice).model_fields_set == {"seed"}
