"""What a student's typed working says: was the line set up wrongly, or worked out wrongly?"""

from collections import Counter

from grader.engine.expressions import Expr, Sum, Values, terms_of
from grader.engine.prose import Formula, Text
from grader.marking.causes import UNEXPLAINED, WRONG_OPERAND, Cause, term_dropped, term_reversed


def arithmetic_cause(from_result: Cause | None) -> Cause:
    """For working that is set up correctly."""
    if from_result is None:
        return Cause(UNEXPLAINED, Text("the numbers are set up correctly; the arithmetic slipped"))
    reason = Text("the numbers are set up correctly, but {fault}", fault=from_result.reason)
    return Cause(from_result.code, reason)


def set_up_cause(working: Expr, formula: Expr, values: Values) -> Cause:
    """Compares the two term by term, in any order. One differing term is a cause."""
    typed = Counter(term.evaluate({}) for term in _signed_terms(working))
    right = {term: term.evaluate(values) for term in _signed_terms(formula)}
    due = Counter(right.values())
    extra = list(filter(None, (typed - due).elements()))
    lacking = list(filter(None, (due - typed).elements()))
    if len(lacking) != 1 or len(extra) > 1:
        return Cause(UNEXPLAINED, Text("the working is not set up as the formula requires"))
    signed = next(term for term, value in right.items() if value == lacking[0])
    (term,) = terms_of(Sum((signed,)))
    if not extra:
        return term_dropped(term)
    if extra[0] == -lacking[0]:
        return term_reversed(term)
    return Cause(WRONG_OPERAND, Text("a wrong number was put into {term}", term=Formula(term)))


def _signed_terms(expr: Expr) -> tuple[Expr, ...]:
    return expr.parts if type(expr) is Sum else (expr,)
