"""The keys of a softmax classifier, for one sample or for a row of numbers for each."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import repeat
from operator import mul
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ValidationError, ValidatorFunctionWrapHandler, WrapValidator

from grader.engine.numbers import ONE, ZERO, Number
from grader.engine.ranking import Ties
from grader.errors import Message, quoted, suggestion, too_many
from grader.models.fields import Name, NestedNumbers, Positive, Vector, intact, listing, read_number
from grader.models.formulas import FormulaSpec, Key
from grader.models.parts.points import MAX_CLASSES, MAX_INPUTS, repeated_names
from grader.models.spec import Flaw

MAX_SAMPLES = 100
MOST_EXPONENT = 60  # e to a greater power is beyond the numbers that can be worked with
SUM_TOLERANCE = Number(2, 100)  # for probabilities that a paper prints rounded


def _read_rows(value: object) -> list[list[Number]]:
    if not (isinstance(value, list) and value and all(isinstance(row, list) for row in value)):
        raise ValueError(Message("write rows of numbers, as in [[2, 1], [0, 3]]"))
    if len(value) > MAX_SAMPLES:
        raise ValueError(too_many(MAX_SAMPLES, Message("rows")))
    if len(set(map(len, value))) > 1 or not 0 < len(value[0]) <= MAX_INPUTS:
        raise ValueError(
            Message("give every row the same length, from 1 to {most}", most=MAX_INPUTS)
        )
    return [list(map(read_number, row)) for row in value]


def _read_one_or_rows(value: object) -> list[Number] | list[list[Number]]:
    if not isinstance(value, list):
        raise ValueError(Message("write a list, as in [2, 1, 0], or such a row for each sample"))
    has_rows = any(isinstance(each, list) for each in value)
    return _read_rows(value) if has_rows else _read_rows([value])[0]


def _read_target(value: object, handler: ValidatorFunctionWrapHandler) -> Any:
    try:
        return handler(value)
    except ValidationError:
        raise ValueError(Message("write a class, or a one-hot vector such as [0, 1, 0]")) from None


OneOrRows = Annotated[Any, NestedNumbers(_read_one_or_rows, depth=2)]
Rows = Annotated[Any, NestedNumbers(_read_rows, depth=2)]
Targets = Annotated[
    list[Annotated[Name | list[Name], WrapValidator(_read_target)]],
    BeforeValidator(lambda value: [value] if type(value) is str else value),
]


def rows_of(numbers: Any) -> list[list[Number]]:
    """One sample's list is a single row."""
    return list(numbers) if isinstance(numbers[0], list) else [numbers]


def shape_of(numbers: Any) -> tuple[int, ...]:
    return (len(numbers), len(numbers[0])) if isinstance(numbers[0], list) else (len(numbers),)


class SoftmaxSpec(FormulaSpec):
    scores: OneOrRows | None = None
    """The score, or logit, of each class. For several samples, write a row for each."""
    x: OneOrRows | None = None
    """Instead of `scores`, the inputs from which `weights` make them. For several samples, write a
    row for each."""
    weights: Rows | None = None
    """A row for each class, with a weight for each input."""
    bias: Vector | None = None
    """The bias of each class. By default there is none."""
    probabilities: OneOrRows | None = None
    """Instead of `scores`, the model's probabilities, if only their loss is to be found."""
    classes: Annotated[list[Name], listing(2, MAX_CLASSES, Message("classes"))] | None = None
    """The classes in order, as in `[cat, dog, bird]` or `[0, 1, 2]`. By default they are numbered
    from 1."""
    target: Targets | None = None
    """The true class, or a list with that of each sample. A one-hot vector such as `[0, 1, 0]` may
    stand for a class. With this key the loss is asked for."""
    temperature: Positive = ONE
    """What the scores are divided by before the exponential."""
    subtract_max: bool = False
    """Whether a sample's greatest score is first subtracted from all of its scores."""
    logarithm: Literal["e", "2", "10"] = "e"
    """The base of the logarithm in the loss."""
    reduction: Literal["mean", "sum"] = "mean"
    """How the loss of several samples is made from those of each."""
    classify: bool = False
    """Whether the likeliest class is asked for."""
    ties: Ties = "any"
    """Which of equally likely classes is taken. With `any` each one is right."""
    gradient: bool = False
    """Whether the gradient of the loss is asked for: by the scores, and by any weights."""
    learning_rate: Positive | None = None
    """The rate η of one step of gradient descent on the weights and the bias. With it the gradient
    is asked for too."""

    @property
    def _source(self) -> Any:
        return self.scores or self.x or self.probabilities

    @property
    def has_rows(self) -> bool:
        return isinstance(self._source[0], list)

    @property
    def has_gradient(self) -> bool:
        return self.gradient or self.learning_rate is not None

    @property
    def shape(self) -> tuple[int, ...]:
        """Of the scores: the samples, if there are rows, and the classes."""
        *samples, columns = shape_of(self._source)
        return *samples, len(self.weights) if self.x and self.weights else columns

    @property
    def names(self) -> Sequence[str]:
        return self.classes or [str(k + 1) for k in range(self.shape[-1])]

    @property
    def targets(self) -> Sequence[str | list[str]]:
        """For each sample, the name of its class or a one-hot vector."""
        names = [each for each in self.target or () if isinstance(each, str)]
        is_one_vector = len(rows_of(self._source)) == 1 < len(names) == len(self.target or ())
        return [names] if is_one_vector else self.target or []

    @property
    def true_classes(self) -> list[int]:
        """For each sample, counted from 1."""
        return [
            1 + (self.names.index(each) if isinstance(each, str) else each.index("1"))
            for each in self.targets
        ]

    def givens(self) -> Mapping[str, Any]:
        keys = {"z": "scores", "W": "weights", "b": "bias", "p": "probabilities"}
        found: dict[str, Any] = {name: Key(key) for name, key in keys.items()}
        if self.temperature != 1:
            found["T"] = Key("temperature")
        if true := self.true_classes:
            found["c"] = true if self.has_rows else true[0]
        if self.has_gradient:
            one_hot = [[int(k + 1 == c) for k in range(self.shape[-1])] for c in true]
            found["y"] = one_hot if self.has_rows else one_hot[0]
        return found | {"eta": Key("learning_rate")}

    def choices(self) -> Mapping[str, bool]:
        return {
            "has_rows": self.has_rows,
            "has_weights": bool(self.weights),
            "has_bias": bool(self.bias),
            "has_scores": not self.probabilities,
            "has_temperature": self.temperature != 1,
            "has_target": bool(self.target),
            "has_gradient": self.has_gradient,
            "has_rate": self.learning_rate is not None,
        }

    def position_labels(self) -> Mapping[str, Sequence[str]]:
        return {"y_hat": self.classes} if self.classify and self.classes else {}

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        if not intact(self):
            return
        if sum(map(bool, (self.scores, self.x, self.probabilities))) != 1:
            yield Flaw(
                ("scores",),
                Message(
                    "it is not clear what the work starts from; "
                    "give one of these: scores, or x with weights, or probabilities"
                ),
            )
        elif bool(self.x) != bool(self.weights) or (self.bias and not self.weights):
            yield Flaw(
                ("weights",), Message("give both x and weights, or else scores without a bias")
            )
        else:
            yield from self._size_flaws()
            yield from self._target_flaws()
            yield from self._task_flaws()
            yield from self._exponent_flaws()

    def _size_flaws(self) -> Iterator[Flaw]:
        count = self.shape[-1]
        if not 2 <= count <= MAX_CLASSES:
            key = "weights" if self.x else "scores" if self.scores else "probabilities"
            yield Flaw(
                (key,),
                Message(
                    "the number of classes is {count}; give 2 to {most}",
                    count=count,
                    most=MAX_CLASSES,
                ),
            )
        if self.x and self.weights and len(self.weights[0]) != (inputs := shape_of(self.x)[-1]):
            yield Flaw(
                ("weights",),
                Message("give a row of {inputs} for each class, one for each input", inputs=inputs),
            )
        for key in ("bias", "classes"):
            if (given := getattr(self, key)) and len(given) != count:
                yield Flaw((key,), Message("give {count}, one for each class", count=count))
        yield from repeated_names((("classes", k), n) for k, n in enumerate(self.classes or ()))
        rows = rows_of(self.probabilities) if self.probabilities else []
        if any(min(row) < 0 or abs(sum(row, ZERO) - 1) > SUM_TOLERANCE for row in rows):
            yield Flaw(
                ("probabilities",),
                Message("write numbers from 0 to 1 that add up to 1 in each row"),
            )

    def _target_flaws(self) -> Iterator[Flaw]:
        samples = len(rows_of(self._source))
        if self.target and len(self.targets) != samples:
            yield Flaw(
                ("target",),
                Message(
                    "give {samples}, a class or a one-hot vector for each sample", samples=samples
                ),
            )
            return
        count = self.shape[-1]
        one_hot = ["0"] * (count - 1) + ["1"]
        if any(sorted(each) != one_hot for each in self.targets if isinstance(each, list)):
            yield Flaw(
                ("target",),
                Message(
                    "a sample has one true class of {count}; "
                    "write the true class, or a one-hot vector such as [{names}]",
                    count=count,
                    names=", ".join(one_hot),
                ),
            )
        for name in dict.fromkeys(each for each in self.targets if isinstance(each, str)):
            if name not in self.names:
                remedy = suggestion(name, self.names)
                yield Flaw(
                    ("target",),
                    Message("there is no class {name}; {remedy}", name=quoted(name), remedy=remedy),
                )

    def _exponent_flaws(self) -> Iterator[Flaw]:
        if self.probabilities or self.subtract_max:
            return
        rows = rows_of(self._source)
        if self.weights:
            layer = list(zip(self.weights, self.bias or repeat(ZERO), strict=False))
            rows = [[sum(map(mul, w, x), b) for w, b in layer] for x in rows]
        if any(abs(max(row)) / self.temperature > MOST_EXPONENT for row in rows):
            yield Flaw(
                ("scores" if self.scores else "x",),
                Message(
                    "an exponent is beyond ±{most}, so its exponential is out of range; "
                    "write subtract_max: true, which gives the same probabilities",
                    most=MOST_EXPONENT,
                ),
            )

    def _task_flaws(self) -> Iterator[Flaw]:
        if not self.target and (self.has_gradient or self.probabilities):
            yield Flaw(("target",), Message("there is no loss without the true class; give it"))
        if self.has_gradient and self.logarithm != "e":
            yield Flaw(
                ("logarithm",), Message("the gradient is that of the natural logarithm; write e")
            )
        if self.learning_rate and not self.weights:
            yield Flaw(
                ("learning_rate",), Message("there is nothing to update; give x and weights")
            )
        if self.probabilities and (self.subtract_max or self.temperature != 1):
            yield Flaw(
                ("probabilities",),
                Message(
                    "no softmax is worked out from these; "
                    "give scores instead, or leave out temperature and subtract_max"
                ),
            )
