"""The decision boundary, and its picture among the samples."""

from grader.engine.expressions import LinearEquation, constant
from grader.engine.numbers import ONE, Number
from grader.engine.prose import Formula, Plane, PointGroup, Text
from grader.engine.tape import Tape
from grader.models.neuron.cells import TARGET, input_symbol
from grader.models.neuron.neuron import Weights
from grader.models.perceptron.spec import PerceptronSpec

_CAPTION = Text("Decision boundary after this epoch")


def boundary(spec: PerceptronSpec, w: Weights) -> LinearEquation:
    """s = 0, as an equation in the inputs."""
    offset = constant(0) if spec.offset is None else -w[-1] if spec.bias is None else w[-1]
    unknowns = [input_symbol(i) for i in range(1, spec.inputs + 1)]
    return LinearEquation([*w[: spec.inputs], offset], unknowns)


class Picture:
    """The samples in the plane. With any other number of inputs than two there is none."""

    def __init__(self, spec: PerceptronSpec) -> None:
        self._spec = spec
        self._groups = []
        if spec.inputs == 2:
            first, second = spec.classes or ("L1", "L2")
            self._groups = [self._group(first, ONE), self._group(second, spec.low)]

    def show(self, tape: Tape, before: Weights, after: Weights) -> None:
        if self._groups and tape.telling:
            lines = boundary(self._spec, after), boundary(self._spec, before)
            tape.show(Plane(_CAPTION, (input_symbol(1), input_symbol(2)), self._groups, *lines))

    def _group(self, name: str, target: Number) -> PointGroup:
        points = [(row.x[0], row.x[1]) for row in self._spec.samples if row.target == target]
        return PointGroup(name, Formula(TARGET, "=", target), points)
