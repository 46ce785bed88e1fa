"""What a student is told about a tree."""

from collections.abc import Iterator

from grader.engine.expressions import SQRT, Call, Expr, Symbol, letter
from grader.engine.prose import Capitalised, Formula, Notation, Statement, Subscripted, Table, Text
from grader.models.cart import cells
from grader.models.cart.spec import Candidate, CartSpec
from grader.models.parts import usual_names
from grader.models.parts.choosing import tie_convention
from grader.models.parts.points import numbered_table
from grader.models.parts.trees import cases
from grader.models.parts.trees.entropy import BRANCH_SHARE, P, entropy_convention, ratio_convention
from grader.models.parts.trees.growing import (
    GAIN_RATIO,
    G,
    criterion_in_words,
    depth_convention,
    tree_task,
)

_SPLITS = {
    "binary": Text("A categorical feature is split into two sets of values."),
    "one_against_rest": Text("A categorical feature is split into one value and the rest."),
    "multiway": Text("A categorical feature is split with a branch for each value."),
}
_CUTS = {
    "midpoints": Text("Try each threshold midway between two neighbouring values in the node."),
    "class_changes": Text(
        "Try each threshold midway between two neighbouring values in the node, unless all the "
        "examples with these two values have the same target."
    ),
    "values": Text("Try each value in the node as a threshold, unless it leaves a branch empty."),
}


def statement(spec: CartSpec) -> Statement:
    task = [
        Text("Choose the best split.").asking("feature", "values")
        if spec.counts
        else tree_task(spec, spec.columns[-1])
    ]
    if spec.training_error:
        task.append(
            Text("Find the share of the examples that the tree classifies wrongly.").asking("error")
        )
    return Statement(
        [*task, *cases.case_task(spec)],
        [_examples(spec), *cases.case_table(spec)],
        [*_rating(spec), *_splitting(spec), *_growing(spec), *cases.case_conventions(spec)],
    )


def _examples(spec: CartSpec) -> Table:
    if spec.counts:
        counted = [
            [feature, value, *(tally.get(name, 0) for name in spec.classes)]
            for feature, by_value in spec.counts.items()
            for value, tally in by_value.items()
        ]
        header = [Text("Feature"), Text("Value"), *spec.classes]
        return Table(Text("Examples of each class"), header, counted)
    rows = [spec.read(row) for row in spec.rows]
    if spec.frequencies is None:
        return numbered_table(spec, Text("Examples"), spec.columns, rows)
    rows = [[*row, frequency] for row, frequency in zip(rows, spec.frequencies, strict=True)]
    return numbered_table(spec, Text("Examples"), [*spec.columns, Text("How many")], rows)


def _rating(spec: CartSpec) -> Iterator[Text]:
    symbol = cells.Cells(spec).symbol
    yield criterion_in_words(
        Text("gain ratio") if spec.has_ratio else spec.measure.caption
    ).for_closed_book()
    yield _impurity(spec, symbol)
    term = letter(symbol.numbered("v"))
    term = term if spec.criterion_name == "squared_error" else BRANCH_SHARE * term
    remainder = Formula(cells.R, "=", "∑", term)
    yield Text("Impurity of a split: {formula}, over its branches.", formula=remainder)
    if not spec.has_gain:
        yield Text("Take the split with the least {merit}.", merit=cells.R).examined()
    else:
        yield Text("Gain: {formula}.", formula=Formula(G, "=", letter(symbol) - letter(cells.R)))
        yield from [ratio_convention()] * spec.has_ratio
        merit = GAIN_RATIO if spec.has_ratio else G
        yield Text("Take the split with the greatest {merit}.", merit=merit).examined()
    if spec.average_gain:
        yield Text(
            "A feature competes only if its best gain is at least {average}, the average of these "
            "gains over the features that can split the node.",
            average=cells.MEAN_GAIN.symbol,
        )
    yield tie_convention(spec.ties)


def _impurity(spec: CartSpec, symbol: Symbol) -> Text:
    name = spec.criterion_name
    if name in ("entropy", "gain_ratio"):
        return entropy_convention(symbol)
    caption = Capitalised(spec.measure.caption)
    if spec.classes:
        term = Notation("∑", P**2, is_product=True)
        if name == "misclassification":
            term = Notation(Subscripted("max", [Symbol("k")]), Symbol("p", "k"), is_product=True)
        return Text(
            "{name}: {formula}, over the shares of the classes.",
            name=caption,
            formula=Formula(symbol, "=", 1 - term),
        )
    spread: Expr = Notation("∑", (letter(cases.Y) - letter(cells.M)) ** 2, is_product=True)
    if name != "squared_error":
        spread /= letter(Symbol("n"))
    if name == "standard_deviation":
        spread = Call(SQRT, spread)
    return Text(
        "{name}: {formula}, where {mean} is the mean of the targets {y} in the node or branch.",
        name=caption,
        formula=Formula(symbol, "=", spread),
        mean=cells.M,
        y=cases.Y,
    ).examined(*[usual_names.divisor(0)] * (name != "squared_error"))


def _splitting(spec: CartSpec) -> Iterator[Text]:
    features = list(enumerate(spec.features))
    if any(spec.is_categorical(j) and len(spec.values[j]) > 2 for j, _ in features):
        yield _SPLITS[spec.splitting]
    if numeric := [name for j, name in features if not spec.is_categorical(j)]:
        if spec.at_threshold == "first":
            yield Text(
                "Split {features} at a threshold. The first branch has the values up to and "
                "including it.",
                features=numeric,
            )
        else:
            yield Text(
                "Split {features} at a threshold. The first branch has the values below it.",
                features=numeric,
            )
    for name, thresholds in spec.thresholds.items():
        yield Text("For {name}, try only the thresholds {values}.", name=name, values=thresholds)
    if any(Candidate() in own for own in spec.candidates):
        yield _CUTS[spec.cuts]


def _growing(spec: CartSpec) -> Iterator[Text]:
    if spec.most_nodes == 1:
        return
    yield Text(
        "Split each node whose examples differ in their target, while some split tells them apart. "
        "Take the nodes level by level, and the branches of a split in order."
    )
    if spec.min_examples > 2:
        yield Text("The fewest examples in a node that is split: {count}.", count=spec.min_examples)
    yield from depth_convention(spec)
