"""What a student is told: the givens, the algorithm, and the conventions that it relies on."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from grader.engine.expressions import Given, Symbol
from grader.engine.prose import Matrix, Statement, Table, Text
from grader.models.custom.compiled import Compiled
from grader.models.custom.form import given_columns
from grader.models.custom.givens import Givens
from grader.models.custom.instructions import Instructions
from grader.models.custom.names import entry_symbol, symbol_of
from grader.models.custom.printing import Printer
from grader.models.custom.program import Program
from grader.models.custom.settings import Settings
from grader.models.custom.tree import POSITIONS, Loop, formulas_in


def statement_of(compiled: Compiled, givens: Givens, settings: Settings) -> Statement:
    found = compiled.findings(givens)
    program, tables = compiled.program, _tabled_loops(compiled, givens)
    instructions = Instructions(program, found, compiled.variables, compiled.counters, set(tables))
    return Statement(
        task=[
            Text(
                "Carry out the algorithm by hand, and write down each value that it assigns."
            ).examined(Text("Work by hand, and write down each value on the way."))
        ],
        givens=[*_data(compiled, tables), *_other_givens(compiled, givens, tables)],
        conventions=[*_settings(settings), *_conventions(compiled, instructions.printer)],
        algorithm=instructions.lines,
    )


def _tabled_loops(compiled: Compiled, givens: Givens) -> dict[Loop, list[list[Given]]]:
    """The loops over the same rows of givens as the first one, which then stand in one table."""
    columns = {
        loop: rows
        for loop in compiled.program.loops
        if (rows := given_columns(givens, loop, set())) and rows[0]
    }
    keys = {
        loop: (compiled.counters.first_shown(loop), [[(g.name, g.path) for g in r] for r in rows])
        for loop, rows in columns.items()
    }
    first = next(iter(keys.values()), None)
    return {loop: rows for loop, rows in columns.items() if keys[loop] == first}


def _data(compiled: Compiled, tables: Mapping[Loop, Sequence[Sequence[Given]]]) -> list[Table]:
    for loop, rows in tables.items():
        counters = compiled.counters
        header = [symbol_of(counters.name_of(loop)), *(given.symbol for given in rows[0])]
        numbered = enumerate(rows, counters.first_shown(loop))
        return [Table(Text("Data"), header, [[n, *(g.value for g in row)] for n, row in numbered])]
    return []


def _other_givens(
    compiled: Compiled, givens: Givens, tables: Mapping[Loop, object]
) -> Iterator[Matrix]:
    """Every given that a printed formula names, or that the algorithm does not use at all."""
    headers, named = {loop.header for loop in tables}, set[str]()
    for formula in formulas_in(compiled.program.body):
        counted = {node.parts[0] for node in formula.walk() if node.op == "len"}
        if formula not in headers:
            named |= {n.value for n in formula.walk() if n.op == "name" and n not in counted}
    in_the_table = {name for header in headers for name in header.names} - named
    for name, numbers in givens.numbers.items():
        if name not in in_the_table:
            yield from _matrices(symbol_of(name), np.array(numbers, object))


def _matrices(symbol: Symbol, array: np.ndarray) -> Iterator[Matrix]:
    for index in np.ndindex(array.shape[:-2]):
        yield Matrix(entry_symbol(symbol, index), np.atleast_2d(array[(*index, ...)]).tolist())


def _settings(settings: Settings) -> Iterator[Text]:
    for name, (in_force, *_) in settings.items():
        told = Text(
            "{name}: {value}.", name=name.replace("_", " "), value=in_force.replace("_", " ")
        )
        yield told.for_closed_book()


def _conventions(compiled: Compiled, printer: Printer) -> Iterator[Text]:
    program, variables = compiled.program, compiled.variables.values()
    used = {node.op for formula in formulas_in(program.body) for node in formula.walk()}
    if used & POSITIONS:
        ties = {
            "first": Text("In a tie, take the first."),
            "last": Text("In a tie, take the last."),
            "any": Text("In a tie, take any of the equal ones."),
        }
        yield Text(
            "argmin and argmax give a position, counted from 1. {ties}", ties=ties[program.ties]
        ).examined(Text("Positions are counted from 1. {ties}", ties=ties[program.ties]))
    for symbol, labels in {each.symbol: each.labels for each in variables if each.labels}.items():
        yield Text(
            "Write {name} by its label. In order: {labels}.", name=symbol, labels=list(labels)
        )
    if printer.has_index_from_zero:
        yield Text(
            "Entries are numbered from 1. An index that counts from 0 is printed with + 1."
        ).examined(Text("Entries are numbered from 1."))
    if printer.selections or any(_goes_over_a_selection(program, loop) for loop in program.loops):
        yield Text("Selected entries keep their order, and are numbered anew from 1.")
    if "sort" in used:
        yield Text("sort puts the numbers in order, from the least.").examined()
    if printer.has_brackets:
        yield Text(
            "A condition in square brackets counts as 1 if it holds, and as 0 if not."
        ).examined()
    if "sign" in used:
        yield Text("sgn is 1 for a positive number, −1 for a negative one, and 0 for 0.").examined(
            Text("The sign of 0 is 0.")
        )
    if used & {"sin", "cos"}:
        yield Text("Angles are in radians.")
    if any(each.version > 1 for each in variables):
        yield Text("A prime (′) marks a later value of a quantity. The work goes on from that one.")
    roles = program.analysis.roles
    asked = {target.name for target, each in compiled.variables.items() if each.kind.asked}
    if unasked := dict.fromkeys(target.name for target in roles if target.name not in asked):
        yield Text(
            "These need not be written down: {names}.", names=list(map(symbol_of, unasked))
        ).examined()


def _goes_over_a_selection(program: Program, loop: Loop) -> bool:
    return not program.analysis.masks.isdisjoint(loop.header.walk())
