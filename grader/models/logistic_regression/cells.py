"""The values of a logistic regression, and their symbols."""

from grader.engine.events import Cell, Kind, Sort
from grader.engine.expressions import Symbol
from grader.engine.prose import Text
from grader.models.model import Skill
from grader.models.parts.boundaries import BOUNDARIES
from grader.models.parts.regression import descent, linear

SKILLS = (
    Skill("sums", Text("Weighted sums"), 20, core=True),
    *descent.SKILLS,
    Skill("decisions", Text("Decisions"), 10),
    BOUNDARIES,
)

Z = Cell(
    "z",
    Kind("net_input", Text("weighted sum"), "sums"),
    Symbol("z", key="z"),
    ("s", "net", "logit", "score", "log odds"),
)
P = Cell(
    "p",
    Kind("probability", Text("probability"), "outputs", least=0, most=1),
    Symbol("p", key="p"),
    ("h", "h(*)", "σ", "σ(*)", "sigmoid", "sigmoid(*)", "probability"),
)
ODDS = Cell("odds", Kind("odds", Text("odds"), "outputs", least=0), Symbol("odds", key="odds"))
SAMPLE_LOSS = Cell(
    "sample_loss",
    Kind("sample_loss", Text("term of one sample"), "losses"),
    Symbol("L", "t", key="loss"),
)
LIKELIHOOD = Cell("loss", Kind("loss", Text("log-likelihood"), "losses"), descent.LOSS.symbol)
CLASS = Kind("decision", Text("class"), "decisions", Sort.DECISION)

LETTERS = descent.LETTERS | linear.letters_for([Z.symbol, P.symbol, ODDS.symbol, linear.Y_HAT])
