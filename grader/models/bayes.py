"""The Bayes decision from given likelihoods: by the joint scores p(x|k)·P(k), or by their ratio."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Annotated, ClassVar, Literal

from grader.engine.events import Cell, Kind, Line
from grader.engine.expressions import Expr, Given, Symbol, letter, total
from grader.engine.forms import ASIDE, Block, Form
from grader.engine.pictures import Bar, Bars, Edge, Graph, Node
from grader.engine.prose import Formula, Shown, Statement, Table, Text, Valuer
from grader.engine.tape import Tape
from grader.errors import Message
from grader.models.derivation import with_cells
from grader.models.fields import Point, Salvaged, intact, listing, requiring, sound
from grader.models.model import Area, Model, WrongRule
from grader.models.parts import points
from grader.models.parts.arrays import Quantities, record_each
from grader.models.parts.choosing import tie_convention
from grader.models.parts.deciding import cells, rules
from grader.models.parts.deciding.procedure import (
    MOST_CHARTS,
    Decider,
    given_priors,
    require_evidence,
)
from grader.models.parts.deciding.spec import (
    CutoffSpec,
    DecidingSpec,
    ListedClass,
    ListedClassesSpec,
)
from grader.models.spec import Flaw
from grader.models.variation import Variation

MOST_BRANCHES = 8

SKILLS = (cells.SCORES, cells.POSTERIORS, cells.RISKS, cells.DECISIONS)
RATIO = Cell(
    "ratio",
    Kind("ratio", Text("likelihood ratio"), cells.SCORES.name, least=0),
    Symbol("Λ", key="ratio"),
    ("Λ",),
)
_KEYS_OF_A_DECISION = {"loss", "loss_rows", "normalise", "rule", "threshold", "reject_below"}
_TASKS = {
    "decision": Text("Make the Bayes decision for each observation.").asking("class"),
    "posteriors": Text("Find the posterior of each class by Bayes' theorem.").asking("posterior"),
    "total_probability": Text("Find the total probability of each observation.").asking("evidence"),
}
_PRODUCTS = ("P(*|{0})P({0})", "P(*|{0})*P({0})", "P({0})P(*|{0})", "P({0})*P(*|{0})")


class BayesClass(ListedClass):
    likelihood: Annotated[
        Point,
        listing(1, points.MAX_SAMPLES, Message("likelihoods")),
        requiring(
            lambda row: all(p >= 0 for p in row if sound(p)),
            Message("write 0 or a number above it"),
        ),
    ]
    """p(x|k), which may be a density above 1. A list gives several observations, and each is
    decided on its own."""


class BayesSpec(ListedClassesSpec, CutoffSpec):
    usual_letters: ClassVar[Mapping[str, str]] = {
        **DecidingSpec.usual_letters,
        "ratio": "Λ",
        "threshold": "θ",
    }

    classes: Annotated[
        list[Annotated[BayesClass, Salvaged]], listing(2, points.MAX_CLASSES, Message("classes"))
    ]
    """The classes. Each is `{name, prior, likelihood}`."""
    rule: Literal["scores", "ratio"] = "scores"
    """How the decision is reached. `scores` compares the scores or the risks. `ratio` is for two
    classes: the first is chosen when p(x|k₁)/p(x|k₂) exceeds P(k₂)(L₂₁ − L₂₂) / (P(k₁)(L₁₂ −
    L₁₁))."""
    find: Literal["decision", "posteriors", "total_probability"] = "decision"
    """Where the work ends. It goes on to the `decision`, or stops at the `posteriors`, or at the
    `total_probability` p(x)."""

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
                remedy = Message(
                    "give {observations}, as the first class has: one for each observation",
                    observations=self.observations,
                )
                yield Flaw(("classes", k, "likelihood"), remedy)
        yield from self.cutoff_flaws()
        yield from self._unused_key_flaws()
        shapes = list(self.loss_flaws(len(self.classes)))
        yield from shapes
        if self.rule == "ratio" and not shapes and intact(self.loss, self.loss_rows):
            if not self.has_ratio_form:
                yield Flaw(
                    ("rule",), Message("a ratio takes two decisions, each dearer when it is wrong")
                )
            elif not all(self.classes[1].likelihood):
                yield Flaw(
                    ("classes", 1, "likelihood"),
                    Message("the ratio divides by it; write one above 0"),
                )

    def _unused_key_flaws(self) -> Iterator[Flaw]:
        if sound(self.find) and self.find != "decision":
            for key in sorted(self.model_fields_set & _KEYS_OF_A_DECISION):
                yield Flaw(
                    (key,),
                    Message(
                        "with find: {find} nothing is decided; remove one of them", find=self.find
                    ),
                )
        elif self.rule == "ratio" and (self.threshold or self.reject_below):
            yield Flaw(
                ("rule",), Message("a threshold is compared with a posterior; remove rule: ratio")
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
            if threshold is not None:
                self.decide_by_ratio(tape, likelihoods, threshold, t)
            elif spec.find != "decision":
                self.find_probabilities(tape, joints)
                tape.draw(_tree, self, joints, t)
            else:
                self.decide(tape, joints, t, ("classes",))

    def find_probabilities(self, tape: Tape, joints: Quantities) -> None:
        if self.spec.find == "total_probability":
            tape.record(cells.EVIDENCE, total(joints))
        else:
            require_evidence(tape, joints, ("classes",))
            self.posteriors(tape, joints)

    def decide_by_ratio(self, tape: Tape, likelihoods: Quantities, threshold: Line, t: int) -> None:
        ratio = tape.record(RATIO, self.ratio(*likelihoods))
        if t < MOST_CHARTS:
            tape.draw(_compared, ratio, threshold, t + self.spec.first_index)
        sides = zip(self.spec.names, (ratio, threshold), strict=True)
        tape.record(self.deciding.decision, self.greatest(sides))

    def ratio(self, first: Expr, second: Expr) -> Expr:
        return first / second


def _tree(value: Valuer, bayes: Bayes, joints: Quantities, t: int) -> Graph | None:
    """A branch for each class, whose probabilities multiply to its joint score."""
    names = bayes.spec.names
    if t >= MOST_CHARTS or len(names) > MOST_BRANCHES:
        return None
    nodes, edges = [Node((len(names) - 1) / 2, 0, "Ω", "box")], []
    for k, name in enumerate(names):
        nodes += [Node(k, 1, name, "box"), Node(k, 2, points.X, "leaf", Shown(value(joints[k])))]
        edges += [
            Edge(0, 2 * k + 1, Shown(value(bayes.priors[k]))),
            Edge(2 * k + 1, 2 * k + 2, Shown(value(bayes.likelihoods[t][k]))),
        ]
    number = t + bayes.spec.first_index
    return Graph(Text("The probability tree for observation {number}", number=number), nodes, edges)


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
    title = Text("Decisions") if spec.find == "decision" else Text("Probabilities")
    decisions = Block(place, title=title, givens=bayes.likelihoods)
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
    return Statement([_TASKS[spec.find]], givens, _conventions(Bayes(spec)))


def _conventions(bayes: Bayes) -> list[Text]:
    if bayes.spec.find == "total_probability":
        formula = Formula(cells.EVIDENCE.symbol, "=", "∑", letter(cells.joint_of(cells.K)))
        summed = Text("The total probability, or evidence, is {formula}.", formula=formula)
        return [rules.joint_convention(bayes), summed]
    if bayes.spec.find == "posteriors":
        return [rules.joint_convention(bayes), rules.posterior_convention(bayes)]
    if bayes.spec.rule == "scores":
        return [rules.joint_convention(bayes), *rules.decision_conventions(bayes)]
    return [rules.threshold_convention(bayes, bayes.priors), tie_convention(bayes.ties)]


def wrong_rules(spec: BayesSpec) -> Iterator[WrongRule]:
    yield rules.prior_left_out()
    if spec.find == "decision":
        yield rules.WORST_CHOSEN
    if spec.find != "total_probability":
        yield from rules.wrong_decisions(spec, has_posteriors=spec.rule != "ratio")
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
