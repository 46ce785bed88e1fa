"""The givens that a text quotes, as in \\given{learning_rate} or \\given{samples.2.x}."""

import re
from collections.abc import Callable, Mapping
from typing import TypeAlias

from pydantic import BaseModel

from grader.engine.numbers import Number
from grader.errors import Message, quoted, suggestion
from grader.models.spec import Spec
from grader.specs.texts import TextError
from grader.specs.texts.spans import QUOTE

MAX_QUOTED_VALUES = 100
MAX_QUOTED_WORD = 40

Quoted: TypeAlias = "Number | str | list[Quoted]"
Digits = Callable[[Number], str]

_RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_IN_TEXT = {"\\": r"\textbackslash ", "~": "∼", "^": "ˆ", **{c: f"\\{c}" for c in "{}$%&#_"}}
_AFTER_OPERATOR = re.compile(r"(?:[-−+*·×/]|\\(?:cdot|times|pm|mp|div))\s*$")
_AFTER_NUMBER = re.compile(rf"(?<![\w^.])(?:[0-9.]*[0-9]|{QUOTE.pattern})\s*$")  # not \log_2
_AFTER_FACTOR = re.compile(r"(?:[\w)\]}]|\\[,;: !])\s*$")
_AFTER_COMMAND = re.compile(
    r"(?:\\(?:[lg]eq?(?:slant)?|neq?|approx|equiv|sim|in|to|gets|q?quad|[a-zA-Z]*arrow)"
    r"|\\(?:begin|text\w*)\{[^{}]*\}|[_^])\s*$"
)


def given_named(spec: Spec | None, name: str) -> Quoted:
    """Only the model's own keys can be named, so the seed cannot. Raises TextError."""
    if spec is None:
        raise TextError(
            Message("this text has no exercise to quote; put it in a task's own statement")
        )
    value: object = _givens_of(spec)
    parts = name.split(".")
    for depth, part in enumerate(parts):
        inside, outer = _by_name(value), ".".join(parts[:depth])
        if part in inside:
            value = inside[part]
        elif not depth:
            raise TextError(
                Message(
                    "there is no given {name}; {remedy}",
                    name=quoted(part),
                    remedy=suggestion(part, inside),
                )
            )
        elif isinstance(value, list | tuple):
            raise TextError(
                Message(
                    "{name} has no such item; write 1 to {count}",
                    name=quoted(outer),
                    count=len(inside),
                )
            )
        else:
            remedy = suggestion(part, inside) if inside else Message("remove what follows it")
            raise TextError(
                Message(
                    "{name} has no {other}; {remedy}",
                    name=quoted(outer),
                    other=quoted(part),
                    remedy=remedy,
                )
            )
    found = _as_quoted(value)
    if _count(found) > MAX_QUOTED_VALUES:
        raise TextError(
            Message(
                "it has more than {most} values; quote one, as in {name}.1",
                most=MAX_QUOTED_VALUES,
                name=name,
            )
        )
    return found


def with_givens(latex: str, spec: Spec | None, digits: Digits, separator: str) -> str:
    """The formula with each quoted given in its place. Raises TextError."""

    def placed(found: re.Match[str]) -> str:
        value = given_named(spec, found["name"].strip())
        own = _as_latex(value, digits, separator)
        before, after = latex[max(0, found.start() - 60) : found.start()], latex[found.end() :]
        if not isinstance(value, Number):
            return f"{{{own}}}"
        if _needs_brackets(digits(value), before, after.lstrip()):
            return rf"{{\left({own}\right)}}" if r"\frac" in own else f"{{({own})}}"
        # 2 times 3 must not read as 23.
        left = r"\cdot" * bool(_AFTER_NUMBER.search(before))
        return f"{left}{{{own}}}" + r"\cdot " * after.lstrip()[:1].isdigit()

    return QUOTE.sub(placed, latex)


def _needs_brackets(digits: str, before: str, after: str) -> bool:
    """Without them −3 squared would read as −3², and x times −3 as x − 3."""
    is_negative = digits[0] in "-−"
    if after.startswith("^") and (is_negative or re.search("[/·√]", digits)):
        return True
    if _AFTER_COMMAND.search(before) or before.endswith("\\\\"):
        return False
    if _AFTER_OPERATOR.search(before):
        return is_negative or ("/" in digits and before.rstrip().endswith("/"))
    return is_negative and bool(_AFTER_FACTOR.search(before))


def _givens_of(spec: Spec) -> dict[str, object]:
    own = {key: value for key, value in _by_name(spec).items() if key not in Spec.model_fields}
    # A model that is written as formulas has its givens under this key.
    named = own.get("given")
    return {**own, **named} if isinstance(named, Mapping) else own


def _by_name(value: object) -> dict[str, object]:
    """Lists are counted from 1, as ids are."""
    if isinstance(value, list | tuple):
        return {str(number): each for number, each in enumerate(value, 1)}
    if isinstance(value, BaseModel):
        value = {key: getattr(value, key) for key in type(value).model_fields}
    if isinstance(value, Mapping):
        return {str(key): each for key, each in value.items() if each is not None}
    return {}


def _as_quoted(value: object) -> Quoted:
    if isinstance(value, Number) or type(value) is int:
        return Number(value)
    if isinstance(value, str) and len(value) <= MAX_QUOTED_WORD:
        return value
    if not (inside := _by_name(value)):
        raise TextError(
            Message("this is a setting, not a number, a name or a list; write it in words")
        )
    items = [_as_quoted(each) for each in inside.values()]
    return items[0] if len(items) == 1 else items  # a point on one axis is a plain number


def _count(value: Quoted) -> int:
    return sum(map(_count, value)) if isinstance(value, list) else 1


def _as_latex(value: Quoted, digits: Digits, separator: str) -> str:
    if isinstance(value, str):
        return rf"\text{{{''.join(_IN_TEXT.get(c, c) for c in value if c.isprintable())}}}"
    if not isinstance(value, list):
        return _number(digits(value))
    rows = [row for row in value if isinstance(row, list) and len(row) == _count(row)]
    if len(rows) == len(value) > 1 and len(set(map(len, rows))) == 1:
        cells = ("&".join(_as_latex(each, digits, separator) for each in row) for row in rows)
        return r"\begin{bmatrix}" + r"\\".join(cells) + r"\end{bmatrix}"
    return f"({separator.join(_as_latex(each, digits, separator) for each in value)})"


def _number(digits: str) -> str:
    latex = digits.replace("−", "-").replace(",", "{,}").replace("·10", r"\cdot10")
    latex = re.sub("[⁻⁰¹²³⁴-⁹]+", lambda power: f"^{{{power[0].translate(_RAISED)}}}", latex)
    latex = re.sub("√([0-9]+)", r"\\sqrt{\1}", latex)
    return re.sub("([^-]+)/(.+)", r"\\frac{\1}{\2}", latex)
