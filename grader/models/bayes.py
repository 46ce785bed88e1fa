"""The Bayes decision from given likelihoods: by the joint scores p(x|k)·P(k), or by their ratio."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Annotated, ClassVar, Literal

from grader.engine.events import Cell, Kind, Line
from grader.engine.expressions import Expr, Given, Symbol
from grader.engine.forms import ASIDE, Block, Form
from grader.engine.pictures import Bar, Bars
from grader.engine.prose import Statement, Table, Text, Valuer
from grader.engine.tape import Tape
from grader.models.derivation import with_cells
from grader.models.fields import Point, Salvaged, intact, listing, requiring, sound
from grader.models.model import Area, Model, WrongRule
from grader.models.parts import points
from grader.models.parts.arrays import record_each
from grader.models.parts.choosing import tie_convention
from grader.models.parts.deciding import cells, rules
from grader.models.parts.deciding.procedure import MOST_CHARTS, Decider, given_priors
from grader.models.parts.deciding.spec import DecidingSpec, ListedClass, ListedClassesSpec
from grader.models.spec import Flaw
from grader.models.variation import Variation

SKILLS = (cells.SCORES, cells.POSTERIORS, cells.RISKS, cells.DECISIONS)
RATIO = Cell(
    "ratio",
    Kind("ratio", Text("likelihood ratio"), cells.SCORES.name, least=0),
    Symbol("Λ", key="ratio"),
    ("Λ",),
)
_PRODUCTS = ("P(*|{0})P({0})", "P(*|{0})*P({0})", "P({0})P(*|{0})", "P({0})*P(*|{0})")


class BayesClass(ListedClass):
    likelihood: Annotated[
        Point,
        listing(1, points.MAX_SAMPLES, "likelihoods"),
        requiring(lambda row: all(p >= 0 for p in row if sound(p)), "write 0 or a number above it"),
    ]
    """p(x|k), which may be a density above 1. A list gives several observations, and each is
    decided on its own."""


class BayesSpec(ListedClassesSpec):
    usual_letters: ClassVar[Mapping[str, str]] = {
        **DecidingSpec.usual_letters,
        "ratio": "Λ",
        "threshold": "θ",
    }

    classes: Annotated[
        list[Annotated[BayesClass, Salvaged]], listing(2, points.MAX_CLASSES, "classes")
    ]
    """The classes. Each is `{name, prior, likelihood}`."""
    rule: Literal["scores", "ratio"] = "scores"
    """How the decision is reached. `scores` compares the scores or the risks. `ratio` is for two
    classes: the first is chosen when p(x|k₁)/p(x|k₂) exceeds P(k₂)(L₂₁ − L₂₂) / (P(k₁)(L₁₂ −
    L₁₁))."""

    @property
    def observations(self) -> int:
        return len(self.classes[0].likelihood)

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        if not intact(self.classes):
            return
        yield from self.name_and_prior_flaws()
        for k, own in enumerate(self.classes):
            if len(own.likelihood) != self.observations:
                remedy = (
                    f"give {self.observations}, as the first class has: one for each observation"
                )
                yield Flaw(("classes", k, "likelihood"), remedy)
        shapes = list(self.loss_flaws(len(self.classes)))
        yield from shapes
        if self.rule == "ratio" and not shapes and intact(self.loss, self.loss_rows):
            if not self.has_ratio_form:
                yield Flaw(("rule",), "a ratio takes two decisions, each dearer when it is wrong")
            elif not all(self.classes[1].likelihood):
                yield Flaw(
                    ("classes", 1, "likelihood"), "the ratio divides by it; write one above 0"
                )


class Bayes(Decider):
    spec: BayesSpec

    def __init__(self, spec: BayesSpec) -> None:
        super().__init__(spec)
        self.priors = given_priors(spec.names, spec.priors)
        self.likelihoods = [_likelihoods(spec, t) for t in range(spec.observations)]
        self.joint_cells = _joint_cells(spec)

    def run(self, tape: Tape) -> None:
        spec, threshold = self.spec, None
        if spec.rule == "ratio":
            tape.at("rule")
            threshold = tape.record(cells.THRESHOLD, self.threshold(self.priors))
        for t, likelihoods in enumerate(tape.rows(self.likelihoods, "classify")):
            joints = record_each(tape, self.joint_cells, map(self.joint, likelihoods, self.priors))
            if threshold is None:
                self.decide(tape, joints, t, ("classes",))
                continue
            ratio = tape.record(RATIO, self.ratio(*likelihoods))
            if t < MOST_CHARTS:
                tape.draw(_compared, ratio, threshold, t + spec.first_index)
            sides = zip(spec.names, (ratio, threshold), strict=True)
            tape.record(self.deciding.decision, self.greatest(sides))

    def ratio(self, first: Expr, second: Expr) -> Expr:
        return first / second


def _compared(value: Valuer, ratio: Line, threshold: Line, t: int) -> Bars:
    bars = [Bar(line.symbol, value(line), line is ratio) for line in (ratio, threshold)]
    return Bars(Text("The ratio and its threshold for observation {number}", number=t), bars)


def _likelihoods(spec: BayesSpec, t: int) -> list[Given]:
    return [
        Given(
            own.likelihood[t],
            cells.likelihood_of(own.name),
            f"p{k + 1}",
            ("classes", k, "likelihood", t),
        )
        for k, own in enumerate(spec.classes)
    ]


def _joint_cells(spec: BayesSpec) -> list[Cell]:
    """The ratio does without them, so there they are not asked."""
    kind = replace(cells.JOINT, asked=spec.rule != "ratio")
    joints = cells.class_cells("joint", kind, list(map(cells.joint_of, spec.names)))
    return [
        replace(cell, aliases=tuple(each.format(name) for each in _PRODUCTS))
        for cell, name in zip(joints, spec.names, strict=True)
    ]


def form(spec: BayesSpec) -> Form:
    bayes, place = Bayes(spec), ("classify", points.counter(spec, spec.observations))
    decisions = Block(place, title=Text("Decisions"), givens=bayes.likelihoods)
    rule = Block(("rule",), title=Text("The decision rule"))
    meanings = {"P(*)": ("evidence",)}
    meanings |= {f"P({given}{name})": (ASIDE,) for name in spec.names for given in ("", "*|")}
    return with_cells(Form([rule, decisions], decisions, meanings=meanings, has_steps=False), bayes)


def statement(spec: BayesSpec) -> Statement:
    rows = zip(*(own.likelihood for own in spec.classes), strict=True)
    header = list(map(cells.likelihood_of, spec.names))
    givens = [
        Table(Text("Priors"), list(map(cells.prior_of, spec.names)), [spec.priors]),
        points.numbered_table(spec, Text("Likelihoods"), header, rows),
        *rules.loss_tables(spec),
    ]
    task = Text("Make the Bayes decision for each observation.")
    return Statement([task], givens, _conventions(Bayes(spec)))


def _conventions(bayes: Bayes) -> list[Text]:
    if bayes.spec.rule == "scores":
        return [rules.joint_convention(bayes), *rules.decision_conventions(bayes)]
    return [rules.threshold_convention(bayes, bayes.priors), tie_convention(bayes.ties)]


def wrong_rules(spec: BayesSpec) -> Iterator[WrongRule]:
    yield from [rules.prior_left_out(), rules.WORST_CHOSEN, *rules.wrong_decisions(spec)]
    if len(spec.classes) == 2:
        swapped = Text("each class was given the other's prior")
        priors = given_priors(spec.names, spec.priors)[::-1]
        yield WrongRule("priors_exchanged", "score", swapped, {"priors": priors})
    if spec.rule == "ratio":
        inverted = Text("the likelihood ratio was taken upside down")
        yield WrongRule("ratio_inverted", "ratio", inverted, {"ratio": lambda self, a, b: b / a})


MODEL = Model(
    name="bayes",
    title=Text("The Bayes decision"),
    area=Area.CLASSIFIERS,
    common_names=(
        "Bayes' theorem",
        "Bayes' rule",
        "posterior probability",
        "total probability",
        "minimum risk",
        "likelihood ratio",
        "MAP decision",
    ),
    spec=BayesSpec,
    skills=SKILLS,
    form=form,
    procedure=Bayes,
    statement=statement,
    wrong_rules=wrong_rules,
    variation=Variation(positive=("classes.*.likelihood", "loss")),
)
