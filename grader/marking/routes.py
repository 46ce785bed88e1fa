"""The lines of a procedure along the branches that students have taken so far.

Lines hold no numbers, so those that one sheet needed serve every sheet that branches alike. The
procedure is run again only for a branch that nobody has taken yet.
"""

from collections.abc import Sequence
from typing import NamedTuple

from grader.engine.events import Line, Place
from grader.engine.expressions import Value
from grader.engine.tape import Tape
from grader.marking.following import Following
from grader.models.model import WrongRule
from grader.specs.exercise import Exercise

MOST_LINES_KEPT = 5_000  # for one exercise


class _Known(NamedTuple):
    """The lines after a branch, as far as any pass has needed them.

    If the stretch `is_whole`, they lead to the next branch, its `fork`, or else to the end.
    """

    lines: Sequence[Line] = ()
    fork: Line | None = None
    is_whole: bool = False


class _Stretch:
    __slots__ = ("known", "onward")

    def __init__(self) -> None:
        self.known = _Known()
        self.onward: dict[Value, _Stretch] = {}

    def after(self, way: Value) -> "_Stretch":
        return self.onward.get(way) or self.onward.setdefault(way, _Stretch())


class Routes:
    def __init__(self, exercise: Exercise) -> None:
        self._exercise = exercise
        self._starts: dict[tuple[WrongRule, ...], _Stretch] = {}
        self._kept = 0

    def follow(self, following: Following, rules: Sequence[WrongRule]) -> None:
        """Takes a pass to its end, from the start or from the branch at which it left the key."""
        if self._kept > MOST_LINES_KEPT:
            self._starts, self._kept = {}, 0
        stretch = self._starts.setdefault(tuple(rules), _Stretch())
        for way in following.ways:
            stretch = stretch if way is None else stretch.after(way)
        while True:
            known = stretch.known
            for line in known.lines:
                following.take(line)
            if known.fork is None:
                break
            stretch = stretch.after(following.branch(known.fork))
        if not known.is_whole:
            self._run(_Recorder(following, stretch, known.lines), rules)

    def _run(self, recorder: "_Recorder", rules: Sequence[WrongRule]) -> None:
        seen, is_whole = len(recorder.following.ways), False
        try:
            self._exercise.under(rules).run(Tape(recorder, replay=recorder.following.ways))
            is_whole = True
        finally:  # a trial pass may give up
            recorder.end_stretch(None, is_whole=is_whole)
            self._kept += 1 + len(recorder.following.ways) - seen


class _Recorder:
    """A follower that passes each line on, and keeps it."""

    def __init__(self, following: Following, stretch: _Stretch, lines: Sequence[Line]) -> None:
        self.following = following
        self._stretch = stretch
        self._lines = list(lines)

    def take(self, line: Line) -> None:
        self._lines.append(line)
        self.following.take(line)

    def branch(self, line: Line) -> Value:
        self.end_stretch(line, is_whole=True)
        way = self.following.branch(line)
        self._stretch, self._lines = self._stretch.after(way), []
        return way

    def goes_beyond(self, place: Place) -> bool:
        return False

    def end_stretch(self, fork: Line | None, *, is_whole: bool) -> None:
        if not self._stretch.known.is_whole:
            self._stretch.known = _Known(self._lines, fork, is_whole)
