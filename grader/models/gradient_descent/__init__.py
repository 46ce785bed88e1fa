"""Gradient descent on a given function or on given gradients: plain, with momentum, or adaptive."""

from collections.abc import Callable
from typing import Any

from grader.engine.expressions import KeyPath
from grader.engine.forms import Axis, Block, Form
from grader.engine.prose import Text
from grader.models.derivation import with_cells
from grader.models.gradient_descent.cells import SKILLS
from grader.models.gradient_descent.optimisers import OPTIMISERS, Plain
from grader.models.gradient_descent.spec import DescentSpec
from grader.models.gradient_descent.statement import statement
from grader.models.gradient_descent.wrong_rules import wrong_rules
from grader.models.model import Area, Model
from grader.models.variation import Variation

_STEP_WORDS = ("t", "k", "iteration", "iter", "krok", "iteracja", "шаг", "итерация")


def procedure(spec: DescentSpec) -> Plain:
    return OPTIMISERS[spec.method](spec)


def form(spec: DescentSpec) -> Form:
    optimiser = procedure(spec)
    axis = Axis("step", spec.step_count, Text("Step"), aliases=_STEP_WORDS, first=spec.first_index)
    steps = Block(("step", axis), title=Text("Steps"), givens=optimiser.gradients)
    start = [Block(("start",), title=Text("Starting point"))] * spec.function_values
    instruction = Text("In each row, write the point as it is after that step.")
    outline = Form([*start, steps], steps, [instruction], has_steps=spec.step_count > 1)
    return with_cells(outline, optimiser)


def _starts_elsewhere(spec: DescentSpec, column: Callable[[KeyPath, Any], Any], rounds: int) -> Any:
    """Variants are drawn from the whole range, since few points lie near the example's start."""
    return sum(column(("start", i), x) != float(x) for i, x in enumerate(spec.start)) > 0


MODEL = Model(
    name="gradient_descent",
    title=Text("Gradient descent and optimisers"),
    spec=DescentSpec,
    skills=SKILLS,
    form=form,
    procedure=procedure,
    statement=statement,
    wrong_rules=wrong_rules,
    variation=Variation(signed=("start", "gradients"), sieve=_starts_elsewhere),
    area=Area.REGRESSION,
    common_names=(
        *("momentum", "Nesterov", "AdaGrad", "RMSProp", "Adam"),
        *("optimiser", "optimizer", "gradient ascent", "steepest descent"),
    ),
)
