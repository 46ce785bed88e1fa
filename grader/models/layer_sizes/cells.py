"""The columns of the table of layers. A sheet heads them with words, and formulas use letters."""

from collections.abc import Mapping
from functools import cache

from grader.engine.events import Cell, Kind
from grader.engine.expressions import Symbol
from grader.engine.prose import Text
from grader.models.layer_sizes.spec import LayerSizesSpec

SYMBOLS = {key: Symbol(letter, key=key) for key, letter in LayerSizesSpec.usual_letters.items()}

# Each column's caption and skill.
COLUMNS: Mapping[str, tuple[Text, str]] = {
    "size": (Text("size"), "sizes"),
    "height": (Text("height"), "sizes"),
    "width": (Text("width"), "sizes"),
    "channels": (Text("channels"), "sizes"),
    "units": (Text("units"), "sizes"),
    "neurons": (Text("neurons"), "sizes"),
    "receptive_field": (Text("receptive field"), "sizes"),
    "weights": (Text("weights"), "parameters"),
    "biases": (Text("biases"), "parameters"),
    "parameters": (Text("parameters"), "parameters"),
    "connections": (Text("connections"), "operations"),
    "multiplications": (Text("multiplications"), "operations"),
}
TOTALLED = ("weights", "biases", "parameters", "connections", "multiplications")
_ALIASES = {
    "channels": ("depth",),
    "size": ("length", "side"),
    "parameters": ("params", "param #", "# params", "number of parameters"),
}


@cache
def column(name: str, *, asked: bool = True) -> Cell:
    caption, skill = COLUMNS[name]
    return Cell(
        name,
        Kind(name, caption, skill, asked=asked),
        aliases=_ALIASES.get(name, ()),
        symbol_at=lambda place: SYMBOLS[name].numbered(place[0]),
    )


@cache
def total_of(name: str) -> Cell:
    kind = Kind(f"total_{name}", Text("total {name}", name=COLUMNS[name][0]), "totals")
    aliases = ("total",) * (name == "parameters")
    symbol = SYMBOLS[name]._replace(subscript="Σ")
    return Cell(kind.name, kind, aliases=aliases, symbol_at=lambda _: symbol)
