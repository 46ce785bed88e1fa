"""A plug-in that writes its own form, statement and skills, and changes a dataclass field."""

from dataclasses import dataclass

from grader.engine.events import Cell, Kind
from grader.engine.expressions import Given, Symbol
from grader.engine.forms import Axis, Block, Form
from grader.engine.prose import Statement, Table, Text
from grader.models.fields import Exact, Probability, Vector
from grader.models.model import Model, Skill, WrongRule
from grader.models.spec import Spec


class SmoothingSpec(Spec):
    series: Vector
    start: Exact
    alpha: Probability
    """The weight α of each new value."""


X, ALPHA = Symbol("x"), Symbol("α")
MEAN = Cell("m", Kind("mean", Text("smoothed value"), skill="means"), Symbol("m"))


def form(spec):
    steps = Axis("t", len(spec.series), Symbol("t"))
    rows = Block(
        ("step", steps), [MEAN], Text("Smoothing"), [[Given(x, X, "x")] for x in spec.series]
    )
    return Form([rows], scored=rows)


@dataclass(frozen=True)
class Smoothing:
    spec: SmoothingSpec
    alpha: Given

    def run(self, tape):
        m = Given(self.spec.start, MEAN.symbol)
        for t, x in enumerate(self.spec.series, 1):
            tape.at("step", t)
            m = tape.record(MEAN, m + self.alpha * (Given(x, X, "x") - m), replaces=m)


def statement(spec):
    return Statement(
        task=[Text("Smooth the series, starting from {start}.", start=spec.start)],
        givens=[Table(Text("Series"), [X], [[x] for x in spec.series])],
        conventions=[Text("Each new value has the weight {alpha}.", alpha=spec.alpha)],
    )


def wrong_rules(spec):
    swapped = Text("the old and the new value exchanged their weights")
    return [
        WrongRule("weights_exchanged", "update", swapped, {"alpha": Given(1 - spec.alpha, ALPHA)})
    ]


MODEL = Model(
    name="smoothing",
    title=Text("Exponential smoothing"),
    spec=SmoothingSpec,
    skills=[Skill("means", Text("Smoothed values"), share=100, core=True)],
    form=form,
    procedure=lambda spec: Smoothing(spec, Given(spec.alpha, ALPHA)),
    statement=statement,
    wrong_rules=wrong_rules,
)
