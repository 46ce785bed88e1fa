"""The form of an algorithm: a block for each run of values in a loop, and an axis for each loop."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from grader.engine.events import Cell
from grader.engine.expressions import Given
from grader.engine.forms import Axis, Block, Form
from grader.engine.prose import Capitalised, Text, own_words
from grader.models.custom.arrays import entries_of
from grader.models.custom.counters import Counters
from grader.models.custom.givens import Givens
from grader.models.custom.names import symbol_of
from grader.models.custom.survey import Findings, Written
from grader.models.custom.tree import Loop, Target
from grader.models.custom.variables import Variable, unasked_cell
from grader.models.derivation import FormBuilder
from grader.models.parts.rounds import epoch_axis, round_axis

MOST_GIVEN_COLUMNS = 8


def form_without_givens(
    found: Findings, variables: Mapping[Target, Variable], counters: Counters
) -> tuple[Form, Sequence[Loop | None]]:
    """With the innermost loop of each block."""
    axes = {loop: _axis(loop, turns, counters) for loop, turns in found.turns.items()}
    builder, counts = FormBuilder(), Counter[object]()
    for note in found.notes:
        if isinstance(note, Written):
            cell = variables[note.target].cell(note.shape, note.entry)
        else:
            counts[note[1:]] += 1
            cell = unasked_cell(note.role, note.node.number, counts[note[1:]])
        builder.note(tuple(axes[loop] for loop in note.loops), note.place, cell)
    loops: Mapping[object, Loop] = {axis: loop for loop, axis in axes.items()}
    blocks = builder.blocks()
    blocks = [
        replace(block, givens=_counter_column(loops[block.place[-1]], counters))
        if block.place
        else replace(block, title=_title(blocks, position))
        for position, block in enumerate(blocks)
    ]
    scored = max(blocks, key=lambda block: (_is_asked(block.cells), len(block.place)))
    instructions = list(_instructions(blocks, list(axes.values())))
    innermost = [loops[block.place[-1]] if block.place else None for block in blocks]
    return Form(blocks, scored, instructions, has_steps=bool(scored.place)), innermost


def with_givens(form: Form, loops: Sequence[Loop | None], givens: Givens) -> Form:
    """Puts the givens of each turn beside its cells. `loops` are those of the blocks."""
    if not any(loop and givens.known_rows(loop) for loop in loops):
        return form
    names = {name for block in form.blocks for name in block.by_name}
    blocks = [
        replace(block, givens=given_columns(givens, loop, names) or block.givens) if loop else block
        for block, loop in zip(form.blocks, loops, strict=True)
    ]
    return replace(form, blocks=blocks, scored=blocks[form.blocks.index(form.scored)])


def given_columns(givens: Givens, loop: Loop, taken: set[str]) -> list[list[Given]]:
    """For each turn of a loop over the givens, those that it takes, if they fit in a row."""
    rows = [
        [entry for data in turn.values() for entry in entries_of(data) if type(entry) is Given]
        for turn in givens.known_rows(loop)
    ]
    fits = rows and len(rows[0]) <= MOST_GIVEN_COLUMNS
    return rows if fits and taken.isdisjoint(given.name for given in rows[0]) else []


def _counter_column(loop: Loop, counters: Counters) -> list[list[Given]]:
    name = counters.counter_of(loop)
    return [[Given(value, symbol_of(name), name)] for value in counters.values_beside(loop)]


def _axis(loop: Loop, turns: int, counters: Counters) -> Axis:
    name, is_open = counters.name_of(loop), counters.is_open(loop)
    first = counters.first_shown(loop)
    if name == "epoch" and first == 1:
        return epoch_axis(turns, open=is_open)
    if name == "round" and first == 1:
        return round_axis(turns, open=is_open)
    if name == "step":
        return Axis(name, turns, Text("Step"), open=is_open, first=first)
    symbol = symbol_of(name)
    is_a_word = len(symbol.letter.partition("_")[0]) > 2
    heading = Capitalised(own_words(name.replace("_", " ").strip())) if is_a_word else symbol
    return Axis(name, turns, heading, open=is_open, first=first)


def _is_asked(cells: Sequence[Cell]) -> bool:
    return any(cell.kind.asked and not cell.kind.implied for cell in cells)


def _title(blocks: Sequence[Block], position: int) -> Text:
    """Of the values outside all loops."""
    is_after, is_before = (
        any(block.place for block in part) for part in (blocks[:position], blocks[position:])
    )
    if is_before:
        return Text("Between the loops") if is_after else Text("Before the loop")
    return Text("Result") if is_after else Text("Calculation")


def _instructions(blocks: Sequence[Block], axes: Sequence[Axis]) -> Iterator[Text]:
    if any(cell.kind.state and cell.kind.asked for block in blocks for cell in block.cells):
        yield Text("Write each value as it is after its step. Unchanged ones may be left out.")
    if any(axis.open for axis in axes):
        yield Text("Fill in as much as the work takes, and leave the rest empty.")
