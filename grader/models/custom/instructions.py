"""The algorithm's lines as a student reads them: sentences with typeset formulas."""

from collections.abc import Iterator, Mapping

from grader.engine.expressions import Expr, Given, letter
from grader.engine.numbers import Number
from grader.engine.prose import Capitalised, Formula, Instruction, Plural, Text, own_words
from grader.models.custom.analysis import Basis, Outcome
from grader.models.custom.counters import Counters
from grader.models.custom.names import symbol_of
from grader.models.custom.printing import Binding, Printer
from grader.models.custom.program import Program
from grader.models.custom.survey import Findings
from grader.models.custom.terms import Term, counting, listed, subscripted
from grader.models.custom.tree import (
    Assignment,
    Body,
    If,
    Loop,
    Node,
    Target,
    formulas_in,
    names_in,
    targets_in,
)
from grader.models.custom.variables import Variable

MOST_LISTED_TURNS = 3


class Instructions:
    """The rows of each of the `tabled` loops stand in a table, under its variables' names."""

    def __init__(
        self,
        program: Program,
        found: Findings,
        variables: Mapping[Target, Variable],
        counters: Counters,
        tabled: set[Loop],
    ) -> None:
        self._program = program
        self._found = found
        self._variables = variables
        self._counters = counters
        self._tabled = tabled
        taken = counters.used | set(map(counters.name_of, program.loops))
        self.printer = Printer(found, program.analysis.masks, taken)
        self.lines = list(self._body(program.body, 0))

    def _body(self, body: Body, depth: int) -> Iterator[Instruction]:
        for statement in body:
            if isinstance(statement, Assignment):
                yield Instruction(depth, self._assignment(statement))
            elif isinstance(statement, If):
                yield from self._if(statement, depth)
            elif isinstance(statement, Loop):
                yield from (Instruction(depth, each) for each in self._starts(statement))
                yield Instruction(depth, self._header(statement))
                yield from self._body(statement.body, depth + 1)
            else:
                yield Instruction(depth, Text("Leave the loop."))

    def _if(self, statement: If, depth: int, *, is_further: bool = False) -> Iterator[Instruction]:
        test, before = Formula(self.printer.condition(statement.condition)), self.printer.symbols
        opening = (
            Text("Otherwise, if {test}:", test=test)
            if is_further
            else Text("If {test}:", test=test)
        )
        yield Instruction(depth, opening)
        self.printer.symbols = dict(before)
        yield from self._body(statement.body, depth + 1)
        after, self.printer.symbols = self.printer.symbols, dict(before)
        match statement.otherwise:
            case [If() as further]:
                yield from self._if(further, depth, is_further=True)
            case [_, *_]:
                yield Instruction(depth, Text("Otherwise:"))
                yield from self._body(statement.otherwise, depth + 1)
        self.printer.symbols |= {
            name: new for name, new in after.items() if new != before.get(name)
        }

    def _starts(self, loop: Loop) -> Iterator[Text]:
        """Where a second loop updates a name, its primed value starts from the plain one."""
        firsts = {target.name: target for target in reversed(list(targets_in(loop.body)))}
        for name, target in firsts.items():
            variable, before = self._variables.get(target), self.printer.symbols.get(name)
            is_update = self._program.analysis.roles[target].is_update
            if variable and variable.version > 1 and is_update and before != variable.symbol:
                self.printer.symbols[name] = variable.symbol
                formula = Formula(variable.symbol, "=", before or symbol_of(name))
                yield Text("{formulas}", formulas=[formula])

    def _assignment(self, assignment: Assignment) -> Text:
        equations = [self._equation(target) for target in assignment.targets]
        for target in assignment.targets:
            self._note(target)
        told = Text("{formulas}", formulas=equations)
        if len(equations) > 1:
            told = Text("at the same time, {formulas}", formulas=equations)
        if caption := assignment.targets[0].caption:
            return Text("{name}: {value}", name=Capitalised(own_words(caption)), value=told)
        return told

    def _shift_of(self, target: Target) -> int:
        variable = self._variables.get(target)
        return int(variable is not None and variable.outcome is Outcome.POSITION)

    def _note(self, target: Target) -> None:
        """From here on, the name is shown as this assignment left it."""
        variable, printer = self._variables.get(target), self.printer
        printer.symbols[target.name] = variable.symbol if variable else symbol_of(target.name)
        printer.shifts[target.name] = self._shift_of(target)
        if self._program.analysis.roles[target].basis is Basis.SELECTION and not target.index:
            printer.selections.add(target.name)

    def _equation(self, target: Target) -> object:
        printer, variable, formula = self.printer, self._variables.get(target), target.formula
        symbol = variable.symbol if variable else symbol_of(target.name)
        role = self._program.analysis.roles[target]
        is_update = role.is_update or (role.is_copy and target.name in role.known)
        is_primed_here = (
            variable and variable.version > 1 and printer.symbols.get(target.name) != symbol
        )
        sign = "←" if is_update and not is_primed_here else "="
        if formula.op == "list" and not target.index and all(p.op != "list" for p in formula.parts):
            return Formula(symbol, sign, printer.formula(formula))
        own = len(printer.shape(formula))
        with printer.indexes(max(own, self._free_axes(target))) as (at, limits):
            left = subscripted(symbol, printer.positions(Node("absent"), target.index, at))
            right = printer.term(formula, at[len(at) - own :]).plus(self._shift_of(target))
        equation = Formula(left, sign, right.shown)
        if limits:
            return Text("{formula}, where {test}", formula=equation, test=Formula(*listed(limits)))
        return equation

    def _free_axes(self, target: Target) -> int:
        """How many axes the entries on the left side have."""
        picks = [len(self.printer.shape(item)) for item in target.index if item.op != "slice"]
        return len(self._found.name_shapes.get(target, ())) - len(picks) + max(picks, default=0)

    def _header(self, loop: Loop) -> Text:
        printer, counters = self.printer, self._counters
        if loop.pattern is None and loop.header.op == "truth":
            return Text("Repeat:")
        if loop.pattern is None:
            return Text("Repeat while {test}:", test=Formula(printer.condition(loop.header)))
        name, shift = self._program.counter_of(loop), counters.shift_of(loop)
        for each in names_in(loop.pattern):
            printer.symbols.pop(each, None)
            printer.shifts[each] = shift * (each == name)
        if name and loop.header.op == "range":
            return self._range(loop, name, shift)
        header = loop.header
        if (
            isinstance(loop.pattern, str)
            and header.op == "list"
            and len(printer.shape(header)) == 1
        ):
            values = listed(map(printer.formula, header.parts))
            return Text("For {turns}:", turns=Formula(symbol_of(loop.pattern), "=", *values))
        counter = symbol_of(counters.name_of(loop))
        if loop in self._tabled:
            return Text("For each row {counter} of the data:", counter=counter)
        turn = counting(counter, counters.first_shown(loop))
        with printer.limits_on(turn) as limits:
            equations = [
                self._binding(each, binding, loop)
                for each, binding in printer.bindings(loop.pattern, loop.header, turn).items()
                if each != counters.name_of(loop)
            ]
        equations += [Formula(limit) for limit in limits]
        return Text("For each {counter}, with {formulas}:", counter=counter, formulas=equations)

    def _binding(self, name: str, binding: Binding, loop: Loop) -> Formula:
        uses = (n for each in formulas_in(loop.body) for n in each.walk() if n.op == "name")
        width = next((len(self.printer.shape(use)) for use in uses if use.value == name), 0)
        with self.printer.indexes(width) as (at, _):
            value = binding(at).plus(self.printer.shifts[name])
            return Formula(subscripted(symbol_of(name), at), "=", value.shown)

    def _range(self, loop: Loop, name: str, shift: int) -> Text:
        printer, header = self.printer, loop.header
        start, step = printer.start_of(header).plus(shift), printer.step_of(header)
        stop = printer.term(header.parts[1]).plus(shift)
        turns = self._found.turns.get(loop, 0)
        is_fixed = stop.expr is None and start.expr is None and step.expr is None
        values: list[Expr | str] = [start.shown]
        if is_fixed:
            every = range(int(start.offset), int(stop.offset), int(step.offset) or 1)
            turns, last = len(every), Term(None, Number(every[-1] if every else stop.offset))
        else:
            last = stop.plus(1 if step.expr is None and step.offset < 0 else -1)
        if name.startswith("_") and is_fixed:
            return Plural("Repeat {count} time:", "Repeat {count} times:", turns)
        if is_fixed and turns <= MOST_LISTED_TURNS:
            values = [Given(each) for each in every]
        else:
            is_plain = step.expr is None and step.offset == 1
            values += [*([] if is_plain else [start.added(step).shown]), "…", last.shown]
        return Text("For {turns}:", turns=Formula(letter(symbol_of(name)), "=", *listed(values)))
