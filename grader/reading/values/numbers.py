"""Reads one typed number. The reading never depends on what the right answer is."""

import re
from functools import lru_cache

from grader.engine.answers import Answer
from grader.engine.expressions import Call, Expr, Given, Negative, Power, Product, Quotient
from grader.engine.numbers import Number, bounded, from_decimal
from grader.engine.precision import Precision
from grader.engine.prose import Text
from grader.reading.spelling import tidy, without_latex

MAX_LENGTH = 200  # of a result; the working before it may be longer

_PLAIN = re.compile(r"-?[0-9]{1,15}(\.[0-9]{1,25})?")
_PLAIN_WITH_A_COMMA = re.compile(r"-?[0-9]{1,15},[0-9]{1,25}")
_THOUSANDS_SPACE = re.compile(r"(?<![\d.,/])[1-9]\d{0,2}( \d{3})+(?![\d/])")
_THOUSANDS_COMMA = re.compile(r"(?<![\d.,])[1-9]\d{0,2},\d{3}(?!\d)")
_MIXED_FRACTION = re.compile(r"\d\s*[¼-¾⅐-⅞]")
# "s = 8 → y = 1" is two statements and "8 >= 0" a comparison: neither ends in this cell's value.
_NOT_ONE_CHAIN = re.compile(r"[<>≤≥≠!;→⇒:]|, |(?:^|=) ?-?[\d.,]+ [^\W\d]")

_DOTS = re.compile(r"(?<=\d) ?(\.{2,}|…) *$")
_DECIMAL = re.compile(
    r"[-+]?\d*(?:[.,](?P<decimals>\d*))? ?(?:\.{2,}|…)?"
    r"(?:(?P<percent>%)|e(?P<power>[-+]?\d{1,3})|\* ?10\^(?P<power_of_ten>-?\d{1,3}))?"
)
_REPEATING = (
    re.compile(r"(-?)(\d+)[.,](\d*)\((\d+)\)"),
    re.compile(r"(-?)(\d+)[.,](\d*?)(\d+?)\4+ ?(?:\.{2,}|…)"),
)

_TIMES = re.compile(r"(?<=[\d)]) ?x ?(?=[\d(.-])")
# What a spreadsheet makes of 1/2 or 1.2, as its CSV then has it.
_DATE = re.compile(
    r"\d{4}-\d\d-\d\d.*|\d\d?([./-])\d\d?\1(\d\d){1,2}"
    r"|\d\d?[ .-](?!sqrt)[^\W\d]{3,4}\.?|[^\W\d]{3,4}[.-]\d\d"
)

A_DATE = Text("a spreadsheet has turned it into a date; format the cell as text")
NOT_A_NUMBER = Text("it is not a number")


@lru_cache(maxsize=4096)
def read_number(text: str, decimal_comma: bool, accepts_working: bool = False) -> Answer:
    """A result, or a chain such as `w1 = 2 − 3 = −1`, whose last link is the result.

    Where that link only rounds an earlier one, as in `1/3 ≈ 0.33`, the more precise one counts.
    """
    is_plain = _PLAIN_WITH_A_COMMA.fullmatch(text) and not refusal(text, decimal_comma)
    if _PLAIN.fullmatch(text) or is_plain:
        digits = text.replace(",", ".")
        return Answer(text, from_decimal(digits), places=len(digits.partition(".")[2]))
    if len(text) > MAX_LENGTH and "=" in text:
        result_only = read_number(text.rpartition("=")[2].strip(), decimal_comma, accepts_working)
        return result_only._replace(text=unreadable(text, NOT_A_NUMBER).text)
    if problem := refusal(text, decimal_comma):
        return unreadable(text, problem)
    *links, last = _TIMES.sub("*", prepared(text)).split("=")
    places = _places_in(last)
    result = parse(_as_fraction(last))
    value = value_of(result)
    if result is None or value is None or _NOT_ONE_CHAIN.search("=".join(links)):
        return unreadable(text, NOT_A_NUMBER)
    if not (accepts_working or _is_result(result)):
        return unreadable(text, Text("it is working without a result"))
    earlier = [
        (link, tree, own)
        for link in links
        if (tree := parse(_as_fraction(link))) is not None and (own := value_of(tree)) is not None
    ]
    working = next((tree for _, tree, _ in earlier if not _is_result(tree)), None)
    most_places = places
    for link, tree, own in reversed(earlier):
        if not (
            most_places and _is_a_value(tree) and value in Precision(most_places).short_forms(own)
        ):
            break
        if (own_places := _places_in(link)) is None or own_places > most_places:
            value, most_places = own, own_places
    return Answer(text, value, working, places=places)


def _places_in(link: str) -> int | None:
    """The decimals that a plain number shows: 3 for 0.043, 4.3% and 4.3e-2. Else None."""
    if not (match := _DECIMAL.fullmatch(link.strip())):
        return None
    power = int(match["power"] or match["power_of_ten"] or 0)
    return len(match["decimals"] or "") + 2 * bool(match["percent"]) - power


def _as_fraction(link: str) -> str:
    """A repeating decimal, such as 0.1(6) or 0.166…, as a fraction. Other dots are dropped."""
    if match := next(filter(None, (each.fullmatch(link.strip()) for each in _REPEATING)), None):
        sign, whole, before, period = match.groups()
        numerator = int(whole + before + period) - int(whole + before)
        return f"{sign}{numerator}/{'9' * len(period)}{'0' * len(before)}"
    return _DOTS.sub("", link)


def refusal(text: str, decimal_comma: bool) -> Text | None:
    if len(text) > MAX_LENGTH:
        return Text("it is too long")
    if _DATE.fullmatch(text):
        return A_DATE
    if _MIXED_FRACTION.search(text):
        return NOT_A_NUMBER
    if not decimal_comma and _THOUSANDS_COMMA.search(text):
        return Text("its comma may be a decimal mark or a thousands separator")
    return None


def prepared(text: str) -> str:
    text = tidy(without_latex(text)).rstrip("✓✔✗✘❌✅ ")
    text = re.sub(r"\^\((\d+)\)", r"^\1", text)
    text = re.sub(r"(?<=\))\s*(?=[\d.,])", "*", text)
    return _THOUSANDS_SPACE.sub(lambda match: match[0].replace(" ", ""), text)


def parse(text: str) -> Expr | None:
    from grader.reading.values import (
        arithmetic,  # slow to import, and plain numbers need none of it
    )

    return arithmetic.parse(text)


def value_of(tree: Expr | None, unknowns: dict[int, Number] | None = None) -> Number | None:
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


def _is_a_value(tree: Expr) -> bool:
    """A result that nobody would take for working: 1/3, but not 0.138/0.414."""
    numbers = (node.value for node in tree.nodes() if type(node) is Given)
    is_a_quotient = any(type(node) is Quotient for node in tree.nodes())
    return _is_result(tree) and not (is_a_quotient and any(n.denominator != 1 for n in numbers))


def unreadable(text: str, problem: Text) -> Answer:
    shown = text if len(text) <= MAX_LENGTH else text[: MAX_LENGTH - 1] + "…"
    return Answer(shown, None, problem=problem)
