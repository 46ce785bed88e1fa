"""A question's text and its feedback, as HTML that needs no style sheet.

Each gap is left as a marker, which no user's text can hold. So a format can first disarm whatever
would look like one of its gaps, and then put in the real ones.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from markupsafe import Markup

from grader.engine.equations import Monomial
from grader.engine.events import Cell
from grader.engine.freedom import FreeFactor
from grader.engine.numbers import ONE
from grader.engine.prose import MOST_NAMED, Capitalised, Formula, Polynomial, Shown, Text
from grader.rendering import extents, solutions, statements
from grader.rendering.grids import Entry, grids
from grader.rendering.places import place_name
from grader.rendering.quizzes.gaps import Gap, Options, has_rows_in_any_order, has_tie
from grader.rendering.quizzes.outline import FIXED_ROWS, NO_CARRYING
from grader.rendering.templates import fill
from grader.rendering.writer import Writer
from grader.specs.exercise import Exercise

_MARKER = re.compile("\0(\\d+)\0")
_SETS = Text("Write a set's members in the task's order, with commas, or else “none”.")
_ON_PAPER = Text("Work the whole exercise on paper, then give these values.")


def marker(index: int) -> Markup:
    return Markup(f"\0{index}\0")


def with_gaps(page: str, gap: Callable[[int], str]) -> str:
    return _MARKER.sub(lambda found: gap(int(found[1])), page)


def whole_sheet(writer: Writer, gaps: Sequence[Gap], decoys: Iterable[str]) -> str:
    """The answer sheet's tables, for the key's rounds. The decoys are numbered after the gaps."""
    unmarked = {id: index for index, id in enumerate(decoys, len(gaps))}
    own: dict[str, dict[int, Gap]] = defaultdict(dict)
    for index, gap in enumerate(gaps):
        own[gap.event.id][index] = gap

    def entry(_: Cell, id: str) -> Entry | None:
        if id in unmarked:
            return Entry(marker(unmarked[id]), "blank")
        return Entry(_content(writer, own[id]), "blank") if id in own else None

    form = writer.exercise.form
    tables = grids(form, extents.of_ids(form, writer.exercise.key.by_id), entry)
    has_typed_set = any(isinstance(g.accepted, Options) and not g.accepted.offered for g in gaps)
    every_gap = Text("Fill in every gap, even where a value is unchanged.")
    no_value = Text("If your work has no value for a gap, write 0 or choose any option.")
    hints = [every_gap, no_value, *_hints(gaps, typed_sets=has_typed_set)]
    return _question(writer, hints, grids=list(tables))


def checkpoint_list(writer: Writer, gaps: Sequence[Gap]) -> str:
    """A few values, all of which are typed and compared as text."""
    hints = [
        _ON_PAPER,
        *_hints(gaps, typed_sets=any(gap.event.line.cell.is_set for gap in gaps)),
        Text("Write no more digits than the rules ask for."),
    ]
    rows = [
        (_place(writer, gap), _name(gap), marker(index), _choices(gap))
        for index, gap in enumerate(gaps)
    ]
    return _question(writer, hints, checkpoints=rows)


def task_alone(writer: Writer, gaps: Sequence[Gap]) -> str:
    """What comes before checkpoints that are questions of their own."""
    return _question(writer, [_ON_PAPER, *_hints(gaps, typed_sets=False)])


def checkpoint(writer: Writer, gap: Gap) -> str:
    prompt = Text("{name}: {value}", name=_place(writer, gap), value=_name(gap))
    field = f" {marker(0)}" if isinstance(gap.accepted, Options) else ""
    is_typed = isinstance(gap.accepted, Options) and not gap.accepted.offered
    return f"<p>{writer.write(prompt)}{field}</p>" + f"<p>{writer.write(_SETS)}</p>" * is_typed


def solution(writer: Writer) -> str:
    exercise = writer.exercise
    return fill(
        "quizzes/solution",
        writer,
        chapters=list(solutions.chapters(exercise, writer)),
        rounded=solutions.shows_rounded_values(exercise),
        converged=not exercise.key.stopped_at_limit,
    )


def _question(writer: Writer, hints: Sequence[Text], **answers: object) -> str:
    exercise = writer.exercise
    return fill(
        "quizzes/question",
        writer,
        title=statements.title(exercise, writer),
        authors_text=statements.authors_text(exercise, writer),
        statement=statements.statement(exercise),
        hints=[*hints, *_settled_choices(exercise)],
        limits=[NO_CARRYING, *[FIXED_ROWS] * bool(exercise.form.open_loops)],
        **{"grids": [], "checkpoints": [], **answers},
    )


def _settled_choices(exercise: Exercise) -> Iterator[Text]:
    """A quiz has one key, so it says which of several right ways to take."""
    if has_tie(exercise):
        yield Text("In this quiz, settle each tie for the option that comes first in the task.")
    if has_rows_in_any_order(exercise):
        yield Text(
            "In this quiz, list smaller sets first, and sets of one size in the task's order."
        )
    if any(isinstance(event.line.expr, FreeFactor) for event in exercise.key.events):
        yield Text("In this quiz, a vector is right only with its usual sign and length.")


def _hints(gaps: Sequence[Gap], *, typed_sets: bool) -> Iterator[Text]:
    yield Text("Write decimals, not fractions.")
    if any(gap.term for gap in gaps):
        yield Text("Scale an equation so that the coefficient shown is 1.")
    if typed_sets:
        yield _SETS


def _content(writer: Writer, gaps: dict[int, Gap]) -> Markup:
    """One gap, or an equation with a gap for each coefficient but one."""
    index, first = next(iter(gaps.items()))
    if first.term is None:
        return marker(index)
    markers = {gap.term.position: marker(i) for i, gap in gaps.items() if gap.term}
    terms = []
    for position, monomial in enumerate(first.event.line.cell.monomials):
        term = markers.get(position, Markup("1"))
        if monomial:
            term += "·" + writer.write(_product(monomial))
        terms.append(term)
    return Markup(" + ").join(terms) + " = 0"


def _product(monomial: Monomial) -> Formula:
    return Formula(Polynomial([ONE], [monomial]))


def _place(writer: Writer, gap: Gap) -> object:
    line = gap.event.line
    return place_name(writer.exercise.form, line.place, line.cell.name)


def _name(gap: Gap) -> object:
    line = gap.event.line
    caption = Capitalised(line.cell.kind.caption)
    if gap.term is None:
        return Text("{name} {value}", name=caption, value=line.symbol) if line.symbol else caption
    own, pivot = (line.cell.monomials[position] for position in gap.term)
    term = Text("the coefficient of {term}", term=_product(own)) if own else Text("the constant")
    return Text(
        "{name}: {term}, if the coefficient of {pivot} is 1",
        name=caption,
        term=term,
        pivot=_product(pivot),
    )


def _choices(gap: Gap) -> object:
    """What may be typed for a decision."""
    cell = gap.event.line.cell
    if not isinstance(gap.accepted, Options):
        return None
    offered = cell.labels if cell.is_set else gap.accepted.offered
    return list(map(Shown, offered)) if len(offered) <= MOST_NAMED else None
