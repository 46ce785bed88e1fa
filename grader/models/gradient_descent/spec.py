"""The keys of gradient descent and of the optimisers that build on it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator, BeforeValidator

from grader.engine.numbers import Number
from grader.engine.precision import Precision
from grader.errors import Message, too_many
from grader.models.fields import Exact, NonNegative, Point, Positive, intact, listing, requiring
from grader.models.gradient_descent.cells import LETTERS
from grader.models.gradient_descent.function import read_function
from grader.models.parts.points import Points
from grader.models.parts.rounds import MAX_ROUNDS, Rounds
from grader.models.spec import Flaw, Spec

MAX_VARIABLES = 10

Method = Literal["plain", "momentum", "nesterov", "adagrad", "rmsprop", "adam"]
Velocity = Literal["step", "opposite_step", "sum", "average"]
Decay = Annotated[
    Exact, requiring(lambda beta: 0 <= beta < 1, Message("write a number from 0 to below 1"))
]
Rates = Annotated[
    list[Positive],
    listing(1, MAX_ROUNDS, Message("rates")),
    BeforeValidator(lambda value: [value] if type(value) is str else value),
]

# Besides f, g and η, the letters that each method's sheet has, which no variable may take.
_LETTERS_IN_USE: Mapping[Method, str] = {
    "plain": "",
    "momentum": "vβ",
    "nesterov": "avβ",
    "adagrad": "sε",
    "rmsprop": "sβε",
    "adam": "mvtβε",
}


def _readable(text: str) -> str:
    read_function(text)
    return text


class DescentSpec(Spec):
    usual_letters: ClassVar[Mapping[str, str]] = LETTERS

    function: Annotated[str, AfterValidator(_readable)] | None = None
    """The function to minimise, as in `x^2 + 3xy + 4y^2`."""
    gradients: Points | None = None
    """Instead of a function, the gradient of each step. Write a number for each step, as in
    `[4, 2]`, or a row for each, as in `[[4, -1], [2, 3]]`."""
    start: Point
    """The starting point. The variables are in alphabetical order, unless the function names
    another, as in `f(w, b) = ...`."""
    learning_rate: Rates
    """The learning rate η, or a list with one for each step."""
    steps: Rounds | None = None
    """How many steps are made. By default there is one for each given gradient or rate."""
    method: Method = "plain"
    """How a step is made from the gradient."""
    beta: Decay = Number(9, 10)
    """The momentum β, the decay of RMSProp, or β₁ of Adam."""
    beta2: Decay = Number(999, 1000)
    """β₂ of Adam."""
    velocity: Velocity = "step"
    """The formula of the velocity. It is βv − ηg for `step`, βv + ηg for `opposite_step`, βv + g
    for `sum`, and βv + (1 − β)g for `average`."""
    start_velocity: Point | None = None
    """The velocity before the first step, for momentum and Nesterov. By default it is 0."""
    epsilon: NonNegative = Number(1, 10**8)
    """The ε that AdaGrad, RMSProp and Adam add in the divisor. It may be 0."""
    epsilon_in_root: bool = False
    """Whether the divisor is √(s + ε), and not √s + ε."""
    bias_correction: bool = True
    """Whether Adam corrects its two moments."""
    maximise: bool = False
    """Whether the steps go up the gradient."""
    function_values: bool = False
    """Whether the function's value is asked for at the start and after each step."""

    @property
    def default_precision(self) -> Precision:
        """Adam's second moment is too small for three decimals."""
        return Precision(4, significant=True) if self.method == "adam" else Precision(3)

    @property
    def variables(self) -> Sequence[str]:
        if self.function:
            return read_function(self.function).variables
        return ["x"] if len(self.start) == 1 else [f"x{i + 1}" for i in range(len(self.start))]

    @property
    def step_count(self) -> int:
        return self.steps or len(self.gradients or self.learning_rate)

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        yield from self.either("function", "gradients")
        if not intact(self):
            return
        yield from self._source_flaws()
        yield from self._size_flaws()
        taken = set(f"fgη{_LETTERS_IN_USE[self.method]}")
        if clash := next((name for name in self.variables if name[0].lower() in taken), None):
            yield Flaw(
                ("function",),
                Message(
                    "the method has a value of its own called {clash}; "
                    "give the variable another letter",
                    clash=clash,
                ),
            )
        if len({name.casefold() for name in self.variables}) < len(self.variables):
            yield Flaw(
                ("function",), Message("two variables differ only in letter case; rename one")
            )
        if self.start_velocity and self.method not in ("momentum", "nesterov"):
            yield Flaw(
                ("start_velocity",), Message("this method has no velocity; write method: momentum")
            )

    def _source_flaws(self) -> Iterator[Flaw]:
        if self.function:
            return
        if not self.gradients:
            yield Flaw(("function",), Message("give a function, as in x^2 - 4x, or else gradients"))
        elif self.method == "nesterov":
            yield Flaw(
                ("method",),
                Message(
                    "nesterov takes the gradient at a point of its own; "
                    "give a function, or write momentum"
                ),
            )
        elif self.function_values:
            yield Flaw(
                ("function_values",), Message("there is no function; give one, or leave this out")
            )

    def _size_flaws(self) -> Iterator[Flaw]:
        count, steps = len(self.variables), self.step_count
        if count > MAX_VARIABLES:
            yield Flaw(("start",), too_many(MAX_VARIABLES, Message("variables")))
        remedy = Message(
            "give {count}, one for each variable: {names}",
            count=count,
            names=", ".join(self.variables),
        )
        for key, point in (("start", self.start), ("start_velocity", self.start_velocity)):
            if point and len(point) != count:
                yield Flaw((key,), remedy)
        if any(len(row) != count for row in self.gradients or ()):
            yield Flaw(
                ("gradients",),
                Message(
                    "a gradient is not as long as start; "
                    "write a row of {count} for each step, as in [[{names}]]",
                    count=count,
                    names=", ".join(["1"] * count),
                ),
            )
        elif self.gradients and len(self.gradients) != steps:
            yield Flaw(("gradients",), Message("give {steps}, one for each step", steps=steps))
        if len(self.learning_rate) not in (1, steps):
            yield Flaw(
                ("learning_rate",),
                Message("give one rate, or {steps}: one for each step", steps=steps),
            )
