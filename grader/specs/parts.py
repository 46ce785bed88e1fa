"""The parts (a), (b), (c) of an exercise: which values each asks for, and what it is worth."""

from collections.abc import Mapping
from typing import NamedTuple

from grader.engine.events import Cell
from grader.engine.forms import Form
from grader.engine.numbers import ZERO, Number
from grader.engine.prose import Text
from grader.formats import Language
from grader.models.model import Skill
from grader.models.spec import Spec
from grader.specs.selections import Selection

# They are messages, because a Russian paper has (а), (б), (в).
LETTERS = (
    Text("(a)"), Text("(b)"), Text("(c)"), Text("(d)"), Text("(e)"),
    Text("(f)"), Text("(g)"), Text("(h)"), Text("(i)"), Text("(j)"),
)  # fmt: skip


class Part(NamedTuple):
    """It stands in the score where a skill would. Without a `selection` it takes what is left."""

    skill: Skill
    words: Mapping[Language, str]
    points: Number
    selection: Selection | None

    def holds(self, cell: Cell, id: str) -> bool:
        return self.selection.holds(cell, id) if self.selection else cell.kind.asked


def parts_of(spec: Spec, form: Form) -> list[Part]:
    """Where an exam gives the task other points, each part keeps its share of them."""
    stated = sum((part.points for part in spec.parts), ZERO)
    return [
        Part(
            Skill(f"part{index + 1}", LETTERS[index], share=0),
            part.text,
            part.points * (spec.points or stated) / stated,
            None if part.ask is None else Selection(part.ask, form),
        )
        for index, part in enumerate(spec.parts)
    ]
