"""One line of working, as the lecture sets it: formula, numbers, result."""

from collections.abc import Container

from markupsafe import Markup

from grader.engine.decisions import Comparison, Decision, Grounds
from grader.engine.events import Cell, Line
from grader.engine.expressions import Symbol, Value, Values
from grader.engine.numbers import ZERO, Number, spell
from grader.engine.prose import MOST_NAMED, Capitalised, Formula, Polynomial, Shown, Text
from grader.rendering.typesetting import Substitution
from grader.rendering.writer import Writer


def working(
    writer: Writer,
    line: Line,
    result: Value,
    values: Values,
    written: Container[int] = (),
    *,
    terse: bool = False,
) -> Markup:
    """`values` has the operands. Those whose index is in `written` keep all their digits."""
    typesetter, notation = writer.typesetter, writer.notation

    numbers = Substitution(values, written)
    if isinstance(line.expr, Decision):
        return _decision(writer, line, line.expr, result, numbers)
    if not isinstance(result, Number):
        return _captioned(writer, line, shown(line.cell, result))
    name = typesetter.symbol(line.symbol or Symbol(line.cell.name))
    # The form's own name comes first, so that the value can be found on the sheet.
    on_form = line.cell.symbol if line.name else None
    number = notation.number(typesetter.as_asked(result))
    pieces: list[str] = []
    for each in (None, numbers)[terse:] if line.expr.parts else ():
        side = typesetter.expression(line.expr, each)
        # A side that only repeats another, or the name or the result, says nothing.
        if side not in (name, number) and (piece := notation.infix("=") + side) not in pieces:
            pieces.append(piece)
    sign = "=" if typesetter.precision.round(result) == result else "≈"
    pieces.append(notation.infix(sign) + number)
    if on_form:
        name, pieces = typesetter.symbol(on_form), [notation.infix("=") + name, *pieces]
    return Markup(notation.line([name + pieces[0], *pieces[1:]]))


def shown(cell: Cell, value: Value) -> object:
    """A cell's value on its own, with an equation written out."""
    if cell.digits and isinstance(value, Number):
        return spell(value).zfill(cell.digits)
    if cell.monomials and isinstance(value, tuple):
        coefficients = [entry for entry in value if isinstance(entry, Number)]
        return Formula(Polynomial(coefficients, cell.monomials), "=", ZERO)
    return Shown(value)


def _decision(
    writer: Writer, line: Line, decision: Decision, result: Value, numbers: Substitution
) -> Markup:
    notation, typesetter = writer.notation, writer.typesetter
    reasons = decision.grounds(numbers.values)
    grounds = _relation(writer, reasons, numbers)
    because = notation.fenced(grounds) + notation.infix("→") if grounds else ""
    if isinstance(decision, Comparison) and isinstance(result, str) and not line.ends_run:
        in_letters = _relation(writer, reasons, None)
        sides = [Markup(notation.line([side])) for side in (in_letters, grounds)]
        return writer.write(
            Text("{relation}, since {numbers}.", relation=sides[0], numbers=sides[1])
        )
    if line.symbol and isinstance(result, Number) and not line.cell.digits:
        is_rounded = line.cell.kind.is_number and typesetter.precision.round(result) != result
        digits = typesetter.as_asked(result) if is_rounded else typesetter.exactly(result)
        outcome = notation.infix("≈" if is_rounded else "=") + notation.number(digits)
        return Markup(notation.line([because + typesetter.symbol(line.symbol) + outcome]))
    value = shown(line.cell, result)
    valid = decision.tied(numbers.values)
    if tied := [Shown(other) for other in valid if other != result][:MOST_NAMED]:
        value = Text("{value} (a tie; also right: {others})", value=value, others=tied)
    if line.symbol:
        named = notation.line([because + typesetter.symbol(line.symbol)])
        return writer.write(Text("{name} = {value}", name=Markup(named), value=value))
    if not because:
        return _captioned(writer, line, value)
    captioned = Text("{name}: {value}", name=line.cell.kind.caption, value=value)
    return Markup(f"{notation.line([because])} {writer.write(captioned)}")


def _relation(writer: Writer, grounds: Grounds, numbers: Substitution | None) -> str:
    infix, expression = writer.notation.infix, writer.typesetter.expression
    return "".join(
        infix(part) if isinstance(part, str) else expression(part, numbers) for part in grounds
    )


def _captioned(writer: Writer, line: Line, value: object) -> Markup:
    return writer.write(
        Text("{name}: {value}", name=Capitalised(line.cell.kind.caption), value=value)
    )
