"""The method of potential functions, after Tou and Gonzalez: g(x) ← g(x) + r·K(x, xₜ)."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

from grader.engine.expressions import EXP, Call
from grader.engine.forms import Block, Form
from grader.engine.numbers import ZERO, Number
from grader.engine.prose import Text
from grader.models.model import Area, Model, WrongRule
from grader.models.parts import points
from grader.models.parts.distances import wrong_metrics
from grader.models.parts.neuron.form import AS_MANY_EPOCHS
from grader.models.parts.neuron.wrong_rules import oldest_weights
from grader.models.parts.rounds import epoch_axis
from grader.models.potential_functions.charges import ALPHA, Charges
from grader.models.potential_functions.series import Series
from grader.models.potential_functions.spec import PotentialSpec
from grader.models.potential_functions.statement import instructions, statement
from grader.models.potential_functions.training import (
    CORRECTION,
    SKILLS,
    STOP,
    TOTAL,
    Training,
    evidently,
)
from grader.models.variation import Variation


def procedure(spec: PotentialSpec) -> Training[Any]:
    return Series(spec) if spec.is_a_series else Charges(spec)


def form(spec: PotentialSpec) -> Form:
    own, cases = procedure(spec), []
    if givens := points.givens_of(spec.classify, "classify"):
        place = ("classify", points.counter(spec, len(givens)))
        cases.append(
            Block(place, [*own.case_cells, TOTAL, own.answer], points.CLASSIFICATION, givens)
        )
    if not spec.training:
        return Form(cases, cases[0], list(instructions(spec)))
    epoch = epoch_axis(spec.epochs or spec.max_epochs, open=not spec.epochs)
    rows = points.counter(spec, len(spec.samples))
    steps = Block((epoch, rows), [TOTAL, CORRECTION, *own.step_cells], givens=own.samples)
    blocks = [
        own.first_block(),
        steps,
        *[Block((epoch,), [STOP])] * epoch.open,
        Block(("final",), own.final_cells(), points.RESULT),
        *cases,
    ]
    return Form(blocks, steps, [*instructions(spec), *[AS_MANY_EPOCHS] * epoch.open])


def wrong_rules(spec: PotentialSpec) -> Iterator[WrongRule]:
    if spec.is_a_series:
        yield WrongRule(
            "factors_left_out",
            "potential",
            Text("the factors of the Hermite polynomials in x were left out of the potentials"),
            {"factor_from_x": lambda self, factor: 1 if factor > 0 else -1},
        )
    else:
        yield from wrong_metrics(spec.distance)
    if spec.potential == "exponential":
        no_minus = Text("the exponent's minus sign was left out")
        rising = {"falling": lambda self, scaled: Call(EXP, scaled)}
        yield WrongRule("exponent_sign", "potential", no_minus, rising)
    if spec.alpha != 1:
        left_out = Text("the factor {alpha} was left out of the potentials", alpha=ALPHA)
        yield WrongRule("alpha_left_out", "potential", left_out, {"alpha": None})
    if spec.training:
        yield from _wrong_training()


def _wrong_training() -> Iterator[WrongRule]:
    yield WrongRule(
        "always_corrected",
        "correction",
        Text("every sample brought a correction, even one that was classified rightly"),
        {"correction": lambda self, total, t: evidently(self.signs[t])},
    )
    stale = Text("the total potential from the start of the epoch was used instead of the newest")
    yield WrongRule("stale_potential", "total", stale, {"potential_in_use": oldest_weights})


def _is_about_as_compact(example: PotentialSpec, variant: PotentialSpec) -> bool:
    """Between distant points the potential all but vanishes."""
    return variant.is_a_series or _squared_width(variant) <= 2 * _squared_width(example)


def _squared_width(spec: PotentialSpec) -> Number:
    pairs = combinations([*(sample.x for sample in spec.samples), *(spec.classify or ())], 2)
    return max(sum(((a - b) ** 2 for a, b in zip(*pair, strict=True)), ZERO) for pair in pairs)


_POINTS = ("samples.*.x", "classify")

MODEL = Model(
    name="potential_functions",
    title=Text("The method of potential functions"),
    spec=PotentialSpec,
    skills=SKILLS,
    form=form,
    procedure=procedure,
    statement=statement,
    wrong_rules=wrong_rules,
    variation=Variation(measured=_POINTS, axes=_POINTS, is_sensible=_is_about_as_compact),
    area=Area.CLASSIFIERS,
    common_names=("kernel perceptron", "Hermite polynomials"),
)
