"""Lists of points: their keys in a spec, their rows on a form, and their table of givens."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Any

from grader.engine.expressions import Given, KeyPath, Symbol
from grader.engine.forms import Axis
from grader.engine.numbers import Number
from grader.engine.prose import Table, Text
from grader.errors import Message, quoted, too_many
from grader.models.fields import Point, Salvaged, listing, sound
from grader.models.parts.arrays import given_vector
from grader.models.spec import Flaw, Spec

MAX_INPUTS = 100
MAX_SAMPLES = 500
MAX_CLASSES = 50

X = Symbol("x", key="x")
SAMPLE = Symbol("t", key="t")
CLASSIFY_TASK = Text("Classify the given points.").asking("classify.class")
TO_CLASSIFY = Text("Points to classify")
CLASSIFICATION = Text("Classification")
RESULT = Text("Result")
CLASS_ALIASES = ("klasa", "класс", "decision", "decyzja", "решение", "prediction", "predict")
_ROW_WORDS = (
    *("sample", "step", "point", "pattern", "example", "case", "data", "no", "nr", "lp", "№", "#"),
    *("próbka", "krok", "punkt", "wzorzec", "przykład", "шаг", "точка", "пример", "образ"),
    *("instance", "vector", "observation"),
)

Points = Annotated[list[Annotated[Point, Salvaged]], listing(1, MAX_SAMPLES, Message("points"))]


def inputs_of(x: Sequence[Number], path: KeyPath = ()) -> list[Given]:
    return given_vector(x, X, "x", path)


def givens_of(points: Sequence[Sequence[Number]] | None, *path: str | int) -> list[list[Given]]:
    return [inputs_of(point, (*path, index)) for index, point in enumerate(points or ())]


def sample_inputs(samples: Sequence[Any]) -> list[list[Given]]:
    """The `x` of each of a spec's `samples`."""
    return [inputs_of(sample.x, ("samples", t, "x")) for t, sample in enumerate(samples)]


def axes_of(size: int) -> list[Symbol]:
    return [X.numbered(i) for i in range(1, size + 1)]


def counter(spec: Spec, count: int, heading: Symbol = SAMPLE) -> Axis:
    """The rows of a table, such as one for each sample."""
    return Axis(heading.letter, count, heading, aliases=_ROW_WORDS, first=spec.first_index)


def case_axis(count: int) -> Axis:
    return Axis("case", count, Text("Case"), Text("Case {number}"))


def class_axis(names: Sequence[str]) -> Axis:
    return Axis("k", len(names), Text("Class"), names=names)


def numbered_table(
    spec: Spec, title: Text, header: Sequence[object], rows: Iterable[Sequence[object]]
) -> Table:
    numbered = enumerate(rows, spec.first_index)
    return Table(title, [SAMPLE, *header], [[t, *row] for t, row in numbered])


def point_table(spec: Spec, title: Text, points: Sequence[Sequence[Number]]) -> Table:
    return numbered_table(spec, title, axes_of(len(points[0])), points)


def queries(spec: Spec, points: Sequence[list[Number]] | None) -> list[tuple[int, list[Number]]]:
    """The points to classify, numbered for a picture."""
    return list(enumerate(points or (), spec.first_index))


def each_point(
    points: Sequence[list[Number]] | None, *path: str | int
) -> Iterator[tuple[KeyPath, list[Number]]]:
    for index, point in enumerate(points if points and sound(points) else ()):
        yield (*path, index), point


def size_flaws(
    vectors: Iterable[tuple[KeyPath, Sequence[Number]]], most: int = MAX_INPUTS
) -> Iterator[Flaw]:
    """These lists must have one length. The commonest is taken to be the right one."""
    read = [(path, vector) for path, vector in vectors if sound(vector)]
    if not read:
        return
    inputs = Counter(len(vector) for _, vector in read).most_common(1)[0][0]
    if inputs > most:
        yield Flaw(read[0][0][:1], too_many(most, Message("inputs")))
    for path, vector in read:
        if len(vector) != inputs:
            yield Flaw(
                path,
                Message(
                    "its length is {count}, but the other lists have {inputs}; "
                    "give one number for each input, with a decimal point and no decimal comma",
                    count=len(vector),
                    inputs=inputs,
                ),
            )


def repeated_names(names: Iterable[tuple[KeyPath, str]]) -> Iterator[Flaw]:
    """Students' letter case is not held against them, so names must differ in more than that."""
    seen: set[str] = set()
    for path, name in names:
        if sound(name) and name.casefold() in seen:
            yield Flaw(
                path,
                Message("the name {name} is used twice; change one of the two", name=quoted(name)),
            )
        seen.add(name.casefold() if sound(name) else "")
