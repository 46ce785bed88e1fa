"""A neuron's decision boundary among the samples, and the course of its weights."""

from collections.abc import Sequence

from grader.engine.equations import Equation, monomials
from grader.engine.events import Cell
from grader.engine.expressions import Expr, constant
from grader.engine.numbers import ZERO, Number
from grader.engine.pictures import Group, Plane, Region
from grader.engine.prose import Formula, Polynomial, Text, Valuer
from grader.engine.tape import Tape
from grader.models.parts.neuron.cells import STEP, TARGET
from grader.models.parts.neuron.neuron import Weights
from grader.models.parts.neuron.spec import NeuronSpec
from grader.models.parts.points import axes_of

MOST_WEIGHTS_DRAWN = 6
MOST_STEPS_MARKED = 24


def boundary(spec: NeuronSpec, w: Weights) -> Equation:
    """s = 0, as an equation in the inputs."""
    offset: Expr = constant(0)
    if spec.bias is not None:
        offset = w[-1]
    elif spec.threshold is not None:
        offset = -w[-1]
    return Equation((*w[: spec.inputs], offset))


def show_boundary(
    tape: Tape, spec: NeuronSpec, before: Weights, after: Weights, names: Sequence[str] = ()
) -> None:
    """With any other number of inputs than two there is no picture."""
    if spec.inputs == 2:
        tape.draw(_plane, spec, before, after, names)


def _plane(
    value: Valuer, spec: NeuronSpec, before: Weights, after: Weights, names: Sequence[str]
) -> Plane:
    line, earlier = (value(boundary(spec, w)) for w in (after, before))
    return Plane(
        Text("Decision boundary after this epoch"),
        axes_of(2),
        _groups(spec, names),
        [Region(0, line), Region(1, [ZERO] * 3)] if any(line) else (),
        earlier=earlier if earlier != line and any(earlier[:2]) else None,
        notes=[Formula(Polynomial(line, monomials(axes_of(2))), "=", ZERO)],
    )


def _groups(spec: NeuronSpec, names: Sequence[str]) -> list[Group]:
    if not spec.has_targets:
        return [Group(Text("Samples"), [sample.x for sample in spec.samples])]
    groups = []
    for index, sign in enumerate(">≤"):
        own = [sample for sample in spec.samples if (sample.target > 0) == (sign == ">")]
        targets = {sample.target for sample in own}
        meaning = (
            Formula(TARGET, "=", *targets) if len(targets) == 1 else Formula(TARGET, sign, ZERO)
        )
        name = Text("{name}: {value}", name=names[index], value=meaning) if names else meaning
        groups.append(Group(name, [sample.x for sample in own]))
    return groups


def trajectories(value: Valuer, cells: Sequence[Cell], history: Sequence[Weights]) -> Plane:
    groups = []
    for i, cell in enumerate(cells[:MOST_WEIGHTS_DRAWN]):
        path = [[Number(step), value(w[i])] for step, w in enumerate(history)]
        groups.append(Group(cell.symbol, path[:: 1 + len(path) // MOST_STEPS_MARKED], path=path))
    return Plane(Text("The weights after each step"), [STEP, None], groups)
