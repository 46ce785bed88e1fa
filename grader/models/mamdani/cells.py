"""The values of Mamdani inference, and their symbols."""

from dataclasses import replace
from typing import NamedTuple

from grader.engine.events import Cell, Kind, Sort
from grader.engine.expressions import Symbol
from grader.engine.prose import Text
from grader.models.mamdani.spec import MamdaniSpec
from grader.models.model import Skill

SKILLS = (
    Skill("degrees", Text("Degrees of membership"), 25, core=True),
    Skill("strengths", Text("Strengths of the rules"), 25),
    Skill("aggregate", Text("The output's fuzzy set"), 20),
    Skill("output", Text("The crisp output"), 30, core=True),
)

X = Symbol("x", key="x")
Z = Symbol("z", key="z")
DEGREE = Symbol("μ", key="degree")
STRENGTH = Symbol("w", key="strength")
LEVEL = Symbol("h", key="level")
LEFT = Symbol("l", key="left")
RIGHT = Symbol("r", key="right")
AREA = Symbol("A", key="area")
MOMENT = Symbol("M", key="moment")

_DEGREE = Kind("degree", Text("degree of membership"), "degrees", least=0, most=1)
_STRENGTH = Kind("strength", Text("strength of the rule"), "strengths", least=0, most=1)
_LEVEL = Kind("level", Text("level of the output's set"), "aggregate", least=0, most=1)
_SHARED_LEVEL = replace(_LEVEL, name="overlap", caption=Text("height of an overlap"), asked=False)
_IMPLIED = Kind("implied", Text("degree in one conclusion"), "aggregate", least=0, most=1)
_JOINED = Kind("joined", Text("degree in the joined set"), "aggregate", least=0)
_CORNER = Kind("corner", Text("corner of the top"), "aggregate", asked=False)
_AREA = Kind("area", Text("area of the piece"), "output", asked=False)
_MOMENT = Kind("moment", Text("moment of the piece"), "output", asked=False)
_MAXIMA = Kind("maxima", Text("where the degree is greatest"), None, Sort.DECISION, asked=False)

NUMERATOR = Cell("numerator", Kind("numerator", Text("numerator"), "output"), MOMENT)
DENOMINATOR = Cell("denominator", Kind("denominator", Text("denominator"), "output", least=0), AREA)
OUTPUT = Cell(
    "output",
    Kind("output", Text("crisp output"), "output"),
    Z._replace(subscript="0"),
    ("z*", "COG"),
)


def membership(variable: str, fuzzy_set: str) -> Symbol:
    return DEGREE._replace(of=(variable, ",", fuzzy_set))


class PieceCells(NamedTuple):
    """Of one trapezoid in the output's set."""

    level: Cell
    left: Cell
    right: Cell
    area: Cell
    moment: Cell


class Cells:
    """Those of every method. A form takes the ones that its method records.

    A conclusion is one of the output's sets; or, where the rules are added up, one rule's result.
    """

    def __init__(self, spec: MamdaniSpec) -> None:
        self.degrees = {
            (each.name, name): Cell(f"degree{i}_{k}", _DEGREE, membership(each.name, name))
            for i, each in enumerate(spec.inputs, 1)
            for k, name in enumerate(each.sets, 1)
        }
        self.strengths = [
            Cell(f"strength{k}", _STRENGTH, STRENGTH.numbered(k))
            for k in range(1, len(spec.rules) + 1)
        ]
        names = spec.concluded
        if spec.aggregation == "sum":
            names = [str(k) for k in range(1, len(spec.rules) + 1)]
        self.pieces = [_piece(k, (name,)) for k, name in enumerate(names, 1)]
        if spec.aggregation == "sum":  # the student then works out each area on its own
            area = replace(_AREA, asked=True)
            self.pieces = [
                each._replace(area=replace(each.area, kind=area)) for each in self.pieces
            ]
        self.overlaps = [
            _piece(k, (left, ",", right), asks_level=False)
            for k, (left, right) in enumerate(
                spec.overlaps if spec.output.shapes else (), len(names) + 1
            )
        ]
        self.implied = [
            Cell(f"implied{k}", _IMPLIED, DEGREE._replace(mark="′", of=(name,)))
            for k, name in enumerate(names, 1)
        ]
        self.joined = Cell(
            "joined",
            _JOINED,
            DEGREE._replace(of=(Z,)),
            ("μ",),
            symbol_at=lambda place: DEGREE._replace(of=(Z.numbered(place[1]),)),
        )
        labels = map(str, range(len(spec.sampled_points or names)))
        self.maxima = Cell("maxima", _MAXIMA, labels=tuple(labels), is_set=True)


def _piece(number: int, name: tuple[str, ...], *, asks_level: bool = True) -> PieceCells:
    return PieceCells(
        Cell(f"level{number}", _LEVEL if asks_level else _SHARED_LEVEL, LEVEL._replace(of=name)),
        Cell(f"left{number}", _CORNER, LEFT._replace(of=name)),
        Cell(f"right{number}", _CORNER, RIGHT._replace(of=name)),
        Cell(f"area{number}", _AREA, AREA._replace(of=name)),
        Cell(f"moment{number}", _MOMENT, MOMENT._replace(of=name)),
    )
