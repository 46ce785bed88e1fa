"""Blocks and skills, derived from the values that the work may write."""

from grader.engine.events import Cell, Kind, Sort
from grader.engine.forms import Axis
from grader.engine.prose import Text
from grader.models.derivation import FormBuilder, skills_of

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
