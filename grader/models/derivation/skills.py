"""The parts of the score, and those that follow from the kinds of a model's cells."""

from collections.abc import Iterable
from typing import NamedTuple

from grader.engine.events import Cell, Kind
from grader.engine.prose import Text


class Skill(NamedTuple):
    """A part of the score. A `core` skill is one that cannot be shown without calculating."""

    name: str
    title: Text
    share: int
    core: bool = False


def skills_of(cells: Iterable[Cell]) -> list[Skill]:
    """A skill for each that the cells' kinds name, with equal shares.

    It takes the caption of its first kind, and is a core skill if that kind is a calculated number.
    """
    kinds: dict[str, Kind] = {}
    for cell in cells:
        if cell.kind.skill:
            kinds.setdefault(cell.kind.skill, cell.kind)
    return [
        Skill(name, kind.caption, share=max(1, 100 // len(kinds)), core=kind.is_number)
        for name, kind in kinds.items()
    ]
