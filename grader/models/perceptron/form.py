"""The perceptron's own cells, and its form."""

from grader.engine.decisions import NONE
from grader.engine.events import Cell, Kind, Sort
from grader.engine.forms import Axis, Block, Form
from grader.engine.prose import Text
from grader.models.neuron import cells
from grader.models.neuron.form import training_form
from grader.models.neuron.neuron import inputs_of
from grader.models.perceptron.spec import PerceptronSpec

Y, CHECK_Y = cells.output_cells(Sort.DECISION)
_BOUNDARY = Kind("boundary", Text("decision boundary"), "updates", Sort.EQUATION, asked=False)
_CLASS = Kind("class", Text("class"), "outputs", Sort.DECISION)


def boundary_cell(spec: PerceptronSpec) -> Cell:
    unknowns = tuple(map(cells.input_symbol, range(1, spec.inputs + 1)))
    return Cell("boundary", _BOUNDARY, aliases=("granica", "граница"), unknowns=unknowns)


def class_cell(spec: PerceptronSpec) -> Cell | None:
    if spec.classes is None:
        return None
    return Cell("class", _CLASS, aliases=("klasa", "класс"), labels=(*spec.classes, NONE))


def form(spec: PerceptronSpec) -> Form:
    afterwards = []
    if spec.classify:
        named = class_cell(spec)
        afterwards.append(
            Block(
                ("classify", Axis("t", len(spec.classify), cells.SAMPLE)),
                [cells.S, Y, named] if named else [cells.S, Y],
                Text("Classification"),
                givens=[inputs_of(point) for point in spec.classify],
            )
        )
    return training_form(
        spec, [cells.S, Y], [cells.CHECK_S, CHECK_Y], [boundary_cell(spec)], afterwards
    )
