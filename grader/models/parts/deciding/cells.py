"""The values of a Bayes decision, and their symbols."""

from dataclasses import replace

from grader.engine.events import Array, Cell, Kind, Sort
from grader.engine.expressions import Symbol
from grader.engine.prose import Text
from grader.models.model import Skill
from grader.models.parts.deciding.spec import DecidingSpec
from grader.models.parts.points import CLASS_ALIASES, X

SCORES = Skill("scores", Text("Joint scores"), 30, core=True)
POSTERIORS = Skill("posteriors", Text("Posteriors"), 25, core=True)
RISKS = Skill("risks", Text("Risks"), 25, core=True)
DECISIONS = Skill("decisions", Text("Decisions"), 15)

K = Symbol("k")
LOSS = Symbol("L", key="loss")
THETA = Symbol("θ", key="threshold")
JOINT = Kind("joint", Text("joint score"), SCORES.name, least=0)
EVIDENCE = Cell(
    "evidence", Kind("evidence", Text("evidence"), POSTERIORS.name, least=0), Symbol("p", of=(X,))
)
THRESHOLD = Cell(
    "threshold",
    Kind("ratio_threshold", Text("threshold of the likelihood ratio"), RISKS.name),
    THETA,
    ("θ", "theta", "próg", "порог"),
)
_POSTERIOR = Kind("posterior", Text("posterior"), POSTERIORS.name, least=0, most=1)
_RISK = Kind("risk", Text("risk"), RISKS.name)
_DECISION = Kind("decision", Text("decision"), DECISIONS.name, Sort.DECISION)


def prior_of(name: Symbol | str) -> Symbol:
    return Symbol("P", of=(name,))


def likelihood_of(name: Symbol | str) -> Symbol:
    return Symbol("p", of=(X, "|", name))


def joint_of(name: Symbol | str) -> Symbol:
    return Symbol("p", of=(X, ",", name))


def posterior_of(name: Symbol | str) -> Symbol:
    return Symbol("P", of=(name, "|", X))


def risk_of(number: int | str) -> Symbol:
    return Symbol("r", str(number), key="risk")


def class_cells(name: str, kind: Kind, symbols: list[Symbol]) -> list[Cell]:
    """One for each class. They may be written as a list, but a form shows them one by one."""
    array = Array(name, symbols[0], len(symbols), bracketed=False)
    return [Cell(f"{name}{k}", kind, symbol, array=array) for k, symbol in enumerate(symbols, 1)]


class DecisionCells:
    """All that follows the joint scores."""

    def __init__(self, spec: DecidingSpec) -> None:
        posteriors = class_cells("posterior", _POSTERIOR, list(map(posterior_of, spec.names)))
        risks = class_cells("risk", _RISK, [risk_of(j + 1) for j in range(len(spec.decisions))])
        named = zip(posteriors, spec.names, strict=True)
        posteriors = [replace(cell, aliases=(f"P({name}|*)",)) for cell, name in named]
        self.posteriors = posteriors if spec.normalise else []
        self.risks = risks if spec.loss else []
        self.decision = Cell("class", _DECISION, None, CLASS_ALIASES, tuple(spec.decisions))
        self.all = [*[EVIDENCE] * spec.normalise, *self.posteriors, *self.risks, self.decision]
