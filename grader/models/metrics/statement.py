"""What a student is told: the givens in the author's layout, and the formula of each measure."""

from collections.abc import Iterator, Sequence

from grader.engine.expressions import Expr, Given, Symbol, total
from grader.engine.prose import Capitalised, Formula, Statement, Table, Text
from grader.models.metrics.measures import (
    AVERAGES,
    BETA,
    CHANCE,
    COST,
    COUNTS,
    MEASURES,
    OF_A_CLASS,
    SUPPORT,
    TOTAL,
)
from grader.models.metrics.procedure import Known, Metrics, of_the_other_class
from grader.models.metrics.spec import MetricsSpec

LABELS_IN_A_TABLE = 12


def statement(spec: MetricsSpec) -> Statement:
    metrics = Metrics(spec)
    conventions = [
        *_conventions(metrics),
        *map(Text.examined, (*_formulas(metrics), *_averages(metrics))),
    ]
    givens = list(_givens(spec))
    if spec.costs:
        givens.append(_by_classes(spec, Text("Cost of one sample"), spec.costs))
    return Statement(list(_task(metrics)), givens, conventions)


def _task(metrics: Metrics) -> Iterator[Text]:
    spec = metrics.spec
    if metrics.writes_matrix:
        yield Text("Build the confusion matrix.").asking("matrix", *COUNTS)
    names = [
        Text("{name} ({value})", name=MEASURES[name].caption, value=MEASURES[name].symbol).asking(
            name, *(f"{average}_{name}" for average in AVERAGES)
        )
        for name in spec.wanted
    ]
    yield Text("Find these measures of the classifier: {measures}.", measures=names)
    if spec.costs:
        yield Text("Find the total cost {cost} of all its decisions.", cost=COST.symbol).asking(
            COST.name
        )
    if metrics.positive is None:
        yield Text("Take each class in turn as the positive one, against all the others.").needed()
    elif spec.positive or not spec.has_counts:
        name = spec.positive or spec.names[metrics.positive]
        yield Text("The positive class is “{name}”.", name=name).needed()
    if metrics.averages:
        averages = [
            AVERAGES[average].asking(*(f"{average}_{name}" for name in spec.wanted))
            for average in metrics.averages
        ]
        yield Text("Then find: {averages}.", averages=averages)


def _by_classes(spec: MetricsSpec, title: Text, matrix: Sequence[Sequence[object]]) -> Table:
    corner = Text("Actual ↓, predicted →")
    if spec.matrix_rows == "predicted":
        corner = Text("Predicted ↓, actual →")
    rows = [[name, *row] for name, row in zip(spec.names, matrix, strict=True)]
    return Table(title, [corner, *spec.names], rows)


def _givens(spec: MetricsSpec) -> Iterator[Table]:
    if spec.matrix:
        yield _by_classes(spec, Text("Confusion matrix"), spec.matrix)
    elif spec.actual and spec.predicted:
        numbers = range(spec.first_index, spec.first_index + len(spec.actual))
        for start in range(0, len(numbers), LABELS_IN_A_TABLE):
            part = slice(start, start + LABELS_IN_A_TABLE)
            actual = [Text("Actual class"), *spec.actual[part]]
            predicted = [Text("Predicted class"), *spec.predicted[part]]
            yield Table(Text("Samples"), [Text("Sample"), *numbers[part]], [actual, predicted])
    else:
        counts = {each.symbol: getattr(spec, name) for name, each in COUNTS.items()}
        given = {symbol: count for symbol, count in counts.items() if count is not None}
        yield Table(Text("Given values"), list(given), [list(given.values())])


def _conventions(metrics: Metrics) -> Iterator[Text]:
    """Those without which there would be several right answers."""
    spec = metrics.spec
    if metrics.writes_matrix and spec.matrix_rows == "actual":
        yield Text(
            "The matrix has a row for each actual class, in this order: {names}.", names=spec.names
        )
    elif metrics.writes_matrix:
        yield Text(
            "The matrix has a row for each predicted class, in this order: {names}.",
            names=spec.names,
        )
    if "f_beta" in spec.wanted:
        yield Text("Take {value}.", value=Formula(BETA, "=", spec.beta))
    if "macro" in metrics.averages and {"f1", "f_beta"} & {*spec.wanted}:
        yield (
            Text("The macro F score is the mean of the classes' F scores.")
            if spec.macro_f1 == "mean"
            else Text("The macro F score comes from the macro precision and the macro recall.")
        )
    diagonal = [row[k] for k, row in enumerate(spec.confusions)]
    if not all(diagonal[:1] if spec.has_counts and spec.tn is None else diagonal):
        yield Text("A measure that comes to 0/0 counts as 0.")


def _formulas(metrics: Metrics) -> Iterator[Text]:
    known = {name: _letter(each.symbol) for name, each in COUNTS.items()}
    for name in metrics.spec.wanted:
        caption, symbol = Capitalised(MEASURES[name].caption), MEASURES[name].symbol
        if name in OF_A_CLASS:
            formula: object = Formula(symbol, "=", metrics.measure(name, known))
        else:
            formula = _of_the_whole(metrics, name, known)
        yield Text("{name}: {value}.", name=caption, value=formula)
        known[name] = _letter(symbol)


def _of_the_whole(metrics: Metrics, name: str, known: Known) -> object:
    if name == "balanced_accuracy":
        return Text("the mean of the classes' recalls")
    classes, samples = [known] * metrics.size, _letter(TOTAL)
    if metrics.is_binary:
        classes, samples = [known, of_the_other_class(known)], total(known[c] for c in COUNTS)
    formula = metrics.overall(name, classes, samples, {**known, "chance": _letter(CHANCE.symbol)})
    chance = Formula(CHANCE.symbol, "=", metrics.chance(classes, samples))
    return [Formula(MEASURES[name].symbol, "=", formula), *[chance] * (name == "kappa")]


def _averages(metrics: Metrics) -> Iterator[Text]:
    if not metrics.is_binary:
        yield Text("{total} is the number of all samples.", total=TOTAL)
    meanings = {
        "macro": Text("A macro average is the plain mean over the classes."),
        "micro": Text("A micro average comes from the counts, each summed over the classes."),
        "weighted": Text(
            "A weighted average counts each class by {support}, the number of its actual samples.",
            support=SUPPORT.symbol,
        ),
    }
    yield from (meanings[average] for average in metrics.averages)


def _letter(symbol: Symbol | None) -> Expr:
    """Its value is not 0, so that the formulas take their usual form."""
    return Given(2, symbol)
