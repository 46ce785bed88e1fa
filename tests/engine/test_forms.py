"""The places of a form, and of a value in a file."""

import pytest

from grader.engine.answers import Spot
from grader.engine.events import Cell, Kind
from grader.engine.expressions import Symbol, constant
from grader.engine.forms import PART, Axis, Block, Form
from grader.engine.prose import Text, some_of
from tests.sheets import lecture

FORM = lecture(epochs=2, epoch_error="none").form


@pytest.mark.parametrize(
    ("place", "exists"),
    [
        ((1, 1), True),
        ((1, 4), True),
        ((3, 4), True),  # a student may go on past the last epoch
        ((1, 5), False),
        ((1, 0), False),
        ((0, 1), False),
        ((1,), False),
        (("final", 1), False),
    ],
)
def test_where_a_sum_can_stand(place, exists):
    assert (FORM.cell_at(place, "s") is not None) == exists


def test_a_row_has_its_own_samples_givens():
    assert [FORM.given_at((2, t), "x2").value for t in (1, 2, 3, 4)] == [1, 2, 5, 1]
    assert [FORM.given_at(place, "x2") for place in ((2, 0), (2, 5), ("final",))] == [None] * 3


def test_only_the_scored_blocks_places_are_steps():
    assert FORM.count_steps({(1, 1), (1, 2), (1,), ("final",), ("classify", 1)}) == 2


def test_places_come_in_the_order_that_a_student_meets_them():
    steps = [place for place, block in FORM.places() if block is FORM.scored]
    assert steps == [(epoch, t) for epoch in (1, 2) for t in (1, 2, 3, 4)]


@pytest.mark.parametrize(
    ("spot", "cell"),
    [(Spot(5), None), (Spot(5, 26), "Z5"), (Spot(5, 27), "AA5"), (Spot(5, 4, "Two"), "Two!D5")],
)
def test_a_cell_is_named_as_in_a_spreadsheet(spot, cell):
    assert spot.cell == cell


@pytest.mark.parametrize(("indices", "subscript"), [((1, 2), "12"), ((1, 12), "1,12")])
def test_commas_part_indices_that_would_run_together(indices, subscript):
    assert Symbol("w").numbered(*indices).subscript == subscript


@pytest.mark.parametrize(
    ("names", "listed"), [("aabcdefgh", "abcdefgh"), ("abcdefghi", "abcdefgh…")]
)
def test_a_message_lists_eight_names_at_most(names, listed):
    assert "".join(some_of(names)) == listed


def test_a_form_without_rounds():
    a, b = (Cell(name, Kind(name, Text("weight"), None)) for name in "ab")
    rows = Axis("t", 3, Symbol("t"))
    main = Block(("point", rows), [a, b], omits=lambda place, cell: (place[1], cell) == (1, b))
    form = Form([main, Block(("other", rows), [a])], main)
    assert [main.cells_at(("point", t)) for t in (1, 2)] == [[a], [a, b]]
    assert [form.cell_at(p, "b") for p in (("point", 1), ("point", 2), ("other", 2))] == [
        None,
        b,
        None,
    ]
    assert [form.is_step(place) for place in (("point", 1), ("other", 1), (1, 1))] == [
        True,
        False,
        False,
    ]
    assert (form.size, form.axes) == (9, [PART, rows])


@pytest.mark.parametrize(
    ("head", "place", "givens"),
    [
        ("final", ("final",), [10]),
        (Axis("round", 2, Symbol("t")), (2,), [20]),
        (Axis("round", 2, Symbol("t")), (3,), []),  # a student went on past the limit
    ],
)
def test_the_givens_of_a_block_without_rows(head, place, givens):
    block = Block((head,), [], givens=[[constant(10)], [constant(20)]])
    assert [given.value for given in block.givens_at(place)] == givens


def test_a_table_starts_with_the_round_and_the_row():
    assert [axis.name for axis in FORM.axes] == ["epoch", "t"]


def test_a_single_row_has_its_counter_and_a_word_is_none():
    row = Axis("t", 1, Symbol("t"))
    words = Block(("final", "check"), [])
    form = Form([words, Block(("point", row), [])], words)
    assert form.axes == [PART, row]
