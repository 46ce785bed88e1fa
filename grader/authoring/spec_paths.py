"""Finds a spec's values by paths such as "samples.*.x"."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel

from grader.engine.expressions import KeyPath
from grader.engine.numbers import Number
from grader.models.spec import Spec


def items_at(item: Any, path: str, at: KeyPath = ()) -> Iterator[tuple[KeyPath, Any]]:
    key, _, rest = path.partition(".")
    if not key:
        yield at, item
    for name, inner in _inside(item) if key else ():
        if key in ("*", name):
            yield from items_at(inner, rest, (*at, name))


def _inside(item: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(item, BaseModel):
        return ((key, getattr(item, key)) for key in sorted(item.model_fields_set))
    if isinstance(item, dict):
        return iter(item.items())
    return enumerate(item if isinstance(item, list) else ())


def leaves_at(spec: Spec, path: str) -> Iterator[tuple[KeyPath, Any]]:
    """Numbers, and the words in lists. A word on its own is a setting, such as `student`."""
    waiting = list(items_at(spec, path))
    while waiting:
        at, item = waiting.pop(0)
        if isinstance(item, Number) or (isinstance(item, str) and isinstance(at[-1], int)):
            yield at, item
        waiting += [((*at, name), inner) for name, inner in _inside(item)]


def vectors_in(at: KeyPath, item: Any) -> Iterator[Sequence[KeyPath]]:
    if isinstance(item, list) and item and isinstance(item[0], Number):
        yield [(*at, index) for index in range(len(item))]
    for name, inner in _inside(item):
        yield from vectors_in((*at, name), inner)


def words_of(annotation: object) -> Iterator[str]:
    """The settings that a key of this type may take."""
    for argument in get_args(annotation):
        if get_origin(annotation) is Literal:
            yield from [argument] * isinstance(argument, str)
        elif get_origin(annotation) not in (list, dict):
            yield from words_of(argument)
