"""The types of a spec's values. YAML hands over text, and these read it exactly."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    PlainValidator,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    field_validator,
    model_validator,
)

from grader.engine.expressions import KeyPath
from grader.engine.numbers import LARGEST, TEN, Number, from_decimal
from grader.engine.roots import read_root
from grader.errors import Message, quoted

MAX_NUMBER_LENGTH = 40
LENIENT = "lenient"
# Stands, in a lenient validation, for a value that has been reported as wrong already.
BROKEN: Any = object()

_NUMBER = re.compile(r"([+-]?(?:\d+\.?\d*|\.\d+))(?:[eE]([+-]?\d{1,2})| ?/ ?(\d+))?", re.ASCII)
_DECIMAL_COMMA = re.compile(r"\d,\d")
_MINUS_SIGNS = str.maketrans("−–", "--")


def read_number(text: object) -> Number:
    if not isinstance(text, str):
        raise ValueError(Message("expected one number, such as 2, 0.1 or 1/3"))
    return _number_in(text)


@lru_cache(maxsize=1024)
def _number_in(text: str) -> Number:
    """Exercises for hand work have the same few numbers again and again."""
    if len(text) > MAX_NUMBER_LENGTH:
        raise ValueError(
            Message(
                "a number may have at most {most} characters; shorten it", most=MAX_NUMBER_LENGTH
            )
        )
    if _DECIMAL_COMMA.search(text):
        raise ValueError(
            Message(
                "{text} looks like a decimal comma; write a decimal point, as in 0.5, or put a "
                "space after each comma that separates numbers",
                text=quoted(text),
            )
        )
    if "√" in text or "sqrt" in text:
        return _root_in(text)
    match = _NUMBER.fullmatch(text.strip().translate(_MINUS_SIGNS))
    if not match:
        raise ValueError(
            Message("{text} is not a number; write it as 2, 0.1 or 1/3", text=quoted(text))
        )
    digits, exponent, divisor = match.groups()
    if divisor and not int(divisor):
        raise ValueError(
            Message("{text} divides by zero; change the denominator", text=quoted(text))
        )
    value = from_decimal(digits) * TEN ** int(exponent or 0) / int(divisor or 1)
    if abs(value) > LARGEST or 0 < abs(value) < 1 / LARGEST:
        raise ValueError(
            Message("{text} is out of range; keep sizes between 1e-30 and 1e30", text=quoted(text))
        )
    return value


def _root_in(text: str) -> Number:
    try:
        value = read_root(text.translate(_MINUS_SIGNS))
    except ZeroDivisionError:
        raise ValueError(
            Message("{text} divides by zero; change the denominator", text=quoted(text))
        ) from None
    if value is None:
        raise ValueError(
            Message(
                "{text} is not a number; write a root as √2, 2√3 or 1/sqrt(2)", text=quoted(text)
            )
        )
    return value


def _salvage(value: object, handler: ValidatorFunctionWrapHandler, info: ValidationInfo) -> Any:
    try:
        return handler(value)
    except ValidationError:
        if info.context == LENIENT:
            return BROKEN
        raise


def sound(*values: object) -> bool:
    """Whether all of these were read, so that a check may rely on them."""
    return all(value is not BROKEN for value in values)


def intact(*values: object) -> bool:
    """Whether all of these were read, with everything in them."""
    return all(value is not BROKEN and intact(*_inside(value)) for value in values)


def _inside(value: object) -> Iterable[object]:
    if isinstance(value, dict | BaseModel):
        return dict(value).values()
    return value if isinstance(value, list) else ()


def requiring(test: Callable[[Any], bool], remedy: str) -> AfterValidator:
    def check(value: Any) -> Any:
        if not test(value):
            raise ValueError(remedy)
        return value

    return AfterValidator(check)


def whole(least: int, most: int) -> PlainValidator:
    def read(text: object) -> int:
        value = read_number(text)
        if value.denominator != 1 or not least <= value <= most:
            raise ValueError(
                Message(
                    "{text} is not allowed; write a whole number from {least} to {most}",
                    text=text,
                    least=least,
                    most=most,
                )
            )
        return int(value)

    return PlainValidator(read)


@dataclass(frozen=True)
class OrWords(WrapValidator):
    """Lets some words stand for a value, and names them for the schema and for a new spec."""

    words: tuple[str, ...] = ()


@dataclass(frozen=True)
class NestedNumbers(PlainValidator):
    """Reads one number, or lists of them up to this depth, and says so for the schema."""

    depth: int = 1


Salvaged = WrapValidator(_salvage)
Exact = Annotated[Number, PlainValidator(read_number)]
Positive = Annotated[Exact, requiring(lambda value: value > 0, Message("write a number above 0"))]
NonNegative = Annotated[
    Exact, requiring(lambda value: value >= 0, Message("write 0 or a number above it"))
]
Vector = Annotated[
    list[Annotated[Exact, Salvaged]],
    requiring(bool, Message("the list is empty; give at least one number")),
]
# On one axis a point may be written without its brackets.
Point = Annotated[Vector, BeforeValidator(lambda value: [value] if type(value) is str else value)]
Probability = Annotated[
    Exact, requiring(lambda value: 0 <= value <= 1, Message("write a number from 0 to 1"))
]
Name = Annotated[
    str,
    AfterValidator(str.strip),
    requiring(lambda name: 0 < len(name) <= 40, Message("write a name of 1 to 40 characters")),
]


def listing(least: int, most: int, things: str) -> AfterValidator:
    return requiring(
        lambda items: least <= len(items) <= most,
        Message("give {least} to {most} {things}", least=least, most=most, things=things),
    )


class Section(BaseModel):
    """A mapping in a spec.

    The string below a key describes it in the manual and the JSON Schema. Its first sentence is
    also the key's comment in a new spec.

    Validated with the context LENIENT it never fails: each wrong or absent value becomes BROKEN.
    Checks across keys can then run on the rest, and a file's errors all come at once.
    """

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    _each_field = field_validator("*", mode="wrap")(_salvage)

    def with_value(self, path: KeyPath, value: object) -> Self:
        return self.with_values({path: value})

    def with_values(self, changes: Mapping[KeyPath, object]) -> Self:
        """A copy with these values changed, which is not checked again."""
        changed: Self = _changed(self, changes)
        return changed

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: object, info: ValidationInfo) -> object:
        if info.context != LENIENT or not isinstance(data, dict):
            return data
        return {
            name: data.get(name, BROKEN)
            for name, field in cls.model_fields.items()
            if name in data or field.is_required()
        }


def _changed(whole: Any, changes: Mapping[KeyPath, object]) -> Any:
    if () in changes:
        return changes[()]
    by_key: dict[Any, dict[KeyPath, object]] = {}
    for path, value in changes.items():
        by_key.setdefault(path[0], {})[path[1:]] = value
    if isinstance(whole, BaseModel):
        parts = {key: _changed(getattr(whole, key), own) for key, own in by_key.items()}
        copy = whole.model_copy(update=parts)
        for cached in vars(copy).keys() - type(copy).model_fields.keys():
            del vars(copy)[cached]
        return copy
    changed = whole.copy()
    for key, own in by_key.items():
        changed[key] = _changed(whole[key], own)
    return changed
