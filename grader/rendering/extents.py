"""Which turns of its loops a document shows."""

from collections.abc import Callable, Iterable, Sequence

from grader.engine.events import Place
from grader.engine.forms import Extent, Form, Loop


def up_to(most: Callable[[Loop], int]) -> Extent:
    """Every turn of a fixed loop, and the first few of an open one."""

    def numbers(loop: Loop, outer: Place) -> Sequence[int]:
        axis = loop.axis
        return range(1, (min(axis.count, most(loop)) if axis.open else axis.count) + 1)

    return numbers


def of_ids(form: Form, ids: Iterable[str], *, past_the_limit: bool = True) -> Extent:
    """The turns in which these ids lie. The table of a fixed loop keeps all its rows."""
    found: dict[tuple[object, Place], list[int]] = {}
    for turn in sorted(form.turns_in(ids), key=lambda turn: turn.number):
        found.setdefault((turn.axis, turn.outer), []).append(turn.number)

    def numbers(loop: Loop, outer: Place) -> Sequence[int]:
        axis, own = loop.axis, found.get((loop.axis, outer), [])
        if not axis.open and (outer or loop.is_innermost):
            return range(1, axis.count + 1)
        if loop.is_innermost:
            return range(1, min(axis.count, max(own, default=0)) + 1)
        return own if past_the_limit else own[: axis.count]

    return numbers


def up_to_ids(form: Form, ids: Iterable[str]) -> Extent:
    """Every turn up to the last one in which one of these ids lies."""
    with_gaps = of_ids(form, ids)
    return lambda loop, outer: range(1, max(with_gaps(loop, outer), default=0) + 1)
