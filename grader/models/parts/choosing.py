"""What a sheet says about ties."""

from grader.engine.prose import Text
from grader.engine.ranking import Ties

_TIES = {
    "any": Text("In a tie, any of the tied choices is right."),
    "first": Text("In a tie, take the one that is listed first."),
    "last": Text("In a tie, take the one that is listed last."),
}


def tie_convention(ties: Ties) -> Text:
    return _TIES[ties]
