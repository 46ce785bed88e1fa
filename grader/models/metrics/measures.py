"""The measures of a classifier, and the four counts that they come from."""

from collections.abc import Mapping
from functools import cache
from typing import Literal, NamedTuple, TypeAlias

from grader.engine.events import Cell, Kind
from grader.engine.expressions import Symbol
from grader.engine.prose import Text

MeasureName: TypeAlias = Literal[
    "accuracy",
    "error_rate",
    "precision",
    "recall",
    "specificity",
    "npv",
    "fpr",
    "fnr",
    "jaccard",
    "f1",
    "f_beta",
    "balanced_accuracy",
    "mcc",
    "kappa",
]
Average: TypeAlias = Literal["macro", "micro", "weighted"]


class Quantity(NamedTuple):
    """`spellings` are its other names, with commas between them."""

    caption: Text
    symbol: Symbol
    spellings: str = ""
    least: int = 0


def _symbol(letter: str, key: str) -> Symbol:
    return Symbol(letter, key=key)


COUNTS: Mapping[str, Quantity] = {
    "tp": Quantity(Text("true positives"), _symbol("TP", "tp")),
    "fp": Quantity(Text("false positives"), _symbol("FP", "fp")),
    "fn": Quantity(Text("false negatives"), _symbol("FN", "fn")),
    "tn": Quantity(Text("true negatives"), _symbol("TN", "tn")),
}
OF_A_CLASS: Mapping[str, Quantity] = {
    "precision": Quantity(Text("precision"), _symbol("P", "precision"), "Prec,PPV,precyzja"),
    "recall": Quantity(
        Text("recall"), _symbol("R", "recall"), "Rec,TPR,sensitivity,czułość,полнота"
    ),
    "specificity": Quantity(
        Text("specificity"), _symbol("TNR", "specificity"), "Spec,swoistość,специфичность"
    ),
    "npv": Quantity(Text("negative predictive value"), _symbol("NPV", "npv")),
    "fpr": Quantity(Text("false positive rate"), _symbol("FPR", "fpr"), "fall-out"),
    "fnr": Quantity(Text("false negative rate"), _symbol("FNR", "fnr"), "miss rate"),
    "jaccard": Quantity(Text("Jaccard index"), _symbol("J", "jaccard"), "IoU"),
    "f1": Quantity(Text("F1 score"), _symbol("F1", "f1"), "F1 score,F1-score,F-measure"),
    "f_beta": Quantity(Text("F-beta score"), _symbol("Fβ", "f_beta")),
}
OF_THE_WHOLE: Mapping[str, Quantity] = {
    "accuracy": Quantity(Text("accuracy"), _symbol("Acc", "accuracy"), "dokładność"),
    "error_rate": Quantity(Text("error rate"), _symbol("Err", "error_rate"), "error,błąd"),
    "balanced_accuracy": Quantity(Text("balanced accuracy"), _symbol("BA", "balanced_accuracy")),
    "mcc": Quantity(Text("Matthews correlation coefficient"), _symbol("MCC", "mcc"), least=-1),
    "kappa": Quantity(Text("Cohen's kappa"), _symbol("κ", "kappa"), least=-1),
}
MEASURES: Mapping[str, Quantity] = {**OF_A_CLASS, **OF_THE_WHOLE}

# Each of these measures is its first count, as a share of all its counts.
SHARES: Mapping[str, tuple[str, ...]] = {
    "precision": ("tp", "fp"),
    "recall": ("tp", "fn"),
    "specificity": ("tn", "fp"),
    "npv": ("tn", "fn"),
    "fpr": ("fp", "tn"),
    "fnr": ("fn", "tp"),
    "jaccard": ("tp", "fp", "fn"),
}
WITHOUT_TRUE_NEGATIVES = ("precision", "recall", "fnr", "jaccard", "f1", "f_beta")
AVERAGES: Mapping[str, Text] = {
    "macro": Text("macro average"),
    "micro": Text("micro average"),
    "weighted": Text("weighted average"),
}

BETA, TOTAL = _symbol("β", "beta"), _symbol("N", "total")
ENTRY = Kind("entry", Text("entry of the confusion matrix"), "counts", least=0)
SUPPORT = Cell(
    "support", Kind("support", Text("samples of the class"), "counts", least=0), Symbol("n"), ("n",)
)
COST = Cell("cost", Kind("cost", Text("total cost"), "measures"), _symbol("C", "cost"), ("koszt",))
CHANCE = Cell(
    "chance",
    Kind("chance", Text("agreement by chance"), "measures", least=0, most=1),
    Symbol("p", "e"),
    ("pe",),
)


@cache
def cell_for(name: str, average: str = "", *, asked: bool = True) -> Cell:
    """That of a count or a measure; or of its average, which for a count is its sum."""
    caption, symbol, spellings, least = COUNTS.get(name) or MEASURES[name]
    skill = "averages" if average else "counts" if name in COUNTS else "measures"
    aliases = [caption.message, symbol.letter, *spellings.split(",")]
    aliases = list(filter(None, aliases))
    most = None if name in COUNTS else 1
    kind = Kind(name, caption, skill, asked=asked, least=least, most=most)
    if average:
        name = f"{average}_{name}"
        symbol = symbol._replace(subscript=average)
        aliases = [
            *(f"{average}{joint}{each}" for each in aliases for joint in " -"),
            *(f"{each} {average}" for each in aliases),
        ]
    return Cell(name, kind, symbol, tuple(aliases))
