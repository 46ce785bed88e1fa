"""A window that slides along an axis, as a kernel or a pooling does: its keys and its places."""

from typing import Annotated, Any, NamedTuple, TypeAlias

from pydantic import PlainValidator, ValidatorFunctionWrapHandler

from grader.engine.numbers import Number
from grader.engine.prose import Text
from grader.errors import Message
from grader.models.fields import OrWords, read_number

MAX_WINDOW = 1000

# One number for both axes, or one for the height and one for the width.
Extents: TypeAlias = Number | list[Number]


def _one_or_two(least: int) -> PlainValidator:
    def read(text: Any) -> Extents:
        numbers = list(map(read_number, text if isinstance(text, list) else [text]))
        is_allowed = all(n.denominator == 1 and least <= n <= MAX_WINDOW for n in numbers)
        if not is_allowed or len(numbers) not in (1, 2):
            raise ValueError(
                Message(
                    "write a whole number from {least} to {most}, or two as [height, width]",
                    least=least,
                    most=MAX_WINDOW,
                )
            )
        return numbers if len(numbers) == 2 else numbers[0]

    return PlainValidator(read)


def or_words(*words: str) -> OrWords:
    def read(value: object, handler: ValidatorFunctionWrapHandler) -> object:
        if isinstance(value, str) and value.isalpha() and value not in words:
            raise ValueError(
                Message("write a whole number, or one of these: {names}", names=", ".join(words))
            )
        return value if value in words else handler(value)

    return OrWords(read, words=words)


Lengths = Annotated[Extents, _one_or_two(1)]
Padding = Annotated[Extents, _one_or_two(0), or_words("valid", "same", "full")]


class Window(NamedTuple):
    """Along one axis. `before` and `after` are the padding."""

    size: int
    stride: int = 1
    dilation: int = 1
    before: int = 0
    after: int = 0

    @property
    def span(self) -> int:
        return self.dilation * (self.size - 1) + 1

    def padded(self, padding: int | str) -> "Window":
        """`same` puts the odd one of its entries at the end."""
        if isinstance(padding, int):
            return self._replace(before=padding, after=padding)
        overhang = self.span - 1
        sides = {"valid": (0, 0), "same": (overhang // 2, -(-overhang // 2))}
        before, after = sides.get(padding, (overhang, overhang))
        return self._replace(before=before, after=after)

    def places(self, length: int) -> int:
        """How often it fits wholly into the padded axis."""
        return (self.before + length + self.after - self.span) // self.stride + 1

    def covered(self, place: int) -> range:
        """The indices under it. Those of the padding lie outside the axis."""
        start = place * self.stride - self.before
        return range(start, start + self.span, self.dilation)


def along(extents: Extents, axis: int) -> int:
    return int(extents[axis] if isinstance(extents, list) else extents)


def padding_along(padding: Extents | str, axis: int) -> int | str:
    return padding if isinstance(padding, str) else along(padding, axis)


def shape_text(*lengths: object) -> object:
    """Such as 28 × 28 × 6."""
    first, *others = lengths
    return Text("{first} × {rest}", first=first, rest=shape_text(*others)) if others else first
