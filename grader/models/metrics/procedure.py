"""From a confusion matrix to each class's counts and measures, and then to their averages."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeAlias

from grader.engine.events import Line
from grader.engine.expressions import (
    SQRT,
    Call,
    Expr,
    Extreme,
    Given,
    Symbol,
    constant,
    dot,
    product,
    total,
)
from grader.engine.freedom import OneOf
from grader.engine.numbers import Number
from grader.engine.tape import Tape
from grader.models.metrics.measures import (
    BETA,
    CHANCE,
    COST,
    COUNTS,
    ENTRY,
    OF_A_CLASS,
    OF_THE_WHOLE,
    SHARES,
    SUPPORT,
    TOTAL,
    cell_for,
)
from grader.models.metrics.picture import confusion_board
from grader.models.metrics.spec import MetricsSpec
from grader.models.parts.arrays import Rows, flat, matrix_cells, mean_of, record_each
from grader.models.parts.nested import transposed

# By name, the counts of one class and those of its measures that have been written down.
Known: TypeAlias = Mapping[str, Expr]

_1, _2 = constant(1), constant(2)
_AS_A_MATRIX = (("tp", "fn"), ("fp", "tn"))
_COMPLEMENTS = {"fpr": "specificity", "fnr": "recall"}
# Summed over the classes FP equals FN, and so each of these micro averages is the accuracy.
_EQUAL_MICRO_AVERAGES = ("precision", "recall", "f1", "f_beta")


class Metrics:
    def __init__(self, spec: MetricsSpec) -> None:
        self.spec = spec
        self.size = len(spec.names)
        self.total: Expr = Given(sum(flat(spec.confusions)), TOTAL)
        self.beta = Given(spec.beta, BETA)
        self.of_a_class = [name for name in spec.wanted if name in OF_A_CLASS]
        self.averages = spec.wanted_averages if self.of_a_class else []
        self.positive = spec.positive_index
        self.is_binary = self.size == 2 and self.positive is not None
        self.writes_matrix = bool(spec.actual) and not self.is_binary

    def run(self, tape: Tape) -> None:
        matrix = self.confusions(tape)
        classes = [self.counts(matrix, k) for k in range(self.size)]
        if self.positive is None:
            for k in tape.rows(range(self.size)):
                classes[k] = self.measure_class(tape, classes[k])
        else:
            classes[self.positive] = self.measure_class(tape, classes[self.positive])
        tape.at()
        whole = self.measure_whole(tape, classes, total(flat(matrix)))
        if self.spec.costs:
            tape.record(COST, self.cost(matrix, classes))
        for average in self.averages:
            self.average(tape, average, classes, whole.get("accuracy"))
        tape.draw(confusion_board, self.spec)

    def confusions(self, tape: Tape) -> Rows:
        """The matrix, with a row for each actual class. From labels it is first counted."""
        if self.spec.has_counts:
            given = {n: Given(getattr(self.spec, n) or 0, COUNTS[n].symbol) for n in COUNTS}
            return self.oriented([[given[name] for name in row] for row in _AS_A_MATRIX])
        counted = _tally if self.spec.actual else Given
        rows = self.oriented([list(map(counted, row)) for row in self.spec.confusions])
        if not self.writes_matrix:
            return rows
        is_turned = self.spec.matrix_rows == "predicted"
        cells = matrix_cells("m", ENTRY, Symbol("n"), self.size, self.size)
        pairs = zip(cells, transposed(rows) if is_turned else rows, strict=True)
        written = [record_each(tape, *pair) for pair in pairs]
        return transposed(written) if is_turned else written

    def oriented(self, matrix: Rows) -> Rows:
        return matrix

    def counts(self, matrix: Rows, k: int) -> Known:
        others = [i for i in range(self.size) if i != k]
        return {
            "tp": matrix[k][k],
            "fp": total(matrix[i][k] for i in others),
            "fn": total(matrix[k][j] for j in others),
            "tn": self.true_negatives(matrix, others),
        }

    def true_negatives(self, matrix: Rows, others: Sequence[int]) -> Expr:
        return total(matrix[i][j] for i in others for j in others)

    def measure_class(self, tape: Tape, counts: Known) -> Known:
        known = dict(counts)
        if not self.spec.has_counts:
            asked = not (self.is_binary and self.spec.matrix)  # they are then its four entries
            for name in ("tp", "fp", "fn"):
                known[name] = tape.record(cell_for(name, asked=asked), counts[name])
            rest = self.total - known["tp"] - known["fp"] - known["fn"]
            known["tn"] = tape.record(cell_for("tn", asked=asked), counts["tn"], also=rest)
        if "weighted" in self.averages:
            known["support"] = tape.record(SUPPORT, known["tp"] + known["fn"])
        return self.record_measures(tape, known)

    def record_measures(self, tape: Tape, counts: Known) -> Known:
        known = dict(counts)
        for name in self.of_a_class:
            also = OneOf((self.measure(name, counts), *_complement(name, known)))
            known[name] = tape.record(cell_for(name), self.measure(name, known), also=also)
        return known

    def measure(self, name: str, known: Known) -> Expr:
        """Of one class. It is worked out from the measures that are known, or from the counts."""
        if name in known:
            return known[name]
        if name in SHARES:
            return self.share(name, known)
        squared = self.beta**2 if name == "f_beta" else None
        if {"precision", "recall"} <= known.keys() and _in_the_key(known["recall"]):
            return self.f_score(known["precision"], known["recall"], squared)
        hits = (_1 + squared if squared is not None else _2) * known["tp"]
        return ratio(hits, hits + product(squared, known["fn"]) + known["fp"])

    def share(self, name: str, known: Known) -> Expr:
        counts = [known[each] for each in SHARES[name]]
        return ratio(counts[0], total(counts))

    def f_score(self, precision: Expr, recall: Expr, beta_squared: Expr | None) -> Expr:
        factor = _2 if beta_squared is None else _1 + beta_squared
        return ratio(factor * precision * recall, product(beta_squared, precision) + recall)

    def measure_whole(self, tape: Tape, classes: Sequence[Known], entries: Expr) -> Known:
        """The number of samples may be taken from the givens, or from the student's own counts."""
        own = classes[self.positive or 0]
        samples, otherwise = self.total, entries
        if self.is_binary:
            classes = [own, of_the_other_class(own)]
            samples, otherwise = total(own[name] for name in COUNTS), self.total
        known: dict[str, Expr] = {}
        for name in filter(OF_THE_WHOLE.__contains__, self.spec.wanted):
            if name == "kappa":
                known["chance"] = tape.record(CHANCE, self.chance(classes, samples))
            usual = self.overall(name, classes, samples, known)
            others = [self.overall(name, classes, otherwise, {})]
            if name == "error_rate":
                errors = total(each["fp"] for each in classes)
                others += [errors / samples, errors / otherwise]
            known[name] = tape.record(cell_for(name), usual, also=OneOf(tuple(others)))
        return known

    def cost(self, matrix: Rows, classes: Sequence[Known]) -> Expr:
        """Of two classes the entries are the student's own counts."""
        if self.is_binary:
            own = classes[self.positive or 0]
            first = of_the_other_class(own) if self.positive else own
            matrix = [[first[name] for name in row] for row in _AS_A_MATRIX]
        pairs = zip(flat(self.spec.costs_by_actual_class), flat(matrix), strict=True)
        return total(Given(cost) * count for cost, count in pairs if cost)

    def overall(self, name: str, classes: Sequence[Known], samples: Expr, known: Known) -> Expr:
        accuracy = known.get("accuracy", total(each["tp"] for each in classes) / samples)
        match name:
            case "accuracy":
                return accuracy
            case "error_rate":
                return _1 - accuracy
            case "balanced_accuracy":
                return mean_of([self.measure("recall", each) for each in classes])
            case "kappa":
                chance = known.get("chance", self.chance(classes, samples))
                return ratio(accuracy - chance, _1 - chance)
        tp, fp, fn, tn = (classes[0][each] for each in COUNTS)
        return ratio(tp * tn - fp * fn, Call(SQRT, (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)))

    def chance(self, classes: Sequence[Known], samples: Expr) -> Expr:
        return total((c["tp"] + c["fp"]) * (c["tp"] + c["fn"]) for c in classes) / samples**2

    def average(
        self, tape: Tape, average: str, classes: Sequence[Known], accuracy: Expr | None
    ) -> None:
        pooled: dict[str, Expr] = {}
        for name in COUNTS if average == "micro" else ():
            pooled[name] = tape.record(cell_for(name, average), total(c[name] for c in classes))
        known, as_accuracy = dict(pooled), [] if accuracy is None else [accuracy]
        for name in self.of_a_class:
            others = list(_complement(name, known))
            if average == "macro":
                usual = self.macro(name, classes, known)
            elif average == "micro":
                usual = self.micro(name, classes, known)
                others.append(self.measure(name, pooled))
                if name in _EQUAL_MICRO_AVERAGES:
                    others += as_accuracy + [known[n] for n in _EQUAL_MICRO_AVERAGES if n in known]
            else:
                usual = self.weighted(name, classes)
                others += as_accuracy * (name == "recall")
            also = OneOf(tuple(others)) if others else None
            known[name] = tape.record(cell_for(name, average), usual, also=also)

    def macro(self, name: str, classes: Sequence[Known], known: Known) -> Expr:
        if name in SHARES or self.spec.macro_f1 == "mean":
            return mean_of([each[name] for each in classes])
        precision, recall = (
            known.get(own, mean_of([self.measure(own, each) for each in classes]))
            for own in ("precision", "recall")
        )
        return self.f_score(precision, recall, self.beta**2 if name == "f_beta" else None)

    def micro(self, name: str, classes: Sequence[Known], pooled: Known) -> Expr:
        return self.measure(name, pooled)

    def weighted(self, name: str, classes: Sequence[Known]) -> Expr:
        return dot((c["support"] for c in classes), (c[name] for c in classes)) / self.total


def _complement(name: str, known: Known) -> Iterator[Expr]:
    """FPR as 1 − specificity, or FNR as 1 − recall."""
    if (other := _COMPLEMENTS.get(name, "")) in known:
        yield _1 - known[other]


def ratio(part: Expr, whole: Expr) -> Expr:
    """0/0 counts as 0. The formula still follows a student whose own counts are not 0."""
    return part / (whole if _in_the_key(whole) else Extreme((whole, _1), greatest=True))


def _in_the_key(expr: Expr) -> Number:
    """No branch comes before any value, so the spec alone decides it."""
    lines = (node for node in expr.nodes() if type(node) is Line)
    value: Number = expr.evaluate({line.index: _in_the_key(line.expr) for line in lines})
    return value


def _tally(count: Number) -> Expr:
    return total([_1] * int(count))


def of_the_other_class(known: Known) -> Known:
    counts = {"tp": known["tn"], "fp": known["fn"], "fn": known["fp"], "tn": known["tp"]}
    return counts | ({"recall": known["specificity"]} if "specificity" in known else {})
