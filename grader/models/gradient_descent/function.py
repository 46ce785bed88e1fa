"""Reads a function as a paper prints it, such as f(x, y) = 3x² + 2xy − e^y."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from grader.engine.numbers import ONE, Number, UndefinedError, from_decimal
from grader.errors import Message, quoted
from grader.models.gradient_descent.algebra import FUNCTIONS, HALF, Applied, Terms, number, raised

MAX_LENGTH = 200
MAX_BRACKETS = 30
MAX_EXPONENT = 20
GREEK = {"alpha": "α", "beta": "β", "theta": "θ", "phi": "φ", "omega": "ω"}

_CALLED = (*FUNCTIONS, "sqrt", "log")
_SIGNS = str.maketrans({"−": "-", "–": "-", "·": "*", "⋅": "*", "×": "*", "√": "sqrt", "⁄": "/"})
_SUPERSCRIPT = re.compile("⁻?[⁰¹²³⁴-⁹]+")
_HEAD = re.compile(r"\w+ *(?:\(([^()]*)\))? *=")
_VARIABLE = rf"(?:{'|'.join(GREEK)}|[^\W\d_])(?:_?[0-9]+)?"
_TOKEN = re.compile(rf"[0-9]+\.?[0-9]*|\.[0-9]+|{'|'.join(_CALLED)}|{_VARIABLE}|\*\*|\S")
_EXAMPLE = Message("write it as in x^2 + 3xy - exp(y)")


class Function(NamedTuple):
    """`variables` are in the order of a point's coordinates."""

    terms: Terms
    variables: tuple[str, ...]
    gradient: tuple[Terms, ...]


@lru_cache(maxsize=64)
def read_function(text: str) -> Function:
    """Raises ValueError, with the cause and the remedy."""
    if len(text) > MAX_LENGTH or text.count("(") > MAX_BRACKETS:
        raise ValueError(
            Message(
                "the limit is {most} characters and {limit} pairs of brackets; shorten it",
                most=MAX_LENGTH,
                limit=MAX_BRACKETS,
            )
        )
    text = _SUPERSCRIPT.sub(lambda found: f"^({found[0]})", text.strip()).replace("½", "(1/2)")
    text = unicodedata.normalize("NFKC", text).translate(_SIGNS)
    if found := re.search(r"[0-9.]+e[-+]?[0-9]+", text):
        raise ValueError(
            Message(
                "{name} is not clear; write the number with all its digits", name=quoted(found[0])
            )
        )
    head = _HEAD.match(text)
    parser = _Parser(_TOKEN.findall(text[head.end() if head else 0 :]))
    try:
        terms = parser.whole()
        variables = _in_order(parser.variables, head[1] if head else None)
        return Function(terms, variables, tuple(map(terms.derivative, variables)))
    except UndefinedError as error:
        raise ValueError(
            Message(
                "a number in it cannot be worked out, since {error}; change it", error=str(error)
            )
        ) from None


def _name_of(token: str) -> str:
    """θ1 for theta_1."""
    word = token.rstrip("_0123456789")
    return GREEK.get(word, word) + token[len(word) :].lstrip("_")


def _in_order(used: set[str], head: str | None) -> tuple[str, ...]:
    if not used:
        raise ValueError(Message("it has no variable; {remedy}", remedy=_EXAMPLE))
    named = [_name_of(each.strip()) for each in (head or "").split(",")]
    if sorted(named) == sorted(used):
        return tuple(named)
    if len(named) > 1:
        raise ValueError(
            Message(
                "it has {names} on the left, but {other} on the right; "
                "use the same variables, and numbers for all else",
                names=", ".join(named),
                other=", ".join(sorted(used)),
            )
        )
    return tuple(sorted(used, key=lambda name: (name[0], len(name), name)))


class _Parser:
    def __init__(self, tokens: list[str]) -> None:
        self.variables: set[str] = set()
        self._tokens = tokens[::-1]

    def whole(self) -> Terms:
        terms = self._sum()
        if self._tokens:
            raise self._unexpected(self._next)
        return terms

    @property
    def _next(self) -> str:
        return self._tokens[-1] if self._tokens else ""

    def _takes(self, *tokens: str) -> bool:
        return self._next in tokens and bool(self._tokens.pop())

    def _sum(self) -> Terms:
        found = self._product()
        while self._next in ("+", "-"):
            found += self._product()
        return found

    def _product(self) -> Terms:
        found = self._signed()
        while True:
            if self._takes("/"):
                found *= self._signed() ** -ONE
            elif self._takes("*") or self._next[:1].isalpha() or self._next == "(":
                found *= self._signed()
            else:
                return found

    def _signed(self) -> Terms:
        if self._takes("-"):
            return -self._signed()
        self._takes("+")
        return self._power()

    def _power(self) -> Terms:
        if self._takes("e"):
            exponent = self._signed() if self._takes("^", "**") else number(ONE)
            return raised(Applied("exp", exponent))
        base = self._atom()
        return base ** self._exponent() if self._takes("^", "**") else base

    def _exponent(self) -> Number:
        exponent = self._signed().constant
        if exponent is None or abs(exponent) > MAX_EXPONENT:
            raise ValueError(
                Message(
                    "an exponent must be a number from −{most} to {most}; "
                    "write exp(x) or e^x for an exponential",
                    most=MAX_EXPONENT,
                )
            )
        return exponent

    def _atom(self) -> Terms:
        token = self._tokens.pop() if self._tokens else ""
        if token == "(":
            return self._rest_of_bracket()
        if token in _CALLED:
            return self._call(token)
        if re.fullmatch(_VARIABLE, token):
            self.variables.add(_name_of(token))
            return raised(_name_of(token))
        if re.fullmatch(r"\.?[0-9].*", token):
            return number(from_decimal(token))
        raise self._unexpected(token)

    def _call(self, name: str) -> Terms:
        if not self._takes("("):
            raise ValueError(Message("{name} needs brackets; write it as in {name}(x)", name=name))
        argument = self._rest_of_bracket()
        if name == "sqrt":
            return argument**HALF
        return raised(Applied("ln" if name == "log" else name, argument))

    def _rest_of_bracket(self) -> Terms:
        inner = self._sum()
        if not self._takes(")"):
            raise self._unexpected(self._next)
        return inner

    @staticmethod
    def _unexpected(token: str) -> ValueError:
        if not token:
            return ValueError(Message("it ends too early; check its brackets and its last sign"))
        return ValueError(
            Message("{text} cannot stand there; {remedy}", text=quoted(token), remedy=_EXAMPLE)
        )
