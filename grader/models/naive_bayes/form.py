"""The cells of naive Bayes, and its form."""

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

PRIOR = Cell("prior", Kind("prior", Text("prior"), "statistics"), deciding.prior_of(K))
JOINT = Cell("joint", deciding.JOINT, deciding.joint_of(K))
MEAN, VARIANCE = Symbol("m"), Symbol("σ", superscript="2")
_MEAN = Kind("mean", Text("mean"), "statistics")
_VARIANCE = Kind("variance", Text("variance"), "statistics")
_LIKELIHOOD = Kind("likelihood", Text("likelihood"), "likelihoods")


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
        symbols = [Symbol("p", of=(name, "|", K)) for _, name in features]
        self.likelihoods = deciding.class_cells("p", _LIKELIHOOD, symbols)


def form(spec: NaiveBayesSpec) -> Form:
    cells, classes = Cells(spec), class_axis(spec.names)
    moments = [cell for pair in cells.moments.values() for cell in pair]
    own = [PRIOR] * (spec.priors is None) + moments
    case = Axis("case", len(spec.classify), Text("Case"), Text("Case {number}"))
    factors = Block((case, classes), [*cells.likelihoods, JOINT])
    blocks = [
        Block(("class", classes), own, Text("Statistics of the classes")),
        factors,
        Block((case,), deciding.DecisionCells(spec).all),
    ]
    return Form(blocks, factors, has_steps=False)
