"""The keys of Mamdani inference."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import combinations, pairwise
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from grader.engine.expressions import KeyPath
from grader.engine.numbers import Number, spell
from grader.errors import Message, quoted
from grader.models.fields import (
    Exact,
    Name,
    Point,
    Positive,
    Probability,
    Salvaged,
    Section,
    Vector,
    intact,
    listing,
    requiring,
)
from grader.models.mamdani.rules import Rule, read_rule
from grader.models.mamdani.shapes import Corner, Trapezoid, are_neighbours, trapezoid
from grader.models.parts.points import repeated_names
from grader.models.spec import Flaw, Spec

MAX_INPUTS = 8
MAX_SETS = 12
MAX_RULES = 100
MAX_POINTS = 101

RuleText = Annotated[
    str, requiring(lambda text: len(text) <= 500, Message("use at most 500 characters"))
]


class Variable(Section):
    name: Name
    sets: Annotated[dict[Name, Point], listing(0, MAX_SETS, Message("sets"))] = Field(
        default_factory=dict
    )
    """The fuzzy sets, as in `{low: [0, 0, 5], high: [2, 6, 10, 10]}`. Three numbers are the corners
    of a triangle, and four those of a trapezoid."""
    universe: Annotated[Vector, listing(2, MAX_POINTS, Message("points"))] | None = None
    """Points in rising order. With them, each set lists its degree at each point."""

    @cached_property
    def shapes(self) -> Mapping[str, Trapezoid]:
        """Empty if the sets are tables."""
        return {} if self.universe else {name: trapezoid(own) for name, own in self.sets.items()}

    @cached_property
    def corners(self) -> Mapping[str, Sequence[Corner]]:
        if not self.universe:
            return {name: shape.corners for name, shape in self.shapes.items()}
        return {name: list(zip(self.universe, own, strict=True)) for name, own in self.sets.items()}

    @property
    def span(self) -> tuple[Number, Number]:
        points = [x for corners in self.corners.values() for x, _ in corners]
        return min(points), max(points)

    def set_flaws(self, path: KeyPath, sizes: Sequence[int]) -> Iterator[Flaw]:
        """`sizes` are the counts of numbers that a shape may have."""
        yield from repeated_names(((*path, "sets", name), name) for name in self.sets)
        if self.universe and any(low >= high for low, high in pairwise(self.universe)):
            yield Flaw((*path, "universe"), Message("write the points in rising order, each once"))
        for name, numbers in self.sets.items():
            at = (*path, "sets", name)
            if self.universe:
                if len(numbers) != len(self.universe) or not all(0 <= n <= 1 for n in numbers):
                    count = len(self.universe)
                    yield Flaw(
                        at,
                        Message(
                            "give a degree from 0 to 1 for each of the {count} points", count=count
                        ),
                    )
            elif len(numbers) not in sizes:
                yield Flaw(
                    at,
                    Message(
                        "it has {count} numbers; "
                        "give 3 for a triangle or 4 for a trapezoid, or add a 'universe'",
                        count=len(numbers),
                    ),
                )
            elif numbers != sorted(numbers) or (len(numbers) > 1 and numbers[0] == numbers[-1]):
                yield Flaw(at, Message("write the corners from left to right, as in [0, 5, 10]"))


class Input(Variable):
    value: Exact | None = None
    """The crisp value of the input."""
    degrees: Annotated[dict[Name, Probability], listing(0, MAX_SETS, Message("sets"))] = Field(
        default_factory=dict
    )
    """Instead of `sets` and `value`, the degrees of membership, as in `{low: 0.3, high: 0.6}`."""


class Output(Variable):
    step: Positive | None = None
    """The distance between the points at which the output is sampled, from its least corner on.
    Without it or a `universe`, the areas are worked out exactly."""


class MamdaniSpec(Spec):
    usual_letters: ClassVar[Mapping[str, str]] = {
        "x": "x",
        "z": "z",
        "degree": "μ",
        "strength": "w",
        "level": "h",
        "left": "l",
        "right": "r",
        "area": "A",
        "moment": "M",
    }

    inputs: Annotated[list[Annotated[Input, Salvaged]], listing(1, MAX_INPUTS, Message("inputs"))]
    """The inputs. Each is `{name, value, sets}`."""
    output: Output
    """The output, as `{name, sets}`. Each of its sets may also be one number."""
    rules: Annotated[list[RuleText], listing(1, MAX_RULES, Message("rules"))]
    """The rules, each as in `if heat is high and wind is not strong then fan is fast`."""
    conjunction: Literal["min", "product"] = "min"
    """How AND is worked out."""
    disjunction: Literal["max", "probabilistic_sum", "bounded_sum"] = "max"
    """How OR is worked out. The two sums are a + b − a·b and min(1, a + b)."""
    implication: Literal["clip", "scale"] = "clip"
    """Whether a rule's strength cuts off its output set, or multiplies it."""
    aggregation: Literal["max", "sum"] = "max"
    """How the results of the rules are joined. A centroid with `sum` is the centre of sums."""
    defuzzification: Literal[
        "centroid", "weighted_average", "mean_of_maxima", "smallest_of_maxima", "largest_of_maxima"
    ] = "centroid"
    """How the crisp output is found."""

    @cached_property
    def read_rules(self) -> list[Rule]:
        return list(map(self._read, self.rules))

    def _read(self, text: str) -> Rule:
        inputs = {each.name: [*each.sets, *each.degrees] for each in self.inputs}
        return read_rule(text, inputs, {self.output.name: list(self.output.sets)})

    @cached_property
    def concluded(self) -> list[str]:
        """The output's sets that some rule has."""
        used = {rule.conclusion for rule in self.read_rules}
        return [name for name in self.output.sets if name in used]

    @property
    def averages_peaks(self) -> bool:
        """The centroid of single points is their weighted average."""
        is_of_points = self.defuzzification == "centroid" and self.has_single_points
        return self.defuzzification == "weighted_average" or is_of_points

    @property
    def has_single_points(self) -> bool:
        return any(len(numbers) == 1 for numbers in self.output.sets.values())

    @cached_property
    def sampled_points(self) -> Sequence[Number]:
        """Empty if the output is not sampled."""
        if self.output.step is None:
            return self.output.universe or ()
        low, high = self.output.span
        return [low + k * self.output.step for k in range(int((high - low) / self.output.step) + 1)]

    @cached_property
    def overlaps(self) -> list[tuple[str, str]]:
        """The pairs of concluded sets that share some area, each from left to right."""
        shapes = self.output.shapes
        pairs = combinations(sorted(self.concluded, key=shapes.__getitem__), 2)
        return [(left, right) for left, right in pairs if shapes[right].a < shapes[left].d]

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        own_keys = type(self).model_fields.keys() - Spec.model_fields.keys()
        if not intact(*(getattr(self, key) for key in own_keys)):
            return
        # Each check relies on those before it.
        for check in (self._variable_flaws, self._use_flaws, self._method_flaws):
            if found := list(check()):
                yield from found
                return

    def _variable_flaws(self) -> Iterator[Flaw]:
        names = [(("inputs", i, "name"), each.name) for i, each in enumerate(self.inputs)]
        yield from repeated_names([*names, (("output", "name"), self.output.name)])
        for index, each in enumerate(self.inputs):
            path = ("inputs", index)
            if {bool(each.sets), each.value is not None} != {not each.degrees}:
                yield Flaw(path, Message("give both 'sets' and 'value', or else only 'degrees'"))
            yield from repeated_names(((*path, "degrees", name), name) for name in each.degrees)
            yield from each.set_flaws(path, (3, 4))
        if not self.output.sets:
            yield Flaw(("output",), Message("the key 'sets' is missing; add it"))
        elif len({len(numbers) == 1 for numbers in self.output.sets.values()}) > 1:
            yield Flaw(
                ("output", "sets"), Message("only some are single numbers; give all in one way")
            )
        yield from self.output.set_flaws(("output",), (1, 3, 4))

    def _use_flaws(self) -> Iterator[Flaw]:
        for index, each in enumerate(self.inputs):
            if each.value is not None and not each.span[0] <= each.value <= each.span[1]:
                yield Flaw(
                    ("inputs", index, "value"),
                    Message(
                        "the sets reach only from {low} to {high}; change it, or widen them",
                        low=spell(each.span[0]),
                        high=spell(each.span[1]),
                    ),
                )
        for index, text in enumerate(self.rules):
            try:
                self._read(text)
            except ValueError as error:
                yield Flaw(("rules", index), str(error))

    def _method_flaws(self) -> Iterator[Flaw]:
        output = self.output
        if output.step and (output.universe or self.has_single_points or self.averages_peaks):
            yield Flaw(
                ("output", "step"), Message("these sets are not sampled in steps; remove the key")
            )
        elif output.step and output.span[1] - output.span[0] >= MAX_POINTS * output.step:
            yield Flaw(
                ("output", "step"),
                Message("the limit is {most} points; write a larger one", most=MAX_POINTS),
            )
        elif output.universe and self.averages_peaks:
            yield Flaw(
                ("defuzzification",), Message("it needs shapes, not a 'universe'; choose another")
            )
        elif not (self.sampled_points or self.averages_peaks) and (cause := self._not_exact()):
            yield Flaw(
                ("output",), Message("{cause}; add a 'step', to sample the output", cause=cause)
            )

    def _not_exact(self) -> str | None:
        """Why the result cannot be pieced together from trapezoids, if it cannot."""
        if self.defuzzification != "centroid":
            return (
                Message("the maxima of a sum are found by sampling")
                if self.aggregation == "sum"
                else None
            )
        if self.aggregation == "sum" or not self.overlaps:
            return None
        if self.implication == "scale":
            return Message("the exact centroid is not worked out for scaled sets that overlap")
        shapes, lefts = self.output.shapes, [left for left, _ in self.overlaps]
        for left, right in self.overlaps:
            if lefts.count(left) > 1 or not are_neighbours(shapes[left], shapes[right]):
                return Message(
                    "{name} overlaps more than the rising side of the next set", name=quoted(left)
                )
        return None
