"""Forms, statements and skills, derived from the values that the work may write."""

import pytest

from grader.engine.decisions import Step
from grader.engine.events import Cell, Kind, Sort
from grader.engine.expressions import Given, Symbol
from grader.engine.forms import Axis
from grader.engine.prose import Text
from grader.engine.tape import Tape
from grader.models.derivation import FormBuilder, skills_of
from grader.models.derivation.defaults import NotDerivableError, default_form, default_statement
from tests.sheets import LECTURE, lecture

EPOCH = Axis("epoch", 20, Text("Epoch"), open=True)
SAMPLE = Axis("sample", 2, Text("Sample"))


def cell(name, skill="sums", sort=Sort.NUMBER):
    return Cell(name, Kind(name, Text(name), skill, sort))


def blocks_of(ids):
    builder = FormBuilder()
    for id in ids.split():
        *turns, name = id.split(".")
        builder.note((EPOCH, SAMPLE)[: len(turns)], tuple(map(int, turns)), cell(name))
    return builder.blocks()


def outline(blocks):
    return [(len(block.place), " ".join(block.by_name)) for block in blocks]


def test_the_same_axes_come_again_after_an_inner_loop():
    blocks = blocks_of("m 1.a 1.1.s 1.1.y 1.2.s 1.2.y 1.e 2.a 2.1.s 2.1.y 2.2.s 2.2.y 2.e z")
    assert outline(blocks) == [(0, "m"), (1, "a"), (2, "s y"), (1, "e"), (0, "z")]
    assert [block.omits for block in blocks] == [None] * 5


def test_a_cell_that_first_occurs_in_a_later_turn_keeps_its_place_in_the_work():
    blocks = blocks_of("1.1.s 1.2.r 1.2.s 1.e 2.a 2.1.s 2.2.r 2.2.s 2.e")
    assert outline(blocks) == [(1, "a"), (2, "r s"), (1, "e")]
    assert [each.name for each in blocks[1].cells_at((1, 1))] == ["s"]
    assert [len(blocks[0].cells_at((epoch,))) for epoch in (1, 2, 3, 25)] == [0, 1, 1, 1]


def test_skills_have_equal_shares_and_a_decision_is_not_core():
    cells = [cell("s"), cell("t"), cell("y", "outputs", Sort.DECISION), cell("aside", None)]
    skills = [(skill.name, skill.share, skill.core) for skill in skills_of(cells)]
    assert skills == [("sums", 50, True), ("outputs", 50, False)]


class Procedure:
    def __init__(self, run):
        self.run = run


def branching(tape):
    for round in tape.rounds(3):
        for x in tape.rows([Given(t, Symbol("x"), "x") for t in (5, 7)], round):
            s = tape.record(cell("s"), x * 2)
            side = tape.choose(cell("y", sort=Sort.DECISION), Step(s, ("up", "level", "down")))
            tape.record(cell(side.outcome), s + 1)
        tape.at(round)
        tape.record(cell("e"), s - 1)


def test_a_default_form_has_every_arm_of_a_branch_in_every_row():
    steps, ending = default_form(Procedure(branching), 1).blocks
    assert [(axis.name, axis.count) for axis in steps.place] == [("round", 3), ("t", 2)]
    assert (sorted(steps.by_name), steps.omits) == (["down", "level", "s", "up", "y"], None)
    assert [given.value for (given,) in steps.givens] == [5, 7]
    assert (ending.place, list(ending.by_name)) == (steps.place[:1], ["e"])


def without_a_limit(tape):
    for round in tape.rounds():
        tape.at(round)


def with_bare_numbers(tape):
    for x in tape.rows([5, 7], "step"):
        tape.record(cell("s"), Given(3, Symbol("a")) * x)


def with_one_symbol_for_two_givens(tape):
    tape.record(cell("s"), Given(3, Symbol("a")) + Given(4, Symbol("a")))


@pytest.mark.parametrize(
    ("run", "cause"),
    [
        (without_a_limit, "how many rounds"),
        (branching, "y is a decision"),
        (with_bare_numbers, "s has more than one formula"),
        (with_one_symbol_for_two_givens, "one symbol stands for several givens"),
    ],
)
def test_no_statement_is_derived_that_would_leave_something_out(run, cause):
    with pytest.raises(NotDerivableError, match=cause):
        default_statement(Procedure(run), default_form(Procedure(run), 1))


def test_the_work_for_a_form_grows_with_neither_samples_nor_epochs(monkeypatch):
    small = lecture(stop={"max_epochs": 1})
    large = lecture(samples=LECTURE["samples"] * 10, stop={"max_epochs": 50})
    recorded, record = [], Tape.record
    monkeypatch.setattr(Tape, "record", lambda *a, **k: recorded.append(a) or record(*a, **k))
    small.model.form(small.spec)
    for_small = len(recorded)
    large.model.form(large.spec)
    assert 0 < for_small == len(recorded) - for_small
