"""The cells of naive Bayes, and its form."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from grader.engine.events import Cell, Kind
from grader.engine.expressions import Symbol
from grader.engine.forms import Axis, Block, Form
from grader.engine.prose import Text
from grader.models.model import Skill
from grader.models.naive_bayes.spec import NaiveBayesSpec
from grader.models.parts.deciding import cells as deciding
from grader.models.parts.deciding.cells import K
from grader.models.parts.points import class_axis

SKILLS = (
    Skill("statistics", Text("Statistics of the classes"), 15, core=True),
    Skill("likelihoods", Text("Likelihoods"), 40, core=True),
    deciding.SCORES._replace(share=20),
    deciding.POSTERIORS._replace(share=15),
    deciding.RISKS._replace(share=15),
    deciding.DECISIONS._replace(share=10),
)

_PRIOR = Kind("prior", Text("prior"), "statistics", least=0, most=1)
MEAN, VARIANCE = Symbol("m", key="m"), Symbol("σ", superscript="2", key="sigma")
_MEAN = Kind("mean", Text("mean"), "statistics")
_VARIANCE = Kind("variance", Text("variance"), "statistics", least=0)
_LIKELIHOOD = Kind("likelihood", Text("likelihood"), "likelihoods", least=0)


class Cells:
    def __init__(self, spec: NaiveBayesSpec) -> None:
        features = list(enumerate(spec.features))
        self.moments = {
            j: (
                Cell(f"m{j + 1}", _MEAN, MEAN._replace(of=(name,))),
                Cell(f"variance{j + 1}", _VARIANCE, VARIANCE._replace(of=(name,))),
            )
            for j, name in features
            if not spec.is_categorical(j)
        }

        def likelihood(j: int) -> Callable[[Any], Symbol]:
            told = [_evidence(spec, j, case[j]) for case in spec.classify]
            return lambda place: Symbol("p", of=(told[place[0] - 1], "|", spec.names[place[1] - 1]))

        def of_class(cell: Cell, symbol: Callable[[str], Symbol]) -> Cell:
            return replace(cell, symbol_at=lambda place: symbol(spec.names[place[1] - 1]))

        symbols = [Symbol("p", of=(name, "|", K)) for _, name in features]
        cells = deciding.class_cells("p", _LIKELIHOOD, symbols)
        self.likelihoods = [replace(cell, symbol_at=likelihood(j)) for j, cell in enumerate(cells)]
        self.prior = of_class(Cell("prior", _PRIOR, deciding.prior_of(K)), deciding.prior_of)
        self.joint = of_class(
            Cell("joint", deciding.JOINT, deciding.joint_of(K)), deciding.joint_of
        )


def _evidence(spec: NaiveBayesSpec, j: int, value: str) -> str:
    """A value such as "yes" or "2" does not tell its feature."""
    if not spec.is_categorical(j):
        return spec.columns[j]
    is_shared = any(value in row[:j] or value in row[j + 1 :] for row in spec.rows)
    return f"{spec.columns[j]}={value}" if is_shared or len(value) < 2 else value


def form(spec: NaiveBayesSpec) -> Form:
    cells, classes = Cells(spec), class_axis(spec.names)
    moments = [cell for pair in cells.moments.values() for cell in pair]
    own = [cells.prior] * (spec.priors is None) + moments
    case = Axis("case", len(spec.classify), Text("Case"), Text("Case {number}"))
    factors = Block((case, classes), [*cells.likelihoods, cells.joint])
    blocks = [
        Block(("class", classes), own, Text("Statistics of the classes")),
        factors,
        Block((case,), deciding.DecisionCells(spec).all),
    ]
    return Form(blocks, factors, has_steps=False)
