"""The causes of slips, with the words that tell a student about them."""

from typing import NamedTuple

from grader.engine.expressions import Expr
from grader.engine.prose import Formula, Text

UNEXPLAINED = "unexplained"
TOO_COARSE = "too_coarse"
OTHER_CONVENTION = "other_convention"
HABITS = (TOO_COARSE, OTHER_CONVENTION)  # ways of writing, which leave the method right
WRONG_OPERAND = "wrong_operand"


class Cause(NamedTuple):
    code: str
    reason: Text | None = None


SKIPPED = Cause("update_skipped", Text("an update was due, but the old value was kept"))
COARSE = Cause(TOO_COARSE, Text("it has fewer digits than the exercise asks for"))


def term_dropped(term: Expr) -> Cause:
    return Cause("term_dropped", Text("it comes out without the term {term}", term=Formula(term)))


def term_reversed(term: Expr) -> Cause:
    return Cause("sign", Text("it comes out with the sign of {term} reversed", term=Formula(term)))
