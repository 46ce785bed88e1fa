"""The web form, practice and paper entry, for forms with any nesting of loops."""

import re

import pytest

from tests.shapes import each_shape, spec_of
from tests.web.posting import submit
from tests.web.world import fill_in, hidden_in, text_of, url


def fields_on(page):
    return re.findall(r'name="v:([\w.]+)"', page.content.decode())


@each_shape
def test_the_form_is_handed_in_at_full_marks(world, shape):
    assignment, client = world.assign(spec_of(shape)), world.student()
    assert "Algorithm" in text_of(client.get(url("work", assignment)))
    shown = fill_in(client, assignment, world.key(assignment), action="hand-in")
    submit(client, shown, "Hand in")
    assert (world.sheet(assignment).score, world.sheet(assignment).status) == (1, "graded")
    assert world.staff.get(url("report", assignment)).status_code == 200


@each_shape
def test_it_can_be_practised_with_hints(world, shape):
    practice, client = world.assign(spec_of(shape), is_practice=True), world.student()
    right = list(world.key(practice).items())
    half = len(right) // 2
    reply = fill_in(client, practice, dict(right[:half]), "save", action="hint")
    assert hidden_in(reply)["about"] == right[half][0]
    assert 'class="done"' in fill_in(client, practice, dict(right), "save").content.decode()


@each_shape
def test_paper_entry_has_each_value_of_the_work(world, shape):
    assignment = world.assign(spec_of(shape))
    address = url("paper-entry", assignment, world.students[0])
    assert sorted(fields_on(world.staff.get(address))) == sorted(world.key(assignment))
    world.staff.post(address, {"action": "save"})
    assert world.sheet(assignment).score == 1


@pytest.mark.parametrize(
    ("shape", "first", "count"),
    [("for before while", "6.d", 2), ("while in for", "1.6.d", 6), ("for in while", "2.1.a", 4)],
)
def test_a_turn_is_added_to_each_open_loop(world, shape, first, count):
    assignment, client = world.assign(spec_of(shape)), world.student()
    before = fields_on(client.get(url("work", assignment)))
    page = fill_in(client, assignment, {}, action="round")
    added = [id for id in fields_on(page) if id not in before]
    assert (added[0], len(added)) == (first, count)
    assert first.startswith(page.redirect_chain[-1][0].partition("?added=")[2] + ".")
