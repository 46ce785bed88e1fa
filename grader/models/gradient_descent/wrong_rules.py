"""The ways in which students get an optimiser's step wrong."""

from collections.abc import Iterator
from typing import get_args

from grader.engine.expressions import Expr
from grader.engine.prose import Text
from grader.models.gradient_descent import cells
from grader.models.gradient_descent.optimisers import Plain
from grader.models.gradient_descent.spec import DescentSpec, Velocity
from grader.models.model import WrongRule
from grader.models.parts.arrays import Quantities


def wrong_rules(spec: DescentSpec) -> Iterator[WrongRule]:
    backwards = Text("the steps went in the opposite direction")
    yield WrongRule("update_sign", "update", backwards, {"maximises": not spec.maximise})
    if set(spec.learning_rate) != {1}:
        left_out = Text("the learning rate {rate} was left out of the correction", rate=cells.RATE)
        yield WrongRule("rate_left_out", "update", left_out, {"scaled": lambda _, rate, g: g})
    if spec.function:
        yield from _wrong_gradients(spec)
    if spec.method != "plain":
        forgotten = Text("what the earlier steps had accumulated was left out")
        yield WrongRule("memory_reset", "memory", forgotten, {"kept": lambda _, old, new: new})
    if spec.method in ("momentum", "nesterov"):
        yield from _wrong_velocities(spec)
    if spec.method in ("adagrad", "rmsprop", "adam"):
        yield from _wrong_adaptations(spec)


def _wrong_gradients(spec: DescentSpec) -> Iterator[WrongRule]:
    stale = Text("the gradient at the starting point was used in every step")
    changes = {"gradient": lambda self, point: Plain.gradient(self, self.start)}
    yield WrongRule("stale_gradient", "gradient", stale, changes)
    if spec.method == "plain" and len(spec.start) > 1 and len(spec.learning_rate) == 1:
        one_by_one = Text("a coordinate's new value was used in the next partial derivative")
        yield WrongRule("one_at_a_time", "gradient", one_by_one, {"gradient": _one_at_a_time})


def _one_at_a_time(plain: Plain, point: Quantities) -> Quantities:
    at, found = list(point), list[Expr]()
    for i, x in enumerate(point):
        found.append(Plain.gradient(plain, at)[i])
        at[i] = plain.moved(x, plain.scaled(plain.rates[0], found[-1]))
    return found


def _wrong_velocities(spec: DescentSpec) -> Iterator[WrongRule]:
    description = Text("the velocity follows another formula than this exercise's")
    for other in get_args(Velocity):
        if other != spec.velocity:
            yield WrongRule("other_velocity", "velocity", description, {"velocity_rule": other})
    if spec.method == "nesterov":
        description = Text("the gradient was taken at the point itself, without looking ahead")
        yield WrongRule(
            "no_look_ahead", "gradient", description, {"ahead": lambda _, rate, x, v: x}
        )


def _wrong_adaptations(spec: DescentSpec) -> Iterator[WrongRule]:
    no_root = Text("the square root was left out of the divisor")
    yield WrongRule("root_left_out", "divisor", no_root, {"root": lambda self, value: value})
    if spec.method == "adam" and spec.bias_correction:
        left_out = Text("the moments were not corrected for their bias")
        changes = {"corrected": lambda self, moment, beta, t: moment}
        yield WrongRule("correction_left_out", "correction", left_out, changes)
        stuck = Text("the exponent of the bias correction stayed at 1")
        changes = {"corrected": lambda self, moment, beta, t: moment / (1 - beta)}
        yield WrongRule("exponent_stuck", "correction", stuck, changes)
