"""Taking a procedure up in the middle."""

import pytest

from grader.engine.decisions import NO, YES, Settled
from grader.engine.events import Cell, Kind
from grader.engine.prose import Text
from grader.engine.tape import Tape

STOP = Cell("stop", Kind("stop", Text("stop"), None))


class AlwaysYes:
    def branch(self, line):
        return YES


@pytest.mark.parametrize(
    ("replay", "ways"), [([], [YES, YES]), ([NO], [NO, YES]), ([NO, NO], [NO, NO])]
)
def test_the_follower_is_asked_from_the_first_branch_that_is_not_replayed(replay, ways):
    tape = Tape(AlwaysYes(), replay)
    assert [tape.choose(STOP, Settled(YES)).outcome for _ in range(2)] == ways
