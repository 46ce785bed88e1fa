"""How a name is printed, and what its entries are called in an id."""

import re
import unicodedata
from collections.abc import Sequence

from grader.engine.expressions import Symbol
from grader.models.custom.formulas import LOCAL

_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma "
    "tau upsilon phi chi psi omega"
)
_GREEK = dict(zip(_GREEK_NAMES.split(), "αβγδεζηθικλμνξοπρστυφχψω", strict=True))
_GREEK |= {"eps": "ε", "lam": "λ", "lambd": "λ", "lmbda": "λ"}
_GREEK |= {name.capitalize(): letter.upper() for name, letter in _GREEK.items()}
_ACCENTS = {"hat": "\u0302", "bar": "\u0304", "tilde": "\u0303", "prime": "′", "star": "*"}
_PRIMES = ("", "′", "″", "′″")


def letter_of(name: str) -> str:
    """η for eta, ŷ for y_hat, and w_1 for w1. What follows an underscore is a subscript."""
    head, *rest = filter(None, name.partition(LOCAL)[0].split("_") + ["x"] * (not name.strip("_")))
    if numbered := re.fullmatch(r"(\D+)(\d+)", head):
        head, rest = numbered[1], [numbered[2], *rest]
    head = _GREEK.get(head, head)
    while rest and rest[0] in _ACCENTS and (len(head) == 1 or rest[0] == "prime"):
        head = unicodedata.normalize("NFC", head + _ACCENTS[rest.pop(0)])
    subscript = ",".join(_GREEK.get(part, part) for part in rest)
    return f"{head}_{subscript}" if subscript else head


def starred(letter: str) -> str:
    head, bar, subscript = letter.partition("_")
    return f"{head}*{bar}{subscript}"


def symbol_of(name: str, version: int = 1) -> Symbol:
    """A name that is assigned again at the same place gains a prime each time."""
    if version > len(_PRIMES):
        return Symbol(letter_of(name), key=name, superscript=f"({version})")
    return Symbol(letter_of(name), key=name, mark=_PRIMES[version - 1])


def entry_symbol(symbol: Symbol, index: Sequence[int]) -> Symbol:
    return symbol.numbered(*(each + 1 for each in index)) if index else symbol


def stem_of(name: str, version: int) -> str:
    return name if version == 1 else f"{name}_v{version}"


def entry_name(stem: str, index: Sequence[int]) -> str:
    """w1 or A2_1; or, after a name that ends in a digit, W1_2_1."""
    numbers = "_".join(str(each + 1) for each in index)
    return f"{stem}_{numbers}" if numbers and stem[-1].isdigit() else stem + numbers
