"""The perceptron's own cells, and its form."""

from grader.engine.decisions import NONE
from grader.engine.equations import monomials
from grader.engine.events import Cell, Kind, Sort
from grader.engine.forms import Block, Form
from grader.engine.prose import Text
from grader.models.parts import points
from grader.models.parts.boundaries import BOUNDARY_ALIASES
from grader.models.parts.neuron import cells
from grader.models.parts.neuron.form import training_form
from grader.models.perceptron.spec import PerceptronSpec

Y, CHECK_Y = cells.output_cells(Sort.DECISION)
_BOUNDARY = Kind("boundary", Text("decision boundary"), "updates", Sort.EQUATION, asked=False)
_CLASS = Kind("class", Text("class"), "outputs", Sort.DECISION)


def boundary_cell(spec: PerceptronSpec) -> Cell:
    terms = monomials(points.axes_of(spec.inputs))
    return Cell("boundary", _BOUNDARY, aliases=BOUNDARY_ALIASES, monomials=terms)


def class_cell(spec: PerceptronSpec) -> Cell | None:
    if spec.classes is None:
        return None
    return Cell("class", _CLASS, aliases=points.CLASS_ALIASES, labels=(*spec.classes, NONE))


def form(spec: PerceptronSpec) -> Form:
    afterwards = []
    if spec.classify:
        named = class_cell(spec)
        afterwards.append(
            Block(
                ("classify", points.counter(spec, len(spec.classify))),
                [cells.S, Y, named] if named else [cells.S, Y],
                points.CLASSIFICATION,
                givens=points.givens_of(spec.classify, "classify"),
            )
        )
    return training_form(
        spec,
        [cells.S, Y],
        [cells.CHECK_S, CHECK_Y],
        [boundary_cell(spec)],
        afterwards,
        restarts=spec.restarts,
    )
