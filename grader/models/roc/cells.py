"""The values that a student writes for an ROC or a precision-recall curve."""

from dataclasses import replace

from grader.engine.events import Cell, Kind, Sort
from grader.engine.expressions import Symbol
from grader.engine.prose import Text
from grader.models.model import Skill

SKILLS = (
    Skill("counts", Text("Counts at each threshold"), 30),
    Skill("rates", Text("Points of the curve"), 40, core=True),
    Skill("areas", Text("Area under the curve"), 30),
    Skill("choice", Text("Best threshold"), 15),
)

THETA = Symbol("θ", key="threshold")
POSITIVES = Symbol("N", "+", "n")
NEGATIVES = Symbol("N", "−", "n")


def _count(name: str, caption: Text) -> Cell:
    return Cell(name, Kind(name, caption, "counts", least=0), Symbol(name.upper(), key=name))


def _share(name: str, caption: Text, skill: str, *aliases: str) -> Cell:
    kind = Kind(name, caption, skill, routine=True, least=0, most=1)
    return Cell(name, kind, Symbol(name.upper(), key=name), aliases)


TP = _count("tp", Text("true positives"))
FP = _count("fp", Text("false positives"))
FN = _count("fn", Text("false negatives"))
TN = _count("tn", Text("true negatives"))
_RECALL = ("recall", "sensitivity", "czułość", "полнота", "чувствительность")
TPR = _share("tpr", Text("true positive rate (recall)"), "rates", *_RECALL)
FPR = _share("fpr", Text("false positive rate"), "rates", "fall-out")
PPV = _share("ppv", Text("precision"), "rates", "precision", "precyzja", "точность")
AUC = _share("auc", Text("area under the ROC curve"), "areas", "roc auc", "auc-roc", "auroc")
AP = _share("ap", Text("area under the precision-recall curve"), "areas", "pr auc", "auc-pr")
MERIT = Cell(
    "merit",
    Kind("merit", Text("merit of the threshold"), "choice", routine=True),
    Symbol("Q", key="merit"),
)
BEST = Cell(
    "best",
    Kind("best", Text("best threshold"), "choice", Sort.DECISION),
    Symbol("θ", "best", "threshold"),
)
PAIRS = Cell(
    "pairs",
    Kind("pairs", Text("rightly ordered pairs"), "areas", least=0),
    Symbol("U", key="pairs"),
)
_STRIP = Kind("strip", Text("area of a strip"), "areas", asked=False, routine=True)
STRIP = Cell("strip", _STRIP, Symbol("S", key="strip"))
PR_STRIP = replace(STRIP, name="pr_strip", symbol=Symbol("S", key="strip", mark="′"))
