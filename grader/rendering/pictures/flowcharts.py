"""Lays a flowchart out in one column: loops return on the left, detours pass on the right."""

import re
import textwrap
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup, escape

from grader.engine.prose import Flowchart
from grader.rendering.writer import Writer

LINE_HEIGHT = 15
PADDING = 14
GAP = 20
CHARACTERS = 27
ASIDE_CHARACTERS = 12


class Shape(NamedTuple):
    """`lane` counts the loops that end inside this question's own, so that none cross."""

    lines: Sequence[Markup]
    top: int
    height: int
    is_question: bool
    no: int | None
    aside: Sequence[Markup]
    lane: int

    @property
    def middle(self) -> int:
        return self.top + self.height // 2

    @property
    def bottom(self) -> int:
        return self.top + self.height


def layout(chart: Flowchart, writer: Writer, top: int) -> list[Shape]:
    plain = writer.plain()
    shapes: list[Shape] = []
    lane = 0
    for index, box in enumerate(chart.boxes):
        lines = _wrapped(str(plain.write(box.text)), CHARACTERS)
        aside = _wrapped(str(plain.write(box.aside)), ASIDE_CHARACTERS) if box.aside else ()
        height = LINE_HEIGHT * len(lines) + PADDING
        shapes.append(Shape(lines, top, height, box.no is not None, box.no, aside, lane))
        lane += box.no is not None and box.no < index
        top += height + GAP
    return shapes


@lru_cache(maxsize=512)
def _wrapped(text: str, width: int) -> Sequence[Markup]:
    """A model's charts have much the same labels, whatever the numbers."""
    return tuple(
        Markup(re.sub(r"_(\w+)", r'<tspan class="sub">\1</tspan>', str(escape(line))))
        for line in textwrap.wrap(text, width, break_long_words=False)
    )
