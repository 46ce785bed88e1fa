"""How a table changes from one variant to another."""

from collections import Counter
from math import lcm

from grader.engine.expressions import KeyPath
from grader.engine.numbers import Number, spell
from grader.models.cart.spec import CartSpec
from grader.models.fields import read_number
from grader.models.variation import Variation

MOST_STEPS = 200


def _alternatives(spec: CartSpec, path: KeyPath) -> set[str]:
    """A number stays near its own value, so that the table keeps its trend. A class stays too."""
    row, column = map(int, path[1:])
    own, texts = spec.rows[row][column], spec.values[column]
    if spec.is_categorical(column):
        return {own} if column == len(spec.features) else _fitting_words(spec, row, column)
    numbers = list(map(read_number, texts))
    step = Number(1, lcm(*(int(number.denominator) for number in numbers)))
    reach = min(max(1, int((max(numbers) - min(numbers)) / step) // 5), MOST_STEPS)
    near = [read_number(own) + steps * step for steps in range(-reach, reach + 1)]
    if min(numbers) >= 0:
        near = [number for number in near if number >= min(step, *numbers)]
    return {own, *map(spell, near)}


def _fitting_words(spec: CartSpec, row: int, column: int) -> set[str]:
    """Those with which the row would contradict none of the author's."""
    own = spec.rows[row]
    others = [*own[:column], *own[column + 1 : -1]]
    taken = {
        each[column]
        for each in spec.rows
        if each[-1] != own[-1] and [*each[:column], *each[column + 1 : -1]] == others
    }
    return {own[column]} | (set(spec.values[column]) - taken)


def _contradictions(spec: CartSpec) -> int:
    """Rows that agree in every feature, but not in their target."""
    targets = Counter(row[:-1] for row in {tuple(spec.read(row)) for row in spec.rows})
    return sum(targets.values()) - len(targets)


def _is_sensible(example: CartSpec, variant: CartSpec) -> bool:
    is_read_alike = variant.numeric_columns == example.numeric_columns
    return is_read_alike and _contradictions(variant) <= _contradictions(example)


VARIATION = Variation(
    columns=("rows",),
    positive=("counts", "frequencies"),
    summed={"counts": (1,)},
    alternatives=_alternatives,
    is_sensible=_is_sensible,
)
