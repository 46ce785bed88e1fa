"""The normal equations XᵀX·w = Xᵀy, for several inputs, a polynomial or ridge regression."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from grader.engine.events import Array, Cell
from grader.engine.expressions import Expr, Given, Symbol, constant, dot, letter, product, total
from grader.engine.forms import Block
from grader.engine.prose import Formula, Text
from grader.engine.tape import Tape
from grader.errors import Message
from grader.models.least_squares import cells
from grader.models.least_squares.fitting import LeastSquares
from grader.models.least_squares.spec import LeastSquaresSpec
from grader.models.model import WrongRule
from grader.models.parts import matrices
from grader.models.parts.arrays import (
    Quantities,
    Rows,
    matrix_cells,
    record_each,
    record_symmetric,
    show_array,
    vector_cells,
)
from grader.models.parts.regression.linear import Coefficients
from grader.models.parts.regression.measures import Known
from grader.models.parts.regression.spec import Y, input_symbols

# A column of X, as the inputs that it multiplies: () for the ones, (0, 0) for x².
Column = tuple[int, ...]

_SINGULAR = Message(
    "XᵀX has no inverse, since a column of X follows from the others; add samples, or leave out a "
    "column. The column of ones is added for you, unless you write intercept: false"
)


def _entry(x: Quantities, column: Column) -> Expr:
    powers = [(x[i], len(list(repeats))) for i, repeats in groupby(sorted(column))]
    return product(*(base if n == 1 else base**n for base, n in powers)) if column else constant(1)


class NormalEquations(LeastSquares):
    def __init__(self, spec: LeastSquaresSpec) -> None:
        super().__init__(spec)
        self.ridge = Given(spec.ridge, cells.RIDGE) if spec.ridge else None
        self.varying: list[Column] = [
            (i,) * power for i in range(spec.inputs) for power in range(1, spec.degree + 1)
        ]
        numbered = list(enumerate(self.varying, 1))
        if spec.intercept:
            numbered.insert(0 if spec.ones == "first" else len(numbered), (0, ()))
        self.columns = [column for _, column in numbered]
        array = Array("w", cells.W, len(numbered), bracketed=False)
        self.w_cells = [
            Cell(f"w{i}", cells.COEFFICIENT, cells.W.numbered(i), (f"β{i}", f"θ{i}"), array=array)
            for i, _ in numbered
        ]

    def features(self, x: Quantities) -> Quantities:
        return [_entry(x, column) for column in self.varying]

    def fit(self, tape: Tape) -> tuple[Coefficients, Known]:
        size = len(self.columns)
        tape.at("equations")
        show_array(tape, cells.DESIGN, [[_entry(x, each) for each in self.columns] for x in self.x])
        a_cells = matrix_cells("A", cells.MATRIX_ENTRY, cells.A, size, size, symmetric=True)
        matrix = record_symmetric(tape, a_cells, self.matrix_entry, cells.A)
        c_cells = vector_cells("c", cells.RIGHT_SIDE, cells.C, size)
        right = record_each(tape, c_cells, map(self.right_side, self.columns))
        tape.require_positive(matrices.determinant(matrix), ("x",), _SINGULAR)
        tape.at("solution")
        return self.coefficients(self.solve(tape, matrix, right)), {}

    def matrix_entry(self, i: int, j: int) -> Expr:
        both = (*self.columns[i], *self.columns[j])
        entry = total(_entry(x, both) for x in self.x) if both else self.n
        is_penalised = i == j and (bool(both) or self.spec.penalise_intercept)
        return entry + self.ridge if self.ridge is not None and is_penalised else entry

    def right_side(self, column: Column) -> Expr:
        return total(_entry(x, column) * y if column else y for x, y in self.samples)

    def solve(self, tape: Tape, matrix: Rows, right: Quantities) -> Quantities:
        """By the inverse. Elimination gives what Cramer's rule does, without its rounding."""
        size, asked = len(matrix), self.spec.inverse
        if size == 1:
            return record_each(tape, self.w_cells, [right[0] / matrix[0][0]])
        det_cell = Cell("det", replace(cells.DETERMINANT, asked=asked), Symbol("det"))
        det = tape.record(det_cell, matrices.determinant(matrix))
        kind = replace(cells.INVERSE_ENTRY, asked=asked)
        inverse = record_symmetric(
            tape,
            matrix_cells("inverse", kind, cells.INVERSE, size, size, symmetric=True),
            lambda i, j: self.inverse_entry(matrix, i, j, det),
            cells.INVERSE,
        )
        found = []
        for i, cell in enumerate(self.w_cells):
            cofactors = [self.cofactor(matrix, i, j) for j in range(size)]
            by_cramer = dot(cofactors, right) / matrices.determinant(matrix)
            found.append(tape.record(cell, dot(inverse[i], right), also=by_cramer))
        return found

    def inverse_entry(self, matrix: Rows, i: int, j: int, det: Expr) -> Expr:
        return self.cofactor(matrix, i, j) / det

    def cofactor(self, matrix: Rows, i: int, j: int) -> Expr:
        return matrices.cofactor(matrix, i, j)

    def coefficients(self, w: Quantities) -> Coefficients:
        by_column = dict(zip(self.columns, w, strict=True))
        return Coefficients([by_column[column] for column in self.varying], by_column.get(()))

    def coefficient_letters(self) -> Coefficients:
        return self.coefficients([letter(cell.symbol) for cell in self.w_cells])

    def blocks(self) -> list[Block]:
        return [
            Block(("equations",), title=Text("The normal equations")),
            Block(("solution",), title=Text("Their solution")),
        ]

    def conventions(self) -> Iterator[Text]:
        x = list(map(letter, input_symbols(self.spec.inputs)))
        row = [piece for column in self.columns for piece in (",", _entry(x, column))][1:]
        yield Text(
            "The matrix {X} has the row {row} for each sample.",
            X=cells.DESIGN,
            row=Formula("(", *row, ")"),
        ).examined()
        a, c, w = map(letter, (cells.A, cells.C, cells.W))
        transposed = letter(cells.DESIGN._replace(superscript="T"))
        matrix = transposed * letter(cells.DESIGN)
        yield Text(
            "Solve {equations}, where {matrix} and {right}.",
            equations=Formula(a * w, "=", c),
            matrix=Formula(a, "=", self._with_ridge(matrix)),
            right=Formula(c, "=", transposed * letter(Y)),
        ).examined(
            Text(
                "Use the normal equations, with the coefficients in this order: {order}. Do "
                "not divide the equations by the number of samples.",
                order=[cell.symbol for cell in self.w_cells],
            )
        )
        if self.ridge is not None:
            yield self._ridge_convention()
        if len(self.columns) > 1:
            yield self._inverse_convention()

    def _inverse_convention(self) -> Text:
        inverse = Formula(cells.INVERSE, "=", cells.A._replace(superscript="−1"))
        if self.spec.inverse:
            return Text("The inverse is written {formula}.", formula=inverse)
        return Text(
            "You may use any method, such as the inverse {formula}.", formula=inverse
        ).examined()

    def _with_ridge(self, matrix: Expr) -> Expr:
        return matrix if self.ridge is None else matrix + self.ridge * letter(cells.IDENTITY)

    def _ridge_convention(self) -> Text:
        ridge = Formula(cells.RIDGE, "=", self.spec.ridge)
        if self.spec.intercept and not self.spec.penalise_intercept:
            return Text(
                "The penalty is {ridge}. It leaves the intercept out, so {I} has 0 in that place.",
                ridge=ridge,
                I=cells.IDENTITY,
            ).examined(Text("The penalty is {ridge}. It leaves the intercept out.", ridge=ridge))
        return Text("The penalty is {ridge}. It applies to every coefficient.", ridge=ridge)

    def wrong_rules(self) -> Iterator[WrongRule]:
        if self.ridge is not None:
            left_out = Text("{ridge} was not added to the diagonal", ridge=cells.RIDGE)
            yield WrongRule("ridge_left_out", "matrix", left_out, {"ridge": None})
        if len(self.columns) > 1:
            unsigned = Text("the signs of the cofactors were left out of the inverse")
            yield WrongRule("cofactor_signs", "inverse", unsigned, {"cofactor": _minor})
            undivided = Text("the cofactors were not divided by the determinant")
            changes = {"inverse_entry": lambda self, m, i, j, det: self.cofactor(m, i, j)}
            yield WrongRule("determinant_left_out", "inverse", undivided, changes)


def _minor(equations: NormalEquations, matrix: Rows, i: int, j: int) -> Expr:
    return matrices.determinant(matrices.minor(matrix, i, j))
