"""Ways to write a number that only some quantities have: the size 55×55, or the threshold ≤ 7."""

import re
from collections.abc import Mapping

from grader.engine.events import Cell
from grader.reading.spelling import tidy, without_latex
from grader.reading.values.numbers import MAX_LENGTH

_THRESHOLDS = ("threshold", "cut")
_TEST = re.compile(r"(?:[^\W\d][^<>≤≥⩽⩾=]*)?(?:[<>]=?|[≤≥⩽⩾])([^<>≤≥⩽⩾]+)")
_SHAPE = re.compile(r"[(\[]?(\d+) ?[x*] ?(\d+)(?: ?[x*] ?(\d+))?[)\]]?")
_TUPLE = re.compile(r"[(\[](?:none, ?)?(\d+), ?(\d+), ?(\d+)[)\]]")


def without_its_test(text: str, cell: Cell) -> str:
    """A threshold may be written as the test that it makes, such as "x ≤ 77.5"."""
    if cell.kind.name not in _THRESHOLDS or len(text) > MAX_LENGTH:
        return text
    found = _TEST.fullmatch(without_latex(text).strip())
    return found[1].strip() if found else text


def sizes_in(text: str, cell: Cell) -> Mapping[str, str]:
    """The numbers of a shape such as 55×55×96, by the names of their cells. Else empty."""
    if cell.name not in ("size", "height") or len(text) > MAX_LENGTH:
        return {}
    shape = tidy(without_latex(text))
    if not (found := _SHAPE.fullmatch(shape) or _TUPLE.fullmatch(shape)):
        return {}
    height, width, channels = found.groups()
    if cell.name == "size" and height != width == channels:
        height, channels = width, height  # the channels come first, as in PyTorch
    if cell.name == "size" and height != width:
        return {}
    sides = {"size": height} if cell.name == "size" else {"height": height, "width": width}
    return sides | ({"channels": channels} if channels else {})
