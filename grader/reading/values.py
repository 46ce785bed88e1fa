"""Reads one typed value. The reading never depends on what the right answer is."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from grader.engine.answers import Answer
from grader.engine.decisions import NO, YES
from grader.engine.events import Cell, Sort
from grader.engine.expressions import Call, Expr, Given, Negative, Power, Product, Quotient, Value
from grader.engine.numbers import ONE, ZERO, Number, bounded, from_decimal
from grader.engine.prose import Text

MAX_LENGTH = 200

_PLAIN = re.compile(r"-?[0-9]{1,15}(\.[0-9]{1,25})?")
_THOUSANDS_SPACE = re.compile(r"(?<![\d.,/])[1-9]\d{0,2}( \d{3})+(?![\d/])")
_THOUSANDS_COMMA = re.compile(r"(?<![\d.,])[1-9]\d{0,2},\d{3}(?!\d)")
_MIXED_FRACTION = re.compile(r"\d\s*[¼-¾⅐-⅞]")
_SUPERSCRIPT = re.compile("[⁻⁰¹²³⁴-⁹]+")
_SIGNS = str.maketrans(
    {
        **dict.fromkeys("−–—‐‑", "-"),
        **dict.fromkeys("·∙⋅×", "*"),
        **dict.fromkeys("⁄÷", "/"),
        **dict.fromkeys("≈→", "="),
        **dict(zip("авсекморхуті", "abcekmopxyti", strict=True)),  # Cyrillic look-alikes
        "√": "sqrt",
        "$": None,
    }
)
_WORDS = {
    YES: ("yes", "y", "true", "tak", "t", "да", "д", "stop", "koniec", "стоп", "prawda", "истина"),
    NO: (
        "no",
        "n",
        "false",
        "nie",
        "нет",
        "go on",
        "continue",
        "next epoch",
        "kolejna epoka",
        "dalej",
        "дальше",
        "fałsz",
        "ложь",
    ),
}

NOT_A_NUMBER = Text("it is not a number")


def tidy(text: str) -> str:
    """One spelling for each sign, letter and space, in lower case."""
    text = _SUPERSCRIPT.sub(lambda match: "^" + match[0], text)
    text = unicodedata.normalize("NFKC", text).casefold().translate(_SIGNS)
    visible = "".join(char for char in text if unicodedata.category(char) != "Cf")
    return " ".join(visible.split())


def read(text: str, cell: Cell, *, decimal_comma: bool) -> Answer:
    if cell.labels:
        return _read_label(text, cell.labels)
    if cell.kind.sort is Sort.EQUATION:
        return _read_equation(text, len(cell.unknowns), decimal_comma)
    return read_number(text, decimal_comma)


@lru_cache(maxsize=4096)
def read_number(text: str, decimal_comma: bool) -> Answer:
    """A result, or a chain such as `w1 = 2 − 3 = −1`, whose last link is the result."""
    if _PLAIN.fullmatch(text):
        return Answer(text, from_decimal(text))
    if problem := _refusal(text, decimal_comma):
        return _unreadable(text, problem)
    *links, last = _prepared(text).split("=")
    result = _parse(last)
    value = _value_of(result)
    if result is None or value is None:
        return _unreadable(text, NOT_A_NUMBER)
    if not _is_result(result):
        return _unreadable(text, Text("it is working without a result"))
    workings = (tree for link in links if _value_of(tree := _parse(link)) is not None)
    working = next((tree for tree in workings if tree is not None and not _is_result(tree)), None)
    return Answer(text, value, working)


@lru_cache(maxsize=256)
def _read_label(text: str, labels: tuple[str, ...]) -> Answer:
    if text in labels:
        return Answer(text, text)
    word = tidy(text[:MAX_LENGTH]).strip(".! ")
    meant = [label for label in labels if word == tidy(label).strip(".! ")] or [
        label for label in labels if YES in labels and word in map(tidy, _WORDS.get(label, ()))
    ]
    if len(meant) == 1:
        return Answer(text, meant[0])
    return _unreadable(text, Text("it should be one of: {labels}", labels=list(labels)))


def _read_equation(text: str, unknowns: int, decimal_comma: bool) -> Answer:
    """A list of coefficients, or a linear equation in any arrangement."""
    if len(text) > MAX_LENGTH * unknowns:
        return _unreadable(text, Text("it is too long"))
    coefficients: Sequence[Value | None]
    if "=" in text:
        coefficients = _coefficients(text, unknowns, decimal_comma)
    else:
        inside = text.strip().strip("[]()")
        separator = ";" if ";" in inside else ", " if ", " in inside else ","
        coefficients = [
            read_number(part.strip(), decimal_comma).value for part in inside.split(separator)
        ]
    entries = tuple(entry for entry in coefficients if entry is not None)
    if len(entries) == len(coefficients) == unknowns + 1:
        return Answer(text, entries)
    return _unreadable(text, Text("it is neither a linear equation nor a list of its coefficients"))


def _coefficients(text: str, unknowns: int, decimal_comma: bool) -> Sequence[Number | None]:
    if _refusal(text, decimal_comma):
        return ()
    left, _, right = _prepared(text).replace("_", "").partition("=")
    tree = _parse(f"({left})-({right})")
    axes = range(1, unknowns + 1)

    def at(**point: Number) -> Number | None:
        return _value_of(tree, {i: point.get(f"x{i}", ZERO) for i in axes})

    constant = at()
    ends = [at(**{f"x{i}": ONE}) for i in axes]
    if constant is None or None in ends:
        return ()
    slopes = [end - constant for end in ends if end is not None]
    # Only a linear equation also agrees at a point away from the axes.
    probe = {f"x{i}": Number(2 * i + 1) for i in axes}
    linear = constant + sum((slope * probe[f"x{i}"] for i, slope in enumerate(slopes, 1)), ZERO)
    return [*slopes, constant] if at(**probe) == linear else ()


def _refusal(text: str, decimal_comma: bool) -> Text | None:
    if len(text) > MAX_LENGTH:
        return Text("it is too long")
    if _MIXED_FRACTION.search(text):
        return NOT_A_NUMBER
    if not decimal_comma and _THOUSANDS_COMMA.search(text):
        return Text("its comma may be a decimal mark or a thousands separator")
    return None


def _prepared(text: str) -> str:
    text = tidy(text).replace("\\cdot", "*").replace("\\times", "*").replace("{,}", ",")
    text = re.sub(r"(?<=\))\s*(?=[\d.,])", "*", text)
    return _THOUSANDS_SPACE.sub(lambda match: match[0].replace(" ", ""), text)


def _parse(text: str) -> Expr | None:
    from grader.reading.arithmetic import parse  # slow to import, and plain numbers need none

    return parse(text)


def _value_of(tree: Expr | None, unknowns: dict[int, Number] | None = None) -> Number | None:
    try:
        return None if tree is None else bounded(tree.evaluate(unknowns or {}))
    except (ArithmeticError, KeyError):
        return None


def _is_result(tree: Expr) -> bool:
    """Whether nothing is left to work out: 3/9, √13, 1.2·10⁻³, but not 2·3 or 2 − 3."""
    parts = tree.parts
    if type(tree) in (Negative, Call):
        return _is_result(parts[0])
    if type(tree) is Power:
        return type(parts[0]) is Given and parts[0].value == 10
    if type(tree) is Quotient:
        return all(type(part) is not Quotient and _is_result(part) for part in parts)
    if type(tree) is Product:
        return len(parts) == 2 and type(parts[1]) in (Power, Call) and all(map(_is_result, parts))
    return not parts


def _unreadable(text: str, problem: Text) -> Answer:
    shown = text if len(text) <= MAX_LENGTH else text[: MAX_LENGTH - 1] + "…"
    return Answer(shown, None, problem=problem)
