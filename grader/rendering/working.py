"""One line of working, as the lecture sets it: formula, numbers, result."""

from collections.abc import Container

from markupsafe import Markup

from grader.engine.decisions import Decision
from grader.engine.events import Line
from grader.engine.expressions import Expr, LinearEquation, Symbol, Value, Values
from grader.engine.numbers import Number
from grader.engine.prose import Shown, Text
from grader.rendering.typesetting import Substitution
from grader.rendering.writer import Capitalised, Writer

# A sum with more terms than this, or with longer products, may be broken between its terms.
UNBROKEN_TERMS = 3


def working(
    writer: Writer, line: Line, result: Value, values: Values, written: Container[int] = ()
) -> Markup:
    """`values` has the operands. Those whose index is in `written` keep all their digits."""
    typesetter = writer.typesetter

    def digits(source: Line) -> str:
        show = typesetter.exactly if source.index in written else typesetter.as_asked
        return show(values[source.index])

    if isinstance(line.expr, Decision):
        return _decision(writer, line, line.expr, result, values, digits)
    if isinstance(line.expr, LinearEquation):
        assert isinstance(result, tuple)
        return _captioned(writer, line, equation(writer, line.expr, result))
    assert isinstance(result, Number)
    notation = writer.notation
    pieces = [typesetter.symbol(line.cell.symbol or Symbol(line.cell.name))]
    if line.expr.parts:
        pieces += _side(writer, line.expr, None) + _side(writer, line.expr, digits)
    sign = "=" if typesetter.precision.round(result) == result else "≈"
    pieces.append(notation.infix(sign) + notation.number(typesetter.as_asked(result)))
    return Markup(notation.line([pieces[0] + pieces[1], *pieces[2:]]))


def equation(writer: Writer, form: LinearEquation, coefficients: tuple[Value, ...]) -> Markup:
    """−4·x₁ + 4·x₂ + 2 = 0, without the terms that vanish."""
    notation, typesetter = writer.notation, writer.typesetter
    pieces: list[str] = []
    for coefficient, unknown in zip(coefficients, (*form.unknowns, None), strict=True):
        assert isinstance(coefficient, Number)
        if not coefficient:
            continue
        factors = [notation.number(typesetter.as_asked(abs(coefficient)))]
        if unknown:
            factors = factors * (abs(coefficient) != 1) + [typesetter.symbol(unknown)]
        sign = "−" if coefficient < 0 else "+"
        lead = notation.infix(sign) if pieces else notation.prefix(sign) * (coefficient < 0)
        pieces.append(lead + notation.infix("·").join(factors))
    zero = notation.number("0")
    return Markup(notation.line([*(pieces or [zero]), notation.infix("=") + zero]))


def _side(writer: Writer, expr: Expr, numbers: Substitution) -> list[str]:
    first, *rest = writer.typesetter.terms(expr, numbers)
    pieces = [writer.notation.infix("=") + first, *rest]
    is_short = all(len(part.parts) <= UNBROKEN_TERMS for part in (expr, *expr.parts))
    return ["".join(pieces)] if is_short else pieces


def _decision(
    writer: Writer,
    line: Line,
    decision: Decision,
    result: Value,
    values: Values,
    digits: Substitution,
) -> Markup:
    notation, typesetter = writer.notation, writer.typesetter
    grounds = "".join(
        notation.infix(part) if isinstance(part, str) else "".join(typesetter.terms(part, digits))
        for part in decision.grounds(values)
    )
    because = notation.fenced(grounds) + notation.infix("→") if grounds else ""
    if line.cell.symbol and isinstance(result, Number):
        outcome = notation.infix("=") + notation.number(typesetter.exactly(result))
        return Markup(notation.line([because + typesetter.symbol(line.cell.symbol) + outcome]))
    if not because:
        return _captioned(writer, line, Shown(result))
    named = Text("{name}: {value}", name=line.cell.kind.caption, value=Shown(result))
    return Markup(f"{notation.line([because])} {writer.write(named)}")


def _captioned(writer: Writer, line: Line, value: object) -> Markup:
    return writer.write(
        Text("{name}: {value}", name=Capitalised(line.cell.kind.caption), value=value)
    )
