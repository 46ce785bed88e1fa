"""The values of an optimiser's step, named after the function's own variables."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from grader.engine.events import Array, Cell, Kind
from grader.engine.expressions import Symbol
from grader.engine.prose import Text
from grader.models.gradient_descent.function import GREEK
from grader.models.model import Skill

SKILLS = (
    Skill("gradients", Text("Gradients"), 35, core=True),
    Skill("memory", Text("Velocities and moments"), 30, core=True),
    Skill("updates", Text("New points"), 35, core=True),
    Skill("values", Text("Values of the function"), 15),
)

RATE = Symbol("η", key="learning_rate")
BETA = Symbol("β", key="beta")
EPSILON = Symbol("ε", key="epsilon")
STEP = Symbol("t", key="t")
F = Symbol("f", key="f")
VALUE = Cell("f", Kind("value", Text("value of the function"), "values"), F)
_POINT = Kind("point", Text("coordinate of the point"), "updates", state=True)
_NAMES_OF_LETTERS = {letter: name for name, letter in GREEK.items()}


class Vector(NamedTuple):
    """A quantity with one entry for each variable."""

    name: str
    symbol: Symbol
    kind: Kind


def _vector(name: str, letter: str, caption: Text, skill: str, least: int | None = None) -> Vector:
    return Vector(name, Symbol(letter, key=name), Kind(name, caption, skill, least=least))


GRADIENT = _vector("g", "g", Text("gradient"), "gradients")
AHEAD = _vector("a", "a", Text("look-ahead point"), "memory")
VELOCITY = _vector("v", "v", Text("velocity"), "memory")
SQUARES = _vector("s", "s", Text("accumulated square"), "memory", least=0)
FIRST = _vector("m", "m", Text("first moment"), "memory")
SECOND = VELOCITY._replace(kind=Kind("second_moment", Text("second moment"), "memory", least=0))
FIRST_CORRECTED = _vector("m_hat", "m\u0302", Text("corrected first moment"), "memory")
SECOND_CORRECTED = _vector("v_hat", "v\u0302", Text("corrected second moment"), "memory", least=0)

_VECTORS = GRADIENT, AHEAD, VELOCITY, SQUARES, FIRST, FIRST_CORRECTED, SECOND_CORRECTED
_SYMBOLS = (*(vector.symbol for vector in _VECTORS), RATE, BETA, EPSILON, STEP, F)
LETTERS = {"x": "x", **{symbol.key: symbol.letter for symbol in _SYMBOLS}}


def _id_of(variable: str) -> str:
    """theta1 for θ1."""
    return _NAMES_OF_LETTERS.get(variable[0], variable[0]) + variable[1:]


def point_cells(variables: Sequence[str]) -> list[Cell]:
    """Only x can be renamed, since an author writes a function in the letters that they want."""
    symbols = [Symbol(name[0], name[1:], key="x" * (name[0] == "x")) for name in variables]
    array = Array("point", symbols[0], len(variables), bracketed=False)
    return [
        Cell(_id_of(name), _POINT, symbol, (name,), array=array)
        for name, symbol in zip(variables, symbols, strict=True)
    ]


@lru_cache(maxsize=64)
def vector_cells(vector: Vector, variables: tuple[str, ...]) -> list[Cell]:
    """g for one variable, g1 and g2 for x1 and x2, and g_x and g_y for x and y."""
    name, symbol, kind = vector
    if len(variables) == 1:
        return [Cell(name, kind, symbol)]
    are_numbered = len({each[0] for each in variables}) == 1 and all(v[1:] for v in variables)
    array = Array(name, symbol, len(variables), bracketed=False)
    return [
        Cell(
            name + each[1:] if are_numbered else f"{name}_{_id_of(each)}",
            kind,
            symbol._replace(subscript=each[1:] if are_numbered else each),
            array=array,
        )
        for each in variables
    ]
