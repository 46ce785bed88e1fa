"""Choosing the best of several options, and what a sheet says about ties."""

from collections.abc import Iterable
from typing import TypeAlias

from grader.engine.expressions import Expr, Value
from grader.engine.prose import Text
from grader.engine.ranking import Best, Ties

# Each option's label, with its score.
Options: TypeAlias = Iterable[tuple[Value, Expr]]

_TIES = {
    "any": Text("In a tie, any of the tied choices is right."),
    "first": Text("In a tie, take the one that is listed first."),
    "last": Text("In a tie, take the one that is listed last."),
}


def tie_convention(ties: Ties) -> Text:
    return _TIES[ties]


class Chooser:
    """A procedure that picks an option by its score."""

    ties: Ties

    def least(self, options: Options) -> Best:
        return Best(options, self.ties)

    def greatest(self, options: Options) -> Best:
        return Best(options, self.ties, greatest=True)


REVERSED_CHOICE = {"least": Chooser.greatest, "greatest": Chooser.least}
