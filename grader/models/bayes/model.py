"""Joint scores p(x|k)·P(k), and a decision from them or from the likelihood ratio."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from grader.engine.events import Cell, Kind, Line
from grader.engine.expressions import Given, Symbol, letter
from grader.engine.forms import ASIDE, Block, Form
from grader.engine.pictures import Bar, Bars
from grader.engine.prose import Formula, Statement, Table, Text, Valuer
from grader.engine.ranking import Best
from grader.engine.tape import Tape
from grader.models.bayes.spec import BayesSpec
from grader.models.model import WrongRule
from grader.models.parts import points
from grader.models.parts.arrays import Quantities, record_each
from grader.models.parts.choosing import tie_convention
from grader.models.parts.deciding import cells, rules
from grader.models.parts.deciding.cells import THRESHOLD
from grader.models.parts.deciding.procedure import (
    MOST_CHARTS,
    Decider,
    decider_fields,
    given_priors,
)

SKILLS = (cells.SCORES, cells.POSTERIORS, cells.RISKS, cells.DECISIONS)
RATIO = Cell(
    "ratio",
    Kind("ratio", Text("likelihood ratio"), cells.SCORES.name, least=0),
    Symbol("Λ", key="ratio"),
    ("Λ",),
)
_PRODUCTS = ("P(*|{0})P({0})", "P(*|{0})*P({0})", "P({0})P(*|{0})", "P({0})*P(*|{0})")


@dataclass(frozen=True, kw_only=True)
class Bayes(Decider):
    spec: BayesSpec
    joint_cells: Sequence[Cell]

    priors: Quantities
    inverts_ratio: bool = False

    def run(self, tape: Tape) -> None:
        spec = self.spec
        tape.at("rule")
        threshold = (
            tape.record(THRESHOLD, self.threshold(self.priors)) if spec.rule == "ratio" else None
        )
        for t in range(spec.observations):
            tape.at("classify", t + 1)
            likelihoods = _likelihoods(spec, t)
            joints = record_each(tape, self.joint_cells, map(self.joint, likelihoods, self.priors))
            if threshold is None:
                self.decide(tape, joints, t, ("classes",))
                continue
            above, below = reversed(likelihoods) if self.inverts_ratio else likelihoods
            ratio = tape.record(RATIO, above / below)
            if t < MOST_CHARTS:
                tape.draw(_compared, ratio, threshold, t + spec.first_index)
            sides = zip(spec.names, (ratio, threshold), strict=True)
            tape.record(
                self.deciding.decision, Best(sides, spec.ties, greatest=not self.takes_worst)
            )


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
    choosing, is_ratio = cells.DecisionCells(spec), spec.rule == "ratio"
    row = _joint_cells(spec) + ([RATIO, choosing.decision] if is_ratio else choosing.all)
    givens = [_likelihoods(spec, t) for t in range(spec.observations)]
    decisions = Block(
        ("classify", points.counter(spec, len(givens))), row, Text("Decisions"), givens
    )
    rule = Block(("rule",), [THRESHOLD] * is_ratio, Text("The decision rule"))
    meanings = {"P(*)": ("evidence",)}
    meanings |= {f"P({given}{name})": (ASIDE,) for name in spec.names for given in ("", "*|")}
    return Form([rule, decisions], decisions, meanings=meanings, has_steps=False)


def procedure(spec: BayesSpec) -> Bayes:
    priors = given_priors(spec.names, spec.priors)
    return Bayes(**decider_fields(spec), joint_cells=_joint_cells(spec), priors=priors)


def statement(spec: BayesSpec) -> Statement:
    rows = zip(*(own.likelihood for own in spec.classes), strict=True)
    header = list(map(cells.likelihood_of, spec.names))
    givens = [
        Table(Text("Priors"), list(map(cells.prior_of, spec.names)), [spec.priors]),
        points.numbered_table(spec, Text("Likelihoods"), header, rows),
        *rules.loss_tables(spec),
    ]
    task = Text("Make the Bayes decision for each observation.")
    return Statement([task], givens, list(_conventions(spec)))


def _conventions(spec: BayesSpec) -> Iterator[Text]:
    if spec.rule == "scores":
        yield from [rules.joint_convention(), *rules.decision_conventions(spec)]
        return
    decider = procedure(spec)
    threshold = Formula(letter(THRESHOLD.symbol), "=", decider.threshold(decider.priors))
    yield from [rules.threshold_convention(spec, threshold), tie_convention(spec.ties)]


def wrong_rules(spec: BayesSpec) -> list[WrongRule]:
    found = [rules.PRIOR_LEFT_OUT, rules.WORST_CHOSEN, *rules.wrong_decisions(spec)]
    if len(spec.classes) == 2:
        swapped = Text("each class was given the other's prior")
        priors = given_priors(spec.names, spec.priors)[::-1]
        found.append(WrongRule("priors_exchanged", "score", swapped, {"priors": priors}))
    if spec.rule == "ratio":
        inverted = Text("the likelihood ratio was taken upside down")
        found.append(WrongRule("ratio_inverted", "ratio", inverted, {"inverts_ratio": True}))
    return found
