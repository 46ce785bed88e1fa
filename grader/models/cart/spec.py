"""The keys of CART, and the splits that they call for."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import combinations
from typing import Annotated, ClassVar, Literal, NamedTuple

from pydantic import Field

from grader.engine.numbers import ONE, Number
from grader.errors import Message, quoted, suggestion
from grader.models.cart.counts import Count, classes_in, count_flaws, examples_with
from grader.models.cart.criteria import CRITERIA, Criterion, CriterionName
from grader.models.fields import Name, Point, intact, listing, read_number, whole
from grader.models.parts.dataset import MAX_COLUMNS, NameRows
from grader.models.parts.points import MAX_SAMPLES
from grader.models.parts.trees.branches import Branch, Example
from grader.models.parts.trees.spec import NOTHING_TO_SPLIT, TreeSpec
from grader.models.spec import Flaw, Spec

MOST_VALUES_IN_SUBSETS = 6
MOST_CANDIDATES = 200
MOST_NUMBERED_CLASSES = 3


class Candidate(NamedTuple):
    """A row of a node's table: a categorical feature's `sides`, or a given `threshold`.

    With neither, it is for a threshold that the student finds.
    """

    sides: Sequence[tuple[str, ...]] = ()
    threshold: Number | None = None


class CartSpec(TreeSpec):
    usual_letters: ClassVar[Mapping[str, str]] = {
        "t": "t",
        "impurity": "Gini",
        "remainder": "R",
        "gain": "G",
        "split_info": "I",
        "ratio": "GR",
        "threshold": "θ",
        "mean": "m",
        "y": "y",
        "error": "ε",
    }

    columns: Annotated[list[Name], listing(2, MAX_COLUMNS, Message("columns, the target last"))] = (
        Field(default_factory=list)
    )
    """The names of the columns. The last one is the class, or the number to predict."""
    rows: NameRows = Field(default_factory=list)
    """The examples, each with a value for every column."""
    frequencies: list[Count] | None = None
    """How many examples each row stands for. By default it is one."""
    counts: (
        Annotated[
            dict[Name, dict[Name, dict[Name, Count]]],
            listing(1, MAX_COLUMNS - 1, Message("features")),
        ]
        | None
    ) = None
    """Class counts in place of `columns` and `rows`, for the root alone. They go by feature, value
    and class, as in `{Wind: {weak: {yes: 6, no: 2}, strong: {yes: 3, no: 3}}}`."""
    criterion: CriterionName | None = None
    """What rates a split. The default is `gini`, or `squared_error` if the last column has more
    than three different numbers."""
    compare: Literal["impurity", "gain"] | None = None
    """Whether the least weighted impurity wins, or the greatest gain, which is then asked for too.
    The default depends on the criterion."""
    splits: Literal["binary", "one_against_rest", "multiway"] | None = None
    """How a categorical feature splits. That is into any two sets of values, into one value and the
    rest, or with a branch for each value. The default depends on the criterion."""
    numeric: list[Name] | None = None
    """The features that are split at a threshold. By default they are those with numbers only,
    unless these are just 0 and 1."""
    cuts: Literal["midpoints", "class_changes", "values"] = "midpoints"
    """Which thresholds are tried. They are all midpoints between neighbouring values, only those
    where the target changes, or the values themselves."""
    thresholds: dict[Name, Point] = Field(default_factory=dict)
    """For some features, the only thresholds to try, as in `{Age: [30, 40]}`."""
    at_threshold: Literal["first", "second"] = "first"
    """The branch of a value that equals the threshold. With `first` the test is x ≤ θ, and with
    `second` it is x < θ."""
    average_gain: bool = False
    """Whether only the features with at least the average gain compete by `gain_ratio`."""
    depth: Annotated[int, whole(1, MAX_COLUMNS)] | None = None
    """How many levels to split. 1 asks for the root alone. By default a classification tree is
    split to the end, and a regression tree once."""
    min_examples: Annotated[int, whole(2, MAX_SAMPLES)] = 2
    """The fewest examples with which a node is still split."""
    training_error: bool = False
    """Whether to ask for the share of the examples that the finished tree gets wrong."""

    @cached_property
    def criterion_name(self) -> str:
        if self.criterion or self.counts:
            return self.criterion or "gini"
        is_measured = len(self.names) > MOST_NUMBERED_CLASSES and _are_numbers(self.names)
        return "squared_error" if is_measured else "gini"

    @property
    def measure(self) -> Criterion:
        return CRITERIA[self.criterion_name]

    @property
    def has_ratio(self) -> bool:
        return self.criterion == "gain_ratio"

    @property
    def has_gain(self) -> bool:
        return (self.compare or self.measure.compare) == "gain"

    @property
    def splitting(self) -> str:
        return self.splits or self.measure.splits

    @property
    def features(self) -> Sequence[str]:
        return list(self.counts) if self.counts else self.columns[:-1]

    @cached_property
    def values(self) -> list[list[str]]:
        if self.counts:
            return [*map(list, self.counts.values()), classes_in(self.counts)]
        return super().values

    @property
    def classes(self) -> Sequence[str]:
        return () if self.measure.is_regression else self.names

    @cached_property
    def numeric_columns(self) -> frozenset[int]:
        """The last one is among them in regression."""
        named = {*(self.numeric or ()), *self.thresholds}
        found = {
            j
            for j, (name, values) in enumerate(zip(self.features, self.values, strict=False))
            if name in named
            or (self.numeric is None and _are_numbers(values) and not {*values} <= {"0", "1"})
        }
        found |= {len(self.features)} if self.measure.is_regression else set()
        return frozenset(() if self.counts else found)

    def is_categorical(self, column: int) -> bool:
        return column not in self.numeric_columns

    @cached_property
    def examples(self) -> Sequence[Example]:
        if self.counts:
            return list(examples_with(self.counts))
        frequencies = self.frequencies or [ONE] * len(self.rows)
        rows = zip(map(self.read, self.rows), frequencies, strict=True)
        return [Example(row[:-1], row[-1], int(frequency)) for row, frequency in rows if frequency]

    @property
    def levels(self) -> int:
        is_root_alone = self.counts or self.measure.is_regression
        return self.depth or (1 if is_root_alone else MAX_COLUMNS)

    @cached_property
    def most_branches(self) -> int:
        return max([2, *(len(each.sides) for own in self.candidates for each in own)])

    @cached_property
    def candidates(self) -> Sequence[Sequence[Candidate]]:
        """For each feature, as many as the root can have."""
        return [list(self._candidates(j, name)) for j, name in enumerate(self.features)]

    def _candidates(self, column: int, name: str) -> Iterator[Candidate]:
        if self.is_categorical(column):
            yield from map(Candidate, _partitions(self.values[column], self.splitting))
        elif name in self.thresholds:
            yield from (Candidate(threshold=each) for each in self.thresholds[name])
        else:
            yield from [Candidate()] * (len({each.values[column] for each in self.examples}) - 1)

    @cached_property
    def has_subsets(self) -> bool:
        """Whether some categorical feature can be split in several ways."""
        return any(len(own) > 1 and own[0].sides for own in self.candidates)

    def goes_first(self, value: Number, threshold: Number) -> bool:
        return value <= threshold if self.at_threshold == "first" else value < threshold

    def can_split(self, node: Branch) -> bool:
        return node.size >= self.min_examples and super().can_split(node)

    def tells_apart(self, node: Branch) -> bool:
        for column, name in enumerate(self.features):
            values = {example.values[column] for example in node.examples}
            if name not in self.thresholds and len(values) > 1:
                return True
            for threshold in self.thresholds.get(name, ()):
                if len({self.goes_first(value, threshold) for value in values}) > 1:
                    return True
        return False

    def flaws(self) -> Iterator[Flaw]:
        """Each group of checks relies on those before it."""
        yield from Spec.flaws(self)
        if not intact(*(getattr(self, key) for key in _OWN_KEYS)):
            return
        for check in (self._data_flaws, self._setting_flaws, self._number_flaws, self._split_flaws):
            if found := list(check()):
                yield from found
                return

    def _data_flaws(self) -> Iterator[Flaw]:
        if not self.counts:
            if self.columns and self.rows:
                yield from super().flaws()
            else:
                yield Flaw(
                    (), Message("there are no examples; give 'columns' and 'rows', or 'counts'")
                )
            return
        for key in ("columns", "rows", "frequencies", "numeric", "thresholds"):
            yield from self.either("counts", key)
        yield from count_flaws(self.counts)
        if self.levels > 1:
            yield Flaw(
                ("depth",), Message("counts settle the root alone; remove it, or give 'rows'")
            )

    def _setting_flaws(self) -> Iterator[Flaw]:
        for key in ("numeric", "thresholds"):
            for name in getattr(self, key) or ():
                if name not in self.features:
                    remedy = suggestion(name, self.features)
                    yield Flaw(
                        (key,),
                        Message(
                            "there is no feature {name}; {remedy}", name=quoted(name), remedy=remedy
                        ),
                    )
        for key in ("counts", "frequencies", "training_error"):
            if self.measure.is_regression and getattr(self, key):
                yield Flaw((key,), Message("it is for classes, not regression; remove it"))
        if self.frequencies is not None and len(self.frequencies) != len(self.rows):
            yield Flaw(
                ("frequencies",),
                Message("give {count} numbers, one for each row", count=len(self.rows)),
            )
        if self.has_ratio and not self.has_gain:
            yield Flaw(("compare",), Message("a gain ratio needs the gain; remove the key"))
        if self.average_gain and not (self.has_ratio and len(self.features) > 1):
            yield Flaw(
                ("average_gain",), Message("it takes several features and criterion: gain_ratio")
            )

    def _number_flaws(self) -> Iterator[Flaw]:
        for t, row in enumerate(self.rows if self.numeric_columns else ()):
            yield from self.row_flaws(("rows", t), row)
        yield from self.case_flaws()
        for column, name in enumerate(self.features if self.splitting == "binary" else ()):
            if self.is_categorical(column) and len(self.values[column]) > MOST_VALUES_IN_SUBSETS:
                yield Flaw(
                    ("splits",),
                    Message(
                        "{name} has more than {most} values, too many for all subsets; "
                        "write splits: one_against_rest, or list it under 'numeric'",
                        name=quoted(name),
                        most=MOST_VALUES_IN_SUBSETS,
                    ),
                )

    def _split_flaws(self) -> Iterator[Flaw]:
        root, key = self.root(), "counts" if self.counts else "rows"
        if sum(map(len, self.candidates)) > MOST_CANDIDATES:
            yield Flaw(
                (key,),
                Message(
                    "there are over {most} splits to try; use fewer values", most=MOST_CANDIDATES
                ),
            )
        if root.is_pure:
            yield Flaw((key,), Message("all the examples have the same target; change some"))
        elif root.size < self.min_examples:
            yield Flaw(
                ("min_examples",),
                Message("there are only {count} examples; write fewer", count=root.size),
            )
        elif not self.tells_apart(root):
            no_threshold = Flaw(
                ("thresholds",), Message("none lies between two values; change them")
            )
            yield no_threshold if self.thresholds else NOTHING_TO_SPLIT._replace(path=(key,))


_OWN_KEYS = CartSpec.model_fields.keys() - Spec.model_fields.keys()


def _are_numbers(texts: Iterable[str]) -> bool:
    try:
        return bool([read_number(text) for text in texts])
    except ValueError:
        return False


def _partitions(values: Sequence[str], splitting: str) -> Iterator[list[tuple[str, ...]]]:
    if len(values) < 2:
        return
    if splitting == "multiway" or len(values) == 2:
        yield [(value,) for value in values]
        return
    largest = 1 if splitting == "one_against_rest" else len(values) // 2
    for size in range(1, largest + 1):
        for side in combinations(values, size):
            if 2 * size < len(values) or values[0] in side:  # two halves would come twice
                yield [side, tuple(value for value in values if value not in side)]
