"""Keys that take either of two shapes, such as one number or a list of them."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from pydantic import PlainValidator, TypeAdapter, ValidationInfo


def by_shape(
    usual: Any, other: Any, is_other: Callable[[Any, Mapping[str, Any]], bool]
) -> PlainValidator:
    """Reads a value as just one of two types, so that its errors are those of that type alone.

    `is_other` gets the value as it is written, and the keys that were read before it.
    """

    @cache
    def reader(takes_other: bool) -> TypeAdapter[Any]:
        return TypeAdapter(other if takes_other else usual)

    def read(value: object, info: ValidationInfo) -> Any:
        return reader(is_other(value, info.data or {})).validate_python(value, context=info.context)

    return PlainValidator(read)


def is_a_list(value: object, _: object) -> bool:
    return isinstance(value, list)


def is_a_mapping(value: object, _: object) -> bool:
    return isinstance(value, dict)
